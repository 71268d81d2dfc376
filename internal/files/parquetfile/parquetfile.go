// Package parquetfile reads the rows of a Parquet file as JSON objects, and copies some of them to
// another file.
package parquetfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/format"
)

// Magic starts a Parquet file.
const Magic = "PAR1"

// Is reports whether a file that starts with head is Parquet. A text may start with the same letters,
// but goes on with no control character.
func Is(head []byte) bool {
	rest, ok := bytes.CutPrefix(head, []byte(Magic))
	return ok && bytes.ContainsFunc(rest[:min(len(rest), 64)], func(r rune) bool { return r < '\t' || r == 0x15 })
}

// File is an open Parquet file.
type File struct {
	file   *parquet.File
	leaves []format.SchemaElement // of the columns that hold values, by their index
}

// Open reads a file's footer.
func Open(file *os.File) (_ *File, err error) {
	defer recoverAs(&err)
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	opened, err := parquet.OpenFile(file, info.Size(), parquet.SkipPageIndex(true), parquet.SkipBloomFilters(true))
	if err != nil {
		return nil, broken(err)
	}
	isGroup := func(e format.SchemaElement) bool { return !e.Type.Valid }
	return &File{file: opened, leaves: slices.DeleteFunc(slices.Clone(opened.Metadata().Schema), isGroup)}, nil
}

func broken(cause error) error {
	return fmt.Errorf("the Parquet file is broken or cut short: %w", cause)
}

// recoverAs gives an error like any other for a file that makes the decoder panic.
func recoverAs(err *error) {
	if p := recover(); p != nil {
		*err = broken(fmt.Errorf("%v", p))
	}
}

// eachGroup calls visit with each row group that has rows. The others have no pages to read.
func (f *File) eachGroup(visit func(parquet.RowGroup) error) (err error) {
	defer recoverAs(&err)
	for _, group := range f.file.RowGroups() {
		if group.NumRows() == 0 {
			continue
		}
		if err := visit(group); err != nil {
			return err
		}
	}
	return nil
}

// eachRow calls visit with each row, which is valid until it returns.
func (f *File) eachRow(visit func(parquet.Row) error) error {
	return f.eachGroup(func(group parquet.RowGroup) error { return eachRowOf(group, visit) })
}

func eachRowOf(group parquet.RowGroup, visit func(parquet.Row) error) error {
	rows := group.Rows()
	defer rows.Close()
	batch := make([]parquet.Row, 64)
	for {
		n, readErr := rows.ReadRows(batch)
		for _, row := range batch[:n] {
			if err := visit(row); err != nil {
				return err
			}
		}
		if errors.Is(readErr, io.EOF) {
			return nil
		}
		if readErr != nil {
			return broken(readErr)
		}
	}
}

// HasSchemaOf reports whether the rows of two files can go into one. A file without rows fits any other.
func (f *File) HasSchemaOf(other *File) bool {
	isSameType := func(a, b format.SchemaElement) bool { return isFloat16(a) == isFloat16(b) } // The library sees bytes.
	return f.file.NumRows() == 0 || other.file.NumRows() == 0 ||
		parquet.EqualNodes(f.file.Schema(), other.file.Schema()) && slices.EqualFunc(f.leaves, other.leaves, isSameType)
}

func isFloat16(leaf format.SchemaElement) bool {
	_, is := leaf.LogicalType.Value.(*format.Float16Type)
	return is
}

// Package parquetfile reads the rows of a Parquet file as JSON objects, and copies some of them to
// another file.
package parquetfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/encoding"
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
type File struct{ file *parquet.File }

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
	return &File{file: opened}, nil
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

// eachRow calls visit with each row, which is valid until it returns.
func (f *File) eachRow(visit func(parquet.Row) error) (err error) {
	defer recoverAs(&err)
	for _, group := range f.file.RowGroups() {
		if err := eachRowOf(group, visit); err != nil {
			return err
		}
	}
	return nil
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

// Writer writes rows of files that have one schema.
type Writer struct {
	writer  *parquet.GenericWriter[any]
	pending int // bytes of values in the open row group
}

// rowGroupBytes bounds the memory that a row group takes until it is written.
const rowGroupBytes = 32 << 20

// NewWriter starts a file with the schema, metadata and compression of another.
func NewWriter(out io.Writer, like *File) *Writer {
	schema := like.file.Schema()
	options := []parquet.WriterOption{parquet.NewSchema(schema.Name(), plainRoot{schema}), parquet.DataPageVersion(1)}
	for _, pair := range like.file.Metadata().KeyValueMetadata {
		options = append(options, parquet.KeyValueMetadata(pair.Key, pair.Value))
	}
	return &Writer{writer: parquet.NewGenericWriter[any](out, options...)}
}

// plainRoot and plainField give each column the plain encoding, which all readers know. The one
// that a file's schema reports may be that of its levels, in which no value can be written.
type (
	plainRoot  struct{ parquet.Node }
	plainField struct{ parquet.Field }
)

func (r plainRoot) Fields() []parquet.Field    { return plainFields(r.Node) }
func (f plainField) Fields() []parquet.Field   { return plainFields(f.Field) }
func (plainField) Encoding() encoding.Encoding { return &parquet.Plain }

func plainFields(n parquet.Node) (fields []parquet.Field) {
	for _, field := range n.Fields() {
		fields = append(fields, plainField{field})
	}
	return fields
}

// HasSchemaOf reports whether two files have the same columns.
func (f *File) HasSchemaOf(other *File) bool {
	return parquet.EqualNodes(f.file.Schema(), other.file.Schema())
}

// Copy writes the rows of a file that keep selects by their places, from 0.
func (w *Writer) Copy(from *File, keep func(place int) bool) error {
	place := -1
	return from.eachRow(func(row parquet.Row) error {
		place++
		if !keep(place) {
			return nil
		}
		return w.write(row)
	})
}

func (w *Writer) write(row parquet.Row) error {
	const leastSize = 8
	for _, value := range row {
		w.pending += leastSize
		if value.Kind() == parquet.ByteArray {
			w.pending += len(value.ByteArray())
		}
	}
	if _, err := w.writer.WriteRows([]parquet.Row{row}); err != nil || w.pending < rowGroupBytes {
		return err
	}
	w.pending = 0
	return w.writer.Flush()
}

// Close writes the file's footer.
func (w *Writer) Close() error { return w.writer.Close() }

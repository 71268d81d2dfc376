package parquetfile

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"slices"

	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/encoding"
	"github.com/parquet-go/parquet-go/format"
)

// Writer writes rows of files that have one schema.
type Writer struct {
	out     io.Writer
	like    *File
	sink    struct{ io.Writer }         // of the library: out, until the footer
	writer  *parquet.GenericWriter[any] // nil until a file with rows has come
	pending int                         // bytes of values in the open row group

	categories []*categories
}

// rowGroupBytes bounds the memory that a row group takes until it is written.
const rowGroupBytes = 32 << 20

// NewWriter starts a file with the schema, metadata and compression of another or, if that has no
// rows, of the first to be copied that has.
func NewWriter(out io.Writer, like *File) *Writer { return &Writer{out: out, like: like} }

func (w *Writer) start(from *File) {
	if w.like.file.NumRows() == 0 {
		w.like = from
	}
	w.sink.Writer = w.out
	schema := w.like.file.Schema()
	root := root{Node: schema, fields: w.fieldsOf(w.like.file.Root(), w.like.categorical())}
	w.writer = parquet.NewGenericWriter[any](&w.sink, parquet.NewSchema(schema.Name(), root), parquet.DataPageVersion(1))
}

// root and field give each column a type and an encoding in which the library writes what all readers
// know. The encoding that a file's schema reports may be that of its levels, in which no value can be written.
type (
	root struct {
		parquet.Node
		fields []parquet.Field
	}
	field struct {
		parquet.Field
		fields   []parquet.Field
		kind     parquet.Type
		encoding encoding.Encoding
	}
)

func (r root) Fields() []parquet.Field       { return r.fields }
func (f *field) Fields() []parquet.Field     { return f.fields }
func (f *field) Type() parquet.Type          { return f.kind }
func (f *field) Encoding() encoding.Encoding { return f.encoding }

func (w *Writer) fieldsOf(group *parquet.Column, isCategorical []bool) (fields []parquet.Field) {
	for _, c := range group.Columns() {
		f := &field{Field: c, fields: w.fieldsOf(c, isCategorical), kind: c.Type(), encoding: &parquet.Plain}
		_, isNull := logicalType(c).(*format.NullType)
		switch {
		case !c.Leaf():
			f.kind = parquet.Group{}.Type() // Rows come with their levels, so a list or map is like any group.
		case isNull:
			f.kind = parquet.Int32Type // which stands for it in the format
		case isCategorical[c.Index()] && c.Type().Kind() == parquet.ByteArray:
			column := &categories{byteArray: c.Type(), column: c.Index()}
			w.categories = append(w.categories, column)
			f.kind, f.encoding = column, &parquet.RLEDictionary
		}
		fields = append(fields, f)
	}
	return fields
}

// Copy writes the rows of a file that keep selects by their places, from 0.
func (w *Writer) Copy(from *File, keep func(place int) bool) error {
	place := -1
	return from.eachGroup(func(group parquet.RowGroup) error {
		if w.writer == nil {
			w.start(from)
		}
		if !from.HasSchemaOf(w.like) {
			return errors.New("the columns of the Parquet files differ")
		}
		if err := w.takeCategories(group); err != nil {
			return err
		}
		return eachRowOf(group, func(row parquet.Row) error {
			place++
			if !keep(place) {
				return nil
			}
			return w.write(row)
		})
	})
}

// takeCategories ends the row group that is being written, unless another has the same categories.
func (w *Writer) takeCategories(group parquet.RowGroup) error {
	for _, c := range w.categories {
		values, err := c.in(group)
		if err != nil {
			return broken(err)
		}
		if !slices.EqualFunc(values, c.values, parquet.Equal) {
			if err := w.flush(); err != nil {
				return err
			}
			c.values = values
		}
	}
	return nil
}

func (w *Writer) write(row parquet.Row) error {
	const leastSize = 8
	if w.pending == 0 {
		for _, c := range w.categories {
			c.fill()
		}
	}
	for _, value := range row {
		w.pending += leastSize
		if value.Kind() == parquet.ByteArray || value.Kind() == parquet.FixedLenByteArray {
			w.pending += len(value.ByteArray())
		}
	}
	if _, err := w.writer.WriteRows([]parquet.Row{row}); err != nil || w.pending < rowGroupBytes {
		return err
	}
	return w.flush()
}

func (w *Writer) flush() error {
	w.pending = 0
	return w.writer.Flush()
}

// Close writes the file's footer.
func (w *Writer) Close() error {
	end, footer := []byte(Magic), &format.FileMetaData{Version: 1, Schema: w.like.file.Metadata().Schema} // of a file without rows
	if w.writer != nil {
		if err := w.flush(); err != nil {
			return err
		}
		var held bytes.Buffer
		w.sink.Writer = &held
		if err := w.writer.Close(); err != nil {
			return err
		}
		end, footer = held.Bytes(), w.writer.File().Metadata()
		end = end[:len(end)-trailer-int(binary.LittleEndian.Uint32(end[len(end)-trailer:]))]
	}
	encoded, err := w.like.describe(footer)
	if err != nil {
		return err
	}
	_, err = w.out.Write(append(binary.LittleEndian.AppendUint32(append(end, encoded...), uint32(len(encoded))), Magic...))
	return err
}

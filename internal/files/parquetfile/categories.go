package parquetfile

import (
	"encoding/base64"
	"encoding/binary"

	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/encoding"
)

// Arrow and pandas take the categories of a column, and their order, from its dictionary page. So such a
// column is written with the input's dictionary. No other is, since that would keep the values of dropped rows.

type byteArray = parquet.Type

// categories is the type of such a column. Through it the library hands over the dictionary that it writes.
type categories struct {
	byteArray
	column     int
	dictionary parquet.Dictionary
	values     []parquet.Value
}

func (c *categories) NewDictionary(column, count int, data encoding.Values) parquet.Dictionary {
	c.dictionary = c.byteArray.NewDictionary(column, count, data)
	return c.dictionary
}

// fill starts the dictionary of a row group.
func (c *categories) fill() { c.dictionary.Insert(make([]int32, len(c.values)), c.values) }

// in returns the categories that a row group of the input has.
func (c *categories) in(group parquet.RowGroup) (values []parquet.Value, err error) {
	pages := group.ColumnChunks()[c.column].Pages()
	defer pages.Close()
	page, err := pages.ReadPage()
	if err != nil {
		return nil, err
	}
	defer parquet.Release(page)
	if dictionary := page.Dictionary(); dictionary != nil {
		for i := range dictionary.Len() {
			values = append(values, dictionary.Index(int32(i)).Clone())
		}
	}
	return values, nil
}

// categorical tells for each column whether the Arrow schema in the file's metadata gives it a dictionary.
// That is a Message of Arrow's format/Message.fbs, after a marker and a length.
func (f *File) categorical() (is []bool) {
	const (
		prefix                         = 8
		messageHeader, schemaFields    = 2, 1 // the slots in their tables
		fieldDictionary, fieldChildren = 4, 5
	)
	defer func() {
		if recover() != nil || len(is) != len(f.leaves) { // It is missing, broken or of other columns.
			is = make([]bool, len(f.leaves))
		}
	}()
	encoded, _ := f.file.Lookup("ARROW:schema")
	message, _ := base64.StdEncoding.DecodeString(encoded)
	b := flatBuffer(message[prefix:])
	left := len(f.file.Metadata().Schema) // which ends the walk of fields that hold each other
	var walk func(fields int)
	walk = func(fields int) {
		for i := 0; i < b.number(fields) && left > 0; i++ {
			left--
			field := b.follow(fields + 4 + 4*i)
			if children := b.member(field, fieldChildren); children != 0 && b.number(children) > 0 {
				walk(children)
			} else {
				is = append(is, b.member(field, fieldDictionary) != 0)
			}
		}
	}
	walk(b.member(b.member(b.follow(0), messageHeader), schemaFields))
	return is
}

// flatBuffer is data in the FlatBuffers format. Its methods panic at a place outside it.
type flatBuffer []byte

func (b flatBuffer) number(at int) int { return int(int32(binary.LittleEndian.Uint32(b[at:]))) }
func (b flatBuffer) short(at int) int  { return int(binary.LittleEndian.Uint16(b[at:])) }
func (b flatBuffer) follow(at int) int { return at + b.number(at) }

// member returns the place of the table or vector in one slot of a table, or 0.
func (b flatBuffer) member(table, slot int) int {
	slots, at := table-b.number(table), 4+2*slot
	if at >= b.short(slots) || b.short(slots+at) == 0 {
		return 0
	}
	return b.follow(table + b.short(slots+at))
}

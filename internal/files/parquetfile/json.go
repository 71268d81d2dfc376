package parquetfile

import (
	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/format"
)

// A row comes as a flat list of values, whose levels tell how they nest (Melnik et al., "Dremel",
// 2010, section 4). Lists and maps are groups of a set shape (LogicalTypes.md in parquet-format).

// EachObject calls visit with each row as a JSON object, which is valid until it returns. A column
// that wanted refuses is given as null.
func (f *File) EachObject(wanted func(column string) bool, visit func(object []byte) error) error {
	fields := f.file.Root().Columns()
	isWanted := map[*parquet.Column]bool{}
	for _, c := range fields {
		isWanted[c] = wanted(c.Name())
	}
	var out []byte
	return f.eachRow(func(row parquet.Row) error {
		values := f.newLeaves()
		for index, column := range row.Range {
			values.byIndex[index] = column
		}
		out = appendObject(out[:0], fields, func(out []byte, c *parquet.Column) []byte {
			if !isWanted[c] {
				return append(out, "null"...)
			}
			return values.appendField(out, c)
		})
		return visit(out)
	})
}

// leaves holds the values of a row, or of one repeated part of it, by the index of their column.
type leaves struct {
	file    *File
	byIndex map[int][]parquet.Value
}

func (f *File) newLeaves() leaves { return leaves{file: f, byIndex: map[int][]parquet.Value{}} }

func appendObject(out []byte, fields []*parquet.Column, appendValue func([]byte, *parquet.Column) []byte) []byte {
	out = append(out, '{')
	for i, c := range fields {
		if i > 0 {
			out = append(out, ',')
		}
		out = appendValue(append(appendString(out, []byte(c.Name())), ':'), c)
	}
	return append(out, '}')
}

func leafIndexes(c *parquet.Column) (indexes []int) {
	if c.Leaf() {
		return []int{c.Index()}
	}
	for _, child := range c.Columns() {
		indexes = append(indexes, leafIndexes(child)...)
	}
	return indexes
}

func (l leaves) has(c *parquet.Column) bool {
	indexes := leafIndexes(c)
	return len(indexes) > 0 && l.byIndex[indexes[0]][0].DefinitionLevel() >= c.MaxDefinitionLevel()
}

// repeats splits the values of a repeated field.
func (l leaves) repeats(c *parquet.Column) (parts []leaves) {
	if !l.has(c) {
		return nil
	}
	for _, index := range leafIndexes(c) {
		part := -1
		for i, value := range l.byIndex[index] {
			if i == 0 || value.RepetitionLevel() <= c.MaxRepetitionLevel() {
				part++
			}
			if part == len(parts) {
				parts = append(parts, l.file.newLeaves())
			}
			parts[part].byIndex[index] = append(parts[part].byIndex[index], value)
		}
	}
	return parts
}

func (l leaves) appendField(out []byte, c *parquet.Column) []byte {
	switch {
	case c.Repeated():
		return l.appendEach(out, c, "[]", func(out []byte, part leaves) []byte { return part.appendValue(out, c) })
	case !l.has(c):
		return append(out, "null"...)
	}
	return l.appendValue(out, c)
}

func (l leaves) appendEach(out []byte, c *parquet.Column, brackets string, appendPart func([]byte, leaves) []byte) []byte {
	out = append(out, brackets[0])
	for i, part := range l.repeats(c) {
		if i > 0 {
			out = append(out, ',')
		}
		out = appendPart(out, part)
	}
	return append(out, brackets[1])
}

func (l leaves) appendValue(out []byte, c *parquet.Column) []byte {
	if c.Leaf() {
		return appendScalar(out, l.byIndex[c.Index()][0], logicalType(c), l.file.leaves[c.Index()])
	}
	if _, isVariant := logicalType(c).(*format.VariantType); isVariant {
		return l.appendVariant(out, c)
	}
	if len(c.Columns()) != 1 || !c.Columns()[0].Repeated() {
		return appendObject(out, c.Columns(), l.appendField)
	}
	entry := c.Columns()[0]
	_, isList := logicalType(c).(*format.ListType)
	_, isMap := logicalType(c).(*format.MapType)
	switch {
	case isList && len(entry.Columns()) == 1:
		return l.appendEach(out, entry, "[]", func(out []byte, part leaves) []byte { return part.appendField(out, entry.Columns()[0]) })
	case isList:
		return l.appendField(out, entry)
	case isMap && len(entry.Columns()) == 2:
		return l.appendEach(out, entry, "{}", func(out []byte, part leaves) []byte {
			key := part.appendField(nil, entry.Columns()[0])
			if key[0] != '"' {
				key = appendString(nil, key)
			}
			return part.appendField(append(append(out, key...), ':'), entry.Columns()[1])
		})
	}
	return appendObject(out, c.Columns(), l.appendField)
}

func logicalType(c *parquet.Column) format.LogicalTypeValue {
	if logical := c.Type().LogicalType(); logical != nil {
		return logical.Value
	}
	return nil
}

package parquetfile

import (
	"encoding/base64"
	"fmt"
	"math"
	"math/big"
	"strconv"
	"time"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"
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
		values := leaves{}
		for index, column := range row.Range {
			values[index] = column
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
type leaves map[int][]parquet.Value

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
	return len(indexes) > 0 && l[indexes[0]][0].DefinitionLevel() >= c.MaxDefinitionLevel()
}

// repeats splits the values of a repeated field.
func (l leaves) repeats(c *parquet.Column) (parts []leaves) {
	if !l.has(c) {
		return nil
	}
	for _, index := range leafIndexes(c) {
		part := -1
		for i, value := range l[index] {
			if i == 0 || value.RepetitionLevel() <= c.MaxRepetitionLevel() {
				part++
			}
			if part == len(parts) {
				parts = append(parts, leaves{})
			}
			parts[part][index] = append(parts[part][index], value)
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
		return appendScalar(out, l[c.Index()][0], logicalType(c))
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

func appendString(out, text []byte) []byte {
	out, _ = jsontext.AppendQuote(out, text) // It replaces what is not Unicode, and goes on.
	return out
}

func appendTime(out []byte, at time.Time, layout string) []byte {
	return append(at.UTC().AppendFormat(append(out, '"'), layout), '"')
}

func appendScalar(out []byte, v parquet.Value, logical format.LogicalTypeValue) []byte {
	const day = 24 * 60 * 60
	switch t := logical.(type) {
	case *format.TimestampType:
		return appendTime(out, timeOf(v.Int64(), t.Unit), time.RFC3339Nano)
	case *format.DateType:
		return appendTime(out, time.Unix(int64(v.Int32())*day, 0), time.DateOnly)
	case *format.DecimalType:
		return appendDecimal(out, v, int(t.Scale))
	case *format.UUIDType:
		b := v.ByteArray()
		return fmt.Appendf(out, `"%x-%x-%x-%x-%x"`, b[:4], b[4:6], b[6:8], b[8:10], b[10:])
	case *format.StringType:
		return appendString(out, v.ByteArray())
	case *format.IntType:
		if !t.IsSigned && v.Kind() == parquet.Int32 {
			return strconv.AppendUint(out, uint64(v.Uint32()), 10)
		}
		if !t.IsSigned {
			return strconv.AppendUint(out, v.Uint64(), 10)
		}
	}
	switch v.Kind() {
	case parquet.Float:
		return appendFloat(out, float64(v.Float()), 32)
	case parquet.Double:
		return appendFloat(out, v.Double(), 64)
	case parquet.Int96: // the nanoseconds of a Julian day, as Spark and Impala write times
		const unixEpoch = 2_440_588
		parts := v.Int96()
		return appendTime(out, time.Unix((int64(parts[2])-unixEpoch)*day, int64(parts[1])<<32|int64(parts[0])), time.RFC3339Nano)
	case parquet.ByteArray, parquet.FixedLenByteArray:
		if utf8.Valid(v.ByteArray()) {
			return appendString(out, v.ByteArray())
		}
		return appendString(out, base64.StdEncoding.AppendEncode(nil, v.ByteArray()))
	}
	return append(out, v.String()...)
}

func timeOf(count int64, unit format.TimeUnit) time.Time {
	switch unit.Value.(type) {
	case *format.MilliSeconds:
		return time.UnixMilli(count)
	case *format.MicroSeconds:
		return time.UnixMicro(count)
	}
	return time.Unix(0, count)
}

func appendFloat(out []byte, x float64, bits int) []byte {
	if math.IsNaN(x) || math.IsInf(x, 0) {
		return append(out, "null"...)
	}
	return strconv.AppendFloat(out, x, 'g', -1, bits)
}

func appendDecimal(out []byte, v parquet.Value, scale int) []byte {
	const largestScale = 100
	unscaled := new(big.Int)
	switch v.Kind() {
	case parquet.Int32:
		unscaled.SetInt64(int64(v.Int32()))
	case parquet.Int64:
		unscaled.SetInt64(v.Int64())
	default: // big-endian, in two's complement
		b := v.ByteArray()
		unscaled.SetBytes(b)
		if len(b) > 0 && b[0] >= 0x80 {
			unscaled.Sub(unscaled, new(big.Int).Lsh(big.NewInt(1), uint(8*len(b))))
		}
	}
	if scale < 0 || scale > largestScale {
		return fmt.Appendf(out, "%ve%d", unscaled, -scale)
	}
	divisor := new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(scale)), nil)
	return append(out, new(big.Rat).SetFrac(unscaled, divisor).FloatString(scale)...)
}

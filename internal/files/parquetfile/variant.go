package parquetfile

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/format"
	"github.com/parquet-go/parquet-go/variant"
)

// A variant holds a value of any shape. It is encoded in "value", with its keys in "metadata", or taken
// apart into the columns under "typed_value", or an object is partly each (VariantShredding.md in parquet-format).

func (l leaves) appendVariant(out []byte, c *parquet.Column) []byte {
	return l.appendShredded(out, c, must(variant.DecodeMetadata(l.bytesOf(c.Column("metadata")))))
}

// must panics for a broken variant, as the decoder of pages does for a broken file.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func (l leaves) isSet(c *parquet.Column) bool { return c != nil && l.has(c) }

func (l leaves) bytesOf(c *parquet.Column) []byte { return l.byIndex[c.Index()][0].ByteArray() }

func (l leaves) appendShredded(out []byte, c *parquet.Column, keys variant.Metadata) []byte {
	encoded, typed := variant.Null(), c.Column("typed_value")
	if value := c.Column("value"); l.isSet(value) {
		encoded = must(variant.Decode(keys, l.bytesOf(value)))
	}
	if !l.isSet(typed) {
		return appendEncoded(out, encoded)
	}
	if typed.Leaf() {
		return l.appendValue(out, typed)
	}
	if _, isList := logicalType(typed).(*format.ListType); isList {
		entry := typed.Columns()[0]
		return l.appendEach(out, entry, "[]", func(out []byte, part leaves) []byte { return part.appendShredded(out, entry.Columns()[0], keys) })
	}
	out = append(out, '{')
	for _, member := range typed.Columns() {
		if l.isSet(member.Column("value")) || l.isSet(member.Column("typed_value")) {
			out = l.appendShredded(appendKey(out, member.Name()), member, keys)
		}
	}
	return append(appendMembers(out, encoded), '}')
}

// appendKey starts a member of the object that out ends in.
func appendKey(out []byte, key string) []byte {
	if out[len(out)-1] != '{' {
		out = append(out, ',')
	}
	return append(appendString(out, []byte(key)), ':')
}

func appendMembers(out []byte, object variant.Value) []byte {
	for _, member := range object.ObjectValue().Fields {
		out = appendEncoded(appendKey(out, member.Name), member.Value)
	}
	return out
}

func appendEncoded(out []byte, v variant.Value) []byte {
	switch v.Basic() {
	case variant.BasicObject:
		return append(appendMembers(append(out, '{'), v), '}')
	case variant.BasicArray:
		out = append(out, '[')
		for i, element := range v.ArrayValue().Elements {
			if i > 0 {
				out = append(out, ',')
			}
			out = appendEncoded(out, element)
		}
		return append(out, ']')
	case variant.BasicShortString:
		return appendString(out, []byte(v.Str()))
	default:
		return appendPrimitive(out, v)
	}
}

func appendPrimitive(out []byte, v variant.Value) []byte {
	as := func(value parquet.Value, logical format.LogicalTypeValue) []byte {
		return appendScalar(out, value, logical, format.SchemaElement{})
	}
	number, micros, nanos := parquet.Int64Value(v.Int()), parquet.Microsecond.TimeUnit(), parquet.Nanosecond.TimeUnit()
	switch v.Type() {
	case variant.PrimitiveNull:
		return append(out, "null"...)
	case variant.PrimitiveTrue, variant.PrimitiveFalse:
		return strconv.AppendBool(out, v.BoolValue())
	case variant.PrimitiveFloat:
		return appendFloat(out, v.FloatValue(), 32)
	case variant.PrimitiveDouble:
		return appendFloat(out, v.FloatValue(), 64)
	case variant.PrimitiveDecimal4, variant.PrimitiveDecimal8:
		return appendDecimal(out, number, int(v.Scale()))
	case variant.PrimitiveDecimal16:
		digits := v.Decimal16Value()
		slices.Reverse(digits[:]) // to big-endian
		return appendDecimal(out, parquet.FixedLenByteArrayValue(digits[:]), int(v.Scale()))
	case variant.PrimitiveDate:
		return as(number, &format.DateType{})
	case variant.PrimitiveTime:
		return as(number, &format.TimeType{Unit: micros})
	case variant.PrimitiveTimestamp, variant.PrimitiveTimestampNTZ:
		return as(number, &format.TimestampType{Unit: micros})
	case variant.PrimitiveTimestampNanos, variant.PrimitiveTimestampNTZNanos:
		return as(number, &format.TimestampType{Unit: nanos})
	case variant.PrimitiveBinary:
		return as(parquet.ByteArrayValue(v.Bytes()), nil)
	case variant.PrimitiveString:
		return appendString(out, []byte(v.Str()))
	case variant.PrimitiveUUID:
		return fmt.Appendf(out, "%q", v.UUIDValue())
	default:
		return as(number, nil)
	}
}

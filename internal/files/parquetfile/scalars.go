package parquetfile

import (
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"math"
	"math/big"
	"strconv"
	"time"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/deprecated"
	"github.com/parquet-go/parquet-go/format"
)

func appendString(out, text []byte) []byte {
	out, _ = jsontext.AppendQuote(out, text) // It replaces what is not Unicode, and goes on.
	return out
}

func appendTime(out []byte, at time.Time, layout string) []byte {
	return append(at.UTC().AppendFormat(append(out, '"'), layout), '"')
}

func appendScalar(out []byte, v parquet.Value, logical format.LogicalTypeValue, leaf format.SchemaElement) []byte {
	const day = 24 * 60 * 60
	switch {
	case isFloat16(leaf):
		return appendFloat(out, float16(binary.LittleEndian.Uint16(v.ByteArray())), 64)
	case leaf.ConvertedType.Valid && leaf.ConvertedType.V == deprecated.Interval:
		part := func(i int) uint32 { return binary.LittleEndian.Uint32(v.ByteArray()[4*i:]) }
		return fmt.Appendf(out, `"P%dM%dDT%sS"`, part(0), part(1), strconv.FormatFloat(float64(part(2))/1000, 'f', -1, 64))
	}
	switch t := logical.(type) {
	case *format.TimeType:
		return appendTime(out, timeOf(v.Int64(), t.Unit), "15:04:05.999999999")
	case *format.TimestampType:
		if v.Int64() == math.MaxInt64 || v.Int64() == -math.MaxInt64 {
			return appendInfinity(out, v.Int64())
		}
		return appendTime(out, timeOf(v.Int64(), t.Unit), time.RFC3339Nano)
	case *format.DateType:
		if v.Int32() == math.MaxInt32 || v.Int32() == -math.MaxInt32 {
			return appendInfinity(out, int64(v.Int32()))
		}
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

// appendInfinity spells the times that DuckDB and PostgreSQL put before and after all others.
func appendInfinity(out []byte, sign int64) []byte {
	if sign < 0 {
		return append(out, `"-infinity"`...)
	}
	return append(out, `"infinity"`...)
}

// float16 decodes IEEE 754's binary16: a sign, 5 bits of exponent and 10 of fraction.
func float16(bits uint16) float64 {
	exponent, fraction := int(bits>>10&31), float64(bits&1023)
	x := math.Ldexp(1024+fraction, exponent-25)
	switch exponent {
	case 0:
		x = math.Ldexp(fraction, -24)
	case 31:
		return math.NaN() // or infinite, which JSON lacks too
	}
	return math.Copysign(x, float64(int16(bits)))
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

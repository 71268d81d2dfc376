package parquetfile

import (
	"encoding/binary"
	"errors"
	"slices"

	"github.com/parquet-go/parquet-go/encoding/thrift"
	"github.com/parquet-go/parquet-go/format"
)

// The library writes the pages. The schema that it would put in the footer has only the types that it
// knows, and no field id of 0. So the footer gets the schema of the input, byte for byte.

// trailer is the size of what follows the footer: its length, and [Magic].
const trailer = 4 + len(Magic)

// describe encodes the footer of a file with rows like those of f.
func (f *File) describe(footer *format.FileMetaData) ([]byte, error) {
	footer.KeyValueMetadata = f.file.Metadata().KeyValueMetadata
	for _, group := range footer.RowGroups {
		for i, leaf := range f.leaves {
			if chunk := &group.Columns[i]; !hasPlainOrder(leaf) {
				chunk.MetaData.Statistics = format.Statistics{NullCount: chunk.MetaData.Statistics.NullCount}
				chunk.ColumnIndexOffset, chunk.ColumnIndexLength = 0, 0
			}
		}
	}
	ours, err := thrift.Marshal(new(thrift.CompactProtocol), footer)
	if err != nil {
		return nil, err
	}
	before, _, after, err := cutSchema(ours)
	if err != nil {
		return nil, err
	}
	schema, err := f.encodedSchema()
	return slices.Concat(before, schema, after), err
}

// hasPlainOrder reports whether a column holds whole numbers or text. Readers skip rows by the least and
// greatest value, which the library takes from the bytes of a type that it does not know, and without NaN.
func hasPlainOrder(leaf format.SchemaElement) bool {
	_, isText := leaf.LogicalType.Value.(*format.StringType)
	return isText || slices.Contains([]format.Type{format.Boolean, format.Int32, format.Int64}, leaf.Type.V)
}

func (f *File) encodedSchema() ([]byte, error) {
	end := f.file.Size() - int64(trailer)
	var length [4]byte
	if _, err := f.file.ReadAt(length[:], end); err != nil {
		return nil, err
	}
	footer := make([]byte, min(int64(binary.LittleEndian.Uint32(length[:])), end))
	if _, err := f.file.ReadAt(footer, end-int64(len(footer))); err != nil {
		return nil, err
	}
	_, schema, _, err := cutSchema(footer)
	return schema, err
}

// cutSchema cuts an encoded footer around its schema, which follows the version (FileMetaData in parquet.thrift).
func cutSchema(footer []byte) (before, schema, after []byte, err error) {
	r := new(thrift.CompactProtocol).NewReaderFromBytes(footer)
	_, errFirst := r.ReadField()
	_, errVersion := r.ReadInt32()
	_, errSecond := r.ReadField()
	start := r.BytesRead()
	if err := errors.Join(errFirst, errVersion, errSecond, thrift.NewDecoder(r).Decode(new([]format.SchemaElement))); err != nil {
		return nil, nil, nil, broken(err)
	}
	return footer[:start], footer[start:r.BytesRead()], footer[r.BytesRead():], nil
}

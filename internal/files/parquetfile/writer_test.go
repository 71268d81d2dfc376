package parquetfile

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"testing"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func open(t *testing.T, path string) *File {
	file, err := os.Open(path)
	check(t, err)
	t.Cleanup(func() { file.Close() })
	table, err := Open(file)
	check(t, err)
	return table
}

func objects(t *testing.T, f *File) (rows []string) {
	check(t, f.EachObject(func(string) bool { return true }, func(object []byte) error {
		rows = append(rows, string(object))
		return nil
	}))
	return rows
}

// copied writes the rows at some places of each file, and returns the new file and its bytes.
func copied(t *testing.T, places []int, files ...*File) (*File, []byte) {
	var out bytes.Buffer
	w := NewWriter(&out, files[0])
	for _, f := range files {
		check(t, w.Copy(f, func(place int) bool { return slices.Contains(places, place) }))
	}
	check(t, w.Close())
	path := filepath.Join(t.TempDir(), "out.parquet")
	check(t, os.WriteFile(path, out.Bytes(), 0o600))
	return open(t, path), out.Bytes()
}

var rowsOf = map[string][]string{
	"testdata/empty.parquet": nil,
	"testdata/arrow.parquet": {
		`{"half":1.5,"none":null,"lists":[],"map":{"a":null},"grade":"high","text":"first","time":"01:01:01.5"}`,
		`{"half":-0.25,"none":null,"lists":null,"map":{},"grade":"low","text":"dropped","time":"00:00:00"}`,
		`{"half":-5.960464477539063e-08,"none":null,"lists":[],"map":null,"grade":null,"text":"last","time":null}`,
	},
	"testdata/duckdb.parquet": {
		`{"span":"P14M3DT1.5S","until":"infinity","anything":{"b":["x"],"a":1}}`,
		`{"span":null,"until":null,"anything":{"b":["y",null],"a":2}}`,
		`{"span":null,"until":"-infinity","anything":[{"on":"2025-03-04","price":-1.50,"big":1.5,"ok":true}]}`,
	},
}

func TestACopyHasTheRowsSchemaAndMetadata(t *testing.T) {
	for path, rows := range rowsOf {
		in := open(t, path)
		for _, places := range [][]int{{0, 1, 2}, {0, 2}, {}} {
			var want []string
			for place, row := range rows {
				if slices.Contains(places, place) {
					want = append(want, row)
				}
			}
			out, _ := copied(t, places, in)
			if got := objects(t, out); !slices.Equal(got, want) {
				t.Errorf("rows %v of %s: got %v", places, path, got)
			}
			isSame := bytes.Equal(must(in.encodedSchema()), must(out.encodedSchema()))
			if !isSame || !reflect.DeepEqual(in.file.Metadata().KeyValueMetadata, out.file.Metadata().KeyValueMetadata) {
				t.Errorf("rows %v of %s: the schema or metadata differs", places, path)
			}
		}
	}
}

func TestEachColumnOfACopyHasItsPhysicalTypeAndNoWrongBounds(t *testing.T) {
	out, _ := copied(t, []int{0, 1, 2}, open(t, "testdata/arrow.parquet"))
	for i, chunk := range out.file.Metadata().RowGroups[0].Columns {
		leaf, hasBounds := out.leaves[i], chunk.MetaData.Statistics.MaxValue != nil
		if chunk.MetaData.Type != leaf.Type.V || leaf.Name == "half" && hasBounds || leaf.Name == "text" && !hasBounds {
			t.Errorf("%s: type %v, bounds %v", leaf.Name, chunk.MetaData.Type, hasBounds)
		}
	}
}

func TestCategoriesKeepTheirOrderAndDroppedTextsAreGone(t *testing.T) {
	const grade = 5 // the map has two columns
	out, written := copied(t, []int{0, 2}, open(t, "testdata/arrow.parquet"))
	values, err := (&categories{column: grade}).in(out.file.RowGroups()[0])
	if got := fmt.Sprint(values); got != "[low mid high]" || err != nil || bytes.Contains(written, []byte("dropped")) {
		t.Errorf("got %s, %v, or the dropped text", got, err)
	}
}

func TestAFileWithoutRowsFitsAnyOther(t *testing.T) {
	empty, arrow, duck := open(t, "testdata/empty.parquet"), open(t, "testdata/arrow.parquet"), open(t, "testdata/duckdb.parquet")
	if !empty.HasSchemaOf(arrow) || !arrow.HasSchemaOf(empty) || arrow.HasSchemaOf(duck) {
		t.Error("only the files with rows should differ")
	}
	out, _ := copied(t, []int{0, 1, 2}, empty, arrow, empty)
	if got := objects(t, out); !slices.Equal(got, rowsOf["testdata/arrow.parquet"]) {
		t.Errorf("got %v", got)
	}
	w, all := NewWriter(new(bytes.Buffer), empty), func(int) bool { return true }
	if check(t, w.Copy(arrow, all)); w.Copy(duck, all) == nil {
		t.Error("other columns were copied")
	}
}

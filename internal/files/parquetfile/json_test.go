package parquetfile

import (
	"math"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/parquet-go/parquet-go"
)

func TestRowsAsJSON(t *testing.T) {
	type part struct {
		Name  *string `parquet:"name"`
		Sizes []int32 `parquet:"sizes,list"`
	}
	type row struct {
		At    time.Time        `parquet:"at,timestamp(millisecond)"`
		Price int64            `parquet:"price,decimal(2:10)"`
		Score float64          `parquet:"score"`
		Parts []part           `parquet:"parts,list"`
		Index map[int32]string `parquet:"index"`
	}
	path := filepath.Join(t.TempDir(), "a.parquet")
	parts := []part{{Name: new(`"x"`), Sizes: []int32{1, 2}}, {}}
	rows := []row{{time.Unix(1741082400, 0), -1250, 0.5, parts, map[int32]string{7: "é"}}, {At: time.Unix(0, 0), Score: math.NaN()}}
	if err := parquet.WriteFile(path, rows); err != nil {
		t.Fatal(err)
	}
	file, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	table, err := Open(file)
	if err != nil {
		t.Fatal(err)
	}
	got := ""
	err = table.EachObject(func(string) bool { return true }, func(object []byte) error {
		got += string(object) + "\n"
		return nil
	})
	const want = `{"at":"2025-03-04T10:00:00Z","price":-12.50,"score":0.5,"parts":[{"name":"\"x\"","sizes":[1,2]},{"name":null,"sizes":[]}],"index":{"7":"é"}}
{"at":"1970-01-01T00:00:00Z","price":0.00,"score":null,"parts":[],"index":{}}
`
	if got != want || err != nil {
		t.Errorf("got %s%v", got, err)
	}
}

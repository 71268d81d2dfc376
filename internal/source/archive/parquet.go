package archive

import (
	"errors"
	"io"
	"os"

	"github.com/thresh/thresh/internal/files/parquetfile"
	"github.com/thresh/thresh/internal/files/textfile"
)

var errEnough = errors.New("no more records are wanted")

// parquetRows yields a record for each row, which counts as a line.
func (r reading) parquetRows(file *os.File) error {
	table, err := parquetfile.Open(file)
	if err != nil {
		return err
	}
	row := 0
	err = table.EachObject(func(string) bool { return true }, func(object []byte) error {
		row++
		if !r.yield(r.record(textfile.Line{Number: row, Text: object})) {
			return errEnough
		}
		return nil
	})
	if errors.Is(err, errEnough) {
		return nil
	}
	return err
}

func (r reading) parquet(source, content io.Reader) {
	r.inAnyOrder(source, content, parquetfile.Magic, r.parquetRows)
}

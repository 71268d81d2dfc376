package office

import (
	"bytes"
	"errors"
	"io/fs"
	"strings"
	"time"

	"github.com/xuri/excelize/v2"

	"github.com/thresh/thresh/internal/document"
)

// maxTime is the longest that one workbook may take.
const maxTime = time.Minute

func isWorkbook(files fs.FS) bool {
	_, err := fs.Stat(files, "xl/workbook.xml")
	return err == nil
}

// readWorkbook adds a block for each row of each sheet.
func readWorkbook(doc *document.Document, body []byte) error {
	book, err := excelize.OpenReader(bytes.NewReader(body), excelize.Options{UnzipSizeLimit: maxUnpacked})
	if err != nil {
		return err
	}
	defer book.Close()
	r := sheetReader{doc: doc, deadline: time.Now().Add(maxTime)}
	for _, sheet := range book.GetSheetList() {
		rows, err := book.Rows(sheet)
		if err == nil {
			err = r.read(rows)
		}
		if rows != nil { // They may be open even after an error.
			err = errors.Join(err, rows.Error(), rows.Close())
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// sheetReader holds the limits that a workbook's sheets share.
type sheetReader struct {
	doc      *document.Document
	size     int // bytes of text so far
	deadline time.Time
}

func (r *sheetReader) read(rows *excelize.Rows) error {
	for rows.Next() {
		cells, err := rows.Columns()
		row := strings.Join(cells, "\t")
		r.doc.Add(document.Row, row)
		r.size += len(row)
		if r.size > document.MaxText || time.Now().After(r.deadline) {
			return document.ErrTooMuchText
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// Package office reads the text of DOCX and XLSX files.
package office

import (
	"archive/zip"
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strings"
	"time"

	"github.com/xuri/excelize/v2"

	"github.com/thresh/thresh/internal/document"
	"github.com/thresh/thresh/internal/reason"
)

// Limits on one file.
const (
	maxTime     = time.Minute
	maxUnpacked = 256 << 20
)

// Read returns what a file says.
func Read(body []byte) (*document.Document, error) {
	if bytes.HasPrefix(body, []byte("\xd0\xcf\x11\xe0")) {
		return nil, errors.New("the Office file is encrypted, or a legacy file under a newer name")
	}
	files, err := zip.NewReader(bytes.NewReader(body), int64(len(body)))
	if err != nil {
		return nil, fmt.Errorf("the Office file is broken: %w", err)
	}
	// The zip reader refuses an entry that runs past its stated size.
	var size uint64
	for _, f := range files.File {
		if size += min(f.UncompressedSize64, maxUnpacked+1); size > maxUnpacked {
			return nil, fmt.Errorf("too large: the file unpacks to over %d MiB", maxUnpacked>>20)
		}
	}
	doc := &document.Document{}
	parts, _ := fs.Glob(files, "word/document*.xml") // the pattern is sound
	if _, missing := fs.Stat(files, "xl/workbook.xml"); missing == nil {
		err = readWorkbook(doc, body)
	} else if len(parts) > 0 {
		err = readWord(doc, files, parts[0], "word/footnotes.xml", "word/endnotes.xml")
	} else {
		return nil, reason.Unsupported.With("a zip file that is neither DOCX nor XLSX")
	}
	if err != nil && !errors.Is(err, document.ErrTooMuchText) {
		err = fmt.Errorf("the Office file is broken: %w", err)
	}
	var properties struct {
		Title string `xml:"title"`
	}
	if core, err := files.Open("docProps/core.xml"); err == nil {
		_ = xml.NewDecoder(io.LimitReader(core, 1<<20)).Decode(&properties) // a title is optional
	}
	doc.Title = document.Clean(properties.Title)
	return doc, err
}

func readWorkbook(doc *document.Document, body []byte) error {
	book, err := excelize.OpenReader(bytes.NewReader(body), excelize.Options{UnzipSizeLimit: maxUnpacked})
	if err != nil {
		return err
	}
	defer book.Close()
	size, deadline := 0, time.Now().Add(maxTime)
	for _, sheet := range book.GetSheetList() {
		rows, err := book.Rows(sheet)
		for err == nil && rows.Next() {
			var cells []string
			cells, err = rows.Columns()
			row := strings.Join(cells, "\t")
			if size += len(row); size > document.MaxText || time.Now().After(deadline) {
				err = document.ErrTooMuchText
			}
			doc.Add(document.Row, row)
		}
		if rows != nil {
			err = errors.Join(err, rows.Error(), rows.Close())
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func readWord(doc *document.Document, files fs.FS, parts ...string) error {
	for _, part := range parts {
		f, err := files.Open(part)
		if errors.Is(err, fs.ErrNotExist) {
			continue
		}
		if err == nil {
			err = errors.Join((&wordReader{doc: doc}).read(xml.NewDecoder(io.LimitReader(f, maxUnpacked))), f.Close())
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// wordReader reads WordprocessingML (ECMA-376 part 1, section 17). Deleted text and field codes
// are not in <t> elements, and so are left out.
type wordReader struct {
	doc        *document.Document
	text       []byte
	kind       document.Kind
	rows, size int // open table rows; bytes so far
	skipTo     int // the depth of an element that is being passed over
	inText     bool
}

func (w *wordReader) read(d *xml.Decoder) error {
	for depth := 0; depth < 1000; {
		token, err := d.RawToken()
		if errors.Is(err, io.EOF) && depth == 0 {
			return nil
		} else if err != nil {
			return err
		}
		switch t := token.(type) {
		case xml.StartElement:
			if depth++; w.skipTo == 0 {
				w.open(t, depth)
			}
		case xml.EndElement:
			switch w.skipTo {
			case 0:
				w.close(t.Name.Local)
			case depth:
				w.skipTo = 0
			}
			depth--
		case xml.CharData:
			if w.inText {
				w.text, w.size = append(w.text, t...), w.size+len(t)
			}
		}
		if w.size > document.MaxText {
			return document.ErrTooMuchText
		}
	}
	return errors.New("nested too deeply")
}

func (w *wordReader) open(e xml.StartElement, depth int) {
	switch e.Name.Local {
	case "t":
		w.inText = true
	case "tab", "br", "cr":
		w.text = append(w.text, ' ')
	case "noBreakHyphen":
		w.text = append(w.text, '-')
	case "tr":
		w.rows++
	case "numPr":
		w.kind = max(w.kind, document.ListItem)
	case "pStyle":
		if len(e.Attr) > 0 && (strings.HasPrefix(e.Attr[0].Value, "Heading") || e.Attr[0].Value == "Title") {
			w.kind = document.Heading
		}
	case "Fallback", "moveFrom": // each repeats text that stands elsewhere
		w.skipTo = depth
	}
}

func (w *wordReader) close(name string) {
	switch {
	case name == "t":
		w.inText = false
	case name == "tc":
		w.text = append(bytes.TrimRight(w.text, " "), '\t')
	case name == "p" && w.rows > 0:
		w.text = append(w.text, ' ')
	case name == "tr":
		w.rows, w.kind = w.rows-1, document.Row
		fallthrough
	case name == "p":
		w.doc.Add(w.kind, string(w.text))
		w.text, w.kind = w.text[:0], document.Paragraph
	}
}

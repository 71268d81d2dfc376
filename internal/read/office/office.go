// Package office reads the text of DOCX and XLSX files.
package office

import (
	"archive/zip"
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"time"

	"github.com/thresh/thresh/internal/model/document"
	"github.com/thresh/thresh/internal/model/reason"
)

// maxUnpacked is the most bytes that one file may unpack to.
const maxUnpacked = 256 << 20

// oleMark begins legacy Office files, and newer ones that have a password.
const oleMark = "\xd0\xcf\x11\xe0"

// Read returns what a file says.
func Read(body []byte) (*document.Document, error) {
	if bytes.HasPrefix(body, []byte(oleMark)) {
		return nil, errors.New("the Office file is encrypted, or a legacy file under a newer name")
	}
	files, err := zip.NewReader(bytes.NewReader(body), int64(len(body)))
	if err != nil {
		return nil, fmt.Errorf("the Office file is broken: %w", err)
	}
	limit := document.Allowance(len(body), maxUnpacked)
	if unpacksPast(files, limit) {
		return nil, document.TooLargeError{What: "of unpacked content", Limit: limit}
	}
	parts := partsOf(files)
	out := &document.Builder{}
	maxText := document.Allowance(len(body), document.MaxText)
	timeLimit := document.TimeAllowance(len(body))
	switch main := parts.mainWordPart(); {
	case parts[workbookPart] != nil:
		err = readWorkbook(out, parts, maxText, time.Now().Add(timeLimit))
	case main != "":
		err = readWord(out, parts, main, maxText)
	default:
		return nil, reason.Unsupported.With("a zip file that is neither DOCX nor XLSX")
	}
	if errors.Is(err, errTooSlow) {
		return nil, fmt.Errorf("the workbook took longer than %v to read", timeLimit)
	}
	if _, tooLarge := errors.AsType[document.TooLargeError](err); err != nil && !tooLarge {
		err = fmt.Errorf("the Office file is broken: %w", err)
	}
	doc := out.Document()
	doc.Title = readTitle(parts)
	return doc, err
}

// unpacksPast trusts the stated sizes, since the zip reader refuses an entry that runs past its own.
func unpacksPast(files *zip.Reader, limit int) bool {
	var size uint64
	for _, f := range files.File {
		size += min(f.UncompressedSize64, maxUnpacked+1) // The cap keeps the sum from overflowing.
		if size > uint64(limit) {
			return true
		}
	}
	return false
}

// readTitle returns the title in the file's properties, or "".
func readTitle(parts parts) string {
	var title []byte
	// A title is optional.
	_ = parts.walk("docProps/core.xml", func(token xml.Token, open []string) error {
		if text, ok := token.(xml.CharData); ok && innermost(open) == "title" {
			title = append(title, text...)
		}
		return nil
	})
	return document.Clean(string(title))
}

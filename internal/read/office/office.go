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

	"github.com/thresh/thresh/internal/document"
	"github.com/thresh/thresh/internal/reason"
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
	if unpacksTooLarge(files) {
		return nil, fmt.Errorf("too large: the file unpacks to over %d MiB", maxUnpacked>>20)
	}
	doc := &document.Document{Title: readTitle(files)}
	wordParts, _ := fs.Glob(files, "word/document*.xml") // Only a malformed pattern gives an error.
	switch {
	case isWorkbook(files):
		err = readWorkbook(doc, body)
	case len(wordParts) > 0:
		err = readWord(doc, files, wordParts[0], "word/footnotes.xml", "word/endnotes.xml")
	default:
		return nil, reason.Unsupported.With("a zip file that is neither DOCX nor XLSX")
	}
	if err != nil && !errors.Is(err, document.ErrTooMuchText) {
		err = fmt.Errorf("the Office file is broken: %w", err)
	}
	return doc, err
}

// unpacksTooLarge trusts the stated sizes, since the zip reader refuses an entry that runs past its own.
func unpacksTooLarge(files *zip.Reader) bool {
	var size uint64
	for _, f := range files.File {
		size += min(f.UncompressedSize64, maxUnpacked+1) // The cap keeps the sum from overflowing.
		if size > maxUnpacked {
			return true
		}
	}
	return false
}

// readTitle returns the title in the file's properties, or "".
func readTitle(files fs.FS) string {
	const maxProperties = 1 << 20
	core, err := files.Open("docProps/core.xml")
	if err != nil {
		return ""
	}
	defer core.Close()
	var properties struct {
		Title string `xml:"title"`
	}
	_ = xml.NewDecoder(io.LimitReader(core, maxProperties)).Decode(&properties) // A title is optional.
	return document.Clean(properties.Title)
}

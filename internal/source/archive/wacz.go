package archive

import (
	"archive/zip"
	"errors"
	"fmt"
	"os"
	"regexp"
	"strings"

	"github.com/thresh/thresh/internal/files/textfile"
	"github.com/thresh/thresh/internal/model"
	"github.com/thresh/thresh/internal/model/reason"
)

// A WACZ file is a zip of WARC files, with indexes and lists of pages that add no content.

const (
	zipMagic      = "PK\x03\x04"
	zipNameOffset = 30 // of the first entry's name
)

var (
	waczPart = regexp.MustCompile(`^(archive/|indexes/|pages/|logs/|datapackage)`)
	warcName = regexp.MustCompile(`(?i)\.warc(\.gz|\.zst)?$`)
)

func isNamedWACZ(name string) bool { return strings.HasSuffix(strings.ToLower(name), ".wacz") }

// mayBeWACZ judges a file by its name, or by that of its first entry.
func mayBeWACZ(head []byte, name string) bool {
	isZip := len(head) > zipNameOffset && string(head[:len(zipMagic)]) == zipMagic
	return isZip && (isNamedWACZ(name) || waczPart.Match(head[zipNameOffset:]))
}

// wacz emits the records of each WARC file in a zip.
func (r *reader) wacz(file *os.File) error {
	info, err := file.Stat()
	if err != nil {
		return err
	}
	entries, err := zip.NewReader(file, info.Size())
	if err != nil {
		return fmt.Errorf("the zip file is broken or cut short: %w", err)
	}
	found := false
	for _, entry := range entries.File {
		if !warcName.MatchString(entry.Name) {
			continue
		}
		found = true
		place := fmt.Sprintf("%s: %q", r.file.Place, entry.Name)
		if err := r.warcEntry(entry, place); err != nil {
			r.emit(model.Response{URL: r.file.URL, Place: place, Time: r.file.Time, Err: err})
		}
	}
	switch {
	case found:
		return nil
	case isNamedWACZ(r.file.Name):
		return errors.New("the WACZ file holds no WARC file")
	}
	return reason.Unsupported.With("application/zip")
}

func (r *reader) warcEntry(entry *zip.File, place string) error {
	content, err := entry.Open()
	if err != nil {
		return err
	}
	defer content.Close()
	in, err := textfile.Decompress(content)
	if err != nil {
		return err
	}
	r.warc(in, place)
	return nil
}

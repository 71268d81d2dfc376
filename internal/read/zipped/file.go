// Package zipped opens the formats that are zip files of XML parts, and holds them all to the same limits
// on size, nesting and time.
package zipped

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"net/url"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/thresh/thresh/internal/model/document"
)

// maxUnpacked is the most bytes that one file may unpack to.
const maxUnpacked = 256 << 20

// The first bytes of a zip file, and of a legacy Office file or a newer one that has a password.
const (
	Mark    = "PK\x03\x04"
	OLEMark = "\xd0\xcf\x11\xe0"
)

// Errors that need no part to be named.
var (
	ErrEncrypted = errors.New("the file is encrypted")
	ErrTooSlow   = errors.New("out of time")
)

// firstParts are what the programs that write documents put first in a file.
var firstParts = []string{"[Content_Types].xml", "_rels/", "docProps/", "word/", "xl/", "ppt/", "mimetype", "META-INF/container.xml"}

// StartsAsDocument reports whether the first entries of a zip file are those of a document.
func StartsAsDocument(head []byte) bool {
	return slices.ContainsFunc(firstParts, func(part string) bool { return bytes.Contains(head, []byte(part)) })
}

// File is an open file. Its first fault ends all reading of [Element] values, and is what [Read] returns.
type File struct {
	Parts    map[string]*Part // by [Fold]
	MaxText  int              // in bytes
	Deadline time.Time

	err error
}

// Part is an entry of a file.
type Part struct {
	entry    *zip.File
	deadline time.Time
}

// Fold returns the key of a part's name. Case does not count (ECMA-376 part 2), and some writers use backslashes.
func Fold(name string) string {
	return strings.TrimPrefix(strings.ToLower(strings.ReplaceAll(name, `\`, "/")), "/")
}

// Resolve returns the key of the part that a relative URL in another leads to.
func Resolve(from, ref string) string {
	ref, _, _ = strings.Cut(ref, "#")
	if plain, err := url.PathUnescape(ref); err == nil {
		ref = plain
	}
	if !path.IsAbs(ref) {
		ref = path.Join(path.Dir(from), ref)
	}
	return Fold(ref)
}

// Open reads the directory of a file.
func Open(body []byte) (*File, error) {
	if bytes.HasPrefix(body, []byte(OLEMark)) {
		return nil, fmt.Errorf("%w, or a legacy Office file under a newer name", ErrEncrypted)
	}
	entries, err := zip.NewReader(bytes.NewReader(body), int64(len(body)))
	if err != nil {
		return nil, broken(err)
	}
	f := &File{
		Parts:    map[string]*Part{},
		MaxText:  document.Allowance(len(body), document.MaxText),
		Deadline: time.Now().Add(document.TimeAllowance(len(body))),
	}
	limit, size := document.Allowance(len(body), maxUnpacked), uint64(0)
	for _, entry := range entries.File {
		// The stated size is trusted, since the zip reader refuses an entry that runs past its own.
		size += min(entry.UncompressedSize64, maxUnpacked+1) // The cap keeps the sum from overflowing.
		if size > uint64(limit) {
			return nil, document.TooLargeError{What: "of unpacked content", Limit: limit}
		}
		f.Parts[Fold(entry.Name)] = &Part{entry: entry, deadline: f.Deadline}
	}
	return f, nil
}

func broken(err error) error { return fmt.Errorf("the file is broken: %w", err) }

// Read opens a file, and returns what the reader of its format makes of it.
func Read(body []byte, read func(*File) *document.Document) (*document.Document, error) {
	f, err := Open(body)
	if err != nil {
		return nil, err
	}
	doc := read(f)
	if tooLarge, ok := errors.AsType[document.TooLargeError](f.err); ok {
		return nil, tooLarge
	}
	switch {
	case f.err == nil:
		return doc, nil
	case errors.Is(f.err, ErrTooSlow):
		return nil, fmt.Errorf("the file took longer than %v to read", document.TimeAllowance(len(body)))
	case errors.Is(f.err, ErrEncrypted):
		return nil, f.err
	}
	return nil, broken(f.err)
}

// Fail notes a fault, unless it is nil.
func (f *File) Fail(err error) {
	if f.err == nil {
		f.err = err
	}
}

// Fits reports whether reading may go on with this many bytes of text. If they are too many, the file fails.
func (f *File) Fits(size int) bool {
	if size > f.MaxText {
		f.Fail(document.TooMuchText(f.MaxText))
	}
	return f.err == nil
}

// Has reports whether there is such a part.
func (f *File) Has(name string) bool { return f.Parts[Fold(name)] != nil }

// Require fails the file if it lacks a part, and else returns true.
func (f *File) Require(name string) bool {
	if !f.Has(name) {
		f.Fail(fmt.Errorf("%.100q is missing", name))
	}
	return f.Has(name)
}

// HasMark reports whether the name of a part, or the media type that the part "mimetype" states, starts with mark.
func (f *File) HasMark(mark string) bool {
	for name := range f.Parts {
		if strings.HasPrefix(name, mark) {
			return true
		}
	}
	return bytes.HasPrefix(bytes.TrimSpace(f.Bytes("mimetype")), []byte(mark))
}

// Bytes returns the content of a part, or nil if it is missing.
func (f *File) Bytes(name string) []byte {
	part := f.Parts[Fold(name)]
	if part == nil || f.err != nil {
		return nil
	}
	var content []byte
	in, err := part.Open()
	if err == nil {
		content, err = io.ReadAll(in)
	}
	f.failIn(name, err)
	return content
}

func (f *File) failIn(name string, err error) {
	if err != nil {
		f.Fail(fmt.Errorf("%.100q: %w", name, err))
	}
}

// Open returns the content, which ends with [ErrTooSlow] at the file's deadline. It holds only memory, and so may be left open.
func (p *Part) Open() (io.ReadCloser, error) {
	in, err := p.entry.Open()
	return timedReader{ReadCloser: in, deadline: p.deadline}, err
}

type timedReader struct {
	io.ReadCloser
	deadline time.Time
}

func (r timedReader) Read(p []byte) (int, error) {
	if time.Now().After(r.deadline) {
		return 0, ErrTooSlow
	}
	return r.ReadCloser.Read(p)
}

// Time returns a time of XML Schema in RFC 3339. Without a zone it is only a date, and else "".
func Time(stamp string) string {
	if at, err := time.Parse(time.RFC3339, stamp); err == nil && at.Year() > placeholderYear {
		return at.Format(time.RFC3339)
	}
	date := stamp[:min(len(stamp), len(time.DateOnly))]
	if at, err := time.Parse(time.DateOnly, date); err == nil && at.Year() > placeholderYear {
		return date
	}
	return ""
}

// placeholderYear is where Windows starts counting. Programs write it, or the years 1 and 101, for "unknown".
const placeholderYear = 1601

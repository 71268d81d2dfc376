// Package archive reads documents from files, folders, JSON Lines, Parquet, WARC and WACZ, and writes WARC.
package archive

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/zeebo/xxh3"

	"github.com/thresh/thresh/internal/files/parquetfile"
	"github.com/thresh/thresh/internal/files/tempfile"
	"github.com/thresh/thresh/internal/files/textfile"
	"github.com/thresh/thresh/internal/model"
	"github.com/thresh/thresh/internal/model/document"
	"github.com/thresh/thresh/internal/model/reason"
	"github.com/thresh/thresh/internal/protocol/weburl"
)

// Source says what to read.
type Source struct {
	Paths    []string // files and folders; "-" is Stdin
	Stdin    io.Reader
	Fields   Fields
	Limit    int64  // on one document, in bytes
	Skip     string // a folder that is left out
	Resolver weburl.Resolver

	// Detect tells the format of a file that is one document, from its first bytes and its name.
	Detect func(head []byte, contentType, name string) (document.Format, error)
}

// Records streams the documents, and the faults between them. In folders it leaves out hidden
// files and the lock files of office programs, and follows links to files but not to folders.
func (s Source) Records() iter.Seq[model.Response] {
	return func(yield func(model.Response) bool) {
		r := &reader{source: s, yield: yield}
		r.skip, _ = os.Stat(s.Skip) // If the folder is missing, there is nothing to leave out.
		for _, root := range s.Paths {
			if root == "-" {
				r.file = model.Response{Place: "stdin"}
				r.report(r.stream(s.Stdin))
			} else {
				r.walk(root)
			}
		}
	}
}

// reader is one pass over a source's paths.
type reader struct {
	source  Source
	skip    fs.FileInfo
	file    model.Response // what the records of the current file have in common
	yield   func(model.Response) bool
	stopped bool // The caller wants no more records.
}

// emit passes a record on, and reports whether more are wanted.
func (r *reader) emit(record model.Response) bool {
	if !r.stopped {
		r.stopped = !r.yield(record)
	}
	return !r.stopped
}

// report emits the fault that has ended the current file, if there is one.
func (r *reader) report(err error) {
	if err != nil {
		r.emit(model.Response{URL: r.file.URL, Place: r.file.Place, Time: r.file.Time, Err: err})
	}
}

func (r *reader) walk(root string) {
	info, err := os.Stat(root)
	if err == nil && info.IsDir() {
		root += string(filepath.Separator) // This makes WalkDir follow a link to a folder.
	}
	// Faults are emitted as records, so the walk itself never fails.
	_ = filepath.WalkDir(root, func(path string, entry fs.DirEntry, walkErr error) error {
		if r.stopped {
			return filepath.SkipAll
		}
		info, statErr := os.Stat(path)
		if err := cmp.Or(walkErr, statErr); err != nil {
			cause := cmp.Or(errors.Unwrap(err), err) // The record names the path already.
			r.emit(model.Response{Place: path, Err: cause})
			return nil
		}
		hidden := path != root && isHidden(entry.Name())
		if entry.IsDir() && (hidden || os.SameFile(info, r.skip)) {
			return filepath.SkipDir
		}
		// A pipe or device is read only when the user names it.
		readable := info.Mode().IsRegular() || path == root && !info.IsDir()
		if readable && !hidden {
			r.file = model.Response{Place: path, Name: packed.ReplaceAllString(path, ""), Time: info.ModTime()}
			r.report(r.open(path))
		}
		return nil
	})
}

// isHidden reports whether a name is that of a hidden file or of an office program's lock file.
func isHidden(name string) bool {
	return strings.HasPrefix(name, ".") || strings.HasPrefix(name, "~$")
}

var (
	packed    = regexp.MustCompile(`(?i)\.(gz|zst|zstd)$`)
	jsonLines = regexp.MustCompile(`(?i)\.(jsonl|ndjson)$`)
	textKey   = regexp.MustCompile(`(?i)"\s*(text|html)\s*"\s*:|"(messages|conversations)"\s*:\s*\[\s*\{\s*"(role|from|content|value)"`)
)

func (r *reader) open(path string) error {
	f, err := os.Open(path)
	if err != nil {
		return err
	}
	defer f.Close()
	if r.file.URL, err = weburl.File(path); err != nil {
		return err
	}
	return r.stream(f)
}

func (r *reader) stream(f io.Reader) error {
	in, err := textfile.Decompress(f)
	if err != nil {
		return err
	}
	head, _ := in.Peek(textfile.SampleSize) // an error comes again at the next read
	if r.file.URL == "" {
		// A stream has no name. A hash of its first bytes gives the same stream the same URL each time.
		r.file.URL = fmt.Sprintf("stdin:%016x", xxh3.Hash(head))
	}
	switch {
	case bytes.HasPrefix(head, []byte(warcMagic)):
		r.warc(in, r.file.Place)
	case mayBeWACZ(head, r.file.Name):
		return inAnyOrder(f, in, zipMagic, r.wacz)
	case parquetfile.Is(head):
		return inAnyOrder(f, in, parquetfile.Magic, r.parquet)
	case jsonLines.MatchString(r.file.Name), holdsJSONRecords(head, r.source.Fields):
		return r.jsonl(in)
	default:
		record := r.file
		record.Format, record.Err = r.source.Detect(head, "", record.Name)
		if record.Err == nil {
			record.Body, record.Err = readAll(in, r.source.Limit)
		}
		r.emit(record)
	}
	return nil
}

// holdsJSONRecords reports whether a file begins as JSON with one of the usual fields, or fields were named.
func holdsJSONRecords(head []byte, fields Fields) bool {
	text := textfile.Decode(head)
	return textfile.IsJSON(bufio.NewReader(strings.NewReader(text))) && (len(fields) > 0 || textKey.MatchString(text))
}

func readAll(in io.Reader, limit int64) ([]byte, error) {
	body, err := io.ReadAll(io.LimitReader(in, limit+1))
	if int64(len(body)) > limit {
		return nil, reason.TooLarge(limit)
	}
	return body, err
}

// inAnyOrder calls read with a file whose directory is at its end. Content is what source holds,
// decompressed. It is set aside unless source is such a file itself.
func inAnyOrder(source, content io.Reader, magic string, read func(*os.File) error) error {
	if file, ok := source.(*os.File); ok && startsWith(file, magic) {
		return read(file)
	}
	aside, err := tempfile.Copy(content)
	if err != nil {
		return err
	}
	defer aside.Close()
	return read(aside.File)
}

// startsWith is false for a pipe too.
func startsWith(file *os.File, magic string) bool {
	start := make([]byte, len(magic))
	_, err := file.ReadAt(start, 0)
	return err == nil && string(start) == magic
}

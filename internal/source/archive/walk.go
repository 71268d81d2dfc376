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
	Field    string // the key of a record's text; empty is "html" or "text"
	Limit    int64  // on one document, in bytes
	Skip     string // a folder that is left out
	Resolver weburl.Resolver

	// Detect tells the format of a file that is one document, from its first bytes and its name.
	Detect func(head []byte, contentType, name string) (document.Format, error)
}

// reading is one file being read.
type reading struct {
	source Source
	file   model.Response // what its records have in common
	yield  func(model.Response) bool
}

// Records streams the documents, and the faults between them. In folders it leaves out hidden
// files and the lock files of office programs, and follows links to files but not to folders.
func (s Source) Records() iter.Seq[model.Response] {
	return func(yield func(model.Response) bool) {
		w := walker{source: s, yield: yield}
		w.skip, _ = os.Stat(s.Skip) // If the folder is missing, there is nothing to leave out.
		for _, root := range s.Paths {
			if root == "-" {
				w.reading(model.Response{Place: "stdin"}).stream(s.Stdin)
			} else {
				w.walk(root)
			}
		}
	}
}

// walker is one pass over a source's paths.
type walker struct {
	source  Source
	skip    fs.FileInfo
	yield   func(model.Response) bool
	stopped bool // The caller wants no more records.
}

// emit passes a record on, and reports whether more are wanted.
func (w *walker) emit(record model.Response) bool {
	if !w.stopped {
		w.stopped = !w.yield(record)
	}
	return !w.stopped
}

func (w *walker) reading(file model.Response) reading {
	return reading{source: w.source, file: file, yield: w.emit}
}

func (w *walker) walk(root string) {
	info, err := os.Stat(root)
	if err == nil && info.IsDir() {
		root += string(filepath.Separator) // This makes WalkDir follow a link to a folder.
	}
	// Faults are emitted as records, so the walk itself never fails.
	_ = filepath.WalkDir(root, func(path string, entry fs.DirEntry, walkErr error) error {
		if w.stopped {
			return filepath.SkipAll
		}
		info, statErr := os.Stat(path)
		if err := cmp.Or(walkErr, statErr); err != nil {
			cause := cmp.Or(errors.Unwrap(err), err) // The record names the path already.
			w.emit(model.Response{Place: path, Err: cause})
			return nil
		}
		hidden := path != root && isHidden(entry.Name())
		if entry.IsDir() && (hidden || os.SameFile(info, w.skip)) {
			return filepath.SkipDir
		}
		// A pipe or device is read only when the user names it.
		readable := info.Mode().IsRegular() || path == root && !info.IsDir()
		if readable && !hidden {
			w.reading(model.Response{Place: path, Time: info.ModTime()}).open(path)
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
	textKey   = regexp.MustCompile(`(?i)"\s*(text|html)\s*"\s*:`)
)

func (r reading) open(path string) {
	r.file.Name = packed.ReplaceAllString(path, "")
	f, err := os.Open(path)
	if err != nil {
		r.fail(err)
		return
	}
	defer f.Close()
	r.file.URL, err = weburl.File(path)
	if err != nil {
		r.fail(err)
		return
	}
	r.stream(f)
}

func (r reading) fail(err error) {
	r.yield(model.Response{URL: r.file.URL, Place: r.file.Place, Time: r.file.Time, Err: err})
}

func (r reading) stream(f io.Reader) {
	in, err := textfile.Decompress(f)
	if err != nil {
		r.fail(err)
		return
	}
	head, _ := in.Peek(textfile.SampleSize) // an error comes again at the next read
	if r.file.URL == "" {
		// A stream has no name. A hash of its first bytes gives the same stream the same URL each time.
		r.file.URL = fmt.Sprintf("stdin:%016x", xxh3.Hash(head))
	}
	switch {
	case bytes.HasPrefix(head, []byte(warcMagic)):
		r.warc(in)
	case mayBeWACZ(head, r.file.Name):
		r.wacz(f, in)
	case parquetfile.Is(head):
		r.parquet(f, in)
	case jsonLines.MatchString(r.file.Name), holdsJSONRecords(head, r.source.Field):
		r.jsonl(in)
	default:
		record := r.file
		record.Format, record.Err = r.source.Detect(head, "", record.Name)
		if record.Err == nil {
			record.Body, record.Err = readAll(in, r.source.Limit)
		}
		r.yield(record)
	}
}

// holdsJSONRecords reports whether a file begins as JSON with a "text" or "html" key, or a field that was named.
func holdsJSONRecords(head []byte, field string) bool {
	text := textfile.Decode(head)
	return textfile.IsJSON(bufio.NewReader(strings.NewReader(text))) && (field != "" || textKey.MatchString(text))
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
func (r reading) inAnyOrder(source, content io.Reader, magic string, read func(*os.File) error) {
	file, isFile := source.(*os.File)
	if !isFile || !startsWith(file, magic) {
		aside, err := tempfile.Copy(content)
		if err != nil {
			r.fail(err)
			return
		}
		defer aside.Close()
		file = aside.File
	}
	if err := read(file); err != nil {
		r.fail(err)
	}
}

// startsWith is false for a pipe too.
func startsWith(file *os.File, magic string) bool {
	start := make([]byte, len(magic))
	_, err := file.ReadAt(start, 0)
	return err == nil && string(start) == magic
}

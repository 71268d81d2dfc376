// Package archive reads documents from files, folders, JSON Lines and WARC, and writes WARC.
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

	"github.com/thresh/thresh/internal/fetch"
	"github.com/thresh/thresh/internal/read"
	"github.com/thresh/thresh/internal/textfile"
	"github.com/thresh/thresh/internal/weburl"
)

// Source says what to read.
type Source struct {
	Paths    []string // files and folders; "-" is Stdin
	Stdin    io.Reader
	Limit    int64  // on one document, in bytes
	Skip     string // a folder that is left out
	Resolver weburl.Resolver
}

// reading is one file being read.
type reading struct {
	Source
	file  fetch.Response // what its records have in common
	yield func(fetch.Response) bool
}

// Records streams the documents, and the faults between them. In folders it leaves out hidden
// files and the lock files of office programs, and follows links to files but not to folders.
func (s Source) Records() iter.Seq[fetch.Response] {
	return func(yield func(fetch.Response) bool) {
		more := true
		emit := func(r fetch.Response) bool {
			more = more && yield(r)
			return more
		}
		skip, _ := os.Stat(s.Skip) // a folder that is not there is the same as no other
		for _, root := range s.Paths {
			if root == "-" {
				reading{s, fetch.Response{Place: "stdin"}, emit}.stream(s.Stdin)
				continue
			}
			if info, err := os.Stat(root); err == nil && info.IsDir() {
				root += string(filepath.Separator) // so that a link to a folder is followed
			}
			_ = filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error { // faults are records
				info, statErr := os.Stat(path)
				hidden := path != root && (strings.HasPrefix(entry.Name(), ".") || strings.HasPrefix(entry.Name(), "~$"))
				switch err = cmp.Or(err, statErr); {
				case !more:
					return filepath.SkipAll
				case err != nil:
					emit(fetch.Response{Place: path, Err: cmp.Or(errors.Unwrap(err), err)})
				case entry.IsDir() && (hidden || os.SameFile(info, skip)):
					return filepath.SkipDir
				case !hidden && !info.IsDir() && (info.Mode().IsRegular() || path == root):
					reading{s, fetch.Response{Place: path, Time: info.ModTime()}, emit}.open(path)
				}
				return nil
			})
		}
	}
}

var (
	packed    = regexp.MustCompile(`(?i)\.(gz|zst|zstd)$`)
	jsonLines = regexp.MustCompile(`(?i)\.(jsonl|ndjson)$`)
	textKey   = regexp.MustCompile(`(?i)"\s*(text|html)\s*"\s*:`)
)

func (r reading) open(path string) {
	r.file.Name = packed.ReplaceAllString(path, "")
	f, err := os.Open(path)
	if err == nil {
		defer f.Close()
		r.file.URL, err = weburl.File(path)
	}
	if err != nil {
		r.fail(err)
		return
	}
	r.stream(f)
}

func (r reading) fail(err error) {
	r.yield(fetch.Response{URL: r.file.URL, Place: r.file.Place, Time: r.file.Time, Err: err})
}

func (r reading) stream(f io.Reader) {
	in, err := textfile.Decompress(f)
	if err != nil {
		r.fail(err)
		return
	}
	head, _ := in.Peek(textfile.SampleSize) // an error comes again at the next read
	if r.file.URL == "" {
		// A stream has no name. Its first bytes tell it from other streams, and not from itself.
		r.file.URL = fmt.Sprintf("stdin:%016x", xxh3.Hash(head))
	}
	text := textfile.Decode(head)
	switch {
	case bytes.HasPrefix(head, []byte("WARC/")):
		r.warc(in)
	case jsonLines.MatchString(r.file.Name), textfile.IsJSON(bufio.NewReader(strings.NewReader(text))) && textKey.MatchString(text):
		r.jsonl(in)
	default:
		record := r.file
		if record.Format, record.Err = read.Detect(head, "", record.Name); record.Err == nil {
			record.Body, record.Err = readAll(in, r.Limit)
		}
		r.yield(record)
	}
}

func readAll(in io.Reader, limit int64) ([]byte, error) {
	body, err := io.ReadAll(io.LimitReader(in, limit+1))
	if int64(len(body)) > limit {
		return nil, fetch.TooLargeError(limit)
	}
	return body, err
}

package archive

import (
	"bytes"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/nlnwa/gowarc/v3"

	"github.com/thresh/thresh/internal/model"
	"github.com/thresh/thresh/internal/read"
	"github.com/thresh/thresh/internal/testkit"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// read returns each record as its URL's last part with its body, or as its error.
func readRecords(s Source) string {
	var records []string
	s.Limit = 1000
	for r := range s.Records() {
		if r.Err != nil {
			records = append(records, fmt.Sprintf("%s: %.20s", filepath.Base(r.Place), r.Err))
		} else {
			records = append(records, fmt.Sprintf("%s=%s", r.URL[strings.LastIndexAny(r.URL, "/#"):], r.Body))
		}
	}
	return strings.Join(records, " | ")
}

func record(kind, block string) string {
	return fmt.Sprintf("WARC/1.0\r\nWARC-Type: %s\r\nWARC-Target-URI: <http://h/a>\r\nContent-Length: %d\r\n\r\n%s\r\n\r\n", kind, len(block), block)
}

func TestStreams(t *testing.T) {
	const lines = "{\"id\": 7, \"text\": \"caf\xe9\"}\r\n{oops\r\n\r\n{\"URL\": \"h.example/a#2\", \"html\": \"<p>\"}\r\n{\"id\": 8}"
	const fromLines = "#7=café | stdin:2: not valid JSON: inva | #2=<p> | stdin:5: the record has no te"
	chunked := record("response", "HTTP/2 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n2\r\nhi\r\n0\r\n\r\n")
	for content, want := range map[string]string{
		lines: fromLines, testkit.Gzip(lines): fromLines,
		"[{\"text\": \"a\"},\n {\"text\": \"" + strings.Repeat("b", 1001) + "\"}]":    "#line-1=a | stdin:2: too large: over 1000",
		record("metadata", "a log") + chunked + "junk\r\n" + chunked[:len(chunked)-9]: "/a=hi | stdin: record 3: the file ends inside",
	} {
		if got := readRecords(Source{Detect: read.Detect, Paths: []string{"-"}, Stdin: strings.NewReader(content)}); got != want {
			t.Errorf("%.30q: got %q", content, got)
		}
	}
}

func TestFolders(t *testing.T) {
	dir := t.TempDir()
	for name, content := range map[string]string{"a b.txt.gz": testkit.Gzip("one"), "sub/c.md": "two", ".git/x": "x", "~$lock.docx": "x", "store/x": "x"} {
		check(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o700))
		check(t, os.WriteFile(filepath.Join(dir, name), []byte(content), 0o600))
	}
	if got := readRecords(Source{Detect: read.Detect, Paths: []string{dir}, Skip: filepath.Join(dir, "store")}); got != "/a%20b.txt.gz=one | /c.md=two" {
		t.Errorf("got %q", got)
	}
}

func TestWrittenArchivesAreValidAlsoAfterACrash(t *testing.T) {
	for _, name := range []string{"a.warc", "a.warc.gz"} {
		path := filepath.Join(t.TempDir(), name)
		write := func(urls ...string) *Writer {
			w, err := NewWriter(path, "test")
			check(t, err)
			for _, url := range urls {
				header := http.Header{"Content-Encoding": {"gzip"}, "Set-Cookie": {"secret"}}
				check(t, w.Write(&model.Response{URL: url, Time: time.Now(), Status: 200, Header: header, Raw: []byte(testkit.Gzip("hi"))}))
			}
			return w
		}
		crashed := write("http://h/a", "http://h/torn")
		info, _ := crashed.file.Stat()
		check(t, crashed.file.Truncate(info.Size()-20))
		check(t, crashed.file.Close())
		check(t, write("http://h/b|[c]").Close())
		if got := readRecords(Source{Detect: read.Detect, Paths: []string{path}}); got != "/a=hi | /b|[c]=hi" {
			t.Errorf("%s: got %q", name, got)
		}
		content, _ := os.ReadFile(path)
		reader, err := gowarc.NewWarcFileReaderFromStream(bytes.NewReader(content), 0, gowarc.WithStrictValidation())
		check(t, err)
		for r, err := range reader.Records() {
			check(t, err)
			if r.WarcRecord.Version() != gowarc.V1_1 || bytes.Contains(content, []byte("secret")) {
				t.Errorf("%s: version %v, or a cookie", name, r.WarcRecord.Version())
			}
			if digest := r.WarcRecord.WarcHeader().Get(gowarc.WarcBlockDigest); !strings.HasPrefix(digest, "sha256:") {
				t.Errorf("%s: the digest is %q", name, digest)
			}
		}
	}
}

func FuzzRecords(f *testing.F) {
	f.Add(record("response", "HTTP/1.1 200 OK\r\n\r\nhi"))
	f.Add(record("response", "HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\nContent-Encoding: br\r\n\r\n2\r\nhi\r\n0\r\n\r\n"))
	f.Add(record("conversion", "hi"))
	f.Add(`{"text": "a", "url": "x:y"}`)
	f.Fuzz(func(t *testing.T, content string) {
		for r := range (Source{Detect: read.Detect, Paths: []string{"-"}, Stdin: strings.NewReader(content), Limit: 100}).Records() {
			if r.Err == nil && (r.URL == "" || len(r.Body) > 100) {
				t.Errorf("got %+v", r)
			}
		}
	})
}

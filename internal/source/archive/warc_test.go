package archive

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/andybalholm/brotli"
	"github.com/klauspost/compress/flate"
	"github.com/klauspost/compress/zstd"

	"github.com/thresh/thresh/internal/read"
	"github.com/thresh/thresh/internal/testkit"
)

func readStream(content string) string {
	return readRecords(Source{Detect: read.Detect, Paths: []string{"-"}, Stdin: strings.NewReader(content)})
}

func compressed(t *testing.T, coding, text string) string {
	var out bytes.Buffer
	var w io.WriteCloser
	var err error
	switch coding {
	case "br":
		w = brotli.NewWriter(&out)
	case "deflate":
		w, err = flate.NewWriter(&out, flate.DefaultCompression)
	case "zstd":
		w, err = zstd.NewWriter(&out)
	default:
		return testkit.Gzip(text)
	}
	check(t, err)
	_, err = io.WriteString(w, text)
	check(t, err)
	check(t, w.Close())
	return out.String()
}

func TestTheRecordIsTrustedOverItsHeaders(t *testing.T) {
	const text, chunked = "<p>Some words", "Transfer-Encoding: chunked"
	const broken = "stdin: record 1: the capture's chunke"
	type testCase struct{ header, body, want string }
	inChunks := func(s string) string {
		return fmt.Sprintf("2;x=y\r\n%s\r\n%x\r\n%s\r\n0\r\n\r\n", s[:2], len(s)-2, s[2:])
	}
	cases := []testCase{
		{"Content-Length: 3", text, "/a=" + text},
		{"Content-Length: 300", text, "/a=" + text},
		{"Content-Length: 1\r\nContent-Length: many\r\nno field", text, "/a=" + text},
		{"Transfer-Encoding: identity", text, "/a=" + text},
		{"Transfer-Encoding:\r\n chunked", inChunks(text), "/a=" + text},
		{"Transfer-Encoding: gzip, chunked", inChunks(testkit.Gzip(text)), "/a=" + text},
		{chunked, text, "/a=" + text},
		{chunked, "2020\r\nwas a year", "/a=2020\r\nwas a year"},
		{chunked, "1\n2\nthree", "/a=1\n2\nthree"},
		{chunked, "0\r\nis a number", "/a=0\r\nis a number"},
		{chunked, inChunks(text)[:18], broken},
		{chunked, "ff\r\n" + text, broken},
		{"Content-Encoding: gzip", testkit.Gzip(text)[:20], "stdin: record 1: broken compression: "},
		{"Content-Encoding: gzip", testkit.Gzip(strings.Repeat("a", 1001)), "stdin: record 1: too large: over 1000"},
	}
	for _, coding := range []string{"gzip", "deflate", "br", "zstd"} {
		header := "Content-Encoding: " + coding
		cases = append(cases,
			testCase{header, text, "/a=" + text},
			testCase{header, "<p>caf\xe9", "/a=<p>caf\xe9"},
			testCase{header, compressed(t, coding, text), "/a=" + text},
			testCase{header + "\r\n" + chunked, compressed(t, coding, text), "/a=" + text},
			testCase{header + "\r\n" + chunked, inChunks(compressed(t, coding, text)), "/a=" + text},
		)
	}
	for _, c := range cases {
		if got := readStream(record("response", "HTTP/1.1 200 OK\r\n"+c.header+"\r\n\r\n"+c.body)); got != c.want {
			t.Errorf("%q with %q: got %q", c.header, c.body, got)
		}
	}
}

func TestKindsOfRecord(t *testing.T) {
	at := func(url, r string) string { return strings.Replace(r, "<http://h/a>", url, 1) }
	cut := func(r string) string { return at("http://h/a\r\nWARC-Truncated: length", r) }
	for _, c := range [][2]string{
		{record("conversion", "hi"), "/a=hi"},
		{record("resource", "hi"), "/a=hi"},
		{at("file:///b", record("resource", "hi")), "/b=hi"},
		{at("metadata://gnu.org/wget.log", record("resource", "hi")), ""},
		{at("urn:pageinfo:http://h/a", record("resource", "{}")), ""},
		{record("request", "GET /a HTTP/1.1\r\n\r\n"), ""},
		{record("response", "HTTP/1.1 100 Continue\r\n\r\nHTTP/1.1 200\n\nhi"), "/a=hi"},
		{record("response", "hi"), "stdin: record 1: the record holds no "},
		{cut(record("response", "HTTP/1.1 404 Not Found\r\n\r\nno")), "/a="},
		{cut(record("response", "HTTP/1.1 200 OK\r\n\r\nh")), "stdin: record 1: the capture was cut "},
	} {
		if got := readStream(c[0]); got != c[1] {
			t.Errorf("%q: got %q", c[0], got)
		}
	}
}

func zipped(t *testing.T, namesAndContents ...string) string {
	var out bytes.Buffer
	w := zip.NewWriter(&out)
	for i := 0; i < len(namesAndContents); i += 2 {
		entry, err := w.Create(namesAndContents[i])
		check(t, err)
		_, err = io.WriteString(entry, namesAndContents[i+1])
		check(t, err)
	}
	check(t, w.Close())
	return out.String()
}

func TestWACZ(t *testing.T) {
	whole := zipped(t, "pages/pages.jsonl", `{"text": "no"}`,
		"archive/a.warc.gz", testkit.Gzip(record("resource", "one")), "archive/b.warc", record("resource", "two"))
	if got := readStream(whole); got != "/a=one | /a=two" {
		t.Errorf("from a stream: got %q", got)
	}
	for _, c := range [][3]string{
		{"a.wacz", whole, "/a=one | /a=two"},
		{"a.wacz.gz", testkit.Gzip(whole), "/a=one | /a=two"},
		{"a.wacz", whole[:100], "a.wacz: the zip file is brok"},
		{"a.wacz", zipped(t, "datapackage.json", "{}"), "a.wacz: the WACZ file holds "},
		{"a.zip", zipped(t, "archive/a.txt", "hi"), "a.zip: unsupported type: ap"},
	} {
		path := filepath.Join(t.TempDir(), c[0])
		check(t, os.WriteFile(path, []byte(c[1]), 0o600))
		if got := readRecords(Source{Detect: read.Detect, Paths: []string{path}}); got != c[2] {
			t.Errorf("%s: got %q, want %q", c[0], got, c[2])
		}
	}
}

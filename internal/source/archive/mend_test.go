package archive

import (
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/thresh/thresh/internal/model"
	"github.com/thresh/thresh/internal/protocol/robots"
	"github.com/thresh/thresh/internal/testkit"
)

func TestOnlyATornTailIsCut(t *testing.T) {
	for _, zipped := range []bool{false, true} {
		one := record("odd", "WARC/1.0\r\n\r\n") // No validator would pass it.
		if zipped {
			one = testkit.Gzip(one)
		}
		expect := func(content string, want int) {
			t.Helper()
			got, err := framing{file: strings.NewReader(content), zipped: zipped}.soundLength(0, int64(len(content)))
			if err != nil || got != int64(want) {
				t.Errorf("%q: got %d, %v; want %d", content, got, err, want)
			}
		}
		for n := range len(one) {
			expect(one+one+one[:n], 2*len(one))
		}
		zeros := strings.Repeat("\x00", 5000)
		expect(one+zeros, len(one))
		expect(one+one[:len(one)-9]+zeros, len(one))
		damaged := one + "this is no record at all\r\n" + one
		expect(damaged, len(damaged))
	}
}

func TestACutBodyIsMarked(t *testing.T) {
	for _, c := range []struct {
		path         string
		status, size int
		stated       []string
		want         bool
	}{
		{"/a", 404, 64 << 10, nil, true},
		{"/a", 404, 64 << 10, []string{"65536"}, false},
		{"/a", 404, 10, []string{"20"}, true},
		{"/a", 404, 10, nil, false},
		{"/a", 304, 0, []string{"20"}, false},
		{"/a", 200, robots.MaxSize, nil, false},
		{"/robots.txt", 200, robots.MaxSize, nil, true},
	} {
		path := filepath.Join(t.TempDir(), "a.warc")
		w, err := NewWriter(path, "test")
		check(t, err)
		body := make([]byte, c.size)
		check(t, w.Write(&model.Response{URL: "http://h" + c.path, Status: c.status, Header: http.Header{"Content-Length": c.stated}, Body: body, Raw: body}))
		check(t, w.Close())
		content, err := os.ReadFile(path)
		check(t, err)
		if got := strings.Contains(string(content), "WARC-Truncated: length"); got != c.want {
			t.Errorf("%+v: got %v", c, got)
		}
	}
}

func TestOnlyAnArchiveOfTheSameFormIsAddedTo(t *testing.T) {
	warc := record("resource", "rye")
	for _, c := range []struct {
		name, content string
		want          bool
	}{
		{"a.warc", "", true},
		{"a.warc", warc, true},
		{"a.warc.gz", testkit.Gzip(warc), true},
		{"a.jsonl", "{}\n", false},
		{"a.jsonl.gz", testkit.Gzip(`{"text": "mine"}`), false},
		{"a.warc", testkit.Gzip(warc), false},
		{"a.warc.gz", warc, false},
	} {
		path := filepath.Join(t.TempDir(), c.name)
		check(t, os.WriteFile(path, []byte(c.content), 0o666))
		w, refusal := NewWriter(path, "test")
		if refusal == nil {
			check(t, w.Close())
		}
		after, err := os.ReadFile(path)
		if check(t, err); (refusal == nil) != c.want || (string(after) != c.content) != c.want {
			t.Errorf("%s with %q: %v, and %d bytes", c.name, c.content, refusal, len(after))
		}
	}
}

package read

import (
	"archive/zip"
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/thresh/thresh/config"
	"github.com/thresh/thresh/internal/model"
	"github.com/thresh/thresh/internal/model/document"
	"github.com/thresh/thresh/internal/testkit"
)

func TestDetect(t *testing.T) {
	for _, c := range [][4]string{
		{"%PDF-1.7", "text/html", "/a", "pdf"},
		{"<!DOCTYPE html><p>", "text/plain", "/a.pdf", "html"},
		{"<p>a", "", "/a", "html"},
		{"A file starts with %PDF-1.4", "text/plain", "/a", "text"},
		{"# Title", "text/plain", "/README.MD?raw", "markdown"},
		{"a,b", "application/vnd.ms-excel", "/a.csv", "csv"},
		{"\xff\xfea\x00b\x00", "", "notes", "text"},
		{testkit.DOCX(nil), "application/octet-stream", "/get?id=7", "office"},
		{testkit.Zip("a.txt", "a"), "", "a.zip", "unsupported type: application/zip"},
		{"\xd0\xcf\x11\xe0", "application/msword", "a.doc", "unsupported type: a legacy Office file"},
		{"\x89PNG\r\n\x1a\n\x00\x00\x00\x00", "", "a", "unsupported type: image/png"},
		{"p {}", "text/css", "/a", "unsupported type: text/css"},
	} {
		format, err := Detect([]byte(c[0]), c[1], c[2])
		if got := strings.TrimSuffix(fmt.Sprint(format, err), "<nil>"); !strings.HasPrefix(strings.TrimSpace(got), c[3]) {
			t.Errorf("%.20q as %q: got %q", c[0], c[1:3], got)
		}
	}
}

func bomb() string {
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	_, _ = archive.CreateRaw(&zip.FileHeader{Name: "word/document.xml", Method: zip.Deflate, UncompressedSize64: 1 << 30})
	archive.Close()
	return out.String()
}

func TestRead(t *testing.T) {
	reader := newReader(t)
	words := []string{"one two", "three"}
	password := fmt.Sprintf("/ID[(a)(a)]/Encrypt<</Filter/Standard/V 1/R 2/P -4/O(%[1]s)/U(%[1]s)>>", strings.Repeat("x", 32))
	for _, c := range []struct {
		format     document.Format
		body, want string
	}{
		{document.Text, "one\r\ntwo\r\n\r\ncaf\xe9", "one two café"},
		{"markdown", "---\ntitle: T\n---\n# one\n\n**two** [three](http://example.org)", "one two three"},
		{"csv", "sep=;\r\none;two", "one two"},
		{"csv", "one;\"two\"\n;\nthree;", "one two three"},
		{"office", testkit.DOCX(words), "one two three"},
		{"office", testkit.DOCX([]string{"o</w:t><w:delText>x</w:delText><w:t>ne</w:t><w:tab/><w:t>two"}), "one two"},
		{"office", testkit.XLSX(words), "Sheet1 one two three"},
		{"pdf", testkit.PDF(words, ""), "one two three"},
		{"pdf", testkit.PDF(nil, ""), ""},
		{"pdf", "%PDF-1.4 and no more", "error: the PDF is broken: incorrect format"},
		{"pdf", testkit.PDF(words, password), "error: the PDF is encrypted"},
		{"office", testkit.DOCX(words)[:40], "error: the file is broken: zip: not a valid zip file"},
		{"office", bomb(), "error: too large: over 16 MiB of unpacked content"},
	} {
		doc, err := reader.Read(t.Context(), &model.Response{Format: c.format, Body: []byte(c.body)})
		got := fmt.Sprint("error: ", err)
		if err == nil {
			got = document.Clean(doc.Text())
		}
		if got != c.want {
			t.Errorf("%s %.30q: got %q, want %q", c.format, c.body, got, c.want)
		}
	}
}

func newReader(t *testing.T) *Reader {
	reader, err := New(new(config.Default()))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { reader.Close() })
	return reader
}

func TestReferencesAreResolvedOnce(t *testing.T) {
	const page = `<!doctype html><base href="/b/"><link rel=canonical href="c"><a href="a#1" rel=nofollow></a><a href="a#2">A</a>
		<a href="mailto:x">x</a><a href="mailto:x">x</a><a href="../n" rel=nofollow>N</a>`
	doc, err := newReader(t).Read(t.Context(), &model.Response{URL: "http://h/x/y", Body: []byte(page)})
	want := []document.Link{{URL: "http://h/b/a", Text: "A"}, {URL: "http://h/n", Text: "N", NoFollow: true}}
	if err != nil || !slices.Equal(doc.Links, want) || doc.Canonical != "http://h/b/c" {
		t.Errorf("got %+v, %v", doc, err)
	}
}

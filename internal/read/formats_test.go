package read

import (
	"archive/zip"
	"cmp"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/thresh/thresh/internal/model"
	"github.com/thresh/thresh/internal/model/document"
	"github.com/thresh/thresh/internal/testkit"
)

// pack zips pairs of a name and its content.
func pack(pairs ...string) string {
	var out strings.Builder
	archive := zip.NewWriter(&out)
	for pair := range slices.Chunk(pairs, 2) {
		w, _ := archive.Create(pair[0]) // Writing to memory cannot fail.
		fmt.Fprint(w, pair[1])
	}
	archive.Close()
	return out.String()
}

func odf(kind, content string, more ...string) string {
	return pack(append([]string{"mimetype", openDocument + kind, "content.xml", content}, more...)...)
}

func book(metadata string, more ...string) string {
	return pack(append([]string{
		"mimetype", "application/epub+zip",
		"META-INF/container.xml", `<rootfile full-path="b/p.opf"/>`,
		"b/p.opf", `<package><metadata>` + metadata + `</metadata><item id="1" href="a%20b.html" media-type="application/xhtml+xml"/>
			<item id="2" href="../z.html" media-type="application/xhtml+xml"/><itemref idref="2"/><itemref idref="1"/><itemref idref="2"/></package>`,
		"b/a b.html", "<html><title/><p>two</p></html>", "z.html", "<html><p>one</p></html>",
	}, more...)...)
}

func TestZippedFormatsAreToldByTheirContent(t *testing.T) {
	reader := newReader(t)
	for _, c := range [][2]string{
		{testkit.DOCX([]string{"a"}), "docx: a"},
		{pack("ppt/presentation.xml", "<presentation/>"), "pptx: "},
		{odf("text-template", "<text><p>a</p></text>"), "odt: a"},
		{odf("spreadsheet", "<spreadsheet/>"), "ods: "},
		{odf("presentation", "<presentation><page><frame><p>a</p></frame></page></presentation>"), "odp: a"},
		{book(""), "epub: one two"},
		{book("", "META-INF/encryption.xml", `<CipherReference URI="font.otf"/>`), "epub: one two"},
		{book("", "META-INF/encryption.xml", `<CipherReference URI="z.html"/>`), "the file is encrypted"},
		{odf("text", "\x00", "META-INF/manifest.xml", "<encryption-data/>"), "the file is encrypted"},
		{odf("graphics", "<drawing/>"), "unsupported type: application/zip"},
		{odf("text", "<text><p>a"), `the file is broken: "content.xml": XML syntax error on line 1: unexpected EOF`},
		{odf("text", "<text>"+strings.Repeat("<list>", 2000)), `the file is broken: "content.xml": nested too deeply`},
		{odf("text", `<?xml version="1.0" encoding="ISO-8859-1"?><text><p>`+"caf\xe9</p></text>"), "odt: café"},
		{pack("mimetype", "application/epub+zip"), `the file is broken: "META-INF/container.xml" is missing`},
	} {
		for _, stored := range []document.Format{"", "office"} {
			doc, err := reader.Read(t.Context(), &model.Response{URL: "http://h/get", Format: stored, Body: []byte(c[0])})
			got := fmt.Sprint(err)
			if err == nil {
				got = string(doc.Format) + ": " + document.Clean(doc.Text())
			}
			if got != c[1] {
				t.Errorf("got %q, want %q", got, c[1])
			}
		}
	}
}

func TestFactsOfFiles(t *testing.T) {
	reader := newReader(t)
	const served, saved = "Tue, 04 Mar 2025 10:00:00 GMT", "2025-03-04T10:00:00Z"
	core := `<p><title>T</title><creator>Ann</creator><lastModifiedBy>Bo</lastModifiedBy><modified>2020-01-02T03:04:05+01:00</modified></p>`
	for _, c := range []struct{ url, disposition, body, want string }{
		{"http://h/a%20b.txt?v=1", "", "a", "|a b.txt||" + saved},
		{"http://h/get?id=7", `attachment; filename*=UTF-8''r%C3%A9sum%C3%A9.txt`, "a", "|résumé.txt||" + saved},
		{"http://h/notes/", "", "a", "|||" + saved},
		{"http://h/a.php", "", "<html><p>a", "|||" + saved},
		{"http://h/", "", `<html><meta property="article:modified_time" content="2020-01-02"><p>a`, "|||2020-01-02"},
		{"file:///d/a.html", "", "<html><p>a", "|a.html||2001-09-09T01:46:40Z"},
		{"http://h/", "", pack("word/document.xml", "", "docProps/core.xml", core), "T||Ann|2020-01-02T03:04:05+01:00"},
		{"http://h/", "", odf("text", "", "meta.xml", "<creator>Bo</creator><initial-creator>Ann</initial-creator><date>2020-01-02T03:04:05.6</date>"), "||Ann|2020-01-02"},
		{"http://h/", "", book(`<title>T</title><title>Sub</title><creator>Ann</creator><creator role="ill">Bo</creator>`), "T||Ann|" + saved},
	} {
		header := http.Header{"Last-Modified": {served}, "Content-Disposition": {c.disposition}}
		doc, err := reader.Read(t.Context(), &model.Response{URL: c.url, Header: header, Time: time.Unix(1e9, 0), Body: []byte(c.body)})
		doc = cmp.Or(doc, &document.Document{})
		if got := strings.Join([]string{doc.Title, doc.FileName, doc.Author, doc.Modified}, "|"); got != c.want {
			t.Errorf("%s: got %q, %v, want %q", c.url, got, err, c.want)
		}
	}
}

func TestMediaType(t *testing.T) {
	for _, c := range [][4]string{
		{"pdf", "text/html", "http://h/a", "application/pdf"},
		{"html", "application/xhtml+xml; charset=utf-8", "http://h/a", "text/html"},
		{"office", "", "file:///a.xlsx", openXML + "spreadsheetml.sheet"},
		{"office", "", "file:///a", "application/zip"},
	} {
		if got := MediaType(&model.Page{Format: document.Format(c[0]), ContentType: c[1], URL: c[2]}); got != c[3] {
			t.Errorf("%q: got %q", c, got)
		}
	}
}

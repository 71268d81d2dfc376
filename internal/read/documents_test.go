package read

import (
	"net/http"
	"strings"
	"testing"

	"golang.org/x/text/encoding/htmlindex"

	"github.com/thresh/thresh/internal/model"
	"github.com/thresh/thresh/internal/model/document"
	"github.com/thresh/thresh/internal/testkit"
)

func TestHTMLFilesInLegacyEncodings(t *testing.T) {
	text := strings.Repeat("「山川」、「引越」。", 20)
	for _, charset := range []string{"shift_jis", "euc-jp", "gbk", "big5", "utf-16le", "utf-16be"} {
		encoding, _ := htmlindex.Get(charset)
		mark := ""
		if strings.HasPrefix(charset, "utf-16") {
			mark = "\ufeff"
		}
		body, err := encoding.NewEncoder().String(mark + `<html><meta charset="` + charset + `"><p>` + text)
		if got := readResponse(t, nil, body).Text(); err != nil || got != text {
			t.Errorf("%s: got %q, %v", charset, got, err)
		}
	}
}

func TestXHTML(t *testing.T) {
	const page = `<html xmlns="http://www.w3.org/1999/xhtml"><head><title/><script src="a>b"/><style/></head>
		<body><div hidden=""/><textarea/><p>One <![CDATA[<two>]]></p></body></html>`
	for contentType, want := range map[string]string{
		"": "One <two>", "application/xml": "One <two>", "text/xml": "One <two>", "application/xhtml+xml": "One <two>",
		"text/html": "", // as in a browser
	} {
		if got := readResponse(t, http.Header{"Content-Type": {contentType}}, page).Text(); got != want {
			t.Errorf("%q: got %q", contentType, got)
		}
	}
}

func TestTextComesBackAsItWas(t *testing.T) {
	for _, c := range [][2]string{
		{"file", "  class A:\n\tb = 1 \n\n\n\n    def c():\u00a0\n"},
		{"record", "\n one\r\n\r\n\ttwo\rthree"},
		{"record", strings.Repeat("a\n\n", 250_000)},
	} {
		doc, _ := new(Reader).readText(t.Context(), &model.Response{Body: []byte(c[1]), IsRecord: c[0] == "record"})
		doc, err := document.Decode(doc.Encode())
		if err != nil || doc.Text() != c[1] || len(doc.Blocks) > 200_000 {
			t.Errorf("%.50q: got %.50q in %d blocks, %v", c[1], doc.Text(), len(doc.Blocks), err)
		}
	}
}

func TestPDFWithBadPages(t *testing.T) {
	reader := newReader(t)
	for tree, want := range map[string]string{
		"[3 0 R]/Count 1":             "one|",
		"[3 0 R 9 0 R]/Count 2":       "one|page 2 of the PDF's 2 could not be read",
		"[3 0 R 9 0 R 3 0 R]/Count 3": "one one|page 2 of the PDF's 3 could not be read",
		"[3 0 R]/Count 1000000":       "one|999999 of the PDF's 1000000 pages could not be read",
		"[3 0 R 2 0 R]/Count 2":       "one|page 2 of",
		"[9 0 R]/Count 1":             "the PDF is broken",
	} {
		body := strings.Replace(testkit.PDF([]string{"one"}, ""), "[3 0 R]/Count 1", tree, 1)
		doc, err := reader.Read(t.Context(), &model.Response{Body: []byte(body)})
		var got string
		if err != nil {
			got = err.Error()
		} else {
			got = document.Clean(doc.Text()) + "|" + doc.Warning
		}
		if !strings.HasPrefix(got, want) {
			t.Errorf("%s: got %q", tree, got)
		}
	}
}

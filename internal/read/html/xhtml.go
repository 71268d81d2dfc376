package html

import (
	"bytes"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/thresh/thresh/internal/read/html/htmltree"
)

// namespaceWindow is how far into a file its namespace is looked for.
const namespaceWindow = 64 << 10

// isXHTML reports whether a decoded page follows XML's rules. Its declared type decides, as in a
// browser. A file has none, and is told by its XML declaration or namespace.
func isXHTML(body []byte, contentType string) bool {
	mediaType, _, _ := strings.Cut(strings.ToLower(contentType), ";")
	switch {
	case strings.Contains(mediaType, "xml"):
		return true
	case strings.Contains(mediaType, "text/html"):
		return false
	}
	head := bytes.TrimSpace(body[:min(len(body), namespaceWindow)])
	return bytes.HasPrefix(head, []byte("<?xml")) || bytes.Contains(head, []byte("http://www.w3.org/1999/xhtml"))
}

// xhtmlToHTML rewrites what an HTML parser would misread: it leaves <script/> or <div/> open to
// the end, and takes a CDATA section for a comment.
func xhtmlToHTML(body []byte) []byte {
	out := make([]byte, 0, len(body))
	tokens := html.NewTokenizer(bytes.NewReader(body))
	tokens.AllowCDATA(true)
	for kind := tokens.Next(); kind != html.ErrorToken; kind = tokens.Next() {
		if kind == html.TextToken && bytes.HasPrefix(tokens.Raw(), []byte("<![CDATA[")) {
			out = append(out, html.EscapeString(string(tokens.Text()))...)
			continue
		}
		out = append(out, tokens.Raw()...)
		if kind != html.SelfClosingTagToken {
			continue
		}
		tokens.NextIsNotRawText()
		name, _ := tokens.TagName()
		if !htmltree.IsVoid(atom.Lookup(name)) {
			out = append(bytes.TrimSuffix(out, []byte("/>")), "></"+string(name)+">"...)
		}
	}
	return out
}

package sitemap

import (
	"bytes"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/thresh/thresh/internal/files/textfile"
	"github.com/thresh/thresh/internal/protocol/coding"
	"github.com/thresh/thresh/internal/protocol/weburl"
)

const (
	headSize  = 1024    // the bytes that tell the kind of most files
	maxProlog = 1 << 20 // the bytes that may come before the root element
)

var roots = []string{"urlset", "sitemapindex", "rss", "feed", "RDF"}

// Is reports whether a body is a sitemap or feed, by its root element. A plain list of URLs counts only
// where a sitemap is expected.
func Is(body []byte, expected bool) bool {
	text := opening(body, headSize)
	root, isCut := rootOf(text)
	if isCut {
		root, _ = rootOf(opening(body, maxProlog))
	}
	return slices.Contains(roots, root) || expected && isList(text)
}

// MayBe reports whether the start of a body ends too early to show its root element.
func MayBe(head []byte) bool {
	_, isCut := rootOf(opening(head, maxProlog))
	return isCut
}

// opening returns the text of a body's first bytes, gzipped or not. It returns "<html>" for the usual web
// page, which needs no decoding.
func opening(body []byte, size int) string {
	const doctype = "<!doctype html"
	if len(body) > len(doctype) && bytes.EqualFold(body[:len(doctype)], []byte(doctype)) {
		return "<html>"
	}
	if bytes.HasPrefix(body, []byte(coding.GzipMagic)) {
		in, err := textfile.Decompress(bytes.NewReader(body))
		if err != nil {
			return ""
		}
		body, _ = io.ReadAll(io.LimitReader(in, int64(size))) // The body may be only the start of the stream.
	}
	return textfile.Decode(body[:min(len(body), size)])
}

// subset matches a document type up to the bracket that opens its own declarations.
var subset = regexp.MustCompile(`^<![^>\[]*\[`)

// rootOf returns the local name of the element after the prolog (XML 1.0 section 2.8), or "" for a text
// that is no XML or is cut before that name has ended.
func rootOf(text string) (name string, isCut bool) {
	for found := true; found; {
		text = strings.TrimLeft(text, " \t\r\n\ufeff")
		switch {
		case text == "":
			return "", true
		case text[0] != '<':
			return "", false
		case strings.HasPrefix(text, "<!--"):
			_, text, found = strings.Cut(text, "-->")
		case subset.MatchString(text):
			if _, text, found = strings.Cut(text, "]"); found {
				_, text, found = strings.Cut(text, ">")
			}
		case strings.HasPrefix(text, "<?"), strings.HasPrefix(text, "<!"):
			_, text, found = strings.Cut(text, ">")
		default:
			end := strings.IndexAny(text, " \t\r\n/>")
			if end < 0 {
				return "", true
			}
			name = text[1:end]
			return name[strings.IndexByte(name, ':')+1:], false
		}
	}
	return "", true
}

// isList reports whether the start of a file holds only URLs.
func isList(head string) bool {
	lines := strings.Fields(head)
	if len(lines) > 1 {
		lines = lines[:len(lines)-1] // The last may be cut short.
	}
	for _, line := range lines {
		if !weburl.IsWeb(line) {
			return false
		}
	}
	return len(lines) > 0
}

// Package markdown writes a document's structure as GitHub-flavoured Markdown (github.github.com/gfm).
//
// The invariant: text stays text. Whatever a page says is escaped or fenced, and no HTML is ever
// written. FuzzTextStaysText holds the output against a parser.
package markdown

import (
	"cmp"
	"slices"
	"strings"

	whatwg "github.com/nlnwa/whatwg-url/url"

	"github.com/thresh/thresh/internal/model/document"
	"github.com/thresh/thresh/internal/protocol/weburl"
)

// Of writes the main text of the document at an address.
func Of(doc *document.Document, address string) string {
	return Write(Resolved(doc, address, document.MaxText))
}

// Resolved returns the tree of the document at an address, with absolute references. One that is longer than
// so many bytes, or that leads nowhere, is empty.
func Resolved(doc *document.Document, address string, longest int) *document.Node {
	base := cmp.Or(absolute(address, doc.Base), address)
	room := document.Allowance(len(doc.Tags), document.MaxText) // Each link may repeat a long base.
	root := doc.Tree()
	for n := range root.Descendants() {
		if n.Kind != document.Hyperlink && n.Kind != document.Image {
			continue
		}
		url := ""
		if room > 0 {
			url = absolute(base, n.Ref)
		}
		if n.Ref = ""; len(url) <= longest {
			n.Ref = url
		}
		room -= len(url)
	}
	return root
}

var harmlessSchemes = []string{"http", "https", "ftp", "mailto", "tel"}

// absolute returns where a reference leads, or "" if that is nowhere or would run a script. A
// file's relative references lead to other files.
func absolute(base, ref string) string {
	if strings.TrimSpace(ref) == "" || len(ref) > weburl.MaxLength {
		return ""
	}
	url, err := whatwg.ParseRef(base, ref)
	if err != nil {
		return ""
	}
	isOwnFile := url.Scheme() == "file" && strings.HasPrefix(base, "file:")
	if !isOwnFile && !slices.Contains(harmlessSchemes, url.Scheme()) {
		return ""
	}
	return url.Href(false)
}

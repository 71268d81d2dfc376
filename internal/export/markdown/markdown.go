// Package markdown writes a document's structure as GitHub-flavoured Markdown (github.github.com/gfm).
//
// The invariant: text stays text. Whatever a page says is escaped or fenced, and no HTML is ever
// written. FuzzTextStaysText holds the output against a parser.
package markdown

import (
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
	base, _ := whatwg.Parse(address) // Nothing leads anywhere from what is no URL.
	if own := absolute(base, doc.Base); own != "" {
		base, _ = whatwg.Parse(own)
	}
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
func absolute(base *whatwg.Url, ref string) string {
	if base == nil || strings.TrimSpace(ref) == "" || len(ref) > weburl.MaxLength {
		return ""
	}
	url, err := base.Parse(ref)
	if err != nil {
		return ""
	}
	isOwnFile := url.Scheme() == "file" && base.Scheme() == "file"
	if !isOwnFile && !slices.Contains(harmlessSchemes, url.Scheme()) {
		return ""
	}
	return url.Href(false)
}

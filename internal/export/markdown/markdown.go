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
	"github.com/thresh/thresh/internal/model/tree"
	"github.com/thresh/thresh/internal/protocol/weburl"
)

// Of writes the document at an address, which names base as its own and was read from size bytes.
func Of(root *tree.Node, address, base string, size int) string {
	base = cmp.Or(absolute(address, base), address)
	room := document.Allowance(size, document.MaxText) // Each link may repeat a long base.
	return Write(root, func(ref string) string {
		if room <= 0 {
			return ""
		}
		url := absolute(base, ref)
		room -= len(url)
		return url
	})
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

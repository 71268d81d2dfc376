package read

import (
	"cmp"
	"context"
	"slices"
	"strings"

	whatwg "github.com/nlnwa/whatwg-url/url"

	"github.com/thresh/thresh/internal/export/markdown"
	"github.com/thresh/thresh/internal/files/textfile"
	"github.com/thresh/thresh/internal/model"
	"github.com/thresh/thresh/internal/model/document"
	"github.com/thresh/thresh/internal/protocol/weburl"
	"github.com/thresh/thresh/internal/read/html"
)

// Markdown returns the main text of a stored document as Markdown. Links, emphasis and images are
// read again from its response. Without a body that can be read, the blocks tell the rest.
func (r *Reader) Markdown(ctx context.Context, res *model.Response, doc *document.Document) string {
	root, base := r.structure(ctx, res, doc)
	if root == nil {
		root = markdown.FromBlocks(doc.Blocks)
	}
	base = cmp.Or(absolute(res.URL, base), res.URL)
	room := document.Allowance(len(res.Body), document.MaxText) // Each link may repeat a long base.
	return markdown.Write(root, func(ref string) string {
		if room <= 0 {
			return ""
		}
		url := absolute(base, ref)
		room -= len(url)
		return url
	})
}

func (r *Reader) structure(ctx context.Context, res *model.Response, doc *document.Document) (root *markdown.Node, base string) {
	if len(res.Body) == 0 {
		return nil, ""
	}
	contentType := res.Header.Get("Content-Type")
	// After an error, root is nil.
	switch res.Format {
	case document.HTML:
		root, base, _ = html.Structure(res.Body, contentType, r.selectors.forURL(res.URL), doc.Blocks)
	case document.Markdown:
		_, text := cutFrontMatter(textfile.DecodeAs(res.Body, contentType))
		if page := markdownAsHTML(text); page != nil {
			root, base, _ = html.Structure(page, utf8HTML, html.WholeBody(), doc.Blocks)
		}
	case document.Office, document.CSV:
		if formed, err := r.parse(ctx, res.Format, res); err == nil {
			root = markdown.FromBlocks(formed.Blocks)
		}
	}
	return root, base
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

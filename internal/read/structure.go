package read

import (
	"context"

	"github.com/thresh/thresh/internal/files/textfile"
	"github.com/thresh/thresh/internal/model"
	"github.com/thresh/thresh/internal/model/document"
	"github.com/thresh/thresh/internal/model/tree"
	"github.com/thresh/thresh/internal/read/html"
)

// Structure reads the links, emphasis and images of a stored document again from its response. It
// returns nil without a body that can be read. The base is the one that the document names, if any.
func (r *Reader) Structure(ctx context.Context, res *model.Response, doc *document.Document) (root *tree.Node, base string) {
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
			root = tree.FromBlocks(formed.Blocks)
		}
	}
	return root, base
}

package html

import (
	"github.com/zeebo/xxh3"
	"golang.org/x/net/html"

	"github.com/thresh/thresh/internal/model/tree"
)

// A block's Markup tells that its Markdown has changed, without the cost of building the tree. Each
// byte of its text adds a hash of the nodes around it, weighted by its place. Each image adds its own.

// image waits until the main text is known, which decides whether it is shown.
type image struct {
	markup    uint64
	box, next int // the box around it, and the block that it is in or before
}

// noteMarkup adds an element's node to the hash of those around the text that follows.
func (w *walker) noteMarkup(n *html.Node, s shape) {
	if w.state.muted || s == unseen {
		return
	}
	node := nodeFor(n, s)
	if node.Kind == tree.Text || node.Kind == tree.Group {
		return
	}
	hash := w.state.markup
	for _, n := range [...]int{int(node.Kind), node.Level, node.Start, node.Columns, node.Rows} {
		hash = hash*31 + uint64(n)
	}
	if node.Numbered || node.IsHeader {
		hash = ^hash
	}
	hash = xxh3.HashStringSeed(node.URL+node.Language, hash)
	if node.Kind == tree.Image {
		w.images = append(w.images, image{markup: xxh3.HashStringSeed(node.Text, hash), box: w.state.box, next: len(w.spans)})
	} else {
		w.state.markup = hash
	}
}

// weighText adds the open block's bytes from an offset on. The sum is the same however the text is cut into pieces.
func (w *walker) weighText(from int) {
	to := len(w.text)
	w.markup += w.state.markup * uint64(to*to-from*from)
}

func fold(hash uint64) uint32 { return uint32(hash>>32) ^ uint32(hash) }

// finishMarkup adds the images that [recorder.cut] would keep, and the <base>, which moves every reference.
// Only the main text keeps its Markup.
func (l *Layout) finishMarkup() {
	blocks := l.doc.Blocks
	isMain := func(i int) bool { return 0 <= i && i < len(blocks) && blocks[i].Main }
	for _, img := range l.images {
		around := l.boxes[img.box]
		if isMain(img.next-1) && isMain(img.next) || isMain(around.from) && isMain(around.to-1) {
			b := &blocks[min(img.next, max(around.to-1, 0))]
			b.Markup = b.Markup*31 + fold(img.markup)
		}
	}
	base := fold(xxh3.HashString(l.doc.Base)) | 1
	for i := range blocks {
		blocks[i].Markup *= base
		if !blocks[i].Main {
			blocks[i].Markup = 0
		}
	}
}

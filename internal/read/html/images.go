package html

import (
	"cmp"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/thresh/thresh/internal/model/document"
)

// image is a picture that may belong to the main text.
type image struct {
	tag      int
	from, to int // the blocks of the nearest element around it that has any
}

func (w *walker) markImage(n *html.Node) {
	if value(n, "alt") != "" && !isDecoration(n) || isInFigure(n) {
		w.unplaced = append(w.unplaced, len(w.doc.Tags))
		w.doc.Mark(len(w.text), document.Element{Kind: document.Image, Label: value(n, "alt"), Ref: cmp.Or(value(n, "data-src"), value(n, "src"))})
	}
}

func isInFigure(n *html.Node) bool {
	for range maxWrappers {
		n = n.Parent
		if n == nil || n.DataAtom == atom.Figure {
			return n != nil
		}
	}
	return false
}

// placeImages gives a box's blocks to the images in it that have none yet, which are those from a tag on.
func (w *walker) placeImages(b box, firstTag int) {
	for last := len(w.unplaced) - 1; last >= 0 && w.unplaced[last] >= firstTag && b.to > b.from; last-- {
		w.images = append(w.images, image{tag: w.unplaced[last], from: b.from, to: b.to})
		w.unplaced = w.unplaced[:last]
	}
}

// dropStrayImages keeps an image if main text is on both sides of it, or is all that the nearest element with text has.
func (l *Layout) dropStrayImages() {
	if len(l.images) == 0 {
		return
	}
	blocks := l.doc.Blocks
	othersBefore := make([]int, len(blocks)+1)
	for i, b := range blocks {
		othersBefore[i+1] = othersBefore[i]
		if !b.Main {
			othersBefore[i+1]++
		}
	}
	for _, image := range l.images {
		tag := &l.doc.Tags[image.tag]
		next := int(tag.Block)
		isAmidMain := 0 < next && next < len(blocks) && blocks[next-1].Main && blocks[next].Main
		if !isAmidMain && othersBefore[image.to] > othersBefore[image.from] {
			tag.Ref = ""
		}
	}
}

package html

import (
	"cmp"
	"strconv"
	"strings"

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
	if (value(n, "alt") == "" || isDecoration(n)) && !isInFigure(n) {
		return
	}
	e := document.Element{Kind: document.Image, Label: value(n, "alt"), Ref: imageAddress(n)}
	if e == w.lastImage && n.Parent.DataAtom == atom.Noscript {
		return // It stands in for the lazy one before it.
	}
	w.lastImage = e
	w.unplaced = append(w.unplaced, len(w.doc.Tags))
	w.doc.Mark(len(w.text), e)
}

// imageAddress returns where a picture is. A lazy one has that in an attribute for a script, and a blank in src.
func imageAddress(img *html.Node) string {
	var lazy, lazySet string
	for _, a := range img.Attr {
		name, isData := strings.CutPrefix(a.Key, "data-")
		switch {
		case !isData, !isAddress(a.Val):
		case name == "src", name == "original", name == "lazy", strings.HasPrefix(name, "lazy") && strings.HasSuffix(name, "src"):
			lazy = cmp.Or(lazy, a.Val)
		case strings.HasSuffix(name, "srcset"):
			lazySet = largestOf(a.Val)
		}
	}
	for _, address := range []string{lazy, lazySet, value(img, "src"), largestOf(value(img, "srcset"))} {
		if address != "" && !strings.HasPrefix(address, "data:") {
			return address
		}
	}
	if source := skipBlanks(img.Parent.FirstChild); source.DataAtom == atom.Source {
		return largestOf(cmp.Or(value(source, "data-srcset"), value(source, "srcset")))
	}
	return ""
}

func isAddress(value string) bool {
	return strings.ContainsAny(value, "./") && !strings.HasPrefix(value, "data:")
}

// largestOf returns an address of a srcset (HTML Standard, section 4.8.4.2). An address may hold commas.
func largestOf(set string) (largest string) {
	most := -1.0
	for set = strings.TrimSpace(set); set != ""; set = strings.TrimLeft(set, ", \t\n") {
		address, size := set, ""
		if end := strings.IndexAny(set, " \t\n"); end >= 0 {
			address = set[:end]
		}
		if set = set[len(address):]; !strings.HasSuffix(address, ",") {
			size, set, _ = strings.Cut(set, ",")
		}
		if number, _ := strconv.ParseFloat(strings.Trim(size, " \t\nwx"), 64); number > most {
			largest, most = strings.TrimRight(address, ","), number
		}
	}
	return largest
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

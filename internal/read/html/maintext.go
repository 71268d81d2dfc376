package html

import (
	"slices"

	"github.com/thresh/thresh/internal/document"
)

// The main text is found in four steps, which docs/duplicates.md explains:
//
//  1. The headline is the heading that best matches the title.
//  2. Blocks in navigation, asides and the like are noise, unless that would leave the headline
//     without text.
//  3. The root is the element in which prose most outweighs links. Prose before the headline, or
//     outside the <main> or <article> that holds the headline's text, counts for little.
//  4. The root's blocks are the main text, less noise and, beside prose, lists of links.

const (
	sentence  = 60  // bytes from which a block counts as prose in full
	someProse = 100 // bytes of prose that make a text
)

type layout struct {
	doc      *document.Document
	spans    []span
	boxes    []box
	headline int // index of a block, or -1
}

// sums answers for any range of blocks in constant time.
type sums []float64

func (l *layout) sum(measure func(i int, s span) float64) sums {
	total := make(sums, len(l.spans)+1)
	for i, s := range l.spans {
		total[i+1] = total[i] + measure(i, s)
	}
	return total
}

func (s sums) in(b box) float64 { return s[b.to] - s[b.from] }
func (b box) holds(i int) bool  { return b.from <= i && i < b.to }
func (s span) isLink() bool     { return s.linked*10 > s.size*7 }

// prose is the weight of a block as running text. Short blocks count for less.
func (l *layout) prose(i int, s span) float64 {
	own := float64(s.size - s.linked)
	kind := l.doc.Blocks[i].Kind
	switch {
	case s.noise || s.isLink():
		return 0
	case kind == document.Code || kind == document.Row:
		return own
	}
	return own * min(1, max(0.2, own/sentence))
}

func (l *layout) markMain() {
	if len(l.spans) == 0 {
		return
	}
	l.findHeadline()
	if !l.markChosen() {
		all := l.sum(l.prose)
		l.markNoise()
		l.markBlocks(l.findRoot())
		if l.isDoubtful(all) {
			l.markAllBut(chrome)
		}
		if !slices.ContainsFunc(l.doc.Blocks, func(b document.Block) bool { return b.Main }) {
			l.markAllBut(removed)
		}
	}
	if l.headline >= 0 {
		l.doc.Headline = document.Clean(l.doc.Blocks[l.headline].Text)
	}
}

// isDoubtful reports whether the main text is a scrap of the page's prose, far from the headline,
// on a page that does not mark its content.
func (l *layout) isDoubtful(all sums) bool {
	frame := l.frame(all)
	if frame.role != plain && frame.holds(l.headline) {
		return false
	}
	found := 0.0
	near := false
	for i, b := range l.doc.Blocks {
		if b.Main && i != l.headline {
			found += float64(l.spans[i].size)
			isProse := all[i+1]-all[i] >= sentence/2
			followsHeadline := i > l.headline && i < l.headline+12
			near = near || isProse && followsHeadline
		}
	}
	return !near && found < 2*someProse && found < all.in(l.boxes[0])/10
}

// roles returns for each box the strongest role of it and the boxes around it.
func (l *layout) roles(own func(box) role) []role {
	roles := make([]role, len(l.boxes))
	for i, b := range l.boxes[1:] {
		roles[i+1] = max(roles[b.parent], own(b))
	}
	return roles
}

func (l *layout) markAllBut(least role) {
	roles := l.roles(func(b box) role { return b.role })
	for i, s := range l.spans {
		l.doc.Blocks[i].Main = roles[s.box] < least
	}
}

// markChosen applies the user's content selector, and reports whether it matched any text.
func (l *layout) markChosen() (found bool) {
	roles := l.roles(func(b box) role {
		if b.role == chosen || b.role == removed {
			return b.role
		}
		return plain
	})
	for i, s := range l.spans {
		l.doc.Blocks[i].Main = roles[s.box] == chosen
		found = found || roles[s.box] == chosen
	}
	return found
}

func (l *layout) markBlocks(root box) {
	prose := l.sum(l.prose)
	links := l.sum(func(_ int, s span) float64 {
		if s.noise {
			return 0
		}
		return float64(s.linked)
	})
	for i := root.from; i < root.to; i++ {
		l.doc.Blocks[i].Main = !l.spans[i].noise
	}
	l.dropTeasers(root, prose)
	if links.in(root) > prose.in(root)/2 {
		return
	}
	for i := root.from; i < root.to; i++ {
		kind := l.doc.Blocks[i].Kind
		staysAsLink := kind == document.Code || kind == document.Row || kind == document.Heading
		if l.spans[i].isLink() && !staysAsLink {
			l.doc.Blocks[i].Main = false
		}
	}
}

// dropTeasers unmarks a list of small items, each with a link for its title, that follows a text
// longer than itself.
func (l *layout) dropTeasers(root box, prose sums) {
	const (
		items       = 3
		longestItem = 4 * someProse
	)
	titles := l.sum(func(_ int, s span) float64 {
		if s.isLink() && s.size >= sentence/4 {
			return 1
		}
		return 0
	})
	teasers := make([]int, len(l.boxes))
	teased := make([]float64, len(l.boxes))
	for _, b := range l.boxes[1:] {
		if b.to > b.from+1 && titles.in(b) > 0 && prose.in(b) < longestItem {
			teasers[b.parent]++
			teased[b.parent] += prose.in(b)
		}
	}
	for i, b := range l.boxes {
		isTeaserList := teasers[i] >= items && teased[i] > prose.in(b)*0.8
		inRoot := b.from > root.from && b.to <= root.to
		followsLongerText := prose[b.from]-prose[root.from] > max(prose.in(b), longestItem)
		if isTeaserList && inRoot && followsLongerText {
			for at := b.from; at < b.to; at++ {
				l.doc.Blocks[at].Main = false
			}
		}
	}
}

package verdict

import (
	"github.com/thresh/thresh/internal/model/document"
	"github.com/thresh/thresh/internal/protocol/weburl"
)

// shortBlock is the most bytes of a menu entry, label or notice.
const shortBlock = 60

// pair is two pages in comparison.
type pair struct {
	a, b side

	oneTemplate                 bool
	otherLanguage, otherVersion bool // their URLs differ in nothing else
}

func newPair(a, b *Profile) *pair {
	p := &pair{}
	p.a, p.b = sides(a, b)
	return p
}

// relate notes how the two pages stand to each other. Only pairs that come close need that.
func (p *pair) relate() {
	x, y := weburl.EditionOf(p.a.url), weburl.EditionOf(p.b.url)
	if x.Page == y.Page {
		p.otherLanguage = x.Versionless != y.Versionless
		p.otherVersion = x.Version != y.Version
	}
	p.oneTemplate = onOneTemplate(p.a.Profile, p.b.Profile)
}

// onOneTemplate reports whether each page has half of the other's menus and labels. On one site
// it is enough to have the same style sheet, or no menus at all.
func onOneTemplate(a, b *Profile) bool {
	allA, sharedA := countLabels(a, b)
	allB, sharedB := countLabels(b, a)
	oneSite := weburl.Host(a.url) == weburl.Host(b.url)
	if allA == 0 && allB == 0 {
		return oneSite
	}
	if oneSite && a.doc.Style != "" && a.doc.Style == b.doc.Style {
		return true
	}
	return allA > 0 && allB > 0 && (2*sharedA >= allA && 2*sharedB >= allB || haveOneFrame(a.rest, b.rest))
}

// haveOneFrame reports whether two pages open and close alike. Between header and footer, the
// labels of a long discussion may outnumber the menus.
func haveOneFrame(a, b []document.Block) bool {
	return a[0].Text == b[0].Text && a[len(a)-1].Text == b[len(b)-1].Text
}

func countLabels(p, other *Profile) (all, shared int) {
	for _, b := range p.rest {
		if len(b.Text) <= shortBlock {
			all++
			if other.shows(b.Text) {
				shared++
			}
		}
	}
	return all, shared
}

// surplus marks the blocks of a side that are template which the extractor took for main text: those
// that the other page shows outside its main text and, between two templates, the links, teasers
// and notices before and after all the prose that the pages share.
func (p *pair) surplus(s, other side) []bool {
	first, last := len(s.blocks), -1
	for i, b := range s.blocks {
		cover := s.block(i)
		if len(cover) >= sentence && !isOwn(cover) && b.Text != s.doc.Headline {
			first = min(first, i)
			last = i
		}
	}
	outside := map[string]bool{}
	for _, b := range other.rest {
		outside[b.Text] = true
	}
	marks := make([]bool, len(s.blocks))
	for i, b := range s.blocks {
		atEdge := i < first || i > last
		marks[i] = isOwn(s.block(i)) && (outside[b.Text] || !p.oneTemplate && atEdge && s.looksLikeTemplate(i))
	}
	return marks
}

// looksLikeTemplate tells a link, notice or teaser from more of the story. A teaser is a short
// paragraph under a title or label of its own.
func (s side) looksLikeTemplate(i int) bool {
	const notice, teaser = 15, 50 // their most words
	b, words := s.blocks[i], len(s.block(i))
	switch {
	case b.Kind == document.Row || b.Kind == document.Code:
		return false
	case b.Link || words <= notice:
		return true
	}
	underLabel := i > 0 && (s.blocks[i-1].Link || s.blocks[i-1].Kind == document.Heading || len(s.block(i-1)) < sentence)
	return words <= teaser && underLabel
}

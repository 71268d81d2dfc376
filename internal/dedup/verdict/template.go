package verdict

import (
	"github.com/thresh/thresh/internal/model/document"
	"github.com/thresh/thresh/internal/protocol/weburl"
)

// shortBlock is the most bytes of a menu entry or label.
const shortBlock = 60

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

// The most words of what may stand outside the body and be taken for template. They were chosen on the labelled sets.
const (
	longestLabel   = 15
	longestNote    = 70
	longestNotices = 130 // of one page together
)

// surplus marks the blocks of a side that are template which the extractor took for main text: those that the
// other page shows outside its main text, and the frame. Between two templates also links, and outside the
// body labels, the short notes under them and a few notices.
func (p *pair) surplus(s, other side) []bool {
	outside := map[string]bool{}
	for _, b := range other.rest {
		outside[b.Text] = true
	}
	notes := s.textsWhere(func(i int) bool { // under a link, heading or label
		before := s.doc.Blocks[max(i-1, 0)]
		return i > 0 && (before.Link || before.Kind == document.Heading || len(before.Text) < shortBlock)
	})
	marks := make([]bool, len(s.blocks))
	var notices []int
	room := min(longestNotices, s.bodyWords())
	for i, b := range s.blocks {
		words, isOutside := len(s.block(i)), i < s.first || i > s.last
		isProse := b.Kind != document.Row && b.Kind != document.Code
		switch {
		case !isOwn(s.block(i)):
		case outside[b.Text], isOutside && b.Frame:
			marks[i] = true
		case p.oneTemplate:
		case b.Link, b.Frame, isOutside && isProse && (words <= longestLabel || words <= longestNote && notes[b.Text]):
			marks[i] = true
		case isOutside:
			notices = append(notices, i)
			room -= words
		}
	}
	for _, i := range notices {
		marks[i] = room >= 0
	}
	return marks
}

// textsWhere returns the texts of the blocks at the places that pass a test.
func (p *Profile) textsWhere(test func(block int) bool) map[string]bool {
	texts := map[string]bool{}
	for i, b := range p.doc.Blocks {
		if test(i) {
			texts[b.Text] = true
		}
	}
	return texts
}

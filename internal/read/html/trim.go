package html

import (
	"regexp"

	"golang.org/x/net/html/atom"
)

// The model leans to keeping text, and lets some template through, above all beside a short text.

func (l *Layout) drop(b *box) {
	for i := b.from; i < b.to; i++ {
		l.doc.Blocks[i].Main = false
	}
}

// dropForms drops the labels and notes of forms that follow the headline's text. A form with much
// prose is a wrapper, as some frameworks put one around everything.
func (l *Layout) dropForms() {
	const (
		leastControls = 3
		longestNotes  = 500 // bytes
	)
	for i := range l.boxes {
		b := &l.boxes[i]
		if !b.role.has(form) || b.from <= l.headline {
			continue
		}
		t := l.in(b)
		followsText := l.headline >= 0 && l.between(l.headline+1, b.from).clean > 0 || l.places[i].hints.has(comments)
		if followsText && t.controls >= leastControls && t.prose < longestNotes {
			l.drop(b)
		}
	}
}

// dropBesideMain trusts a <main> that has text against the sidebars and footers outside it, and one
// that is an index against everything outside it, since any prose outscores a list of links.
func (l *Layout) dropBesideMain() {
	for i := range l.boxes {
		b := &l.boxes[i]
		if !b.role.has(main) {
			continue
		}
		t := l.between(max(b.from, l.headline+1), max(b.to, l.headline+1))
		isIndex := b.holds(l.headline) && t.linked > t.size/2
		if !isIndex && t.clean < 5*sentence {
			return
		}
		for at := range l.spans {
			if !b.holds(at) && (isIndex || l.hints(at).has(margin|footer|dialog)) {
				l.doc.Blocks[at].Main = false
			}
		}
		return
	}
}

var timestamp = regexp.MustCompile(`\b(19|20)\d\d\b.*\d:\d\d|\d:\d\d.*\b(19|20)\d\d\b`)

// dropStamp drops a last line that says when the page was changed, in whatever language: it has a
// year and a time of day, and stands in a <div> unlike any other of the text.
func (l *Layout) dropStamp() {
	const longest = 200 // bytes
	blocks := l.doc.Blocks
	last := len(blocks) - 1
	for last > 0 && !blocks[last].Main {
		last--
	}
	s := &l.spans[last]
	if s.size > longest || l.boxes[s.box].tag != atom.Div || !timestamp.MatchString(blocks[last].Text) {
		return
	}
	hasOthers := false
	for i := range last {
		if blocks[i].Main && l.path(i) == l.path(last) {
			return
		}
		hasOthers = hasOthers || blocks[i].Main
	}
	blocks[last].Main = !hasOthers
}

// dropTeasers drops a list of short items, each under a long link, that ends a text longer than itself.
func (l *Layout) dropTeasers() {
	const (
		leastItems  = 3
		longestItem = 400 // bytes
	)
	kept := l.keptBefore()
	teasers := make([]int, len(l.boxes)) // how many blocks of each box are in teasers
	for i := range l.boxes {
		b := &l.boxes[i]
		first := &l.spans[b.from]
		isItem := l.places[i].twins >= leastItems && b.blocks() > 1 && l.size(b) < longestItem
		if isItem && first.isLink() && first.size >= sentence/4 && first.marks.jumps == 0 {
			teasers[b.parent] += b.blocks()
		}
	}
	for i := range l.boxes {
		b := &l.boxes[i]
		isList := teasers[i] == b.blocks() && b.from > 0 && l.spans[b.from-1].level == 0 // A heading makes it a section.
		endsLongerText := kept[b.to] == kept[len(l.spans)] && kept[b.from] > max(int(l.size(b)), longestItem)
		if isList && endsLongerText {
			l.drop(b)
		}
	}
}

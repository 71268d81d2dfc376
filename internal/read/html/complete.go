package html

import (
	"sort"

	"golang.org/x/net/html/atom"
)

// complete adds to the blocks that the model chose. The headline is not yet among them.
func (l *Layout) complete() {
	l.keepSiblings()
	l.keepCore()
	kept := l.keptBefore()
	if kept[len(l.spans)] == 0 || l.size(&l.boxes[0]) < sentence {
		l.keepAll()
		return
	}
	body := l.body(kept)
	l.keepDocumentWhole(l.frame(body), kept)
	l.keepOpening()
	l.keepReplies(kept)
	l.keepPanels(body)
	l.keepSections(body)
}

// keptBefore returns the size of the main text before each block, and last of the whole page.
func (l *Layout) keptBefore() []int {
	kept := make([]int, len(l.spans)+1)
	for i := range l.spans {
		kept[i+1] = kept[i]
		if l.doc.Blocks[i].Main {
			kept[i+1] += l.spans[i].size
		}
	}
	return kept
}

// keepSiblings keeps all the paragraphs of an element if one is kept, so that a small edit to a page
// cannot move the end of its text.
func (l *Layout) keepSiblings() {
	isParagraph := func(i int) bool {
		tag := l.boxes[l.spans[i].box].tag
		return i > l.headline && tag == atom.P && l.prose(i) >= sentence && l.isOwn(i, 0)
	}
	parent := func(i int) int { return l.boxes[l.spans[i].box].parent }
	hasText := make([]bool, len(l.boxes))
	for i := range l.spans {
		if l.doc.Blocks[i].Main && isParagraph(i) {
			hasText[parent(i)] = true
		}
	}
	for i := range l.spans {
		if !l.doc.Blocks[i].Main && isParagraph(i) && hasText[parent(i)] {
			l.doc.Blocks[i].Main = true
		}
	}
}

// keepCore keeps the best box of prose after a headline that has no more than an opening of its own.
// Such a box may be a notice, but more often it is the rest of the text.
func (l *Layout) keepCore() {
	const longestOpening = 400 // bytes
	core := l.core()
	kept := l.keptBefore()[len(l.spans)]
	followsHeadline := core.from > l.headline
	if kept > longestOpening || !followsHeadline || int(l.in(core).clean) < 2*kept+longestOpening {
		return
	}
	for i := core.from; i < core.to; i++ {
		if l.isOwn(i, 0) {
			l.doc.Blocks[i].Main = true
		}
	}
}

// keepAll is for a page on which no text stands out. Surroundings are kept only if there is
// nothing else.
func (l *Layout) keepAll() {
	frame := &l.boxes[0]
	for i := range l.boxes {
		if l.boxes[i].role.has(main) && l.boxes[i].holds(l.headline) {
			frame = &l.boxes[i]
		}
	}
	for _, against := range []role{surroundings, navigation | footer | dialog | removed, removed} {
		found := l.headline >= 0
		for i := frame.from; i < frame.to; i++ {
			l.doc.Blocks[i].Main = !l.hints(i).has(against)
			found = found || l.doc.Blocks[i].Main
		}
		if found {
			return
		}
	}
}

// body returns the index of the innermost box of several blocks with nine tenths of the main text.
func (l *Layout) body(kept []int) int {
	body := 0
	for i := range l.boxes {
		b := &l.boxes[i]
		if b.blocks() > 1 && 10*(kept[b.to]-kept[b.from]) >= 9*kept[len(l.spans)] {
			body = i
		}
	}
	return body
}

// isOwn reports whether nothing within the body marks a block as template.
func (l *Layout) isOwn(block, body int) bool {
	hints := l.hints(block) &^ l.places[body].hints
	return !hints.has(surroundings|hidden|caption) && !l.spans[block].isJump()
}

// frame returns the index of the innermost box around the body and the headline.
func (l *Layout) frame(body int) int {
	for body > 0 && l.headline >= 0 && !l.boxes[body].holds(l.headline) {
		body = l.boxes[body].parent
	}
	return body
}

// keepDocumentWhole is for manuals and wikis, which declare no genre and have few pictures and
// controls. Where most of such a text is kept, so is the rest: its lists of members, notes and links.
func (l *Layout) keepDocumentWhole(frame int, kept []int) {
	const ( // Chosen on WCXB and the manuals that the model learns from.
		fewWidgets     = 4
		bytesPerWidget = 1500
	)
	all := kept[len(l.spans)]
	from := max(l.boxes[frame].from, l.headline)
	to := l.boxes[frame].to
	if frame == 0 {
		// No element says where the text starts and ends, so only its gaps are filled.
		to = sort.SearchInts(kept, all)
		if l.headline < 0 {
			from = sort.SearchInts(kept, 1) - 1
		}
	}
	if from >= to {
		return
	}
	t := l.between(from+1, to)
	hasWidgets := t.images+t.controls/2 > fewWidgets+t.size/bytesPerWidget
	isMostlyKept := 2*(kept[to]-kept[from]) >= int(t.clean)
	if hasWidgets || l.genre != 0 || !isMostlyKept {
		return
	}
	for i := from; i < to; i++ {
		isAmidText := kept[i] > 0 && kept[i] < all
		isNote := isAmidText && l.hints(i)&surroundings == margin && !l.spans[i].isLink()
		if isNote || l.isOwn(i, frame) {
			l.doc.Blocks[i].Main = true
		}
	}
}

// keepSections keeps whole each section whose heading is made like one that has main text under it.
// So a list of links under "See also" stays, and one under a heading of the template does not.
func (l *Layout) keepSections(body int) {
	b := &l.boxes[body]
	blocks := l.doc.Blocks
	ownHeadings := map[uint32]bool{}
	for i := b.from; i < b.to-1; i++ {
		if l.spans[i].level > 0 && blocks[i].Main && blocks[i+1].Main {
			ownHeadings[l.path(i)] = true
		}
	}
	for i := max(b.from, l.headline+1); i < b.to; i++ {
		if l.spans[i].level == 0 || !l.isOwn(i, body) {
			continue
		}
		group := l.places[l.spans[i].box].group
		followsText := i > 0 && blocks[i-1].Main && l.places[l.spans[i-1].box].group == group
		if !ownHeadings[l.path(i)] && !followsText {
			continue
		}
		end := min(l.sectionEnd(i), l.boxes[group].to)
		for at := i; at < end; at++ {
			if l.isOwn(at, body) {
				blocks[at].Main = true
			}
		}
	}
}

// keepOpening keeps the sentences between the headline and the main text.
func (l *Layout) keepOpening() {
	const near = 6 // blocks
	if l.headline < 0 {
		return
	}
	for i := l.headline + 1; i <= l.headline+near && i < len(l.spans) && !l.doc.Blocks[i].Main; i++ {
		isSentence := ending(l.doc.Blocks[i].Text) == fullStop && !l.spans[i].isLink()
		l.doc.Blocks[i].Main = isSentence && l.isOwn(i, 0)
	}
}

// keepReplies keeps the replies of a discussion: a run of comments that say far more than the text
// that they answer.
func (l *Layout) keepReplies(kept []int) {
	const longestOpening = 1500 // bytes; under a longer text, WCXB takes comments for surroundings
	isReply := func(i int) bool {
		p := &l.places[l.spans[i].box]
		return i > l.headline && p.item > 0 && p.hints&surroundings == comments && !p.hints.has(hidden)
	}
	var replies, opening int
	for i := range l.spans {
		if isReply(i) {
			replies += l.prose(i)
		} else {
			opening += kept[i+1] - kept[i]
		}
	}
	if opening > longestOpening || replies < 2*opening {
		return
	}
	for i := range l.spans {
		if isReply(i) && !l.spans[i].isLink() {
			l.doc.Blocks[i].Main = true
		}
	}
}

// keepPanels keeps the tabs and folds in the body, also closed ones.
func (l *Layout) keepPanels(body int) {
	b := &l.boxes[body]
	for i := b.from; i < b.to; i++ {
		hints := l.hints(i) &^ l.places[body].hints
		if hints.has(panel) && !hints.has(surroundings) && !l.spans[i].isLink() {
			l.doc.Blocks[i].Main = true
		}
	}
}

package html

import (
	"regexp"
	"slices"

	"golang.org/x/net/html/atom"
)

// A heading, a link or a short reply has too few words to sway the model, though a reader misses it. So rules
// amend its choice. Each sees that choice alone, and never another rule's, so they have no order.
// docs/text.md says what each earns.

var rules = []func(*choice){
	(*choice).keepParagraphs, (*choice).keepDocumentWhole, (*choice).keepSections, (*choice).keepPanels, (*choice).keepReplies,
	(*choice).keepCore, (*choice).dropBesideMain, (*choice).dropTeasers, (*choice).dropStamp,
}

// choice is the blocks that the model took for main text, without the headline.
type choice struct {
	*Layout
	kept   liking
	body   int    // index of a box
	barred []bool // No rule can keep these blocks.
}

func (c *choice) has(block int) bool { return c.kept[block+1] > c.kept[block] }
func (c *choice) keep(block int)     { c.doc.Blocks[block].Main = !c.barred[block] }
func (c *choice) drop(block int)     { c.doc.Blocks[block].Main, c.barred[block] = false, true }

// isOwn reports whether nothing within a box marks a block as template.
func (l *Layout) isOwn(block, box int) bool {
	hints := l.hints(block) &^ l.places[box].hints
	return !hints.has(surroundings|hidden|caption) && !l.spans[block].isJump()
}

// keepParagraphs keeps all the paragraphs of an element if the model took some, so that a small edit to a page
// cannot move the end of its text.
func (c *choice) keepParagraphs() {
	kept := make([]int, len(c.boxes)) // bytes of prose in each box's own paragraphs
	for i := range c.spans {
		if b := &c.boxes[c.spans[i].box]; b.tag == atom.P && c.has(i) {
			kept[b.parent] += c.prose(i)
		}
	}
	for i := range c.spans {
		b := &c.boxes[c.spans[i].box]
		if b.tag == atom.P && kept[b.parent] >= sentence && c.prose(i) >= sentence && c.isOwn(i, b.parent) {
			c.keep(i)
		}
	}
}

// keepDocumentWhole is for manuals and wikis, which declare no genre or date and have few pictures
// and controls. Where most of such a text is kept, so is the rest: its lists of members, notes and links.
func (c *choice) keepDocumentWhole() {
	const ( // Chosen on WCXB and the manuals that the model learns from.
		fewWidgets     = 4
		bytesPerWidget = 5000
	)
	frame := c.frame(c.body)
	from, to := max(c.boxes[frame].from, c.headline), c.boxes[frame].to
	if frame == 0 {
		// No element says where the text starts and ends, so only its gaps are filled.
		to = c.kept.end()
		if c.headline < 0 {
			from = c.kept.start()
		}
	}
	if from >= to {
		return
	}
	t := c.between(from+1, to)
	hasWidgets := t.images+t.controls/2 > fewWidgets+t.size/bytesPerWidget
	isMostlyKept := 2*(c.kept[to]-c.kept[from]) >= t.clean
	if hasWidgets || c.genre != 0 || c.doc.Published != "" || !isMostlyKept {
		return
	}
	for i := from; i < to; i++ {
		isAmidText := c.kept[i] > 0 && c.kept[i] < c.kept.all()
		isNote := isAmidText && c.hints(i)&surroundings == margin && !c.spans[i].isLink()
		if isNote || c.isOwn(i, frame) {
			c.keep(i)
		}
	}
}

// keepSections keeps whole each section whose heading is made like one that has main text under it.
// So a list of links under "See also" stays, and one under a heading of the template does not.
func (c *choice) keepSections() {
	b := &c.boxes[c.body]
	ownHeadings := map[uint32]bool{}
	for i := b.from; i < b.to-1; i++ {
		if c.spans[i].level > 0 && c.has(i) && c.has(i+1) {
			ownHeadings[c.path(i)] = true
		}
	}
	for i := max(b.from, c.headline+1); i < b.to; i++ {
		if c.spans[i].level == 0 || !c.isOwn(i, c.body) {
			continue
		}
		group := c.places[c.spans[i].box].group
		followsText := i > 0 && c.has(i-1) && c.places[c.spans[i-1].box].group == group
		if !ownHeadings[c.path(i)] && !followsText {
			continue
		}
		for at, end := i, min(c.sectionEnd(i), c.boxes[group].to); at < end; at++ {
			if c.isOwn(at, c.body) {
				c.keep(at)
			}
		}
	}
}

// keepReplies keeps a discussion: comments that say far more than the text before them. They are a run of
// items, or else the page has no text but them, as a ticket has none. A few labels after them are dropped.
func (c *choice) keepReplies() {
	const ( // bytes
		longestOpening = 1500 // Under a longer text, WCXB takes comments for surroundings.
		longestLabels  = 300
	)
	var replies []int
	said, opening := 0, 0
	for i := c.headline + 1; i < len(c.spans); i++ {
		p := &c.places[c.spans[i].box]
		switch {
		case p.hints&(surroundings|hidden|header) == comments && (p.item > 0 || opening < sentence/2) && !c.spans[i].isLink():
			replies = append(replies, i)
			said += c.prose(i)
		case c.has(i) && !p.hints.has(surroundings) && (replies == nil || c.prose(i) >= sentence):
			opening += c.prose(i)
		}
	}
	if replies == nil || opening > longestOpening || said < 2*opening {
		return
	}
	for _, i := range replies {
		c.keep(i)
	}
	end := replies[len(replies)-1] + 1
	for i := end; i < len(c.spans) && c.kept.all()-c.kept[end] < longestLabels; i++ {
		if c.prose(i) < sentence {
			c.drop(i)
		}
	}
}

// keepPanels keeps the tabs and folds in the body, also closed ones.
func (c *choice) keepPanels() {
	for i := c.boxes[c.body].from; i < c.boxes[c.body].to; i++ {
		hints := c.hints(i) &^ c.places[c.body].hints
		if hints.has(panel) && !hints.has(surroundings) && !c.spans[i].isLink() {
			c.keep(i)
		}
	}
}

// keepCore keeps the best box of prose if the model left out most of it, and the headline has only an opening besides.
// Such a box may be a notice, but more often it is the rest of the text.
func (c *choice) keepCore() {
	const longestOpening = 400 // bytes
	opening := c.kept.all() - c.kept.in(c.core)
	if opening > longestOpening || c.core.from <= c.headline || c.in(c.core).clean < 2*c.kept.all()+longestOpening {
		return
	}
	for i := c.core.from; i < c.core.to; i++ {
		if c.isOwn(i, 0) {
			c.keep(i)
		}
	}
}

// dropBesideMain trusts a <main> that has text against the sidebars and footers outside it, and one
// that is an index against everything outside it, since any prose outscores a list of links.
func (c *choice) dropBesideMain() {
	at := slices.IndexFunc(c.boxes, func(b box) bool { return b.role.has(main) })
	if at < 0 {
		return
	}
	b := &c.boxes[at]
	t := c.between(max(b.from, c.headline+1), max(b.to, c.headline+1))
	isIndex := b.holds(c.headline) && t.linked > t.size/2
	for i := range c.spans {
		if !b.holds(i) && (isIndex || t.clean >= 5*sentence && c.hints(i).has(margin|footer|dialog)) {
			c.drop(i)
		}
	}
}

// dropTeasers drops a list of teasers that ends a longer text. A heading makes it a section, which stays.
func (c *choice) dropTeasers() {
	const leastItems = 3
	last := c.kept.end() - 1
	item := &c.boxes[c.places[c.spans[last].box].item]
	if item.parent < 0 {
		return
	}
	list := &c.boxes[item.parent]
	isList := list.blocks() >= 2*leastItems && list.from > 0 && c.spans[list.from-1].level == 0 && c.kept[list.from] > c.size(list)
	for i := list.from + 1; isList && i < list.to; i += 2 {
		isList = c.doc.IsTeaser(i)
	}
	for i := list.from; isList && i < list.to; i++ {
		c.drop(i)
	}
}

var timestamp = regexp.MustCompile(`\b(19|20)\d\d\b.*\d:\d\d|\d:\d\d.*\b(19|20)\d\d\b`)

// dropStamp drops a last line that says when the page was changed, in whatever language: it has a year and
// a time of day, and stands in a <div> unlike the block before it.
func (c *choice) dropStamp() {
	const longest = 200 // bytes
	last := c.kept.end() - 1
	s := &c.spans[last]
	isApart := c.kept[last] > 0 && c.boxes[s.box].tag == atom.Div && c.path(last) != c.path(last-1)
	if isApart && s.size <= longest && timestamp.MatchString(c.doc.Blocks[last].Text) {
		c.drop(last)
	}
}

// keepAll is for a page on which no text stands out. Surroundings are kept only if there is nothing else.
func (l *Layout) keepAll() {
	frame := &l.boxes[0]
	for i := range l.boxes {
		if l.boxes[i].role.has(main) && l.boxes[i].holds(l.headline) {
			frame = &l.boxes[i]
		}
	}
	for _, against := range []role{surroundings &^ comments, chrome | removed, removed} {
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

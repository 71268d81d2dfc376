package html

import (
	"github.com/thresh/thresh/internal/model/document"
	"github.com/thresh/thresh/internal/read/html/boost"
)

// The main text is found in three steps, which docs/text.md explains:
//
//  1. The headline is the heading that best matches the title.
//  2. A model scores each block by its text, its place and the hints around it.
//  3. Rules add what a reader would miss, though it has too few words to sway the model.

// Layout is a page cut into blocks, with the elements around them. It is exported for the command
// that trains the model.
type Layout struct {
	doc      *document.Document
	spans    []span
	boxes    []box
	headline int // index of a block, or -1
	clues    clues
	images   []image

	genre  genre
	before []tally // of all blocks before each one, and last of the whole page
	places []place // of each box
	core   *box    // in which clean prose most outweighs everything else
}

// The least scores of main text, chosen by cross-validation on WCXB's development split. Lost text does more
// harm than a stray line, so the first is below even odds. In a long article the model is seldom in doubt about
// the text, and what it doubts is mostly template.
const (
	keepFrom        = -boost.One * 3 / 4
	keepFromArticle = boost.One / 4
	longArticle     = 1500 // bytes of prose
)

// leastScore returns the score from which a block is main text.
func (l *Layout) leastScore(block int) boost.Score {
	isArticle := l.genre == story || l.genre == 0 && l.doc.Published != ""
	if isArticle && l.in(l.core).clean > longArticle && !l.hints(block).has(post|comments) {
		return keepFromArticle
	}
	return keepFrom
}

func newLayout(doc *document.Document, spans []span, boxes []box) *Layout {
	l := &Layout{doc: doc, spans: spans, boxes: boxes}
	l.headline = l.findHeadline()
	if l.headline >= 0 {
		doc.Headline = document.Clean(doc.Blocks[l.headline].Text)
	}
	l.survey()
	return l
}

// Document returns the page that the layout is of.
func (l *Layout) Document() *document.Document { return l.doc }

// MarkMain sets Main on the blocks of the main text, and clears it on the others.
func (l *Layout) MarkMain(m *Model) {
	if len(l.spans) == 0 || l.MarkChosen() {
		return
	}
	blocks := l.doc.Blocks
	c := &choice{Layout: l, kept: make(liking, len(blocks)+1), barred: make([]bool, len(blocks))}
	for i, score := range m.score(l) {
		c.barred[i] = l.hints(i).has(removed) || l.isControl(i)
		blocks[i].Main = score >= l.leastScore(i) && i != l.headline && !c.barred[i]
		c.kept[i+1] = c.kept[i] + int32(l.spans[i].size)*int32(flag(blocks[i].Main))
	}
	if c.kept.all() == 0 || l.size(&l.boxes[0]) < sentence {
		l.keepAll()
	} else {
		c.body = l.body(c.kept)
		for _, rule := range rules {
			rule(c)
		}
	}
	if l.headline >= 0 {
		blocks[l.headline].Main = true
	}
	l.markFrame()
}

// isControl reports whether a block is there to be clicked or filled in: a label or link of a menu, footer, dialog
// or form, or jumps in a table of contents or a loose line. The model takes these for text where there is little else.
func (l *Layout) isControl(i int) bool {
	s := &l.spans[i]
	isLoose := s.marks.jumps > 1 && l.boxes[s.box].blocks() > 1
	isLabel := l.prose(i) < sentence || l.hints(i)&(form|chrome) == form
	return s.isJump() && (isLoose || l.hints(i).has(contents)) || l.places[s.box].isChrome && isLabel
}

// markFrame notes the blocks that the markup calls no part of the page's own text. Where it says so
// of most of the main text, a wrapper has a misleading name, and none is marked.
func (l *Layout) markFrame() {
	const frame = advert | related | chrome
	surplus := 0
	for i, b := range l.doc.Blocks {
		if b.Main && l.hints(i).has(frame) {
			surplus -= len(b.Text)
		} else if b.Main {
			surplus += len(b.Text)
		}
	}
	for i := range l.doc.Blocks {
		l.doc.Blocks[i].Frame = surplus > 0 && l.hints(i).has(frame)
	}
}

// MarkChosen applies the user's content selector, and reports whether it matched any text.
func (l *Layout) MarkChosen() (found bool) {
	for i := range l.spans {
		l.doc.Blocks[i].Main = l.hints(i)&(chosen|removed) == chosen
		found = found || l.doc.Blocks[i].Main
	}
	return found
}

// Cut returns the layout that the page would have if each block were cut to a size, and left out at 0.
// Training makes short texts in heavy templates this way.
func (l *Layout) Cut(size func(block int) int) *Layout {
	doc := &document.Document{Title: l.doc.Title}
	var spans []span
	moved := make([]int, len(l.spans)+1)
	for i, s := range l.spans {
		if size := min(size(i), s.size); size > 0 {
			b := l.doc.Blocks[i]
			b.Text = b.Text[len(b.Text)-size:]
			s.size, s.linked = size, s.linked*size/s.size
			spans = append(spans, s)
			doc.Blocks = append(doc.Blocks, b)
		}
		moved[i+1] = len(spans)
	}
	var boxes []box
	movedBox := make([]int, len(l.boxes))
	for i, b := range l.boxes {
		b.from = moved[b.from]
		b.to = moved[b.to]
		if i > 0 {
			b.parent = movedBox[b.parent]
		}
		if i == 0 || b.blocks() > 0 {
			movedBox[i] = len(boxes)
			boxes = append(boxes, b)
		}
	}
	for i := range spans {
		spans[i].box = movedBox[spans[i].box]
	}
	return newLayout(doc, spans, boxes)
}

// ForgetHints clears every role. Training uses it so that the model holds on pages whose markup
// says nothing.
func (l *Layout) ForgetHints() {
	for i := range l.boxes {
		l.boxes[i].role = plain
	}
	l.survey()
}

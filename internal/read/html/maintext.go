package html

import (
	"github.com/thresh/thresh/internal/model/document"
	"github.com/thresh/thresh/internal/read/html/boost"
)

// The main text is found in three steps, which docs/text.md explains:
//
//  1. The headline is the heading that best matches the title.
//  2. A model scores each block by its text, its place and the hints around it.
//  3. Rules add what a reader would miss, though it has too few words to sway the model, and
//     drop a few kinds of template.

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
}

// keepFrom is the least score of main text. It is below even odds because lost text does more harm
// than a stray line, and was chosen by cross-validation on WCXB's development split.
const keepFrom = -boost.One * 3 / 4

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
	for i, score := range m.score(l) {
		blocks[i].Main = score >= keepFrom && i != l.headline && !l.hints(i).has(removed)
	}
	l.dropForms()
	l.complete()
	l.dropBesideMain()
	l.dropTeasers()
	l.dropStamp()
	if l.headline >= 0 {
		blocks[l.headline].Main = true
	}
	l.markFrame()
}

// markFrame notes the blocks that the markup calls no part of the page's own text. Where it says so
// of most of the main text, a wrapper has a misleading name, and none is marked.
func (l *Layout) markFrame() {
	const frame = advert | related | navigation | footer | dialog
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

// Without returns the layout that the page would have without some of its blocks. Training makes
// short articles in heavy templates this way.
func (l *Layout) Without(drop func(block int) bool) *Layout {
	doc := &document.Document{Title: l.doc.Title}
	var spans []span
	moved := make([]int, len(l.spans)+1)
	for i, s := range l.spans {
		if !drop(i) {
			spans = append(spans, s)
			doc.Blocks = append(doc.Blocks, l.doc.Blocks[i])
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

package html

import (
	"bytes"
	"math"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/thresh/thresh/internal/model/document"
)

// span holds the measures of the block at the same index. Sizes are in bytes, which gives a Han
// character about the weight of the Latin letters that say as much.
type span struct {
	size, linked int
	box          int // the innermost one around it
	level        int // of a heading
	marks        counts
}

// box is an element around the blocks [from, to). Parents come before their children.
type box struct {
	parent, from, to int
	role             role
	tag              atom.Atom
	style            uint32
}

// walker cuts a tree into blocks, and collects links on the way.
type walker struct {
	doc     *document.Document
	spans   []span
	boxes   []box
	chosen  map[*html.Node]role
	clues   clues
	sources sources

	images    []image
	lastImage document.Element
	unplaced  []int // the tags of further images

	text   []byte // of the open block
	indent string // the tabs of a row's empty cells before it
	linked int
	marks  counts
	gapDue bool // The next text is shown apart from the last.
	state  context
}

// context is what the elements around a node make of its text.
type context struct {
	box       int
	around    role       // of all the boxes around the node that are no wrappers
	level     int        // of the heading around the node
	lists     int        // how many are around the node
	numbering *numbering // of the innermost
	itemTag   int        // how many tags lead up to that of the innermost item
	table     *table     // the innermost
	kind      document.Kind
	inLink    bool
	inCode    bool // within a line of prose
	muted     bool // The text is not shown, but links still count.
}

// enter notes what an element makes of the blocks inside it.
func (c *context) enter(n *html.Node) {
	switch n.DataAtom {
	case atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6:
		c.kind = document.Heading
		c.level = int(n.Data[1] - '0')
	case atom.Ul, atom.Ol, atom.Menu, atom.Dl:
		c.lists++
	case atom.Li, atom.Dt:
		c.kind = document.ListItem
	case atom.Tr:
		c.kind = document.Row
	case atom.Pre, atom.Listing, atom.Xmp, atom.Plaintext:
		c.kind = document.Code
	case atom.P:
		if c.kind == document.Row {
			c.kind = document.Paragraph
		}
	}
}

// blockLevel returns the Level of a block that ends here.
func (c *context) blockLevel() uint8 {
	switch c.kind {
	case document.Heading:
		return uint8(c.level)
	case document.ListItem:
		return uint8(min(c.lists, math.MaxUint8))
	}
	return 0
}

// longCell is the size from which a table cell is layout and not data.
const longCell = 300

func (w *walker) children(n *html.Node) {
	for c := n.FirstChild; c != nil; c = c.NextSibling {
		switch {
		case c.Type == html.ElementNode:
			w.element(c)
		case c.Type == html.TextNode && !w.state.muted:
			w.write(c.Data)
		}
	}
}

func (w *walker) element(n *html.Node) {
	if n.DataAtom == atom.Template {
		if !isShadowRoot(n) {
			return
		}
		fillSlots(n)
	}
	w.restore(n)
	note(w.doc, n)
	w.marks.count(n)
	w.clues.note(n)
	w.sources.note(n, w.state.around)
	outer := w.state
	defer func() { w.state = outer }()
	picked, isPicked := w.chosen[n]
	shape := shapeOfElement(n)
	isInline := shape == inline && !isPicked
	isSVGMetadata := n.Namespace == "svg" && n.Data == "metadata"
	w.gapDue = w.gapDue || w.startsNewWord(n)
	if !w.state.muted && shape == block && w.state.kind != document.Code {
		w.flush() // so that its tag is at the start of a block
	}
	if !w.state.muted && shape != unseen && w.openElement(n) {
		defer w.closeElement()
	}
	if !w.state.muted && shape != unseen && isStruck(n) {
		w.doc.Mark(len(w.text), document.Element{Kind: document.Struck})
		defer w.closeElement()
	}
	switch {
	case w.state.muted:
		w.children(n)
	case isUndrawnTeX(n):
		w.writeFormula(leadingText(n))
	case n.DataAtom == atom.Math && !isPicked, !isPicked && isHiddenMath(n):
		w.writeFormula(formula(mathIn(n)))
		w.mute(n)
	case shape == unseen, isSVGMetadata, isInline && isDecoration(n), !isPicked && w.isMark(n):
		w.mute(n)
	case n.Namespace == "svg":
		w.children(n)
		if n.Data == "text" {
			w.write(" ")
		}
	case n.DataAtom == atom.Br:
		w.lineBreak()
	case isInline:
		w.inline(n)
	case w.state.kind == document.Code && !isPicked:
		start := len(w.text)
		w.children(n)
		if len(w.text) == start || !bytes.HasSuffix(w.text, []byte("\n")) {
			w.lineBreak()
		}
	default:
		if !isPicked {
			picked = roleOf(n)
		}
		w.box(n, picked, shape != open || isPicked)
	}
}

// mute walks an element for its links alone.
func (w *walker) mute(n *html.Node) {
	w.state.muted = true
	w.children(n)
}

// box walks an element that may hold blocks. One that is not apart shares a block with the text
// around it, as a cell does with its row.
func (w *walker) box(n *html.Node, r role, apart bool) {
	cell := n.DataAtom == atom.Td || n.DataAtom == atom.Th
	if cell && r.has(surroundings|hidden) {
		apart = true // Noise must not share a block with the rest of its row.
	}
	if apart {
		w.flush()
	}
	index, firstTag := len(w.boxes), len(w.doc.Tags)
	start := len(w.text)
	from := len(w.spans)
	if start > 0 {
		from++ // The open block began before this element, so it is not inside.
	}
	w.boxes = append(w.boxes, box{parent: w.state.box, from: from, role: r, tag: n.DataAtom, style: styleOf(n)})
	w.state.box = index
	w.state.around |= r
	if r.has(main|article) && !r.has(surroundings) {
		w.state.around &= comments | related
	}
	w.state.enter(n)
	if cell {
		w.cellContent(n)
	} else {
		w.children(n)
	}

	isLayoutCell := cell && (len(w.text)-start > longCell || len(w.spans) > from)
	if apart || isLayoutCell {
		w.flush()
	}
	w.placeImages(box{from: from, to: len(w.spans)}, firstTag)
	w.closeBox(index)
}

// closeBox ends a box. One that holds no whole block is dropped, with the boxes inside it.
func (w *walker) closeBox(index int) {
	w.boxes[index].to = len(w.spans)
	if w.boxes[index].to > w.boxes[index].from {
		return
	}
	w.boxes = w.boxes[:index]
	for i := len(w.spans) - 1; i >= 0 && w.spans[i].box >= index; i-- {
		w.spans[i].box = 0
	}
}

const noBreakSpace = "\u00a0"

func (w *walker) write(s string) {
	if w.gapDue && s != "" {
		w.closeGap(s)
	}
	before := len(w.text)
	if w.state.kind == document.Code {
		w.text = append(w.text, strings.ReplaceAll(strings.ReplaceAll(s, "\x00", ""), noBreakSpace, " ")...)
	} else {
		w.text = appendCollapsed(w.text, s)
	}
	if w.state.inLink {
		w.linked += len(w.text) - before
	}
}

// appendCollapsed appends s, with each run of white space or control characters as one space, and
// without invisible characters.
func appendCollapsed(text []byte, s string) []byte {
	afterSpace := len(text) == 0 || text[len(text)-1] <= ' '
	for i := 0; i < len(s); i++ {
		c := s[i]
		if c >= noBreakSpace[0] { // Only such a byte starts a character beyond ASCII.
			if size := invisibleAt(s[i:], text); size > 0 {
				i += size - 1
				continue
			}
			if strings.HasPrefix(s[i:], noBreakSpace) {
				c = ' '
				i += len(noBreakSpace) - 1
			}
		}
		if c > ' ' {
			text = append(text, c)
			afterSpace = false
		} else if !afterSpace {
			text = append(text, ' ')
			afterSpace = true
		}
	}
	return text
}

// lineBreak ends a line, and at the second in a row, the block.
func (w *walker) lineBreak() {
	w.text = bytes.TrimRight(w.text, " ")
	switch {
	case w.state.kind != document.Code && bytes.HasSuffix(w.text, []byte("\n")):
		w.flush()
	case len(w.text) > 0:
		w.text = append(w.text, '\n')
	}
}

// flush ends the open block.
func (w *walker) flush() {
	text := bytes.TrimSpace(w.text)
	if len(text) > 0 && w.state.kind == document.Code {
		text = bytes.TrimLeft(bytes.TrimRight(w.text, " \t\n"), "\n")
	}
	lead := cap(w.text) - cap(text)
	if len(text) == 0 || !w.isDataRow(text) {
		w.indent = ""
	}
	block := document.Block{Text: w.indent + string(text), Kind: w.state.kind, Link: w.linked*10 > len(text)*7, Level: w.state.blockLevel()}
	w.doc.EndBlock(block, lead-len(w.indent))
	if len(text) > 0 {
		w.spans = append(w.spans, span{size: len(text), linked: min(w.linked, len(text)), box: w.state.box, level: w.state.level, marks: w.marks})
		w.marks = counts{}
	}
	w.text = w.text[:0]
	w.linked, w.indent = 0, ""
}

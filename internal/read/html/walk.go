package html

import (
	"bytes"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/thresh/thresh/internal/document"
)

// span holds the measures of the block at the same index. Sizes are in bytes, which gives a Han
// character about the weight of the Latin letters that say as much.
type span struct {
	size, linked int
	box          int // the innermost one around it
	level        int // of a heading
	noise        bool
}

// box is an element around the blocks [from, to). Parents come before their children.
type box struct {
	parent, from, to int
	role             role
}

// walker cuts a tree into blocks, and collects links on the way.
type walker struct {
	doc    *document.Document
	spans  []span
	boxes  []box
	chosen map[*html.Node]role

	text   []byte // of the open block
	linked int
	state  context
}

// context is what the elements around a node make of its text.
type context struct {
	box, level    int
	kind          document.Kind
	inLink, muted bool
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
	note(w.doc, n)
	outer := w.state
	defer func() { w.state = outer }()
	picked, isPicked := w.chosen[n]
	shape := shapeOf(n.DataAtom)
	switch {
	case shape == unseen || n.Namespace == "svg" && n.Data == "metadata" || shape == inline && !isPicked && isDecoration(n):
		w.state.muted = true
		w.children(n)
	case n.Namespace == "svg":
		if w.children(n); n.Data == "text" && !w.state.muted {
			w.write(" ")
		}
	case n.DataAtom == atom.Br:
		w.lineBreak()
	case shape == inline && !isPicked || w.state.muted:
		w.state.inLink = w.state.inLink || n.DataAtom == atom.A && value(n, "href") != ""
		w.children(n)
	case w.state.kind == document.Code && !isPicked:
		w.children(n)
		w.lineBreak()
	default:
		if !isPicked {
			picked = roleOf(n)
		}
		w.box(n, picked, shape != open || isPicked)
	}
}

// box walks an element that may hold blocks. One that is not apart shares a block with the text
// around it, as a cell does with its row.
func (w *walker) box(n *html.Node, r role, apart bool) {
	cell := n.DataAtom == atom.Td || n.DataAtom == atom.Th
	if apart || r >= trim && cell {
		apart = true
		w.flush()
	}
	index, start := len(w.boxes), len(w.text)
	w.boxes = append(w.boxes, box{parent: w.state.box, from: len(w.spans) + min(start, 1), role: r})
	w.state.box = index
	switch n.DataAtom {
	case atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6:
		w.state.kind, w.state.level = document.Heading, int(n.Data[1]-'0')
	case atom.Li, atom.Dt:
		w.state.kind = document.ListItem
	case atom.Tr:
		w.state.kind = document.Row
	case atom.Pre, atom.Listing, atom.Xmp, atom.Plaintext:
		w.state.kind = document.Code
	case atom.P:
		if w.state.kind == document.Row {
			w.state.kind = document.Paragraph
		}
	}
	w.children(n)
	if apart || cell && (len(w.text)-start > longCell || len(w.spans) > w.boxes[index].from) {
		w.flush()
	} else if cell && len(w.text) > 0 {
		w.text = append(bytes.TrimRight(w.text, " "), '\t')
	}
	if w.boxes[index].to = len(w.spans); w.boxes[index].to <= w.boxes[index].from {
		w.boxes = w.boxes[:index]
		for i := len(w.spans) - 1; i >= 0 && w.spans[i].box >= index; i-- {
			w.spans[i].box = 0
		}
	}
}

func (w *walker) write(s string) {
	before := len(w.text)
	if w.state.kind == document.Code {
		w.text = append(w.text, strings.ReplaceAll(s, "\x00", "")...)
	} else {
		text, blank := w.text, before == 0 || w.text[before-1] <= ' '
		for i := 0; i < len(s); i++ {
			c := s[i]
			if c == 0xc2 && strings.HasPrefix(s[i:], "\u00a0") {
				c, i = ' ', i+1
			}
			if c > ' ' {
				text, blank = append(text, c), false
			} else if !blank {
				text, blank = append(text, ' '), true
			}
		}
		w.text = text
	}
	if w.state.inLink {
		w.linked += len(w.text) - before
	}
}

// lineBreak ends a line, and at the second in a row, the block.
func (w *walker) lineBreak() {
	switch w.text = bytes.TrimRight(w.text, " "); {
	case w.state.kind != document.Code && bytes.HasSuffix(w.text, []byte("\n")):
		w.flush()
	case len(w.text) > 0 && !w.state.muted:
		w.text = append(w.text, '\n')
	}
}

func (w *walker) flush() {
	text := bytes.TrimSpace(w.text)
	if len(text) > 0 {
		if w.state.kind == document.Code {
			text = bytes.TrimLeft(bytes.TrimRight(w.text, " \t\n"), "\n")
		}
		w.doc.Blocks = append(w.doc.Blocks, document.Block{Text: string(text), Kind: w.state.kind})
		w.spans = append(w.spans, span{size: len(text), linked: min(w.linked, len(text)), box: w.state.box, level: w.state.level})
	}
	w.text, w.linked = w.text[:0], 0
}

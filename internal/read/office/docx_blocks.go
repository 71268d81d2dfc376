package office

import (
	"bytes"
	"math"
	"slices"

	"github.com/thresh/thresh/internal/model/document"
)

// wordBlock is a paragraph, a table, or an embedded file.
type wordBlock struct {
	text           spans
	bookmark, role string
	outline        int
	mark           listMark

	rows     [][]wordCell
	embedded *document.Document
}

type wordCell struct {
	blocks    []wordBlock
	columns   int
	isCovered bool // by the cell that it is merged with
}

// frame returns a block that only holds others.
func frame(content wordCell) wordBlock { return wordBlock{rows: [][]wordCell{{content}}} }

func (b *wordBlock) isHeading() bool { return b.outline >= 0 && b.outline < bodyOutline }

func (b *wordBlock) isCode() bool {
	isProse := func(s span) bool { return !s.monospace && !s.isBlank() }
	return b.role == roleCode || !b.text.isBlank() && !slices.ContainsFunc(b.text, isProse)
}

// wordWriter gives Word's flat paragraphs their structure: items form lists, and lines of code a listing.
type wordWriter struct {
	out   *document.Builder
	lists []int  // the depth of each open list, whose last item is open too
	group string // the role of the paragraphs in the open listing or quotation
}

func (w *wordWriter) write(blocks []wordBlock) {
	for _, b := range blocks {
		switch {
		case b.embedded != nil:
			w.settle(-1)
			w.out.Append(b.embedded)
		case b.rows != nil:
			w.table(b.rows)
		case b.text.isBlank() && b.mark.label == "":
			if w.group == roleCode {
				w.out.Write("\n")
			}
		default:
			w.paragraph(b)
		}
	}
}

// settle closes the open group, and the lists below a depth.
func (w *wordWriter) settle(depth int) {
	if w.group != "" {
		w.group = ""
		w.out.Close()
	}
	for ; len(w.lists) > 0 && w.lists[len(w.lists)-1] > depth; w.lists = w.lists[:len(w.lists)-1] {
		w.out.Close()
		w.out.Close()
	}
}

func (w *wordWriter) openGroup(role string, kind document.Kind) {
	if w.group != role {
		w.settle(-1)
		w.group = role
		w.out.Open(document.Element{Kind: kind})
	}
}

func (w *wordWriter) paragraph(b wordBlock) {
	switch {
	case b.isHeading():
		w.settle(-1)
		w.out.Open(document.Element{Kind: document.Heading, Level: uint8(b.outline + 1), Ref: b.bookmark})
		w.line(b, "\t\n")
		w.out.Close()
		return
	case b.mark.isListed && b.mark.isBlank:
		w.settle(b.mark.depth)
	case b.mark.isListed:
		w.openItem(b.mark)
	case b.isCode():
		w.openGroup(roleCode, document.Code)
		w.out.Write(b.text.String() + "\n")
		return
	case b.role == roleQuote:
		w.openGroup(roleQuote, document.Quote)
	default:
		w.settle(-1)
	}
	w.line(b, "\t")
	w.out.EndParagraph()
}

func (w *wordWriter) openItem(mark listMark) {
	w.settle(mark.depth)
	if len(w.lists) > 0 && w.lists[len(w.lists)-1] == mark.depth {
		w.out.Close() // the item before
	} else {
		w.out.Open(document.Element{Kind: document.List})
		w.lists = append(w.lists, mark.depth)
	}
	w.out.Open(document.Element{Kind: document.ListItem, Label: mark.label})
}

// line writes a paragraph's label and text, with spaces in place of some characters.
func (w *wordWriter) line(b wordBlock, spaced string) {
	for _, s := range b.text {
		for i, c := range s.text {
			if bytes.IndexByte([]byte(spaced), c) >= 0 {
				s.text[i] = ' '
			}
		}
	}
	if label := document.Clean(b.mark.label); label != "" {
		w.out.Write(label + " ")
	}
	b.text.writeTo(w.out)
}

// table writes a table. One of a single column only draws a box, as around a listing or a note.
func (w *wordWriter) table(rows [][]wordCell) {
	w.settle(-1)
	if !slices.ContainsFunc(rows, func(row []wordCell) bool { return len(row) > 1 }) {
		for _, cell := range slices.Concat(rows...) {
			w.write(cell.blocks)
			w.settle(-1)
		}
		return
	}
	w.out.Open(document.Element{Kind: document.Table})
	for i, row := range slices.DeleteFunc(rows, func(row []wordCell) bool { return len(row) == 0 }) {
		w.out.Open(document.Element{Kind: document.Row})
		for _, cell := range row {
			w.out.Open(document.Element{Kind: document.Cell, IsHeader: i == 0, Columns: uint16(min(max(cell.columns, 1), math.MaxUint8) - 1)})
			w.flatten(cell.blocks)
			w.out.Close()
		}
		w.out.Close()
	}
	w.out.Close()
}

// flatten writes a cell on one line, even a table in it, so that the cells beside it keep their columns.
func (w *wordWriter) flatten(blocks []wordBlock) {
	for _, b := range blocks {
		for _, cell := range slices.Concat(b.rows...) {
			w.flatten(cell.blocks)
		}
		if b.embedded != nil {
			w.out.Write(document.Clean(b.embedded.Text()))
		}
		w.line(b, "")
		w.out.EndParagraph()
	}
}

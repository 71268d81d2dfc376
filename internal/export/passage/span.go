package passage

import (
	"cmp"
	"slices"
	"strings"

	"github.com/thresh/thresh/internal/export/markdown"
	"github.com/thresh/thresh/internal/model/document"
)

// span is a node with its place in the text of all. That has the addresses too, so that it is about as long as the Markdown.
type span struct {
	node     *document.Node
	from, to int
	children []*span
	header   *document.Node // of a table; it has no place, and comes with any of the rows
}

type measurer struct {
	limit  int
	text   strings.Builder
	cuts   []cut
	inCode bool // where links are not written
}

func (m *measurer) measure(n *document.Node, depth int) *span {
	s := &span{node: n, from: m.text.Len()}
	children, firstCut := n.Children, len(m.cuts)
	switch {
	case n.Kind == document.Run:
		m.text.WriteString(n.Text)
	case n.Kind == document.Image:
		m.text.WriteString(n.Ref)
	case n.Kind == document.Code && !m.inCode:
		m.inCode = true
		defer func() { m.inCode = false }()
	case n.Kind == document.Table && markdown.IsData(n):
		s.header, children = m.rowsOf(n)
	}
	for i, child := range children {
		if i > 0 && (!child.Kind.IsInline() || !children[i-1].Kind.IsInline()) {
			m.cuts = append(m.cuts, cut{at: m.text.Len(), depth: depth})
		}
		s.children = append(s.children, m.measure(child, depth+1))
	}
	if n.Kind == document.Hyperlink && m.text.Len() > s.from && !m.inCode {
		m.text.WriteString(n.Ref)
	}
	s.to = m.text.Len()
	if fits(m.text.String()[s.from:], m.limit) && depth > 0 {
		for i := range m.cuts[firstCut:] {
			m.cuts[firstCut+i].harm++
		}
	}
	return s
}

// rowsOf takes a table apart. The rows of one that is too wide to leave room beside its header become paragraphs.
func (m *measurer) rowsOf(table *document.Node) (header *document.Node, rows []*document.Node) {
	const perColumn = len("|  | --- |  ") // in the header, the line below it, and a row
	rows = markdown.Flat(table).Children
	isRow := func(n *document.Node) bool { return n.Kind == document.Row }
	frame := 0
	for _, row := range rows {
		frame = max(frame, perColumn*len(row.Children))
	}
	body := rows
	if first := slices.IndexFunc(rows, isRow); markdown.IsHeaderRow(rows[first]) && slices.ContainsFunc(rows[first+1:], isRow) {
		header, body = rows[first], slices.Concat(rows[:first], rows[first+1:])
		frame += len(markdown.Write(header))
	}
	if frame <= m.limit*3/4 {
		return header, body
	}
	for i, row := range rows {
		if isRow(row) {
			rows[i] = asParagraph(row)
		}
	}
	return nil, rows
}

func asParagraph(row *document.Node) *document.Node {
	paragraph := &document.Node{}
	for i, cell := range row.Children {
		if i > 0 {
			paragraph.Add(document.Element{Kind: document.Run}).Text = " | "
		}
		paragraph.Children = append(paragraph.Children, cell.Children...)
	}
	return paragraph
}

// piece is [span.slice], less the list items that began before it and hold all of it.
func (s *span) piece(from, to int) *document.Node {
	if list := s.around(from, to); list != nil && list.node.Kind == document.List {
		if item := list.around(from, to); item != nil && item.from < from {
			return item.piece(from, to)
		}
	}
	return s.slice(from, to)
}

// around returns the child that holds all between two places, or nil.
func (s *span) around(from, to int) *span {
	if i := s.firstUpTo(from + 1); i < len(s.children) && s.children[i].to >= to {
		return s.children[i]
	}
	return nil
}

// firstUpTo returns the index of the first child that reaches a place.
func (s *span) firstUpTo(at int) int {
	i, _ := slices.BinarySearchFunc(s.children, at, func(child *span, at int) int { return cmp.Compare(child.to, at) })
	return i
}

// slice returns a copy of a node with only the text between two places. A row keeps all its cells.
func (s *span) slice(from, to int) *document.Node {
	n := &document.Node{Element: s.node.Element, Page: s.node.Page}
	if n.Kind == document.Run {
		n.Text = s.node.Text[max(from, s.from)-s.from : min(to, s.to)-s.from]
	}
	header := s.header
	first := s.firstUpTo(from)
	if n.Kind == document.Row {
		first = 0
	}
	for _, child := range s.children[first:] {
		switch isEmpty := child.from == child.to; {
		case child.from < to && child.to > from, isEmpty && child.from <= to && child.node.Kind == document.Paragraph:
			if child.node.Kind == document.Row && header != nil {
				n.Children, header = append(n.Children, header), nil
			}
			n.Children = append(n.Children, child.slice(from, to))
		case n.Kind == document.Row:
			n.Add(child.node.Element)
		case child.from > to:
			return n
		}
	}
	return n
}

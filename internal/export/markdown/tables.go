package markdown

import (
	"slices"
	"strings"

	"github.com/thresh/thresh/internal/model/document"
)

// maxSpanned is the last column up to which spanning cells leave blank ones, each of which costs bytes.
const maxSpanned = 50

// IsData reports whether a table can be written as one. A cell of Markdown is a single line, so a
// table that only lays out larger things gives way to them.
func IsData(table *document.Node) bool {
	hasHeader := table.Has(func(n *document.Node) bool { return n.IsHeader })
	isLarge := func(n *document.Node) bool {
		return n.Kind == document.Table || n.Kind == document.Code || !hasHeader && (n.Kind == document.Heading || n.Kind == document.List)
	}
	hasColumns := func(n *document.Node) bool {
		return n.Kind == document.Row && len(n.Children) > 1 && slices.ContainsFunc(n.Children[1:], isCell)
	}
	return !table.Has(isLarge) && table.Has(hasColumns)
}

func isCell(n *document.Node) bool { return n.Kind == document.Cell }

func (w *writer) table(table *document.Node, s style) {
	var rows [][]string
	width, hasHeader := 0, false
	for _, row := range Flat(table).Children {
		if row.Kind != document.Row {
			w.node(row, s)
			continue
		}
		var cells []string
		for _, cell := range row.Children {
			cells = append(cells, writeRuns(appendRuns(nil, cell, s), inCell))
		}
		if strings.Join(cells, "") == "" {
			continue
		}
		if len(rows) == 0 {
			hasHeader = IsHeaderRow(row)
		}
		rows = append(rows, cells)
		width = max(width, len(cells))
	}
	if len(rows) == 0 {
		return
	}
	header := make([]string, width)
	if hasHeader {
		copy(header, rows[0])
		rows = rows[1:]
	}
	var lines []string
	for _, cells := range append([][]string{header, slices.Repeat([]string{"---"}, width)}, rows...) {
		lines = append(lines, "| "+strings.Join(cells, " | ")+" |")
	}
	w.add(block{text: strings.Join(lines, "\n")})
}

// IsHeaderRow reports whether a row of a [Flat] table heads the columns. It does not go by the first cell, which may
// head its row or be blank.
func IsHeaderRow(row *document.Node) bool {
	return len(row.Children) > 0 && row.Children[len(row.Children)-1].IsHeader
}

// rowsOf returns a table's rows, and all else in it, such as its caption.
func rowsOf(parent *document.Node) (rows []*document.Node) {
	for _, child := range parent.Children {
		if child.Kind != document.Row && child.Has(isCell) {
			rows = append(rows, rowsOf(child)...)
		} else {
			rows = append(rows, child)
		}
	}
	return rows
}

// Flat returns a copy of a table in which no cell spans others: blank ones stand in the places that it took.
func Flat(table *document.Node) *document.Node {
	var grid document.Grid
	flat := &document.Node{Element: table.Element}
	for _, row := range rowsOf(table) {
		if row.Kind != document.Row {
			flat.Children = append(flat.Children, row)
			continue
		}
		grid.NextRow()
		cells := flat.Add(row.Element)
		for _, cell := range row.Children {
			if !isCell(cell) && cell.Words() == "" {
				continue
			}
			for column := min(grid.Place(cell.Element), maxSpanned); len(cells.Children) < column; {
				cells.Add(document.Element{Kind: document.Cell})
			}
			cells.Add(document.Element{Kind: document.Cell, IsHeader: cell.IsHeader}).Children = []*document.Node{cell}
			if isCell(cell) {
				cells.Children[len(cells.Children)-1].Children = cell.Children
			}
		}
	}
	return flat
}

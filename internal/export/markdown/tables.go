package markdown

import (
	"slices"
	"strings"

	"github.com/thresh/thresh/internal/model/document"
)

// maxSpanned is the last column up to which spanning cells leave blank ones, each of which costs bytes.
const maxSpanned = 50

// isData reports whether a table can be written as one. A cell of Markdown is a single line, so a
// table that only lays out larger things gives way to them.
func isData(table *document.Node) bool {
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
	var spans [maxSpanned]int // by column, how many more rows a cell above takes
	width, hasHeader := 0, false
	for _, row := range w.rowsOf(table, s) {
		cells := w.cellsOf(row, s, &spans)
		if strings.Join(cells, "") == "" {
			continue
		}
		if len(rows) == 0 {
			hasHeader = isHeaderRow(row)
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

// isHeaderRow does not go by the first cell, which may head its row or be blank.
func isHeaderRow(row *document.Node) bool {
	cells := slices.DeleteFunc(slices.Clone(row.Children), func(n *document.Node) bool { return !isCell(n) })
	return len(cells) > 0 && cells[len(cells)-1].IsHeader
}

// rowsOf returns a table's rows, and writes all else in it, such as its caption.
func (w *writer) rowsOf(parent *document.Node, s style) (rows []*document.Node) {
	for _, child := range parent.Children {
		switch {
		case child.Kind == document.Row:
			rows = append(rows, child)
		case child.Has(isCell):
			rows = append(rows, w.rowsOf(child, s)...)
		default:
			w.node(child, s)
		}
	}
	return rows
}

func (w *writer) cellsOf(row *document.Node, s style, spans *[maxSpanned]int) (cells []string) {
	taken := *spans
	for i := range spans {
		spans[i]--
	}
	for _, cell := range row.Children {
		text := writeRuns(w.appendRuns(nil, cell, s), inCell)
		if !isCell(cell) && text == "" {
			continue
		}
		for len(cells) < maxSpanned && taken[len(cells)] > 0 {
			cells = append(cells, "")
		}
		first := len(cells)
		cells = append(cells, text)
		for len(cells) <= first+int(cell.Columns) && len(cells) < maxSpanned {
			cells = append(cells, "")
		}
		for i := first; i < min(len(cells), maxSpanned); i++ {
			spans[i] = int(cell.Rows)
		}
	}
	return cells
}

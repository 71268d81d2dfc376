package markdown

import (
	"slices"
	"strings"

	"github.com/thresh/thresh/internal/model/tree"
)

// maxSpanned is the last column up to which spanning cells leave blank ones, each of which costs bytes.
const maxSpanned = 50

// isData reports whether a table can be written as one. A cell of Markdown is a single line, so a
// table that only lays out larger things gives way to them.
func isData(table *tree.Node) bool {
	hasHeader := table.Has(func(n *tree.Node) bool { return n.IsHeader })
	isLarge := func(n *tree.Node) bool {
		return n.Kind == tree.Table || n.Kind == tree.Code || !hasHeader && (n.Kind == tree.Heading || n.Kind == tree.List)
	}
	hasColumns := func(n *tree.Node) bool {
		return n.Kind == tree.Row && len(n.Children) > 1 && slices.ContainsFunc(n.Children[1:], isCell)
	}
	return !table.Has(isLarge) && table.Has(hasColumns)
}

func isCell(n *tree.Node) bool { return n.Kind == tree.Cell }

func (w *writer) table(table *tree.Node, s style) {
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
func isHeaderRow(row *tree.Node) bool {
	cells := slices.DeleteFunc(slices.Clone(row.Children), func(n *tree.Node) bool { return !isCell(n) })
	return len(cells) > 0 && cells[len(cells)-1].IsHeader
}

// rowsOf returns a table's rows, and writes all else in it, such as its caption.
func (w *writer) rowsOf(parent *tree.Node, s style) (rows []*tree.Node) {
	for _, child := range parent.Children {
		switch {
		case child.Kind == tree.Row:
			rows = append(rows, child)
		case child.Has(isCell):
			rows = append(rows, w.rowsOf(child, s)...)
		default:
			w.node(child, s)
		}
	}
	return rows
}

func (w *writer) cellsOf(row *tree.Node, s style, spans *[maxSpanned]int) (cells []string) {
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
		for len(cells) <= first+cell.Columns && len(cells) < maxSpanned {
			cells = append(cells, "")
		}
		for i := first; i < min(len(cells), maxSpanned); i++ {
			spans[i] = cell.Rows
		}
	}
	return cells
}

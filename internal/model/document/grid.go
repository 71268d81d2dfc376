package document

import "strings"

// maxTabs bounds the empty cells that a row's text shows in one place.
const maxTabs = 100

var tabs = strings.Repeat("\t", maxTabs)

// Grid knows the column that each cell of a table starts in, so that a row's text can have a tab for each one before it.
// The zero value stands before the first row.
type Grid struct {
	row, next  int
	column     int         // of the open cell
	written    int         // the column that the row's text has reached
	takenUntil map[int]int // by column, the last row that a cell above spans
}

// NextRow starts a row.
func (g *Grid) NextRow() { *g = Grid{row: g.row + 1, takenUntil: g.takenUntil} }

// Place starts a cell in the next column that no cell above takes, and returns that.
func (g *Grid) Place(cell Element) int {
	for g.takenUntil[g.next] >= max(g.row, 1) {
		g.next++
	}
	g.column = g.next
	g.next += 1 + int(cell.Columns)
	if cell.Rows > 0 && g.takenUntil == nil {
		g.takenUntil = map[int]int{}
	}
	for column := g.column; cell.Rows > 0 && column < min(g.next, maxTabs); column++ {
		g.takenUntil[column] = g.row + int(cell.Rows)
	}
	return g.column
}

// IsBehind reports whether the row's text has yet to reach the open cell.
func (g *Grid) IsBehind() bool { return g.written < g.column }

// Tabs returns what brings the row's text to the open cell, once.
func (g *Grid) Tabs() string {
	due := min(g.column-g.written, maxTabs)
	g.written = g.column
	return tabs[:due]
}

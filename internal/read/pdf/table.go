package pdf

import (
	"cmp"
	"slices"
	"unicode"
)

// cell is the lines of a table's cell.
type cell []span

// table returns the rows of a grid, or nil if it is no table.
func (g *grid) table() [][]cell {
	if len(g.columns) < 2 || g.isProse() {
		return nil
	}
	bands := g.bands
	if len(bands) == 1 { // It may be drawn column by column.
		if slices.ContainsFunc(g.spans, func(s span) bool { return s.width() > proseWidth*s.size && goesOn(s.text) }) {
			return nil
		}
		bands = bandsOf(slices.SortedStableFunc(slices.Values(g.spans), func(a, b span) int { return cmp.Compare(a.y, b.y) }))
	}
	var rows [][]cell
	full := 0 // rows of several cells
	for _, b := range bands {
		row, filled := make([]cell, len(g.columns)), 0
		for i, part := range g.split(b.spans) {
			if row[i] = part; len(part) > 0 {
				filled++
			}
		}
		if len(rows) > 0 && wraps(rows[len(rows)-1], row) {
			for i, c := range row {
				rows[len(rows)-1][i] = append(rows[len(rows)-1][i], c...)
			}
			continue
		}
		if rows = append(rows, row); filled > 1 {
			full++
		}
	}
	// Two loose lines of a paragraph may have a gap in one place by chance.
	isChance := full == 2 && len(g.columns) == 2 && g.columns[0].gap(g.columns[1]) < 1.5*g.spans[0].size && g.width() > 2*proseWidth*g.spans[0].size
	if full < 2 || isChance || len(g.bands) == 1 && (full < 3 || 5*full < 4*len(rows)) {
		return nil
	}
	return rows
}

// wraps reports whether a row only holds further lines of the cells above it.
func wraps(above, row []cell) bool {
	const wrapWidth, leading = 5, 1.45 // ems
	fewer := false
	for i, c := range row {
		if len(c) == 0 {
			fewer = fewer || len(above[i]) > 0
			continue
		}
		if len(above[i]) == 0 {
			return false
		}
		last := above[i][len(above[i])-1]
		if c[0].y-last.y > leading*last.size || last.width() < wrapWidth*last.size || !slices.ContainsFunc([]rune(last.text), unicode.IsLetter) ||
			!goesOn(c[0].text) && (i == 0 || len(row[0]) > 0 || last.width() < proseWidth*last.size) {
			return false
		}
	}
	return fewer
}

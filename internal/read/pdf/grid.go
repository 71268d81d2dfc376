package pdf

import (
	"cmp"
	"slices"
	"unicode"
)

// grid is bands that share their columns.
type grid struct {
	band
	bands   []band
	columns []box // from left to right
}

// cell is the lines of a table's cell.
type cell []span

const (
	maxColumns = 100

	// In ems.
	minGutter  = 0.5
	maxRowGap  = 3.0
	maxRowSize = 25.0 // A taller band is a page's columns.
	proseWidth = 11.0 // A newspaper's column has about 15.
)

// columnsOf returns the stretches that boxes cover, seen from above.
func columnsOf(boxes []box, gutter float64) []box {
	slices.SortFunc(boxes, func(a, b box) int { return cmp.Compare(a.left, b.left) })
	columns := boxes[:1]
	for _, b := range boxes[1:] {
		if last := &columns[len(columns)-1]; b.left < last.right+gutter {
			*last = last.union(b)
		} else {
			columns = append(columns, b)
		}
	}
	return columns
}

func (b band) columns() []box {
	boxes := make([]box, len(b.spans))
	for i, s := range b.spans {
		boxes[i] = s.box
	}
	return columnsOf(boxes, minGutter*b.spans[0].size)
}

// isOneText reports whether the gaps in a band are those of code, or follow the label of an item.
func (b band) isOneText() bool {
	first := b.spans[0]
	label, rest := cutLabel(first.text + " ")
	return len(b.spans) == 2 && label != "" && rest == "" ||
		b.height() < 2*first.size && !slices.ContainsFunc(b.spans, func(s span) bool { return !s.isCode() })
}

// gridAt returns the grid that starts with the first band. It may be that band alone.
func gridAt(bands []band) grid {
	g := grid{band: bands[0], bands: bands[:1], columns: bands[0].columns()}
	if len(g.columns) > maxColumns || g.isOneText() {
		g.columns = []box{g.box}
	}
	if len(g.columns) == 1 {
		return g
	}
	const maxLoneRows = 8
	size, found := g.spans[0].size, g
	isTall := g.height() > maxRowSize*size
	for i := 1; i < len(bands) && i-len(found.bands) < maxLoneRows; i++ {
		b := bands[i]
		own := b.columns()
		columns := columnsOf(slices.Concat(g.columns, own), minGutter*size)
		if b.top-g.bottom > maxRowGap*size || b.height() > maxRowSize*size || !near(b.spans[0].size, size, 0.21*size) ||
			len(columns) > maxColumns || !keepsApart(columns, g.columns) || !keepsApart(columns, own) || isTall && len(own) > 1 {
			break
		}
		isClose := b.top-g.bottom < 0.75*size
		g = grid{g.with(b), bands[:i+1], columns}
		// Text at the left edge alone is part of the grid only if more follows, or if it goes on with a column.
		if len(own) > 1 || columnOf(columns, b.box) > 0 || isClose && (isTall || columns[0].width() > proseWidth*size && goesOn(b.spans[0].text)) {
			found = g
		}
	}
	return found
}

func columnOf(columns []box, b box) int {
	i, _ := slices.BinarySearchFunc(columns, b.left, func(c box, x float64) int { return cmp.Compare(c.right, x) })
	return min(i, len(columns)-1)
}

// keepsApart reports whether no two of some boxes lie in one column.
func keepsApart(columns, boxes []box) bool {
	for i := 1; i < len(boxes); i++ {
		if columnOf(columns, boxes[i-1]) == columnOf(columns, boxes[i]) {
			return false
		}
	}
	return true
}

// split deals spans out to the columns, and returns those in reading order.
func (g *grid) split(spans []span) [][]span {
	parts := make([][]span, len(g.columns))
	for _, s := range spans {
		i := columnOf(g.columns, s.box)
		if g.spans[0].isRTL {
			i = len(parts) - 1 - i
		}
		parts[i] = append(parts[i], s)
	}
	return parts
}

// isProse reports whether each column is wide, and holds sentences that run on from band to band.
func (g *grid) isProse() bool {
	size := g.spans[0].size
	if slices.ContainsFunc(g.columns, func(c box) bool { return c.width() < proseWidth*size }) {
		return false
	}
	if len(g.bands) == 1 || g.bands[0].height() > maxRowSize*size {
		return true
	}
	starts, runOn := 0, 0
	for _, b := range g.bands[1:] {
		for _, part := range g.split(b.spans) {
			if len(part) == 0 {
				continue
			}
			if starts++; unicode.In(firstRune(part[0].text), unicode.Ll, unicode.Lo) && part[0].width() > 0.7*proseWidth*size && !part[0].isCode() {
				runOn++
			}
		}
	}
	return starts >= 4 && 2*runOn > starts
}

// table returns the rows of a grid, or nil if it is no table.
func (g *grid) table() [][]cell {
	if len(g.columns) < 2 || g.isProse() {
		return nil
	}
	bands := g.bands
	if len(bands) == 1 { // It may be drawn column by column.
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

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
	if g.isTall() {
		g.joinWhatIsDrawnAcross()
	}
	if len(g.columns) == 1 {
		return g
	}
	const maxLoneRows = 8
	size, found := g.spans[0].size, g
	isTall := g.isTall()
	for i := 1; i < len(bands) && i-len(found.bands) < maxLoneRows; i++ {
		b := bands[i]
		own := b.columns()
		columns := columnsOf(slices.Concat(g.columns, own), minGutter*size)
		if b.top-g.bottom > maxRowGap*size || b.isTall() || !near(b.spans[0].size, size, 0.21*size) ||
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

func (b band) isTall() bool { return b.height() > maxRowSize*b.spans[0].size }

// joinWhatIsDrawnAcross closes the gutters that are crossed again and again, such as one before equations' numbers.
func (g *grid) joinWhatIsDrawnAcross() {
	crossings := make([]int, len(g.columns)) // of the gutter before each column
	for i := 1; i < len(g.spans); i++ {
		from, to := columnOf(g.columns, g.spans[i-1].box), columnOf(g.columns, g.spans[i].box)
		for c := min(from, to) + 1; c <= max(from, to); c++ {
			crossings[c]++
		}
	}
	joined := g.columns[:1]
	for i := 1; i < len(g.columns); i++ {
		last := &joined[len(joined)-1]
		if crossings[i] > 1 && min(last.width(), g.columns[i].width()) < proseWidth*g.spans[0].size {
			*last = last.union(g.columns[i])
		} else {
			joined = append(joined, g.columns[i])
		}
	}
	g.columns = joined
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
	if len(g.bands) == 1 || g.bands[0].isTall() {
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

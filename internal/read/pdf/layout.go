package pdf

import (
	"cmp"
	"math"
	"slices"
	"strings"
)

// Nearly all programs draw text in the order in which it is read, so that order stands unless the page shows
// otherwise. Spans that are drawn one after another, and stand side by side, form a band. Bands whose gutters line up
// form a grid. A grid of prose is read column by column, and any other is a table.

// column is a stretch of a page that is read from top to bottom.
type column struct {
	page  int
	lines []line
}

// line is a row of spans, or a whole table.
type line struct {
	span
	table [][]cell
}

// maxNesting bounds the columns within columns.
const maxNesting = 4

type layout struct {
	page    int
	columns []column
}

func layOut(p *page) []column {
	upright := len(p.spans)
	if i := slices.IndexFunc(p.spans, func(s span) bool { return s.isAside }); i >= 0 {
		upright = i
	}
	l := layout{page: p.number}
	l.arrange(topFirst(p.spans[:upright]), 0)
	l.nextColumn()
	l.addLines(p.spans[upright:])
	return slices.DeleteFunc(l.columns, func(c column) bool { return len(c.lines) == 0 })
}

func (l *layout) nextColumn() { l.columns = append(l.columns, column{page: l.page}) }

func (l *layout) add(next line) {
	c := &l.columns[len(l.columns)-1]
	c.lines = append(c.lines, next)
}

// band is spans that are drawn one after another, with the box around them.
type band struct {
	box
	spans []span
}

// with extends a band by the one that follows it in the same slice.
func (b band) with(next band) band {
	return band{b.union(next.box), b.spans[:len(b.spans)+len(next.spans)]}
}

// topFirst moves text that is drawn late, such as a slide's title, before the text that it stands above.
func topFirst(spans []span) []span {
	const wideGap, maxMove = 3, 200 // ems, and pieces
	var pieces []band
	for i, s := range spans {
		next := band{s.box, spans[i : i+1]}
		if i > 0 && s.bottom > spans[i-1].top && s.top < spans[i-1].bottom+wideGap*s.size {
			pieces[len(pieces)-1] = pieces[len(pieces)-1].with(next)
		} else {
			pieces = append(pieces, next)
		}
	}
	for i, piece := range pieces {
		for j := max(i-maxMove, 0); j < i; j++ {
			if piece.bottom < pieces[j].top && piece.gap(pieces[j].box) < 0 {
				copy(pieces[j+1:], pieces[j:i])
				pieces[j] = piece
				break
			}
		}
	}
	sorted := make([]span, 0, len(spans))
	for _, piece := range pieces {
		sorted = append(sorted, piece.spans...)
	}
	return sorted
}

// bandsOf cuts spans wherever all that follows stands below all that went before.
func bandsOf(spans []span) []band {
	var bands []band
	for i, s := range spans {
		b := band{s.box, spans[i : i+1]}
		for len(bands) > 0 && b.top < bands[len(bands)-1].bottom {
			b, bands = bands[len(bands)-1].with(b), bands[:len(bands)-1]
		}
		bands = append(bands, b)
	}
	return bands
}

func (l *layout) arrange(spans []span, depth int) {
	l.nextColumn()
	for bands := bandsOf(spans); len(bands) > 0; {
		g := gridAt(bands)
		bands = bands[len(g.bands):]
		switch table := g.table(); {
		case table != nil:
			l.add(line{span: g.spans[0], table: table})
		case len(g.columns) > 1 && depth < maxNesting && (g.isProse() || len(g.bands) == 1 && g.height() > 2*g.spans[0].size):
			for _, part := range g.split(g.spans) {
				l.arrange(part, depth+1)
			}
			l.nextColumn()
		default:
			l.addLines(g.spans)
		}
	}
}

// addLines joins the spans that follow one another on a baseline.
func (l *layout) addLines(spans []span) {
	for len(spans) > 0 {
		n := 1
		for n < len(spans) && near(spans[n].y, spans[0].y, max(spans[n].size, spans[0].size)/2) {
			n++
		}
		l.add(line{span: joinSpans(spans[:n])})
		spans = spans[n:]
	}
}

// codeWidth is the usual width of a fixed-width letter, in ems.
const codeWidth = 0.6

// spaces returns as many as fill a width in a span of code.
func (s *span) spaces(width float64) string {
	const most = 120
	return strings.Repeat(" ", int(min(max(math.Round(width/(s.size*cmp.Or(s.font.narrowest, codeWidth))), 0), most)))
}

func joinSpans(spans []span) span {
	whole := slices.MaxFunc(spans, func(a, b span) int { return cmp.Compare(len(a.text), len(b.text)) })
	var text strings.Builder
	for i, s := range spans {
		if i > 0 && whole.isCode() {
			text.WriteString(cmp.Or(whole.spaces(s.gap(spans[i-1].box)), " "))
		} else if i > 0 {
			text.WriteByte(' ')
		}
		text.WriteString(s.text)
		whole.left, whole.right = min(whole.left, s.left), max(whole.right, s.right)
		whole.isField = whole.isField || s.isField
	}
	whole.text = text.String()
	return whole
}

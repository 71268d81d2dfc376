package pdf

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/thresh/thresh/internal/model/document"
)

// A running head or foot stands apart from the body, near a page's edge, and other pages have one like it in the
// same place: the same text, or a number that counts with the pages. What passes only some of these tests is kept.

const (
	marginShare = 0.2 // of a page's height. LaTeX's page numbers stand up to 0.18 from the edge.
	marginRows  = 3
	marginGap   = 1.7 // ems between baselines, which is more than a line's
)

// style is a size and weight of type.
type style struct {
	size   float64
	isBold bool
}

// bodyType returns the style of most of the text. Where most is in fixed-width type, that is no sign of code.
func bodyType(pages []*page) style {
	sizes, all, bold, code := tally[float64]{}, 0, 0, 0
	for _, p := range pages {
		for _, s := range p.spans {
			if s.isField {
				continue
			}
			all += len(s.text)
			if s.isCode() {
				code += len(s.text)
				continue
			}
			if sizes[s.size] += len(s.text); s.isBold {
				bold += len(s.text)
			}
		}
	}
	if 10*code > 9*all {
		for _, p := range pages {
			for _, s := range p.spans {
				s.font.hasThinLetter = false
			}
		}
		return bodyType(pages)
	}
	return style{sizes.commonest(), 2*bold > all}
}

// edgeRow is a row of spans in a page's top or bottom margin.
type edgeRow struct {
	page  *page
	spans []*span
	place int // its distance from the edge, in steps of 3 points; negative from the bottom
	signs []sign
	depth int // how many rows are nearer to the edge
}

// sign is something by which an edge row is like those of other pages.
type sign struct {
	place  int
	text   string // without the number; empty where the number alone decides
	offset int    // of the number from the page's own
}

func dropRunningHeads(pages []*page, body style) {
	var rows []edgeRow
	seen, inPlace := map[sign]int{}, map[int]int{}
	for _, p := range pages {
		for _, row := range edgeRows(p, body) {
			rows = append(rows, row)
			for _, s := range row.signs {
				seen[s]++
			}
			inPlace[row.place]++
		}
	}
	recurs := func(s sign) bool { return seen[s] >= 3 || seen[s] == 2 && s.text != "" }
	running := map[int]int{}
	for _, row := range rows {
		if slices.ContainsFunc(row.signs, recurs) {
			running[row.place]++
		}
	}
	dropped := 0 // rows from the edge at hand
	for _, row := range rows {
		if row.depth == 0 {
			dropped = 0
		}
		// A place that holds running heads on most pages holds one on each, such as the name of a short section.
		n := running[row.place]
		isUsual := n >= 4 && 2*n > len(pages) && 4*n > 3*inPlace[row.place] && row.page.number > 1
		isRunning := slices.ContainsFunc(row.signs, recurs) && (2*n >= inPlace[row.place] && 5*n >= len(pages) || row.depth == 0 && row.number() > 0)
		isMarked := !slices.ContainsFunc(row.spans, func(s *span) bool { return s.role != artifact })
		if row.depth == dropped && (isUsual || isRunning || isMarked || row.number() == row.page.number) {
			dropped++
			for _, s := range row.spans {
				s.text = ""
			}
		}
	}
	for _, p := range pages {
		p.spans = slices.DeleteFunc(p.spans, func(s span) bool { return s.text == "" })
	}
}

// edgeRows returns the rows that a gap parts from the rest of a page, from the top inwards and then from the bottom.
func edgeRows(p *page, body style) []edgeRow {
	var spans []*span
	for i := range p.spans {
		if !p.spans[i].isAside {
			spans = append(spans, &p.spans[i])
		}
	}
	slices.SortStableFunc(spans, func(a, b *span) int { return cmp.Compare(a.y, b.y) })
	var found []edgeRow
	for _, edge := range []float64{p.top, p.bottom} {
		var rows []edgeRow
		apart := 0
		for rest := spans; len(rest) > 0 && len(rows) < marginRows; {
			first, n := rest[0], 1
			for n < len(rest) && near(rest[n].y, first.y, first.size/2) {
				n++
			}
			row := edgeRow{page: p, spans: rest[:n], place: int(math.Round((first.y - edge) / 3)), depth: len(rows)}
			isContent := func(s *span) bool {
				return s.role != artifact && (s.size > 1.15*max(body.size, 10) || s.isField || s.role != nil && s.role.heading > 0)
			}
			if !near(first.y, edge, marginShare*p.height()) || slices.ContainsFunc(row.spans, isContent) {
				break
			}
			row.spans = slices.SortedStableFunc(slices.Values(row.spans), func(a, b *span) int { return cmp.Compare(a.left, b.left) })
			row.findSigns(body)
			rows = append(rows, row)
			// A row of many cells is the header of a table, unless it stands well apart.
			gap := marginGap * first.size
			if n > 2 {
				gap *= 1.3
			}
			if rest = rest[n:]; len(rest) == 0 && len(found)+apart > 0 || len(rest) > 0 && (!near(rest[0].y, first.y, gap) || first.size < 0.8*rest[0].size) {
				apart, spans = len(rows), rest
			}
		}
		found = append(found, rows[:apart]...)
		slices.Reverse(spans)
	}
	return found
}

var (
	digits = regexp.MustCompile(`\d+`)

	// pageNumber matches "7", "- 7 -", "Page 7 of 9", "7/9" and "vii".
	pageNumber = regexp.MustCompile(`(?i)^[-–—\[( ]*(?:(?:page|p\.|seite|p[aá]gina|strona|sid[ae]|стр\.|第) ?)?` +
		`(\d{1,5}|[ivx]{1,6})(?: ?(?:/|of|von|de|sur|di|van|из) ?\d+)?[-–—\])页頁 ]*$`)
)

// numberIn returns the page number that a text is, or 0.
func numberIn(text string) int {
	m := pageNumber.FindStringSubmatch(text)
	if m == nil {
		return 0
	}
	n, err := strconv.Atoi(m[1])
	if err == nil {
		return n
	}
	last := 0
	for _, r := range strings.ToLower(m[1]) {
		value := map[rune]int{'i': 1, 'v': 5, 'x': 10}[r]
		if n += value; value > last {
			n -= 2 * last
		}
		last = value
	}
	return n
}

// number returns the page number that is all of a row, or 0.
func (r *edgeRow) number() int {
	if len(r.spans) > 1 {
		return 0
	}
	return numberIn(r.spans[0].text)
}

func (r *edgeRow) findSigns(body style) {
	const maxNumbers = 8
	texts := make([]string, len(r.spans))
	for i, s := range r.spans {
		texts[i] = s.text
	}
	text := document.Clean(strings.Join(texts, " | "))
	r.signs = []sign{{place: r.place, text: text}}
	// A number beside a head whose text changes. A footnote looks like that too, but ends like a sentence.
	parts := strings.Split(text, " | ")
	if n := cmp.Or(numberIn(parts[len(parts)-1]), numberIn(parts[0])); n > 0 && len(parts) <= 3 && !endsSentence(text) {
		r.signs = append(r.signs, sign{place: r.place, offset: n - r.page.number})
	}
	// A number within a text that stays. In the body's type, "Question 2" may be what the page is about.
	if len(parts) > 1 || r.spans[0].size < 0.95*body.size || r.place < 0 || r.number() > 0 || strings.Contains(strings.ToLower(text), "page ") {
		for _, at := range digits.FindAllStringIndex(text, maxNumbers) {
			n, _ := strconv.Atoi(text[at[0]:at[1]]) // Too long a number counts with no page.
			r.signs = append(r.signs, sign{r.place, text[:at[0]] + "\x00" + text[at[1]:], n - r.page.number})
		}
	}
}

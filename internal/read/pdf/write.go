package pdf

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/thresh/thresh/internal/model/document"
)

// writer turns blocks into a document.
type writer struct {
	document.Builder
	*spelling
	items []*block // that are open, from the outermost
}

const maxListDepth = 8

func write(blocks []*block, s *spelling) *document.Document {
	w := writer{spelling: s}
	for i, b := range blocks {
		w.Page = b.page
		if b.kind == document.ListItem && !isLoneDash(blocks, i) {
			w.item(b)
			continue
		}
		// What is indented below an item belongs to it.
		for len(w.items) > 0 && (b.kind == document.Heading || b.table != nil || indentFrom(w.items[len(w.items)-1], b) <= 0) {
			w.closeList()
		}
		switch b.kind {
		case document.Heading:
			w.Add(document.Element{Kind: b.kind, Level: uint8(min(b.level, maxLevel)), Ref: "page=" + strconv.Itoa(b.page)}, w.join(b.texts()))
		case document.Code:
			w.Add(document.Element{Kind: b.kind}, listing(b.lines))
		case document.Table:
			w.table(b.table)
		default:
			w.Add(document.Element{Kind: document.Paragraph}, w.join(b.texts()))
		}
	}
	return w.Document()
}

func isBullet(label string) bool {
	return label != "" && !strings.HasPrefix(label, "[") && !strings.ContainsFunc(label, func(r rune) bool { return unicode.In(r, unicode.L, unicode.N) })
}

// isLoneDash reports whether a block's dash or star may be a minus or a footnote's mark, and so must stay in the text.
func isLoneDash(blocks []*block, i int) bool {
	label, rest := cutLabel(blocks[i].lines[0].text)
	if label != "-" && label != "–" && label != "*" {
		return false
	}
	isItem := func(j int) bool { return j >= 0 && j < len(blocks) && blocks[j].kind == document.ListItem }
	return unicode.IsDigit(firstRune(rest)) || !isItem(i-1) && !isItem(i+1)
}

// indentFrom returns by how many half ems a block begins further in than an item.
func indentFrom(item, b *block) int {
	from, to := &item.lines[0], &b.lines[0]
	shift := to.left - from.left
	if from.column != to.column && !near(from.end, to.end, from.size) {
		shift = to.indent() - from.indent()
	}
	return int(shift / (0.7 * from.size))
}

func (w *writer) closeList() {
	w.Close()
	w.Close()
	w.items = w.items[:len(w.items)-1]
}

func (w *writer) item(b *block) {
	for len(w.items) > 1 && indentFrom(w.items[len(w.items)-2], b) <= 0 {
		w.closeList()
	}
	if n := len(w.items); n == 0 || n < maxListDepth && indentFrom(w.items[n-1], b) > 0 {
		w.Open(document.Element{Kind: document.List})
		w.items = append(w.items, b)
	} else {
		w.Close()
		w.items[n-1] = b
	}
	text := w.join(b.texts())
	label, rest := cutLabel(text)
	if isBullet(label) {
		label, text = "", rest
	}
	w.Open(document.Element{Kind: document.ListItem, Label: label})
	w.Write(text)
}

func (w *writer) table(rows [][]cell) {
	w.Open(document.Element{Kind: document.Table})
	for _, row := range rows {
		cells := make([]string, len(row))
		for i, c := range row {
			var lines []string
			for _, s := range c {
				lines = append(lines, s.text)
			}
			cells[i] = w.join(lines)
		}
		w.AddRow(cells)
	}
	w.Close()
}

// listing returns lines of code with their indentation and their empty lines.
func listing(lines []placedLine) string {
	edges, leading := map[int]float64{}, 1.5*lines[0].size
	for i, l := range lines {
		if edge, ok := edges[l.column]; !ok || l.left < edge {
			edges[l.column] = l.left
		}
		if i > 0 && l.column == lines[i-1].column {
			leading = max(min(leading, l.y-lines[i-1].y), l.size)
		}
	}
	// Pages whose margins agree share one edge, so that a block that a page cuts keeps its depth.
	leftmost := slices.MinFunc(lines, func(a, b placedLine) int { return int(math.Round(a.left - b.left)) })
	var text strings.Builder
	for i, l := range lines {
		if i > 0 && l.column == lines[i-1].column && l.y-lines[i-1].y > 1.6*leading {
			text.WriteByte('\n')
		}
		edge := edges[l.column]
		if near(l.start, leftmost.start, 2*l.size) || l.start == edge && near(edge, leftmost.left, 10*l.size) {
			edge = leftmost.left
		}
		text.WriteString(l.spaces(l.left-edge) + l.text + "\n")
	}
	return text.String()
}

package pdf

import (
	"math"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/thresh/thresh/internal/model/document"
)

// block is a paragraph, heading, item, listing or table.
type block struct {
	kind  document.Kind
	level int // of a heading
	page  int
	lines []placedLine
	table [][]cell
}

// placedLine is a line within its column. It is mirrored if it runs from right to left.
type placedLine struct {
	span
	page, column int
	start, end   float64 // of the column's text
	isJustified  bool    // the column is
}

func (l *placedLine) indent() float64 { return l.left - l.start }

func (b *block) last() *placedLine { return &b.lines[len(b.lines)-1] }

func firstRune(text string) rune {
	r, _ := utf8.DecodeRuneInString(text)
	return r
}

func lastRune(text string) rune {
	r, _ := utf8.DecodeLastRuneInString(text)
	return r
}

func goesOn(text string) bool { return unicode.IsLower(firstRune(text)) }

func endsSentence(text string) bool {
	if rest, hasNote := strings.CutSuffix(strings.TrimRightFunc(text, unicode.IsDigit), "^"); hasNote {
		text = rest
	}
	return strings.ContainsRune(".:!?。：！？؟।", lastRune(strings.TrimRight(text, `)"'”’»」）`)))
}

// isContentsLine reports whether dots lead to a page number.
func isContentsLine(text string) bool {
	rest := strings.TrimRight(text, "0123456789ivx ")
	return len(rest) < len(text) && (strings.HasSuffix(rest, ". . .") || strings.HasSuffix(rest, "...."))
}

// Symbol fonts have their bullets among the private characters.
var itemLabel = regexp.MustCompile(`^(?:([•◦▪▫■□●○‣⁃∙·▶►➢∗\x{f000}-\x{f0ff}]) ?|([-–*]|\d{1,3}[.)]|\(\d{1,3}\)|\(?(?:[a-zA-Z]|[ivx]{2,4})\)|(?:[a-z]|[ivx]{2,4})\.|\[[x ]\]) )`)

// cutLabel parts the bullet or number of an item from its text.
func cutLabel(text string) (label, rest string) {
	m := itemLabel.FindStringSubmatch(text[:min(len(text), 12)])
	if m == nil {
		return "", text
	}
	return m[1] + m[2], text[len(m[0]):]
}

// place finds the edges of a column's text.
func place(c column, index int) []placedLine {
	const sharedEdge = 3 // lines
	start, end, ends := math.Inf(1), math.Inf(-1), tally[float64]{}
	for _, l := range c.lines {
		start, end = min(start, l.left), max(end, l.right)
		if !l.isCode() {
			ends[math.Round(l.right)]++
		}
	}
	// An address or a listing may stick out of a justified column.
	edge := ends.commonest()
	isJustified := ends[edge] >= sharedEdge && 4*ends[edge] >= len(c.lines) && edge > end-(end-start)/5
	if isJustified {
		end = edge
	}
	lines := make([]placedLine, len(c.lines))
	for i, l := range c.lines {
		lines[i] = placedLine{l.span, c.page, index, start, end, isJustified}
		if p := &lines[i]; l.isRTL {
			p.left, p.right, p.start, p.end, p.isJustified = -l.right, -l.left, -end, -start, false
		}
	}
	return lines
}

// leadings returns the usual distance between the lines of a paragraph, for each size of type.
func leadings(columns []column) map[float64]float64 {
	seen := map[float64]tally[float64]{}
	for _, c := range columns {
		for i := 1; i < len(c.lines); i++ {
			above, l := &c.lines[i-1], &c.lines[i]
			if step := l.y - above.y; above.size == l.size && step > l.size/2 && step < 2.6*l.size && !endsSentence(above.text) &&
				above.width() > proseWidth*l.size && unicode.In(firstRune(l.text), unicode.Ll, unicode.Lo) {
				if seen[l.size] == nil {
					seen[l.size] = tally[float64]{}
				}
				seen[l.size][math.Round(2*step)/2]++
			}
		}
	}
	usual := map[float64]float64{}
	for size, steps := range seen {
		usual[size] = steps.commonest()
	}
	return usual
}

// blocksOf joins lines. A paragraph that goes on in the next column takes its lines past any footnotes and tables.
func blocksOf(columns []column, body style) []*block {
	usual := leadings(columns)
	var blocks []*block
	for index, c := range columns {
		for i, l := range place(c, index) {
			var open *block
			if table := c.lines[i].table; table != nil {
				blocks = append(blocks, &block{kind: document.Table, page: c.page, lines: []placedLine{l}, table: table})
				continue
			}
			if i > 0 && blocks[len(blocks)-1].last().column == index && blocks[len(blocks)-1].takes(&l, usual[l.size]) {
				open = blocks[len(blocks)-1]
			} else if b := interrupted(blocks, &l, i == 0 && l.size < headingScale*body.size); b != nil && b.takes(&l, usual[l.size]) {
				open = b
			} else {
				open = &block{kind: kindOf(&l), page: c.page}
				blocks = append(blocks, open)
			}
			if open.kind == document.Code && !l.isCode() {
				open.kind = document.Paragraph
			}
			open.lines = append(open.lines, l)
		}
	}
	return blocks
}

var noteOrCaption = regexp.MustCompile(`^(\d{1,3}|[*†‡]|\pL+\.? [\d.]+[.:]) `)

// interrupted returns the block that a line may go on with, if only notes, captions, tables and asides have come since.
// A line that is not at a column's top must show by its first letter that it goes on.
func interrupted(blocks []*block, l *placedLine, isAtTop bool) *block {
	const maxBetween = 30
	for _, b := range slices.Backward(blocks[max(len(blocks)-maxBetween, 0):]) {
		switch last := b.last(); {
		case last.page < l.page-1:
			return nil
		case b.table != nil, last.isAside, last.size < l.size && !sameSize(last.size, l.size):
		case last.column == l.column:
			return b
		case goesOn(l.text) && noteOrCaption.MatchString(b.lines[0].text) && (endsSentence(last.text) || len(b.lines) == 1 && !last.isFull(l)):
		case isAtTop || goesOn(l.text):
			return b
		default:
			return nil
		}
	}
	return nil
}

func kindOf(l *placedLine) document.Kind {
	switch label, _ := cutLabel(l.text); {
	case l.isCode() && (label == "" || label[0] < utf8.RuneSelf):
		return document.Code
	case label != "" || l.role != nil && l.role.isItem:
		return document.ListItem
	}
	return document.Paragraph
}

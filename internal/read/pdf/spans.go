package pdf

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/thresh/thresh/internal/model/document"
	"github.com/thresh/thresh/textproc"
)

// span is text on one baseline without a wide gap: a line of a column or of a cell.
type span struct {
	box
	text    string
	y, size float64
	font    *font // of most of it; a proportional one if it has any
	role    *role

	isBold, isRTL, isField bool
	isAside                bool // it runs in another direction than its page
}

// Gaps, in ems.
const (
	wordGap = 0.17 // A thin space is 1/6.
	cellGap = 0.8  // LaTeX and Word leave about 1 between cells and columns.
)

// lineBox leaves room between lines, however tightly they are set.
func lineBox(left, right, y, size float64) box { return box{left, y - 0.7*size, right, y} }

// isCode reports whether a span is in fixed-width type. So are the Latin letters of many East Asian fonts.
func (s *span) isCode() bool {
	return s.font.isFixed() && 2*utf8.RuneCountInString(s.text) > len(s.text)
}

// spansOf joins a page's glyphs. Those that are not turned like the page come last.
func spansOf(glyphs []glyph, turns int) []span {
	var spans, asides []span
	for len(glyphs) > 0 {
		run := glyphs[:runLength(glyphs)]
		glyphs = glyphs[len(run):]
		hasRTL := slices.ContainsFunc(run, isRTL)
		if hasRTL {
			run = leftToRight(run)
		} else {
			run = fillHoles(run)
		}
		var row []span
		for start, i := 0, 1; i <= len(run); i++ {
			if i == len(run) || run[i].gap(run[i-1].box) > cellGap*max(run[i].size, run[i-1].size) {
				row = append(row, newSpan(run[start:i], hasRTL))
				row[len(row)-1].isAside = run[0].turns != turns
				start = i
			}
		}
		if hasRTL && mostlyRTL(run) {
			slices.Reverse(row)
		}
		if row[0].isAside {
			asides = append(asides, row...)
		} else {
			spans = append(spans, row...)
		}
	}
	return append(spans, asides...)
}

// runLength returns how many glyphs go on along the baseline of the first.
func runLength(glyphs []glyph) int {
	base := &glyphs[0]
	if len(glyphs) > 2 && isDropCap(base, &glyphs[1]) {
		base.setting = glyphs[1].setting
		glyphs[1].afterSpace, base.right = false, glyphs[1].left
	}
	for i := 1; i < len(glyphs); i++ {
		g := &glyphs[i]
		if g.turns == base.turns && unicode.Is(unicode.Mn, g.first) {
			continue
		}
		if g.turns != base.turns || !near(g.y, base.y, 0.55*max(g.size, base.size)) {
			return i
		}
		if g.size > base.size {
			base = g
		}
	}
	return len(glyphs)
}

// fillHoles sorts a line of which some glyphs were drawn late, as those of a second font may be. Texts that are
// printed over each other stay apart.
func fillHoles(run []glyph) []glyph {
	byCentre := func(a, b glyph) int { return cmp.Compare(a.centre(), b.centre()) }
	goesBack := false
	for i := 1; i < len(run); i++ {
		goesBack = goesBack || run[i].right < run[i-1].left-run[i].size/2
	}
	if !goesBack {
		return run
	}
	sorted := slices.SortedStableFunc(slices.Values(run), byCentre)
	for i := 1; i < len(sorted); i++ {
		g, last := &sorted[i], &sorted[i-1]
		if g.centre() < last.right && g.left < last.centre() {
			return run
		}
		g.afterSpace = g.left-last.right > wordGap*g.size
	}
	return sorted
}

func isDropCap(g, next *glyph) bool {
	return unicode.IsUpper(g.first) && unicode.IsLetter(next.first) && g.size > 2*next.size &&
		near(next.left, g.right, next.size) && next.y < g.y-next.size/2 && next.y > g.y-g.size
}

func newSpan(glyphs []glyph, hasRTL bool) span {
	// The middle one by size stands for all, unless it is a power that is longer than its base.
	bySize := make([]*glyph, len(glyphs))
	for i := range glyphs {
		bySize[i] = &glyphs[i]
	}
	slices.SortStableFunc(bySize, func(a, b *glyph) int { return int(10*a.size) - int(10*b.size) })
	base := bySize[len(bySize)/2]
	if largest := bySize[len(bySize)-1]; !near(base.y, largest.y, 0.1*largest.size) && len(glyphs) < 10 {
		base = largest
	}
	s := span{y: base.y, size: base.size, font: base.font, role: base.role}
	whole, bold, letters := glyphs[0].box, 0, 0
	for _, g := range glyphs {
		whole = whole.union(g.box)
		if g.font.isFixed() {
			continue
		}
		if unicode.IsLetter(g.first) {
			s.font = g.font
			if letters++; g.font.isBold {
				bold++
			}
		}
	}
	s.box, s.isBold = lineBox(whole.left, whole.right, s.y, s.size), letters > 0 && bold == letters
	parts := partsOf(glyphs, base)
	if hasRTL {
		s.isRTL = mostlyRTL(glyphs)
		parts = inReadingOrder(parts, s.isRTL)
	}
	s.text = norm.NFC.String(strings.Join(parts, ""))
	return s
}

// accents are the marks that TeX draws as glyphs of their own, over the next letter.
var accents = map[rune]string{
	'`': "\u0300", '´': "\u0301", 'ˆ': "\u0302", '˜': "\u0303", '¯': "\u0304", '˘': "\u0306", '˙': "\u0307",
	'¨': "\u0308", '˚': "\u030a", '˝': "\u030b", 'ˇ': "\u030c", '¸': "\u0327",
}

// partsOf returns the texts of glyphs and of the spaces between them, from left to right.
func partsOf(glyphs []glyph, base *glyph) []string {
	parts := make([]string, 0, 2*len(glyphs))
	for i := 0; i < len(glyphs); i++ {
		g := &glyphs[i]
		if i > 0 {
			if space := spaceBetween(&glyphs[i-1], g); space != "" {
				parts = append(parts, space)
			}
		}
		text := g.text
		if shift := g.shift(base); shift != 0 {
			start := i
			for ; i+1 < len(glyphs) && glyphs[i+1].shift(base) == shift && len(text) < maxLigature; i++ {
				text += spaceBetween(&glyphs[i], &glyphs[i+1]) + glyphs[i+1].text
			}
			switch {
			case start == 0 && i+1 < len(glyphs) && !glyphs[i+1].afterSpace: // the mark of a footnote
				text += " "
			case start > 0 && (g.left > glyphs[start-1].right-base.size/4 || !unicode.IsLetter(g.first)): // A logo's letter is set back.
				opening, closing := document.ScriptSigns(text, lastRune(parts[len(parts)-1]), shift < 0)
				text = opening + text + closing
			}
		} else if i+1 < len(glyphs) && glyphs[i+1].left < g.centre() && accents[g.first] != "" {
			i++
			text = strings.ReplaceAll(glyphs[i].text, "ı", "i") + accents[g.first]
		}
		parts = append(parts, text)
	}
	return parts
}

// shift is 1 for a glyph that is raised above a line, -1 for one that is lowered, and else 0.
func (g *glyph) shift(base *glyph) int {
	switch {
	case g.size > 0.9*base.size:
		return 0
	case g.y < base.y-0.2*base.size:
		return 1
	case g.y > base.y+0.08*base.size:
		return -1
	}
	return 0
}

func spaceBetween(a, b *glyph) string {
	gap := (b.left - a.right) / max(a.size, b.size)
	isSpace := b.afterSpace
	switch {
	case isUnspaced(a.first) && isUnspaced(b.first): // Justified lines are spread between any two characters.
		isSpace = isSpace && gap > wordGap
	case a.setting != b.setting && !isUnspaced(a.first) && !isUnspaced(b.first): // Within one object, PDFium has decided.
		isSpace = isSpace || gap > wordGap && (a.font != b.font || a.y != b.y)
	}
	if isSpace {
		return " "
	}
	return ""
}

// isUnspaced reports whether a character is of a script without spaces between words, or is its punctuation.
func isUnspaced(r rune) bool {
	return textproc.IsUnspaced(r) || 0x3000 <= r && r <= 0x30ff || 0xff00 <= r && r <= 0xff65
}

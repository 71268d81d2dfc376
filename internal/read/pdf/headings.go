package pdf

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/thresh/thresh/internal/model/document"
)

const (
	maxHeadingLines = 4
	maxHeadingSize  = 300  // bytes
	headingScale    = 1.15 // times the body's size, from which type is a heading's without being bold
	maxLevel        = 6
)

func (b *block) texts() []string {
	texts := make([]string, len(b.lines))
	for i, l := range b.lines {
		texts[i] = l.text
	}
	return texts
}

func (b *block) style() style { return style{b.lines[0].size, b.lines[0].isBold} }

// compare puts the more striking style first.
func (s style) compare(o style) int {
	weight := func(s style) float64 {
		if s.isBold {
			return s.size + 0.05
		}
		return s.size
	}
	return cmp.Compare(weight(o), weight(s))
}

// markHeadings takes the headings that the tags and the outline name, and then those that are set like headings.
func markHeadings(blocks []*block, outline []bookmark, body style) {
	for _, b := range blocks {
		if r := b.lines[0].role; r != nil && r.heading > 0 && b.table == nil {
			b.kind, b.level = document.Heading, r.heading
		}
	}
	markOutline(blocks, outline, body)
	named := map[style]tally[int]{}
	for _, b := range blocks {
		if b.kind == document.Heading {
			if named[b.style()] == nil {
				named[b.style()] = tally[int]{}
			}
			named[b.style()][b.level]++
		}
	}
	levels := map[style]int{}
	for s, seen := range named {
		levels[s] = seen.commonest()
	}
	hasNamed := len(named) > 0
	var guessed []*block
	for i, b := range blocks {
		if b.kind != document.Heading && looksLikeHeading(blocks[i:], body, hasNamed) {
			guessed = append(guessed, b)
			levels[b.style()] += 0
		}
	}
	// A style that no named heading has lies one level below the next more striking one.
	level, last := 0, style{}
	for _, s := range slices.SortedFunc(maps.Keys(levels), style.compare) {
		if !sameSize(s.size, last.size) || s.isBold != last.isBold {
			level++
		}
		level, last = cmp.Or(levels[s], level), s
		levels[s] = level
	}
	for _, b := range guessed {
		b.kind, b.level = document.Heading, levels[b.style()]
	}
}

// looksLikeHeading judges the first of some blocks. Where the file names its headings, bold type alone makes no more.
func looksLikeHeading(blocks []*block, body style, hasNamed bool) bool {
	b, s := blocks[0], blocks[0].style()
	if len(b.lines) > maxHeadingLines || b.kind == document.Table || b.kind == document.Code || b.lines[0].isAside || b.lines[0].isField {
		return false
	}
	text := strings.Join(b.texts(), " ")
	label, _ := cutLabel(text)
	switch {
	case len(text) > maxHeadingSize || len(letters(text)) < 2 || isBullet(label) || isContentsLine(text):
		return false
	case s.size >= headingScale*body.size:
		return !strings.ContainsRune(".,;。", lastRune(text)) || len(b.lines) == 1 && s.isBold
	}
	return !hasNamed && s.isBold && !body.isBold && s.size >= 0.97*body.size && len(b.lines) <= 2 && b.last().isBold &&
		!strings.ContainsRune(".,;:。", lastRune(text)) && len(blocks) > 1 && (blocks[1].style() != s || blocks[1].table != nil)
}

// letters returns what a heading and its bookmark have in common, however each is numbered.
func letters(text string) string {
	return strings.Map(func(r rune) rune {
		if isNoLetter(r) {
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFKC.String(text))
}

// markOutline finds each bookmark's title on its page. Of several blocks that have it, the most striking is meant.
func markOutline(blocks []*block, outline []bookmark, body style) {
	type place struct {
		page  int
		title string
	}
	const maxAlike = 20
	found := map[place][]*block{}
	for _, b := range blocks {
		if len(outline) == 0 || len(b.lines) > maxHeadingLines || b.table != nil {
			continue
		}
		// The title may lack a beginning such as "Appendix A", where the type shows a heading.
		words := strings.SplitN(strings.Join(b.texts(), " "), " ", 4)
		for skipped := range min(len(words), 3) {
			at := place{b.page, letters(strings.Join(words[skipped:], ""))}
			if at.title != "" && len(found[at]) < maxAlike && (skipped == 0 || b.style().compare(body) < 0) {
				found[at] = append(found[at], b)
			}
		}
	}
	taken := map[*block]bool{}
	for _, mark := range outline {
		words := strings.SplitN(mark.title, " ", 4)
		for skipped := range min(len(words), 3) {
			alike := slices.DeleteFunc(slices.Clone(found[place{mark.page, letters(strings.Join(words[skipped:], ""))}]),
				func(b *block) bool { return taken[b] || skipped > 0 && b.style().compare(body) >= 0 })
			if len(alike) > 0 {
				b := slices.MinFunc(alike, func(a, b *block) int { return a.style().compare(b.style()) })
				b.kind, b.level, taken[b] = document.Heading, cmp.Or(b.level, mark.level), true
				break
			}
		}
	}
}

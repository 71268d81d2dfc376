package passage

import (
	"cmp"
	"regexp"
	"slices"
	"unicode/utf8"

	"github.com/zeebo/xxh3"

	"github.com/thresh/thresh/internal/export/markdown"
	"github.com/thresh/thresh/internal/model/document"
)

// A text that is too long is cut in two, again and again. The cut is made in the tree, so that each half is written with
// its own fences, marks and table header. Among equally good places, a hash of the words that follow picks one. So an
// edit leaves the cuts around it where they were, which filling each passage to the brim would not.

// cut is a place in the text.
type cut struct {
	at    int
	depth int // of the blocks that it parts
	harm  int // how many blocks around it would fit whole
}

// withinBlock find the ends of lines, of sentences and of words.
var withinBlock = []*regexp.Regexp{
	regexp.MustCompile(`\n+`), regexp.MustCompile(`[.!?…]["”’')\]]*\s+|[。！？।؟]\s*`), regexp.MustCompile(`\s+`),
}

type divider struct {
	limit    int
	text     string
	root     *span
	passages []Passage
}

func divide(body *document.Node, limit int) []Passage {
	m := measurer{limit: limit}
	root := m.measure(body, 0)
	d := divider{limit: limit, text: m.text.String(), root: root}
	d.divide(0, len(d.text), m.cuts)
	return d.passages
}

func (d *divider) divide(from, to int, cuts []cut) {
	if fits(d.text[from:to], d.limit+d.limit/4) && d.add(d.root.piece(from, to)) { // Markdown collapses some white space.
		return
	}
	cuts = cuts[firstAfter(cuts, from):firstAfter(cuts, to-1)]
	at := d.bestCut(from, to, cuts)
	if at == from { // The marks around one character are too long.
		d.add(&document.Node{Children: []*document.Node{{Element: document.Element{Kind: document.Run}, Text: d.text[from:to]}}})
		return
	}
	d.divide(from, at, cuts)
	d.divide(at, to, cuts)
}

func firstAfter(cuts []cut, at int) int {
	i, _ := slices.BinarySearchFunc(cuts, at+1, func(c cut, at int) int { return cmp.Compare(c.at, at) })
	return i
}

// add reports whether a piece fits.
func (d *divider) add(piece *document.Node) bool {
	text := markdown.Write(piece)
	if text != "" && fits(text, d.limit) {
		d.passages = append(d.passages, Passage{Page: pageOf(piece), Text: text, Words: piece.Words()})
	}
	return fits(text, d.limit)
}

// bestCut spares the blocks that fit, then leaves no scrap on either side, and then parts the outermost blocks.
func (d *divider) bestCut(from, to int, cuts []cut) int {
	for i := 0; len(cuts) == 0 && i < len(withinBlock); i++ {
		cuts = nil
		for _, match := range withinBlock[i].FindAllStringIndex(d.text[from:to], -1) {
			if match[0] > 0 && from+match[1] < to {
				cuts = append(cuts, cut{at: from + match[1]})
			}
		}
	}
	if len(cuts) == 0 {
		at := (from + to) / 2
		for at > from && !utf8.RuneStart(d.text[at]) {
			at--
		}
		return at
	}
	const hashed = 32                                        // bytes
	margin := max(min(d.limit/3, (to-from)/4), (to-from)/20) // The second bounds how often a long text is cut again.
	shortfall := func(c cut) int { return max(margin-min(c.at-from, to-c.at), 0) }
	hash := func(c cut) uint64 { return xxh3.HashString(d.text[c.at:min(c.at+hashed, len(d.text))]) }
	return slices.MinFunc(cuts, func(a, b cut) int {
		return cmp.Or(a.harm-b.harm, shortfall(a)-shortfall(b), a.depth-b.depth, cmp.Compare(hash(a), hash(b)))
	}).at
}

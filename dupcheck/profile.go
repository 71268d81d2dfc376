package dupcheck

import (
	"strings"

	"github.com/zeebo/xxh3"

	"github.com/thresh/thresh/textproc"
)

// Page is a text to be compared. Only Blocks is needed.
type Page struct {
	Title    string
	Headline string   // the heading that the text stands under
	Blocks   []string // paragraphs of the main text; tabs part the cells of a table's row
	Rest     []string // the paragraphs around the main text
}

// Profile is a page prepared for comparison. It is not safe for concurrent use.
type Profile struct {
	page       Page
	terms      []*textproc.Term
	starts     []int // of each block in terms, and the end of the last
	headline   int   // its index in the blocks, or -1
	text       xxh3.Uint128
	signature  signature
	vocabulary *vocabulary // counted at the first comparison
}

// foldedBelow is the number of words from which texts that differ only in their Unicode form are
// left for the gates to match, which saves normalizing long pages.
const foldedBelow = 200

// Profile prepares a page.
func (c *Checker) Profile(page Page) *Profile {
	size := 0
	for _, b := range page.Blocks {
		size += len(b)
	}
	p := &Profile{page: page, headline: -1, terms: make([]*textproc.Term, 0, size/5), starts: make([]int, 1, len(page.Blocks)+1)}
	for i, b := range page.Blocks {
		p.terms = c.analyzer.AppendTerms(p.terms, b)
		if p.starts = append(p.starts, len(p.terms)); p.headline < 0 && b == page.Headline {
			p.headline = i
		}
	}
	text := make([]byte, 0, size+len(page.Blocks))
	for _, b := range page.Blocks {
		if len(p.terms) < foldedBelow {
			b = strings.Join(strings.Fields(textproc.Fold(b)), " ")
		}
		text = append(append(text, b...), ' ')
	}
	p.text = xxh3.Hash128(collapse(text))
	p.signature = minHash(c.shingling.AppendShingles(make([]uint64, 0, len(p.terms)), p.terms))
	return p
}

// collapse turns each run of ASCII white space into one space, in place.
func collapse(text []byte) []byte {
	n, blank := 0, true
	for _, c := range text {
		text[n] = max(c, ' ')
		if c > ' ' || !blank {
			n++
		}
		blank = c <= ' '
	}
	return text[:n]
}

// Terms returns the words of the main text. The caller must not change them.
func (p *Profile) Terms() []*textproc.Term { return p.terms }

// Digest is equal for two pages when their title, headline, text and the prose around it are. Such
// pages are duplicates under all options.
func (p *Profile) Digest() [16]byte {
	text := p.text.Bytes()
	parts := []string{string(text[:]), p.page.Title, p.page.Headline}
	for _, block := range p.page.Rest {
		if len(block) >= paragraph {
			parts = append(parts, block)
		}
	}
	return xxh3.HashString128(strings.Join(parts, "\x00")).Bytes()
}

// Sketch fills sketch with up to 128 bytes for locality-sensitive hashing. The chance that two
// pages agree in one byte is about their Jaccard similarity.
func (c *Checker) Sketch(sketch []byte, p *Profile) {
	s := p.signature
	if c.method == fuzzyOnly && len(p.words().vector) > 0 { // this method disregards the order of words
		s = minHash(p.words().vector)
	}
	for i := range min(len(sketch), bins) {
		sketch[i] = byte(s[i])
	}
}

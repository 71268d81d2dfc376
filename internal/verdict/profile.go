package verdict

import (
	"slices"
	"strings"

	"github.com/zeebo/xxh3"

	"github.com/thresh/thresh/internal/document"
	"github.com/thresh/thresh/textproc"
)

// Profile is a page prepared for comparison. It is not safe for concurrent use.
type Profile struct {
	doc        *document.Document
	blocks     []string // of the main text
	rest       []string // the blocks around it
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

// Profile prepares a document.
func (c *Checker) Profile(doc *document.Document) *Profile {
	p := &Profile{doc: doc, blocks: make([]string, 0, len(doc.Blocks))}
	size := 0
	for _, b := range doc.Blocks {
		if b.Main {
			p.blocks = append(p.blocks, b.Text)
			size += len(b.Text)
		} else {
			p.rest = append(p.rest, b.Text)
		}
	}
	p.headline = slices.Index(p.blocks, doc.Headline)
	p.terms = make([]*textproc.Term, 0, size/5)
	p.starts = make([]int, 1, len(p.blocks)+1)
	for _, b := range p.blocks {
		p.terms = c.Analyzer.AppendTerms(p.terms, b)
		p.starts = append(p.starts, len(p.terms))
	}
	p.text = hashText(p.blocks, size, len(p.terms) < foldedBelow)
	p.signature = minHash(c.shingling.AppendShingles(make([]uint64, 0, len(p.terms)), p.terms))
	return p
}

// hashText hashes blocks of a size in all, whatever their white space and, with fold, their case.
func hashText(blocks []string, size int, fold bool) xxh3.Uint128 {
	text := make([]byte, 0, size+len(blocks))
	for _, b := range blocks {
		if fold {
			b = strings.Join(strings.Fields(textproc.Fold(b)), " ")
		}
		text = append(append(text, b...), ' ')
	}
	return xxh3.Hash128(collapse(text))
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
	parts := []string{string(text[:]), p.doc.Title, p.doc.Headline}
	for _, block := range p.rest {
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
	if c.method == FuzzyHamming && len(p.words().vector) > 0 { // this method disregards the order of words
		s = minHash(p.words().vector)
	}
	for i := range min(len(sketch), bins) {
		sketch[i] = byte(s[i])
	}
}

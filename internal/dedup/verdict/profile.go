package verdict

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"github.com/zeebo/xxh3"

	"github.com/thresh/thresh/internal/model/document"
	"github.com/thresh/thresh/textproc"
)

// Profile is a page prepared for comparison. It is not safe for concurrent use.
type Profile struct {
	url string
	doc *document.Document

	blocks    []document.Block // the text that is compared
	rest      []document.Block // all other visible text
	terms     []*textproc.Term // of blocks
	starts    []int            // of each block in terms, and the end of the last
	text      xxh3.Uint128     // equal for equal texts
	signature signature

	// These are made when a comparison first needs them.
	vocabulary  *vocabulary
	visible     map[string]bool
	tokens      *tokenized
	tokenCounts counts
	features    []uint64
}

// foldedBelow is the number of words from which texts that differ only in their Unicode form are
// left for the gates to match, which saves normalizing long pages.
const foldedBelow = 200

// Profile prepares the document that a URL has. The URL may be empty.
func (c *Checker) Profile(url string, doc *document.Document) *Profile {
	p := &Profile{url: url, doc: doc, blocks: make([]document.Block, 0, len(doc.Blocks))}
	for _, b := range doc.Blocks {
		if b.Main && !b.Template {
			p.blocks = append(p.blocks, b)
		} else {
			p.rest = append(p.rest, b)
		}
	}
	c.analyze(p)
	return p
}

// without returns the profile of the same page, with some of its blocks not compared.
func (c *Checker) without(p *Profile, leftOut []bool) *Profile {
	if !slices.Contains(leftOut, true) {
		return p
	}
	less := &Profile{url: p.url, doc: p.doc, rest: slices.Clone(p.rest)}
	for i, b := range p.blocks {
		if leftOut[i] {
			less.rest = append(less.rest, b)
		} else {
			less.blocks = append(less.blocks, b)
		}
	}
	c.analyze(less)
	return less
}

func (c *Checker) analyze(p *Profile) {
	size := 0
	for _, b := range p.blocks {
		size += len(b.Text)
	}
	p.terms = make([]*textproc.Term, 0, size/5)
	p.starts = make([]int, 1, len(p.blocks)+1)
	for _, b := range p.blocks {
		p.terms = c.Analyzer.AppendTerms(p.terms, b.Text)
		p.starts = append(p.starts, len(p.terms))
	}
	s := scratches.Get().(*scratch)
	defer scratches.Put(s)
	s.text = appendText(s.text[:0], p.blocks, len(p.terms) < foldedBelow)
	p.text = xxh3.Hash128(collapse(s.text))
	s.shingles = c.shingling.AppendShingles(s.shingles[:0], p.terms)
	p.signature = minHash(s.shingles)
}

// scratch is room that is used again, and so stays in the processor's cache.
type scratch struct {
	text     []byte
	shingles []uint64
}

var scratches = sync.Pool{New: func() any { return &scratch{} }}

// appendText joins blocks. With fold, it gives up their case and Unicode form.
func appendText(text []byte, blocks []document.Block, fold bool) []byte {
	for _, b := range blocks {
		if fold {
			b.Text = strings.Join(strings.Fields(textproc.Fold(b.Text)), " ")
		}
		text = append(append(text, b.Text...), ' ')
	}
	return text
}

// collapse turns each run of ASCII white space into one space, in place.
// It has no branch, since none could be foreseen at the end of a word.
func collapse(text []byte) []byte {
	n, afterInk := 0, 0
	for _, c := range text {
		isInk := int((' ' - uint32(c)) >> 31)
		text[n] = byte(max(uint32(c), ' '))
		n += isInk | afterInk
		afterInk = isInk
	}
	return text[:n]
}

// Terms returns the words of the text that is compared. The caller must not change them.
func (p *Profile) Terms() []*textproc.Term { return p.terms }

// shows reports whether the page has a block with this text, in its main text or not.
func (p *Profile) shows(text string) bool {
	if p.visible == nil {
		p.visible = make(map[string]bool, len(p.doc.Blocks))
		for _, b := range p.doc.Blocks {
			p.visible[b.Text] = true
		}
	}
	return p.visible[text]
}

// tokenized returns the text that is aligned. Of a web page that leaves out the frame and counters, wherever they stand.
func (p *Profile) tokenized() *tokenized {
	if p.tokens == nil {
		blocks := slices.Clone(p.blocks)
		for i, b := range blocks {
			if p.isExtracted() && (b.Frame || b.Kind == document.Paragraph && isCounter(b.Text)) {
				blocks[i].Text = ""
			}
		}
		p.tokens = tokenize(blocks...)
	}
	return p.tokens
}

// uses counts how often a page has a token.
func (p *Profile) uses(wanted token) int {
	if p.tokenCounts == nil {
		p.tokenCounts = newCounts(len(p.tokenized().tokens))
		for _, t := range p.tokens.tokens {
			p.tokenCounts.add(t.key)
		}
	}
	return int(p.tokenCounts.at(wanted.key).n)
}

// Features returns the hashes of a page's title and of its pairs of tokens, sorted. Look-alikes differ in some.
func (p *Profile) Features() []uint64 {
	if p.features == nil {
		tokens := p.tokenized().tokens
		p.features = append(make([]uint64, 0, len(tokens)+1), xxh3.HashString(p.doc.Title))
		for i := range len(tokens) - 1 {
			p.features = append(p.features, hashOf(tokens[i:i+2]))
		}
		slices.Sort(p.features)
		p.features = slices.Compact(p.features)
	}
	return p.features
}

// Digest is equal for two pages when their names and all their visible text are. Such pages are
// copies under all options.
func (p *Profile) Digest() [16]byte {
	s := scratches.Get().(*scratch)
	defer scratches.Put(s)
	s.text = append(s.text[:0], p.doc.Title+"\x00"+p.doc.Headline+"\x00"...)
	s.text = append(appendText(s.text, p.blocks, false), 0)
	s.text = appendText(s.text, p.rest, false)
	return xxh3.Hash128(s.text).Bytes()
}

// isBefore gives any two pages an order.
func (p *Profile) isBefore(other *Profile) bool {
	byText := func(a, b document.Block) int { return cmp.Compare(a.Text, b.Text) }
	return cmp.Or(slices.CompareFunc(p.doc.Blocks, other.doc.Blocks, byText), cmp.Compare(p.url, other.url), cmp.Compare(p.doc.Title, other.doc.Title)) < 0
}

// MinHash returns the values by which a page is found. The chance that two pages agree in one of
// them is their Jaccard similarity. A short text repeats its values.
func (c *Checker) MinHash(p *Profile) [bins]uint32 {
	if c.method == FuzzyHamming && len(p.words().vector) > 0 { // this method disregards the order of words
		return minHash(p.words().vector)
	}
	return p.signature
}

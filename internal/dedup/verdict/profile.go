package verdict

import (
	"cmp"
	"slices"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/zeebo/xxh3"

	"github.com/thresh/thresh/internal/model/ascii"
	"github.com/thresh/thresh/internal/model/document"
	"github.com/thresh/thresh/textproc"
)

// Profile is a page prepared for comparison. It is safe for concurrent use.
type Profile struct {
	url string
	doc *document.Document

	blocks    []document.Block // the text that is compared
	rest      []document.Block // all other visible text
	terms     []*textproc.Term // of blocks
	starts    []int            // of each block in terms, and the end of the last
	signature signature

	// These are made when a comparison first needs them.
	text       lazy[xxh3.Uint128]
	vocabulary lazy[*vocabulary]
	visible    lazy[map[string]bool]
	tokens     lazy[*tokenized]
	features   lazy[[]uint64]
}

// lazy is a value that is made once, when it is first needed.
type lazy[T any] struct {
	once  sync.Once
	value T
}

func (l *lazy[T]) get(create func() T) T {
	l.once.Do(func() { l.value = create() })
	return l.value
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
	s := scratches.Get().(*scratch)
	defer scratches.Put(s)
	s.terms = s.terms[:0]
	p.starts = make([]int, 1, len(p.blocks)+1)
	for _, b := range p.blocks {
		s.terms = c.Analyzer.AppendTerms(s.terms, b.Text)
		p.starts = append(p.starts, len(s.terms))
	}
	p.terms = slices.Clone(s.terms)
	s.hashes = c.shingling.AppendShingles(s.hashes[:0], p.terms)
	p.signature = minHash(s.hashes)
}

// scratch is room that is used again, and so stays in the processor's cache.
type scratch struct {
	text      []byte
	hashes    []uint64
	terms     []*textproc.Term
	counts    counts
	tokenized tokenized
}

var scratches = sync.Pool{New: func() any { return &scratch{} }}

// textHash is equal for equal texts.
func (p *Profile) textHash() xxh3.Uint128 {
	return p.text.get(func() xxh3.Uint128 {
		s := scratches.Get().(*scratch)
		defer scratches.Put(s)
		s.text = appendText(s.text[:0], p.blocks, len(p.terms) < foldedBelow)
		return xxh3.Hash128(collapse(s.text))
	})
}

// appendText joins blocks. With fold, it gives up their case, their Unicode form and their kinds of space.
func appendText(text []byte, blocks []document.Block, fold bool) []byte {
	for _, b := range blocks {
		if !fold {
			text = append(append(text, b.Text...), ' ')
			continue
		}
		start := len(text)
		if ascii.Is(b.Text) {
			text = ascii.AppendLower(text, b.Text)
		} else {
			text = append(text, textproc.Fold(b.Text)...)
			blankSpaces(text[start:])
		}
		text = append(text, ' ')
	}
	return text
}

// blankSpaces writes ASCII spaces over all others.
func blankSpaces(text []byte) {
	for at := range text {
		if text[at] < utf8.RuneSelf {
			continue
		}
		if r, size := utf8.DecodeRune(text[at:]); unicode.IsSpace(r) {
			copy(text[at:at+size], "   ")
		}
	}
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
	return p.visible.get(func() map[string]bool { return p.textsWhere(func(int) bool { return true }) })[text]
}

// tokenized returns the text that is aligned. Of a web page that leaves out the frame and counters, wherever they stand.
func (p *Profile) tokenized() *tokenized {
	return p.tokens.get(func() *tokenized {
		if !p.isExtracted() {
			return tokenize(p.blocks...)
		}
		blocks := slices.Clone(p.blocks)
		for i, b := range blocks {
			if b.Frame || b.Kind == document.Paragraph && isCounter(b.Text) {
				blocks[i].Text = ""
			}
		}
		return tokenize(blocks...)
	})
}

// Digest is equal for two pages when their names, all their visible text and any unread parts are. Such pages
// are copies under all options.
func (p *Profile) Digest() [16]byte {
	s := scratches.Get().(*scratch)
	defer scratches.Put(s)
	s.text = append(s.text[:0], p.doc.Title+"\x00"+p.doc.Headline+"\x00"...)
	s.text = append(appendText(s.text, p.blocks, false), 0)
	s.text = append(appendText(s.text, p.rest, false), p.doc.Unread...)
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

package verdict

import (
	"slices"

	"github.com/zeebo/xxh3"

	"github.com/thresh/thresh/internal/model/document"
)

// Outline is what it takes to rule most pairs out, in two bytes a word: the hash of each run of three words.
// Whatever a comparison covers lies in such a run that both pages have, so two outlines bound the
// similarity from above. A byte of each MinHash value bounds the Jaccard gate too. Hashes that collide only loosen the bounds.
type Outline struct {
	text      xxh3.Uint128
	runs      []uint16
	words     int
	signature [bins]uint8 // the low byte of each value

	mayHaveSurplus bool // so that a second try could pass the gates with fewer words
}

// Outline returns a page's outline, which holds on to nothing else of it.
func (p *Profile) Outline() *Outline {
	s := scratches.Get().(*scratch)
	defer scratches.Put(s)
	s.hashes = appendRuns(s.hashes[:0], p.terms, shortestRun)
	o := &Outline{text: p.textHash(), runs: make([]uint16, len(s.hashes)), words: len(p.terms), mayHaveSurplus: p.mayHaveSurplus()}
	for i, hash := range s.hashes {
		o.runs[i] = uint16(hash)
	}
	for i, value := range p.signature {
		o.signature[i] = uint8(value)
	}
	return o
}

// mayHaveSurplus is false for bare text. Neither of two such pages has any [pair.surplus].
func (p *Profile) mayHaveSurplus() bool {
	return len(p.rest) > 0 || p.isExtracted() || p.doc.Headline != "" ||
		slices.ContainsFunc(p.blocks, func(b document.Block) bool { return b.Link || b.Frame })
}

// Words returns how many the page has.
func (o *Outline) Words() int { return o.words }

// RulesOut reports whether [Checker.Compare] is sure to find two pages neither copies nor look-alikes.
func (c *Checker) RulesOut(a, b *Outline) bool {
	switch {
	case a.text == b.text:
		return false
	case min(a.words, b.words) < veryShort:
		return true
	case c.method != Verified:
		return false
	}
	mayHaveSurplus := a.mayHaveSurplus || b.mayHaveSurplus
	if !mayHaveSurplus && a.mostJaccard(b) < c.Limits.MinJaccard-rounding {
		return true
	}
	isTooLow := func(inA, inB int) bool {
		mostlyContained := c.isMostly(float64(inA)/float64(a.words)) || c.isMostly(float64(inB)/float64(b.words))
		return float64(inA+inB)/float64(a.words+b.words) < c.Limits.Threshold-rounding && (!mostlyContained || !mayHaveSurplus)
	}
	inA := a.mostCoveredBy(b)
	return isTooLow(inA, b.words) || isTooLow(inA, b.mostCoveredBy(a))
}

func (o *Outline) mostJaccard(other *Outline) float64 {
	same := 0
	for i := range o.signature {
		if o.signature[i] == other.signature[i] {
			same++
		}
	}
	return float64(same) / bins
}

// mostCoveredBy counts the words that lie in a run whose hash the other page has.
func (o *Outline) mostCoveredBy(other *Outline) (covered int) {
	var theirs [1 << 16 / 8]uint8
	for _, run := range other.runs {
		theirs[run/8] |= 1 << (run % 8)
	}
	var second, third uint8 // whether the word is that of a shared run
	for _, run := range o.runs {
		first := theirs[run/8] >> (run % 8) & 1
		covered += int(first | second | third)
		second, third = first, second
	}
	return covered + int(second|third) + int(second)
}

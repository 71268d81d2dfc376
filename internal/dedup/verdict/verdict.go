// Package verdict decides whether one page is a copy of another. It is a function of the two pages
// and the settings, and does no I/O.
//
// First the gates measure how much two pages share (overlap.go, minhash.go, hamming.go). Of a pair that
// passes them it then asks what differs (pair.go): the texts are cut into tokens and aligned, each edit
// gets a kind (kinds.go), the names are aligned too (names.go), and the differences are weighed against
// chance (differences.go). docs/duplicates.md lists the kinds.
package verdict

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/thresh/thresh/internal/model"
	"github.com/thresh/thresh/internal/model/reason"
	"github.com/thresh/thresh/textproc"
)

// The methods. Their names are stored.
const (
	Verified     = "verified" // a copy passes every gate
	MinHash      = "minhash"
	FuzzyHamming = "fuzzy-hamming"
	Exact        = "exact" // not a setting: it is how equal texts are found
)

const defaultThreshold = 0.85

// veryShort is the number of words below which only equal text is a duplicate.
const veryShort = 16

// rounding is by how much a measure may miss its gate.
const rounding = 1e-9

// Options say what counts as a copy. The zero value gives the defaults.
type Options struct {
	Limits         Limits
	Text           textproc.Options
	Shingle        textproc.Shingling
	Method         string
	IgnoreTitles   bool
	DropLookAlikes bool // the gates alone decide
}

// Limits are the gates that a copy passes. Where one is 0 it follows from the threshold.
type Limits struct {
	Threshold       float64 // the least similarity
	MinJaccard      float64
	MaxFuzzyHamming float64
}

// Evidence is a verdict with what is not stored of its grounds.
type Evidence struct {
	model.Verdict
	Containment [2]float64 // the share of each page's words that the other covers
	LeftOut     []string   // the blocks of either main text that were template, and were not compared
}

// Checker compares pages. It is safe for concurrent use.
type Checker struct {
	Analyzer *textproc.Analyzer
	Limits   Limits

	shingling       textproc.Shingling
	method          string
	titles          bool
	keepsLookAlikes bool
}

// New returns a checker, or an error that names the option at fault.
func New(o Options) (*Checker, error) {
	analyzer, err := textproc.New(o.Text)
	if err != nil {
		return nil, err
	}
	method := cmp.Or(o.Method, Verified)
	limits, err := limitsFor(method, cmp.Or(o.Limits.Threshold, defaultThreshold))
	if err != nil {
		return nil, err
	}
	limits.MinJaccard = cmp.Or(o.Limits.MinJaccard, limits.MinJaccard)
	limits.MaxFuzzyHamming = cmp.Or(o.Limits.MaxFuzzyHamming, limits.MaxFuzzyHamming)
	return &Checker{Analyzer: analyzer, Limits: limits, shingling: o.Shingle, method: method, titles: !o.IgnoreTitles, keepsLookAlikes: !o.DropLookAlikes}, nil
}

// limitsFor returns the gates that follow from a threshold. `go run ./bench chart` draws the curves
// that they were read from.
func limitsFor(method string, threshold float64) (Limits, error) {
	if !(threshold > 0 && threshold <= 1) {
		return Limits{}, fmt.Errorf("the threshold %v is not between 0 and 1", threshold)
	}
	// Scattered edits cost more shingles than words, and a short text's frequent stems shift with
	// each edit. So as gates both measures are more lenient than when they decide alone.
	limits := Limits{
		Threshold:       threshold,
		MinJaccard:      max(0.1, 0.35+1.5*(threshold-defaultThreshold)),
		MaxFuzzyHamming: 0.25 + (1 - threshold),
	}
	switch method {
	case Verified:
	case MinHash:
		limits.MinJaccard = threshold / (2 - threshold) // that of two sets of one size which share that part
	case FuzzyHamming:
		limits.MaxFuzzyHamming = 0.1 + (1 - threshold)
	default:
		return Limits{}, fmt.Errorf("the method %q is not verified, minhash or fuzzy-hamming", method)
	}
	return limits, nil
}

// Compare judges a pair; the order of a and b does not change the outcome.
//
// A pair that passes the gates is a copy if all that differs is harmless, and else they are look-alikes.
func (c *Checker) Compare(a, b *Profile) Evidence {
	if b.isBefore(a) { // An alignment depends on the order.
		e := c.Compare(b, a)
		e.Containment[0], e.Containment[1] = e.Containment[1], e.Containment[0]
		return e
	}
	if len(a.terms) == 0 || len(b.terms) == 0 {
		return Evidence{Verdict: model.Verdict{Method: c.method, Reason: reason.NoText}}
	}
	p := newPair(a, b)
	e := c.applyGates(p)
	hasSecondTry := c.isMostly(max(e.Containment[0], e.Containment[1])) && (a.mayHaveSurplus() || b.mayHaveSurplus())
	if c.method != Verified || e.Reason != "" && !hasSecondTry {
		e.Duplicate = e.Reason == ""
		return e
	}
	p.relate()
	if e.Reason != "" {
		e = c.applyGatesWithoutSurplus(p, e)
	}
	if e.Reason != "" {
		return e
	}
	if c.keepsLookAlikes {
		e.Reason = c.whatDiffers(p)
	}
	e.LookAlike = e.Reason != ""
	e.Duplicate = !e.LookAlike
	e.IsThin = e.LookAlike && isThin(a, b, e.Reason)
	return e
}

// isThin reports whether two look-alikes have only a word or two of their own, as the pages of a trap do.
func isThin(a, b *Profile, why reason.Reason) bool {
	if why.Code() == reason.OwnContent || why == reason.UnreadPart {
		return false
	}
	return a.hasFewOwnWords(b) && b.hasFewOwnWords(a)
}

// isMostly reports whether so much of a page is covered that a pair gets a second try.
func (c *Checker) isMostly(containment float64) bool {
	return containment >= c.Limits.Threshold*c.Limits.Threshold
}

// applyGatesWithoutSurplus gives a pair that failed a second try, without the template that was
// taken for main text. If it passes, the pair is that of the shorter texts from then on.
func (c *Checker) applyGatesWithoutSurplus(p *pair, failed Evidence) Evidence {
	surplusA, surplusB := p.surplus(p.a, p.b), p.surplus(p.b, p.a)
	a, b := c.without(p.a.Profile, surplusA), c.without(p.b.Profile, surplusB)
	if a == p.a.Profile && b == p.b.Profile || min(len(a.terms), len(b.terms)) < veryShort {
		return failed
	}
	shorter := *p
	shorter.a, shorter.b = sides(a, b)
	e := c.applyGates(&shorter)
	if e.Reason != "" {
		return failed
	}
	for _, block := range slices.Concat(a.rest[len(p.a.rest):], b.rest[len(p.b.rest):]) {
		e.LeftOut = append(e.LeftOut, block.Text)
	}
	*p = shorter
	p.findBodies()
	return e
}

// applyGates measures a pair, and gives the first gate that it fails as the reason.
func (c *Checker) applyGates(p *pair) Evidence {
	if p.a.textHash() == p.b.textHash() {
		e := Equal()
		e.Duplicate = false // Case and names are still to be compared.
		return e
	}
	e := c.measure(p.a, p.b)
	e.Reason = c.failedGate(e, min(len(p.a.terms), len(p.b.terms)))
	return e
}

// Equal returns the evidence on two pages that say the same.
func Equal() Evidence {
	return Evidence{
		Verdict:     model.Verdict{Duplicate: true, Method: Exact, Similarity: 1, Jaccard: 1},
		Containment: [2]float64{1, 1},
	}
}

func (c *Checker) measure(a, b side) Evidence {
	inA, inB := float64(count(a.covered)), float64(count(b.covered))
	return Evidence{
		Verdict: model.Verdict{
			Method:       c.method,
			Similarity:   (inA + inB) / float64(len(a.terms)+len(b.terms)),
			Jaccard:      a.signature.jaccard(&b.signature),
			FuzzyHamming: fuzzyHamming(a.words().vector, b.words().vector),
		},
		Containment: [2]float64{inA / float64(len(a.terms)), inB / float64(len(b.terms))},
	}
}

// failedGate returns the first gate that a pair fails, or "". Words counts those of the shorter page.
func (c *Checker) failedGate(e Evidence, words int) reason.Reason {
	switch {
	case words < veryShort:
		return reason.VeryShort
	case c.method != FuzzyHamming && e.Jaccard < c.Limits.MinJaccard-rounding:
		return reason.LowJaccard
	case c.method != MinHash && e.FuzzyHamming > c.Limits.MaxFuzzyHamming+rounding:
		return reason.HighHamming
	case c.method == Verified && e.Similarity < c.Limits.Threshold-rounding:
		return reason.LowSimilarity
	}
	return ""
}

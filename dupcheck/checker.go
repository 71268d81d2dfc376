// Package dupcheck decides whether two texts are near-duplicates. It does no I/O.
//
// [Index] is the way in: add texts, and learn of each whether it copies an earlier one.
// [Checker] compares one pair. The rules are explained in docs/duplicates.md.
package dupcheck

import (
	"cmp"
	"fmt"

	"github.com/thresh/thresh/textproc"
)

const (
	verified    = "verified"
	minHashOnly = "minhash"
	fuzzyOnly   = "fuzzy-hamming"
	exact       = "exact"
)

// veryShort is the number of words below which only equal text is a duplicate.
const veryShort = 16

// Options say what counts as a duplicate. The zero value gives the defaults.
type Options struct {
	Limits
	Text         textproc.Options
	Shingle      textproc.Shingling
	Method       string // "verified" passes every gate; "minhash" or "fuzzy-hamming" lets one decide
	IgnoreTitles bool   // do not keep look-alikes apart by their titles and headlines
}

// Limits are the gates that a duplicate passes. Where one is 0 it follows from the threshold.
type Limits struct {
	Threshold       float64 // least Similarity
	MinJaccard      float64
	MaxFuzzyHamming float64
}

// Verdict is the outcome of a comparison, with its evidence.
type Verdict struct {
	Duplicate bool
	Method    string // "exact" for equal text, else the method of the options
	Reason    string // why the pages are not duplicates

	Similarity   float64    // the share of both pages' words that lie in runs which the other has too
	Jaccard      float64    // the MinHash estimate over shingles
	FuzzyHamming float64    // how far apart the most frequent stems are
	Containment  [2]float64 // the share of each page's words that the other covers

	// Contested is set when each page has prose of its own beside the shared text. Other pages
	// could then show that text to be a template: see [Checker.Compare].
	Contested bool
	Shared    []string // the first page's blocks that are, or if contested may be, template
}

// Checker compares pages. It is safe for concurrent use.
type Checker struct {
	analyzer  *textproc.Analyzer
	shingling textproc.Shingling
	method    string
	limits    Limits
	titles    bool
}

// New returns a checker, or an error that names the option at fault.
func New(o Options) (*Checker, error) {
	analyzer, err := textproc.New(o.Text)
	if err != nil {
		return nil, err
	}
	c := &Checker{analyzer: analyzer, shingling: o.Shingle, method: cmp.Or(o.Method, verified), titles: !o.IgnoreTitles}
	t := cmp.Or(o.Threshold, 0.85)
	if !(t > 0 && t <= 1) {
		return nil, fmt.Errorf("the threshold %v is not between 0 and 1", t)
	}
	// Scattered edits cost more shingles than words, and a short text's frequent stems shift with
	// each edit. So as gates both measures are more lenient than when they decide alone.
	jaccard, fuzzy := max(0.1, 0.35+1.5*(t-0.85)), 0.25+(1-t)
	switch c.method {
	case minHashOnly:
		jaccard = t / (2 - t) // that of two equal-sized sets which share the part t
	case fuzzyOnly:
		fuzzy = 0.1 + (1 - t)
	case verified:
	default:
		return nil, fmt.Errorf("the method %q is not verified, minhash or fuzzy-hamming", c.method)
	}
	c.limits = Limits{t, cmp.Or(o.MinJaccard, jaccard), cmp.Or(o.MaxFuzzyHamming, fuzzy)}
	return c, nil
}

// Limits returns the limits in force.
func (c *Checker) Limits() Limits { return c.limits }

// Compare judges a pair; the order of a and b does not change the outcome. Neighbours are other
// pages of the same site that resemble them, and matter only to a contested verdict.
func (c *Checker) Compare(a, b *Profile, neighbours ...*Profile) Verdict {
	v := Verdict{Method: c.method}
	if len(a.terms) == 0 || len(b.terms) == 0 {
		v.Reason = "a page has no text"
		return v
	}
	if a.text == b.text {
		v = Verdict{Method: exact, Similarity: 1, Jaccard: 1, Containment: [2]float64{1, 1}}
		if c.method == verified && c.titles {
			v.Reason = c.missedText(a, b)
		}
		v.Duplicate = v.Reason == ""
		return v
	}
	x, y := sides(a, b)
	inA, inB := float64(count(x.covered)), float64(count(y.covered))
	v.Containment = [2]float64{inA / float64(len(a.terms)), inB / float64(len(b.terms))}
	v.Similarity = (inA + inB) / float64(len(a.terms)+len(b.terms))
	v.Jaccard = a.signature.jaccard(&b.signature)
	v.FuzzyHamming = fuzzyHamming(a.words().vector, b.words().vector)
	const rounding = 1e-9
	switch {
	case min(len(a.terms), len(b.terms)) < veryShort:
		v.Reason = "very short texts must be equal"
	case c.method != fuzzyOnly && v.Jaccard < c.limits.MinJaccard-rounding:
		v.Reason = "jaccard is below its limit"
	case c.method != minHashOnly && v.FuzzyHamming > c.limits.MaxFuzzyHamming+rounding:
		v.Reason = "fuzzy_hamming is above its limit"
	case c.method != verified:
	case v.Similarity < c.limits.Threshold-rounding:
		v.Reason = "similarity is below the threshold"
	default:
		c.tellApart(&v, x, y, neighbours)
	}
	v.Duplicate = v.Reason == ""
	return v
}

// Package dupcheck decides whether two texts are near-duplicates. It does no I/O.
//
// [Index] is the way in: add texts, and learn of each whether it copies an earlier one.
// [Checker] compares one pair. Both decide as a crawl does, by the rules in docs/duplicates.md.
package dupcheck

import (
	"github.com/thresh/thresh/internal/dedup/verdict"
	"github.com/thresh/thresh/internal/model/document"
	"github.com/thresh/thresh/textproc"
)

// Options say what counts as a duplicate. The zero value gives the defaults.
type Options struct {
	Limits
	Text         textproc.Options
	Shingle      textproc.Shingling
	Method       string // "verified" passes every gate; "minhash" or "fuzzy-hamming" lets one decide
	IgnoreTitles bool   // do not keep look-alikes apart by their titles and headlines

	DropLookAlikes bool // let the gates alone decide
}

// Limits are the gates that a duplicate passes. Where one is 0 it follows from the threshold.
type Limits struct {
	Threshold       float64 // least Similarity
	MinJaccard      float64
	MaxFuzzyHamming float64
}

// Page is a text to be compared. Only Blocks is needed.
type Page struct {
	Title    string
	Headline string   // the heading that the text stands under
	Blocks   []string // paragraphs of the main text; tabs part the cells of a table's row
	Rest     []string // the paragraphs around the main text; with these it is a web page, whose edges may be template
	URL      string   // its address, which can show what it is about, and that it is an edition of another
}

func (p Page) document() *document.Document {
	doc := &document.Document{Title: p.Title, Headline: p.Headline}
	if len(p.Rest) > 0 {
		doc.Format = document.HTML
	}
	for _, text := range p.Blocks {
		doc.Blocks = append(doc.Blocks, document.Block{Text: text, Main: true})
	}
	for _, text := range p.Rest {
		doc.Blocks = append(doc.Blocks, document.Block{Text: text})
	}
	return doc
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

	// LookAlike is set when the pages pass the gates, and Reason says why both are to stay.
	LookAlike bool
	Shared    []string // the blocks of either page that are template, and were not compared
}

func verdictOf(e verdict.Evidence) Verdict {
	return Verdict{
		Duplicate:    e.Duplicate,
		Method:       e.Method,
		Reason:       e.Reason.String(),
		Similarity:   e.Similarity,
		Jaccard:      e.Jaccard,
		FuzzyHamming: e.FuzzyHamming,
		Containment:  e.Containment,
		LookAlike:    e.LookAlike,
		Shared:       e.LeftOut,
	}
}

// Checker compares pages. It is safe for concurrent use.
type Checker struct{ checker *verdict.Checker }

// New returns a checker, or an error that names the option at fault.
func New(o Options) (*Checker, error) {
	checker, err := verdict.New(verdict.Options{
		Limits:         verdict.Limits(o.Limits),
		Text:           o.Text,
		Shingle:        o.Shingle,
		Method:         o.Method,
		IgnoreTitles:   o.IgnoreTitles,
		DropLookAlikes: o.DropLookAlikes,
	})
	if err != nil {
		return nil, err
	}
	return &Checker{checker: checker}, nil
}

// Limits returns the limits in force.
func (c *Checker) Limits() Limits { return Limits(c.checker.Limits) }

// Profile prepares a page.
func (c *Checker) Profile(page Page) *Profile {
	return &Profile{profile: c.checker.Profile(page.URL, page.document())}
}

// Compare judges a pair; the order of a and b does not change the outcome.
func (c *Checker) Compare(a, b *Profile) Verdict {
	return verdictOf(c.checker.Compare(a.profile, b.profile))
}

// Jaccard returns the exact Jaccard similarity of two pages' shingles, which verdicts estimate.
func (c *Checker) Jaccard(a, b *Profile) float64 { return c.checker.Jaccard(a.profile, b.profile) }

// Profile is a page prepared for comparison. It is not safe for concurrent use.
type Profile struct{ profile *verdict.Profile }

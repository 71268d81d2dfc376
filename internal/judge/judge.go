// Package judge applies the verdict on pairs of pages to a whole corpus: it picks the pairs worth
// comparing as pages arrive, and settles which pages are kept whatever the order of arrival.
package judge

import (
	"cmp"
	"strings"

	"github.com/thresh/thresh/config"
	"github.com/thresh/thresh/dupcheck"
	"github.com/thresh/thresh/internal/document"
	"github.com/thresh/thresh/internal/lsh"
	"github.com/thresh/thresh/internal/weburl"
	"github.com/thresh/thresh/textproc"
)

// Recipe changes when the same text would give another sketch, digest or terms.
const Recipe = 1

// Judge holds the duplicate settings. It is safe for concurrent use.
type Judge struct {
	*dupcheck.Checker
	Analyzer *textproc.Analyzer

	prefer, keep weburl.Patterns
	banding      lsh.Banding
	floor        float64 // the least agreement of two sketches that are worth comparing
}

// New returns the judge for these settings.
func New(text config.Text, dedup config.Dedup) (*Judge, error) {
	words := textproc.Options{Language: text.Language, StopWords: text.StopWords, Stemmer: text.Stemmer, Synonyms: text.Synonyms}
	j := &Judge{}
	shingle, err := textproc.ParseShingling(dedup.Shingle)
	var errs [4]error
	j.Analyzer, errs[0] = textproc.New(words)
	j.prefer, errs[1] = weburl.Compile(dedup.Prefer...)
	j.keep, errs[2] = weburl.Compile(dedup.Keep...)
	j.Checker, errs[3] = dupcheck.New(dupcheck.Options{
		Limits: dupcheck.Limits{Threshold: dedup.Threshold, MinJaccard: dedup.MinJaccard, MaxFuzzyHamming: dedup.MaxFuzzyHamming},
		Text:   words, Shingle: shingle, Method: dedup.Method, IgnoreTitles: !dedup.Titles,
	})
	if err = cmp.Or(err, cmp.Or(errs[:]...)); err != nil {
		return nil, err
	}
	least := j.Limits().MinJaccard
	j.banding, j.floor = lsh.BandingFor(least), min(least, 0.6)
	return j, nil
}

// Page is what is stored of a page for judging it.
type Page struct {
	ID        int64 // a changed page gets a new one
	URL       string
	Canonical string // the URL that it names as its original
	HTML      bool
	Pinned    bool // kept for good
	Digest    [16]byte
	Sketch    lsh.Sketch
	Decision
}

// Decision is the outcome for one page.
type Decision struct {
	Duplicate bool
	Other     int64  // the page that it copies, or else the one that came closest, or 0
	OtherURL  string // that page's address
	Method    string
	Reason    string // why it is no copy of Other
	Contested bool   // the verdict could change when further pages arrive

	Similarity, Jaccard, FuzzyHamming float64
}

func decision(v dupcheck.Verdict, other *Page) Decision {
	return Decision{v.Duplicate, other.ID, other.URL, v.Method, v.Reason, v.Contested, v.Similarity, v.Jaccard, v.FuzzyHamming}
}

// ProfileOf prepares a document for comparison.
func (j *Judge) ProfileOf(doc *document.Document) *dupcheck.Profile {
	page := dupcheck.Page{Title: doc.Title, Headline: doc.Headline, Blocks: make([]string, 0, len(doc.Blocks))}
	for _, b := range doc.Blocks {
		if b.Main {
			page.Blocks = append(page.Blocks, b.Text)
		} else {
			page.Rest = append(page.Rest, b.Text)
		}
	}
	return j.Profile(page)
}

// Fingerprint sets a page's digest and sketch.
func (j *Judge) Fingerprint(page *Page, p *dupcheck.Profile) {
	page.Digest = p.Digest()
	j.Sketch(page.Sketch[:], p)
}

// Terms returns what the search index holds of a page: the stems of its text, then of its title.
// A gap between them keeps a phrase from spanning both.
func (j *Judge) Terms(title string, p *dupcheck.Profile) string {
	const gap = "\u00b7" // no word has it
	var terms strings.Builder
	terms.Grow(7 * len(p.Terms()))
	for _, t := range p.Terms() {
		terms.WriteString(t.Stem)
		terms.WriteByte(' ')
	}
	terms.WriteString(gap)
	for _, t := range j.Analyzer.AppendTerms(nil, title) {
		terms.WriteByte(' ')
		terms.WriteString(t.Stem)
	}
	return terms.String()
}

// Protects reports whether a page may never be dropped.
func (j *Judge) Protects(p *Page) bool { return p.Pinned || j.keep.Index(p.URL) >= 0 }

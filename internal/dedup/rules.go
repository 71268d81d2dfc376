package dedup

import (
	"cmp"
	"strings"

	"github.com/thresh/thresh/internal/dedup/lsh"
	"github.com/thresh/thresh/internal/dedup/verdict"
	"github.com/thresh/thresh/internal/model"
	"github.com/thresh/thresh/internal/model/document"
	"github.com/thresh/thresh/internal/protocol/weburl"
)

// Recipe changes when the same text would give another sketch, digest or search terms.
const Recipe = 4

// Rules hold the duplicate settings. They are safe for concurrent use.
type Rules struct {
	Checker *verdict.Checker
	Prefer  weburl.Patterns // the copies to keep, best first
	Keep    weburl.Patterns // the pages that are never dropped
}

// Fingerprint gives a page all that judging it needs beside its text, and returns the text prepared
// for comparison.
func (r *Rules) Fingerprint(page *model.Page, doc *document.Document) *verdict.Profile {
	profile := r.Checker.Profile(page.URL, doc)
	page.Words = len(profile.Terms())
	page.Digest = profile.Digest()
	page.Recipe = Recipe
	page.Locale = localeOf(page.URL, doc)
	signature := r.Checker.MinHash(profile)
	page.Sketch = lsh.SketchOf(signature[:])
	return profile
}

func localeOf(url string, doc *document.Document) string {
	declared, _, _ := strings.Cut(strings.ReplaceAll(doc.Lang, "_", "-"), "-")
	return cmp.Or(weburl.EditionOf(url).Language, strings.ToLower(declared))
}

func (r *Rules) protects(page *model.Page) bool { return page.Pinned || r.Keep.Index(page.URL) >= 0 }

func (r *Rules) banding() lsh.Banding { return lsh.BandingFor(r.Checker.Limits.MinJaccard) }

// floor returns the least agreement of two sketches that are worth comparing. At high thresholds it
// stays below the gate, since a sketch estimates more roughly than a signature.
func (r *Rules) floor() float64 { return min(r.Checker.Limits.MinJaccard, 0.6) }

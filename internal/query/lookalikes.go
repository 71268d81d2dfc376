package query

import (
	"iter"
	"slices"

	"github.com/thresh/thresh/internal/model"
)

// LookAlike is a kept page that passes the gates with another, and is about something else.
type LookAlike struct {
	URL        string  `json:"url"`
	Resembles  string  `json:"resembles"`
	Similarity float64 `json:"similarity"`
	Reason     string  `json:"reason"`
}

// LookAlikes yields the look-alikes, by URL.
func (v View) LookAlikes(f Filter) iter.Seq[LookAlike] {
	return func(yield func(LookAlike) bool) {
		for p := range v.LookAlikePages() {
			row := LookAlike{URL: p.URL, Resembles: p.OtherURL, Similarity: score(p.Similarity), Reason: p.Reason.String()}
			if f.takes(p) && !yield(row) {
				return
			}
		}
	}
}

// LookAlikePages yields their pages, each with a verdict that names the other.
func (v View) LookAlikePages() iter.Seq[*model.Page] {
	const chunk = 500
	return func(yield func(*model.Page) bool) {
		for ids := range slices.Chunk(v.Verdicts.LookAlikes(), chunk) {
			for _, p := range v.tx.Pages.Get(ids...) {
				v.mirrorLookAlike(p)
				if !yield(p) {
					return
				}
			}
		}
	}
}

// mirrorLookAlike gives the first page of a family the verdict that is stored with a later one.
func (v View) mirrorLookAlike(p *model.Page) {
	if p.Duplicate || p.LookAlike {
		return
	}
	for _, later := range v.Verdicts.Resembling(p.ID, 1) {
		p.Verdict = later.Verdict
		p.Other = later.ID
		p.OtherURL = later.URL
	}
}

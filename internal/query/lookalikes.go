package query

import (
	"iter"
	"slices"

	"github.com/thresh/thresh/internal/stored"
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
	const chunk = 500
	return func(yield func(LookAlike) bool) {
		for ids := range slices.Chunk(v.Tx.LookAlikes(), chunk) {
			for _, p := range v.Tx.Pages(ids...) {
				v.mirrorLookAlike(p)
				row := LookAlike{URL: p.URL, Resembles: p.OtherURL, Similarity: score(p.Similarity), Reason: p.Reason.String()}
				if f.takes(p) && !yield(row) {
					return
				}
			}
		}
	}
}

// mirrorLookAlike gives the first page of a family the verdict that is stored with a later one.
func (v View) mirrorLookAlike(p *stored.Page) {
	if p.Duplicate || p.LookAlike {
		return
	}
	if later := v.Tx.Resembling(p.ID); later != nil {
		p.Verdict = later.Verdict
		p.Other = later.ID
		p.OtherURL = later.URL
	}
}

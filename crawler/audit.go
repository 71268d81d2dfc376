package crawler

import (
	"context"

	"github.com/thresh/thresh/internal/query"
)

// Finding is one problem of one URL.
type Finding struct {
	Problem string // such as broken-link, broken-anchor or orphan
	URL     string // with its fragment, for a broken-anchor
	Detail  string // for people
}

// Audit returns the problems of the stored sites as `thresh audit` does: the gravest kind first, and then by URL.
func (c *Crawler) Audit(ctx context.Context) (findings []Finding, err error) {
	err = c.reader.Look(ctx, func(v query.View) error {
		for _, f := range v.Audit(v.IndexLinks()) {
			findings = append(findings, Finding(f))
		}
		return nil
	})
	return findings, err
}

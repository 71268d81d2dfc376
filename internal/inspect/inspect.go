// Package inspect answers questions about a corpus, for the commands and the web view alike.
// The JSON names of its types are what the commands print, and so are fixed.
package inspect

import (
	"context"
	"fmt"
	"math"
	"time"

	"github.com/thresh/thresh/frontier"
	"github.com/thresh/thresh/internal/corpus"
	"github.com/thresh/thresh/internal/store"
	"github.com/thresh/thresh/internal/weburl"
)

// View is one snapshot of a corpus. For files alone, Tx may be nil.
type View struct {
	*corpus.Corpus
	*store.Tx
}

// Look calls fn with a snapshot, which a running crawl does not disturb.
func Look(ctx context.Context, c *corpus.Corpus, fn func(View) error) error {
	return c.Store.Read(ctx, func(t *store.Tx) error { return fn(View{c, t}) })
}

// Find returns the row of an address as a user would type it, or of an imported file's path.
func (v View) Find(address string) (*store.URL, error) {
	spellings := []string{address}
	for _, prefix := range []string{"", "http://"} {
		if url, err := frontier.Canonical(prefix + address); err == nil {
			url, _ = v.Resolver.Resolve("", url) // it is canonical already
			spellings = append(spellings, url)
		}
	}
	if url, err := weburl.File(address); err == nil {
		spellings = append(spellings, url)
	}
	for _, url := range spellings {
		if u := v.URL(url); u != nil {
			return u, nil
		}
	}
	return nil, fmt.Errorf("%s is not known: no seed, link or import has named it", address)
}

// score rounds a measure for showing.
func score(x float64) float64 { return math.Round(x*1e4) / 1e4 }

func timeOf(millis int64) time.Time {
	if millis == 0 {
		return time.Time{}
	}
	return time.UnixMilli(millis).UTC().Truncate(time.Second)
}

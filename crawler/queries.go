package crawler

import (
	"context"
	"encoding/json"
	"iter"
	"time"

	"github.com/thresh/thresh/internal/export"
	"github.com/thresh/thresh/internal/query"
)

// Page is a kept page.
type Page struct {
	URL       string
	Title     string
	Text      string // the main text, as paragraphs
	Lang      string // as the page declares it, or else as detected; "" when that is unsure
	FetchedAt time.Time
	Aliases   []string // the URLs of its duplicates

	Description string
	Author      string
	Published   string // in RFC 3339, or a date alone such as 2025-03-04
	Canonical   string
	ContentHash string                     // the SHA-256 of Text, in hex
	Fields      map[string]json.RawMessage // of extract.fields, and an imported record's other keys
	ContentType string                     // the media type of the format that it was read in
	Modified    string                     // when it was last changed, in the forms of Published; "" if that is unknown
	ID          string                     // a hash of URL, in hex

	Markdown string // with Options.Markdown
}

// Duplicate is a page that was dropped.
type Duplicate struct {
	URL          string
	DuplicateOf  string
	Method       string // "exact", or the dedup.method that matched it
	Similarity   float64
	Jaccard      float64
	FuzzyHamming float64
}

// URL is a known URL and its outcome.
type URL struct {
	URL     string
	State   string // queued, kept, duplicate, empty, redirect, skipped or failed
	Reason  string
	Status  int // of its last HTTP response, or 0
	Depth   int
	FoundOn string
	Target  string // of a redirect
}

// Hit is a kept page that matches a query.
type Hit struct {
	URL       string
	Title     string
	Score     float64
	Snippet   string
	Positions []int // of the matching words in the page's text, from 0
	Partial   bool  // no page has all the words of the query, and this one has some
}

// listing yields the rows that fill gives it from one snapshot. An error is the last thing that it yields.
func listing[T any](fill func(yield func(T) bool) error) iter.Seq2[T, error] {
	return func(yield func(T, error) bool) {
		more := true
		err := fill(func(row T) bool {
			more = yield(row, nil)
			return more
		})
		if err != nil && more {
			yield(*new(T), err)
		}
	}
}

// Pages yields the kept pages, by URL.
func (c *Crawler) Pages(ctx context.Context) iter.Seq2[Page, error] {
	return listing(func(yield func(Page) bool) error {
		return export.Look(ctx, c.store, func(v export.View) error {
			v.Pages(c.options.Markdown)(func(p export.Page) bool { return yield(Page(p)) })
			return nil
		})
	})
}

// Duplicates yields the duplicate log, by URL.
func (c *Crawler) Duplicates(ctx context.Context) iter.Seq2[Duplicate, error] {
	return listing(func(yield func(Duplicate) bool) error {
		return c.reader.Look(ctx, func(v query.View) error {
			v.Duplicates(query.Filter{})(func(d query.Duplicate) bool { return yield(Duplicate(d)) })
			return nil
		})
	})
}

// URLs yields every known URL, in order.
func (c *Crawler) URLs(ctx context.Context) iter.Seq2[URL, error] {
	return listing(func(yield func(URL) bool) error {
		return c.reader.Look(ctx, func(v query.View) error {
			v.AllURLs("")(func(u query.URL) bool { return yield(URL(u)) })
			return nil
		})
	})
}

// Search returns up to limit kept pages that match a query, as `thresh search` does. If none has
// all its words, it returns those that have the most, with [Hit.Partial] set.
func (c *Crawler) Search(ctx context.Context, text string, limit int) (hits []Hit, err error) {
	err = c.reader.Look(ctx, func(v query.View) error {
		found, err := v.Search(text, 0, max(limit, 0))
		for _, h := range found.Hits {
			hits = append(hits, Hit{URL: h.URL, Title: h.Title, Score: h.Score, Snippet: h.Snippet, Positions: h.Positions, Partial: h.Partial})
		}
		return err
	})
	return hits, err
}

// Verify checks that queue, log and index agree. It returns a line for each kind of fault.
func (c *Crawler) Verify(ctx context.Context) (faults []string, err error) {
	err = c.reader.Look(ctx, func(v query.View) error {
		faults = v.Verify()
		return nil
	})
	return faults, err
}

package crawler

import (
	"context"
	"encoding/json"
	"iter"
	"time"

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
}

// listing yields rows from one snapshot. An error is the last thing that it yields.
func listing[Row, T any](ctx context.Context, c *Crawler, rows func(query.View) iter.Seq[Row], convert func(Row) T) iter.Seq2[T, error] {
	return failableListing(ctx, c, func(v query.View) (iter.Seq[Row], error) { return rows(v), nil }, convert)
}

func failableListing[Row, T any](ctx context.Context, c *Crawler, rows func(query.View) (iter.Seq[Row], error), convert func(Row) T) iter.Seq2[T, error] {
	return func(yield func(T, error) bool) {
		more := true
		err := c.reader.Look(ctx, func(v query.View) error {
			all, err := rows(v)
			if err != nil {
				return err
			}
			for row := range all {
				more = yield(convert(row), nil)
				if !more {
					break
				}
			}
			return nil
		})
		if err != nil && more {
			yield(*new(T), err)
		}
	}
}

// Pages yields the kept pages, by URL.
func (c *Crawler) Pages(ctx context.Context) iter.Seq2[Page, error] {
	all := func(v query.View) iter.Seq[query.KeptPage] { return v.KeptPages(ctx, c.options.Markdown) }
	return listing(ctx, c, all, func(p query.KeptPage) Page { return Page(p) })
}

// Duplicates yields the duplicate log, by URL.
func (c *Crawler) Duplicates(ctx context.Context) iter.Seq2[Duplicate, error] {
	all := func(v query.View) iter.Seq[query.Duplicate] { return v.Duplicates(query.Filter{}) }
	return listing(ctx, c, all, func(d query.Duplicate) Duplicate { return Duplicate(d) })
}

// URLs yields every known URL, in order.
func (c *Crawler) URLs(ctx context.Context) iter.Seq2[URL, error] {
	all := func(v query.View) iter.Seq[query.URL] { return v.AllURLs("") }
	return listing(ctx, c, all, func(u query.URL) URL { return URL(u) })
}

// Search returns up to limit kept pages that match a query, as `thresh search` does.
func (c *Crawler) Search(ctx context.Context, text string, limit int) (hits []Hit, err error) {
	err = c.reader.Look(ctx, func(v query.View) error {
		found, err := v.Hits(text, 0, max(limit, 0))
		for _, h := range found {
			hits = append(hits, Hit{URL: h.URL, Title: h.Title, Score: h.Score, Snippet: h.Snippet, Positions: h.Positions})
		}
		return err
	})
	return hits, err
}

// Verify checks that queue, log and index agree. It returns a line for each kind of fault.
func (c *Crawler) Verify(ctx context.Context) (faults []string, err error) {
	err = c.reader.Look(ctx, func(v query.View) error {
		faults = v.Tx.Verify()
		return nil
	})
	return faults, err
}

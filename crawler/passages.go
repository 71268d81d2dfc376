package crawler

import (
	"context"
	"encoding/json"
	"iter"

	"github.com/thresh/thresh/internal/export"
)

// Passage is a section of a kept page, or a part of a long one.
type Passage struct {
	ID          string // it stays while the passage's URL, headings and text do
	URL         string
	Anchor      string // the fragment that leads to it or to a section around it, or ""
	Page        int    // of a PDF or of slides, from 1; else 0
	Title       string
	Headings    []string // of the sections around it, outermost first
	Text        string   // Markdown, of at most passages.max_chars characters
	ContentHash string   // the SHA-256 of Text, in hex
	AlsoAt      []string // other pages that have it, and on which it is not given

	// These are its page's.
	Lang        string
	Description string
	Author      string
	Published   string
	Canonical   string
	ContentType string
	Fields      map[string]json.RawMessage
}

// Passages yields the passages of the kept pages, by URL. One of 50 words or more that several pages have comes once.
func (c *Crawler) Passages(ctx context.Context) iter.Seq2[Passage, error] {
	return listing(func(yield func(Passage) bool) error {
		for change, err := range c.PassageChanges(ctx, 0) {
			if err != nil || !yield(*change.Passage) {
				return err
			}
		}
		return nil
	})
}

// PassageChange is a passage that has come, changed or gone.
type PassageChange struct {
	Seq     int64
	ID      string
	Passage *Passage // nil if it is gone
}

// PassageChanges is [Crawler.Changes] for passages.
func (c *Crawler) PassageChanges(ctx context.Context, since int64) iter.Seq2[PassageChange, error] {
	return listing(func(yield func(PassageChange) bool) error {
		return export.Look(ctx, c.store, func(v export.View) error {
			passages, err := v.Passages(c.config)
			if err != nil {
				return err
			}
			defer passages.Close()
			updates, err := passages.Updates(since)
			if err == nil {
				updates(func(u export.PassageUpdate) bool {
					return yield(PassageChange{Seq: u.Seq, ID: u.ID, Passage: (*Passage)(u.Passage)})
				})
			}
			return err
		})
	})
}

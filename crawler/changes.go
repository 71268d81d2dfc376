package crawler

import (
	"context"
	"iter"

	"github.com/thresh/thresh/internal/export"
	"github.com/thresh/thresh/internal/store"
)

// EventKind says what has happened to a URL's page.
type EventKind string

// The kinds of event. A page that was dropped may be kept later, and the other way round, when a
// run settles which copy is best.
const (
	PageKept    EventKind = "kept"    // it is new, or was a copy
	PageDropped EventKind = "dropped" // it is a copy, or now that of another page
	PageChanged EventKind = "changed" // it stays kept, with other text, markup or metadata
	PageRemoved EventKind = "removed" // it was kept or a copy, and is gone or empty
)

// Event is a committed change to one URL.
type Event struct {
	Kind        EventKind
	URL         string
	DuplicateOf string // if it was dropped
}

func eventOf(c store.Change) Event {
	switch {
	case c.After.Original != 0:
		return Event{Kind: PageDropped, URL: c.URL, DuplicateOf: c.OriginalURL}
	case c.After.Content == 0:
		return Event{Kind: PageRemoved, URL: c.URL}
	case c.Before.Content == 0:
		return Event{Kind: PageKept, URL: c.URL}
	}
	return Event{Kind: PageChanged, URL: c.URL}
}

// Change is a kept page that has come, changed or gone.
type Change struct {
	Seq  int64
	URL  string
	Page *Page // nil if it is kept no more
}

// Changes yields each URL whose page, with its metadata and aliases, is not what it was at an
// earlier Seq. Pass 0 at first, and then the Seq of the last change that a whole pass has yielded.
// A Seq of another store gives [ErrFutureSeq].
func (c *Crawler) Changes(ctx context.Context, since int64) iter.Seq2[Change, error] {
	return listing(func(yield func(Change) bool) error {
		return export.Look(ctx, c.store, func(v export.View) error {
			updates, err := v.Updates(since, c.options.Markdown)
			if err == nil {
				updates(func(u export.Update) bool { return yield(Change{Seq: u.Seq, URL: u.URL, Page: (*Page)(u.Page)}) })
			}
			return err
		})
	})
}

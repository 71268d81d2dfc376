package ingest

import (
	"context"

	"github.com/thresh/thresh/internal/store"
	"github.com/thresh/thresh/internal/stored"
)

// Change is a page that settling has dropped, kept, or made a copy of another page than before.
type Change struct {
	URL           string
	Before, After stored.Verdict
}

// Settle makes the verdicts on the pages that came, changed or went independent of arrival.
func (w *Writer) Settle(ctx context.Context) error {
	return w.Retry(ctx, func(t *store.Tx) error {
		_, err := w.settle(t)
		return err
	})
}

func (w *Writer) settle(t *store.Tx) ([]Change, error) {
	if t.IsSettled() {
		return nil, nil
	}
	// Settling needs an engine that knows exactly the stored pages, and other workers may have
	// removed some.
	if w.engine != nil && (w.inexact || w.store.Shared()) {
		w.engine.Clear()
		w.lastSeen = 0
		w.inexact = false
	}
	var changes []Change
	settling := w.currentEngine(t).Settle(t, func(page *stored.Page, before stored.Verdict) error {
		if page.Duplicate != before.Duplicate || page.Duplicate && page.OtherURL != before.OtherURL {
			changes = append(changes, Change{URL: page.URL, Before: before, After: page.Verdict})
		}
		return w.saveVerdict(t, page, before)
	})
	settled, removed := t.Unsettled()
	for page := range t.SketchesAfter(settled) {
		if err := settling.Around(page); err != nil {
			return nil, err
		}
	}
	for _, sketch := range removed {
		if err := settling.AroundRemoved(sketch); err != nil {
			return nil, err
		}
	}
	t.MarkSettled()
	if len(changes) > 0 {
		w.engine = nil // it files pages by their old verdicts
	}
	return changes, nil
}

// saveVerdict stores a new verdict, and moves the page into or out of the search index.
func (w *Writer) saveVerdict(t *store.Tx, page *stored.Page, before stored.Verdict) error {
	t.SaveVerdict(page, before)
	switch {
	case page.Duplicate && !before.Duplicate:
		t.Unindex(page.ID)
	case before.Duplicate && !page.Duplicate:
		doc, err := t.Document(page.ID)
		if err != nil {
			return err
		}
		t.Index(page.ID, w.searchTerms(doc.Title, w.rules.Checker.Profile(doc)))
	}
	return nil
}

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
	if err := w.markTemplates(t); err != nil {
		return nil, err
	}
	// Settling needs an engine that knows exactly the stored pages, and other workers may have
	// removed some.
	if w.engine != nil && (w.inexact || w.store.Shared()) {
		w.engine.Clear()
		w.lastSeen = 0
		w.inexact = false
	}
	keeper := &keeper{writer: w, tx: t}
	settling := w.currentEngine(t).Settle(t, keeper)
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
	if len(keeper.changes) > 0 {
		w.engine = nil // it files pages by their old verdicts
	}
	return keeper.changes, nil
}

// keeper stores what settling decides, and keeps the search index in step.
type keeper struct {
	writer  *Writer
	tx      *store.Tx
	changes []Change
}

func (k *keeper) VerdictChanged(page *stored.Page, before stored.Verdict) error {
	k.tx.SaveVerdict(page, before)
	if page.Duplicate != before.Duplicate || page.Duplicate && page.OtherURL != before.OtherURL {
		k.changes = append(k.changes, Change{URL: page.URL, Before: before, After: page.Verdict})
	}
	switch {
	case page.Duplicate && !before.Duplicate:
		k.tx.Unindex(page.ID)
	case before.Duplicate && !page.Duplicate:
		return k.writer.index(k.tx, page)
	}
	return nil
}

func (k *keeper) GroupSettled(group []*stored.Page) error {
	return k.writer.indexTitlesOfCopies(k.tx, group)
}

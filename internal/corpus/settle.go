package corpus

import (
	"context"
	"errors"
	"net/http"

	"github.com/thresh/thresh/internal/fetch"
	"github.com/thresh/thresh/internal/judge"
	"github.com/thresh/thresh/internal/store"
)

// Change is a page whose verdict settling has altered.
type Change struct {
	URL           string
	Before, After judge.Decision
}

// Settlement is the outcome of [Corpus.Resettle].
type Settlement struct {
	Changes       []Change
	Dropped, Kept []*store.Page // the closest calls on each side
	Pages, Copies int           // kept and duplicate afterwards
	WithoutBody   int           // pages that new selectors could not be applied to
}

// Settle makes the verdicts on the pages that came, changed or went independent of arrival.
func (c *Corpus) Settle(ctx context.Context) error {
	return c.Retry(ctx, func(t *store.Tx) error { return c.settle(t, func(Change) {}) })
}

func (c *Corpus) settle(t *store.Tx, report func(Change)) error {
	if t.IsSettled() {
		return nil
	}
	if c.index != nil && (c.inexact || c.Store.Shared()) {
		c.index.Clear()
		c.indexed, c.inexact = 0, false
	}
	moved := false
	pass := c.Index(t).Settle(t, func(p *judge.Page, before judge.Decision) error {
		t.Decide(p, before)
		if p.Duplicate != before.Duplicate || p.Duplicate && p.OtherURL != before.OtherURL {
			report(Change{p.URL, before, p.Decision})
		}
		if p.Duplicate == before.Duplicate {
			return nil
		}
		if moved = true; p.Duplicate {
			t.Unindex(p.ID)
			return nil
		}
		doc, err := t.Document(p.ID)
		if err == nil {
			t.Index(p.ID, c.Judge.Terms(doc.Title, c.Judge.ProfileOf(doc)))
		}
		return err
	})
	settled, removed := t.Unsettled()
	for sketch := range t.SketchesAfter(settled) {
		if err := pass.Page(&sketch.Entry, sketch.Decided); err != nil {
			return err
		}
	}
	for _, sketch := range removed {
		if err := pass.Removed(sketch); err != nil {
			return err
		}
	}
	if t.MarkSettled(); moved {
		c.index = nil // it files pages by their old verdicts
	}
	return nil
}

var errDryRun = errors.New("dry run")

// Resettle decides every page afresh under the corpus's settings, which the store then remembers.
// It is one transaction, and a dry run rolls it back.
func (c *Corpus) Resettle(ctx context.Context, dryRun bool) (*Settlement, error) {
	const closestCalls = 5
	s, settings := &Settlement{}, ""
	err := c.Write(ctx, func(t *store.Tx) error {
		stale, err := staleStage(t, &c.Config)
		if c.index = nil; err == nil && stale > deciding {
			t.EachPage(func(p *store.Page) bool {
				err = c.reread(ctx, t, p, stale, s)
				return err == nil
			}, store.Kept, store.Duplicate, store.Empty)
		}
		if t.UnsettleAll(); err == nil {
			err = c.settle(t, func(change Change) { s.Changes = append(s.Changes, change) })
		}
		remember(t, &c.Config)
		settings, s.Pages, s.Copies = t.Get(settingsKey), t.Count(store.Kept), t.Count(store.Duplicate)
		if s.Dropped, s.Kept = t.ClosestCalls(closestCalls); err == nil && dryRun {
			return errDryRun
		}
		return err
	})
	if errors.Is(err, errDryRun) {
		return s, nil
	} else if err == nil {
		c.settings = settings
	}
	return s, err
}

// reread makes a page afresh from its stored body or blocks. Its old decision stands until settling.
func (c *Corpus) reread(ctx context.Context, t *store.Tx, old *store.Page, from stage, s *Settlement) error {
	doc, err := t.Document(old.ID)
	if err != nil {
		return err
	}
	if from == extracting && old.HTML {
		body := t.Body(old)
		record := fetch.Response{
			URL: old.URL, Body: body, Format: old.Format, Title: doc.Title, Lang: doc.Lang,
			Header: http.Header{"Content-Type": {old.ContentType}},
		}
		if fresh, _, err := c.Read(ctx, &record); err == nil && len(body) > 0 {
			doc = fresh
		} else {
			s.WithoutBody++
		}
	}
	d := c.draft(*old, doc)
	if d.Words == 0 {
		d.Decision = judge.Decision{}
	}
	t.ReplaceText(old, &d.Page, d.blocks, d.terms)
	return nil
}

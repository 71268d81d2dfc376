package ingest

import (
	"context"
	"errors"
	"math"

	"github.com/thresh/thresh/internal/dedup"
	"github.com/thresh/thresh/internal/dedup/repeats"
	"github.com/thresh/thresh/internal/model"
	"github.com/thresh/thresh/internal/model/document"
	"github.com/thresh/thresh/internal/store"
)

// settleBatch is about how many pages one transaction settles. It always ends a site or a group.
const settleBatch = 20_000

// Change is a page that settling has dropped, kept, or made a copy of another page than before.
type Change struct {
	URL           string
	Before, After model.Verdict
}

// Settle makes the verdicts on the pages that came, changed or went independent of arrival. It commits
// as it goes, and after a kill the next writer goes on from there.
func (w *Writer) Settle(ctx context.Context) error {
	if _, err := w.settle(w.retrying(ctx), settleBatch); err != nil {
		return err
	}
	if err := w.indexForNextRun(ctx); !errors.Is(err, store.ErrLost) {
		return err
	}
	return nil // The next run will do it.
}

func (w *Writer) settle(transact transactor, batch int) (changes []Change, err error) {
	p := &pass{writer: w, batch: batch}
	for !p.isDone {
		if err := transact(p.step); err != nil {
			return nil, err
		}
		p.isCommitted = true
		changes = append(changes, p.changes...)
	}
	if len(changes) > 0 {
		w.engine = nil // it files pages by their old verdicts
	}
	return changes, nil
}

// pass is one settling, over several transactions. It is the source and the keeper of its groups.
type pass struct {
	writer *Writer
	batch  int

	// What is left to do, in this order. It holds while the stored pages are those of pageSet.
	sites   []int64
	groups  *dedup.Settling // nil until the sites are done
	removed []*model.Sketch
	pageSet [2]int64

	// These are of one transaction.
	tx                  *store.Tx
	work                int // in pages
	changes             []Change
	isDone, isCommitted bool
}

func (p *pass) step(t *store.Tx) error {
	isFirst := p.tx == nil
	isDisturbed := !isFirst && (!p.isCommitted || p.pageSet != t.Settling.PageSet())
	p.tx = t
	p.work = 0
	p.changes = nil
	p.isCommitted = false
	p.isDone = t.Settling.IsDone()
	if p.isDone {
		return nil
	}
	if isFirst || isDisturbed {
		p.sites = t.Sites.Unsettled(repeats.FewestPages)
		p.groups = nil
	}
	if isDisturbed {
		p.batch = math.MaxInt // or a busy store would make it start again for ever
	}
	err := p.advance(t)
	p.pageSet = t.Settling.PageSet()
	return err
}

func (p *pass) advance(t *store.Tx) error {
	for ; len(p.sites) > 0; p.sites = p.sites[1:] {
		if p.work >= p.batch {
			return nil
		}
		pages, err := p.writer.markTemplate(t, p.sites[0])
		if err != nil {
			return err
		}
		p.work += pages
	}
	if p.groups == nil {
		p.groups = p.writer.exactEngine(t).Settle(p, p)
		p.removed = t.Settling.Removed()
	}
	for page := range t.Settling.SketchesAfter(t.Settling.Point()) {
		if p.work >= p.batch {
			t.Settling.SetPoint(page.ID - 1)
			return nil
		}
		p.work++
		if err := p.groups.Around(page); err != nil {
			return err
		}
	}
	t.Settling.SetPoint(t.Pages.Last())
	for ; len(p.removed) > 0; p.removed = p.removed[1:] {
		if p.work >= p.batch {
			return nil
		}
		if err := p.groups.AroundRemoved(p.removed[0]); err != nil {
			return err
		}
	}
	t.Settling.Finish()
	t.Changes.ForgetOld()
	p.isDone = true
	return nil
}

func (p *pass) Get(ids ...int64) []*model.Page { return p.tx.Pages.Get(ids...) }

func (p *pass) Document(id int64) (*document.Document, error) { return p.tx.Pages.Document(id) }

// VerdictChanged keeps the search index in step too.
func (p *pass) VerdictChanged(page *model.Page, before model.Verdict) error {
	p.tx.Pages.SaveVerdict(page, before)
	if page.Duplicate != before.Duplicate || page.Duplicate && page.OtherURL != before.OtherURL {
		p.changes = append(p.changes, Change{URL: page.URL, Before: before, After: page.Verdict})
	}
	switch {
	case page.Duplicate && !before.Duplicate:
		p.tx.Index.Remove(page.ID)
	case before.Duplicate && !page.Duplicate:
		return p.writer.index(p.tx, page)
	}
	return nil
}

func (p *pass) GroupSettled(group []*model.Page) error {
	p.work += len(group)
	return p.writer.indexTitlesOfCopies(p.tx, group)
}

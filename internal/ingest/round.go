package ingest

import (
	"errors"
	"iter"
	"slices"

	"github.com/thresh/thresh/internal/dedup"
	"github.com/thresh/thresh/internal/dedup/repeats"
	"github.com/thresh/thresh/internal/model"
	"github.com/thresh/thresh/internal/model/document"
	"github.com/thresh/thresh/internal/store"
)

// round goes once over all that is unsettled. It is the source and the keeper of its groups.
//
// It runs as a coroutine, which [round.spend] suspends until the next transaction. Others may write in
// between. The round then goes on, but records no more progress, and so leaves its work to be checked by the next.
type round struct {
	writer *Writer
	batch  int
	resume func() (struct{}, bool)
	stop   func()
	yield  func(struct{}) bool
	err    error

	pageSet     [2]int64 // as the last transaction left it
	isDisturbed bool

	// These are of one transaction.
	tx      *store.Tx
	work    int
	pages   map[int64]*model.Page // that were read; nil for one that is gone
	changes []Change
}

// readAhead is how many pages one query asks for.
const readAhead = 1000

var errStopped = errors.New("the round is stopped")

func newRound(w *Writer, t *store.Tx, batch int) *round {
	r := &round{writer: w, batch: batch, pageSet: t.Settling.PageSet()}
	r.resume, r.stop = iter.Pull(func(yield func(struct{}) bool) {
		r.yield = yield
		r.err = r.run()
	})
	return r
}

// advance does a batch of the work.
func (r *round) advance(t *store.Tx) (isOver bool, err error) {
	r.isDisturbed = r.isDisturbed || r.pageSet != t.Settling.PageSet()
	r.tx, r.work, r.pages, r.changes = t, 0, map[int64]*model.Page{}, nil
	_, goesOn := r.resume()
	r.pageSet = t.Settling.PageSet()
	return !goesOn && r.err == nil && t.Err() == nil, r.err
}

// spend counts visits to pages, and ends the transaction when they make a batch.
func (r *round) spend(visits int) error {
	if err := r.tx.Err(); err != nil {
		return err
	}
	if r.work += visits; r.work >= r.batch && !r.yield(struct{}{}) {
		return errStopped
	}
	return nil
}

func (r *round) run() error {
	for _, site := range r.tx.Sites.Unsettled(repeats.FewestPages) {
		if err := r.markTemplate(site); err != nil {
			return err
		}
	}
	groups := r.writer.exactEngine(r.tx).Settle(r, r)
	if err := r.settleNew(groups); err != nil {
		return err
	}
	if err := r.settleRemoved(groups); err != nil {
		return err
	}
	if !r.isDisturbed {
		r.tx.Settling.Finish()
		r.tx.Changes.ForgetOld()
	}
	return nil
}

func (r *round) settleNew(groups *dedup.Settling) error {
	last := r.tx.Pages.Last()
	for after := r.tx.Settling.Point(); after < last; after += readAhead {
		for _, page := range r.tx.Settling.SketchesBetween(after, min(after+readAhead, last)) {
			if err := groups.Around(page); err != nil {
				return err
			}
			if !r.isDisturbed && page.ID < last { // The last is left to Finish, or the store would seem settled early.
				r.tx.Settling.SetPoint(page.ID)
			}
			if err := r.Pause(); err != nil {
				return err
			}
		}
	}
	return nil
}

func (r *round) settleRemoved(groups *dedup.Settling) error {
	for pages := r.tx.Settling.RemovedAfter(0); len(pages) > 0; pages = r.tx.Settling.RemovedAfter(pages[len(pages)-1].ID) {
		for _, page := range pages {
			if err := groups.AroundRemoved(&page.Sketch); err != nil {
				return err
			}
			if err := r.Pause(); err != nil {
				return err
			}
		}
	}
	return nil
}

// Get reads each page once in a transaction, since settling comes back to it several times.
func (r *round) Get(ids ...int64) (pages []*model.Page) {
	var unread []int64
	for _, id := range ids {
		if _, isRead := r.pages[id]; !isRead {
			r.pages[id] = nil
			unread = append(unread, id)
		}
	}
	for _, page := range r.tx.Pages.Get(unread...) {
		r.pages[page.ID] = page
	}
	for _, id := range ids {
		if page := r.pages[id]; page != nil {
			pages = append(pages, page)
		}
	}
	return pages
}

func (r *round) Document(id int64) (*document.Document, error) { return r.tx.Pages.Document(id) }

func (r *round) Pause() error { return r.spend(1) }

func (r *round) HasCopies(page *model.Page) bool { return r.tx.Verdicts.HasAliases(page) }

func (r *round) Postponed() { r.isDisturbed = true }

// VerdictChanged keeps the search index in step too.
func (r *round) VerdictChanged(page *model.Page, before model.Verdict) error {
	r.tx.Pages.SaveVerdict(page, before)
	if page.Duplicate != before.Duplicate || page.Duplicate && page.OtherURL != before.OtherURL {
		r.changes = append(r.changes, Change{URL: page.URL, Before: before, After: page.Verdict})
	}
	switch {
	case page.Duplicate && !before.Duplicate:
		r.tx.Index.Remove(page.ID)
	case before.Duplicate && !page.Duplicate:
		return r.writer.index(r.tx, page)
	}
	return nil
}

// CopiesSettled lets a kept page be found by its copies' titles.
func (r *round) CopiesSettled(id int64, copies []int64) (err error) {
	eachCopy := func(yield func(*model.Page) bool) {
		for ids := range slices.Chunk(copies, readAhead) {
			for _, page := range r.Get(ids...) {
				if err = r.Pause(); err != nil || !yield(page) {
					return
				}
			}
		}
	}
	var titles string
	for _, page := range r.Get(id) {
		titles = r.writer.otherTitles(page, eachCopy)
	}
	if err != nil {
		return err
	}
	for _, page := range r.Get(id) { // It may have gone during a pause.
		if err := r.writer.indexOtherTitles(r.tx, page, titles); err != nil {
			return err
		}
	}
	return r.Pause()
}

package ingest

import (
	"context"
	"iter"
	"strings"

	"github.com/thresh/thresh/internal/fetch"
	"github.com/thresh/thresh/internal/store"
	"github.com/thresh/thresh/internal/weburl"
)

// Import writes records in their order, and settles. With pin, none is ever dropped.
func (w *Writer) Import(ctx context.Context, records iter.Seq[fetch.Response], pin bool, report func(Progress)) (Progress, error) {
	drafting := w.startDrafting(ctx, records)
	defer drafting.stop()

	var progress Progress
	for more := true; more; {
		var batch []*record
		batch, more = drafting.nextBatch()
		if ctx.Err() != nil {
			return progress, ctx.Err()
		}
		err := w.Retry(ctx, func(t *store.Tx) error {
			err := w.importBatch(t, batch, pin)
			progress.Counts = t.Counts()
			return err
		})
		if err != nil {
			return progress, err
		}
		progress.Read += len(batch)
		progress.Bad += w.warnOfFaults(batch)
		report(progress)
	}
	if err := w.Settle(ctx); err != nil {
		return progress, err
	}
	err := w.store.Read(ctx, func(t *store.Tx) error {
		progress.Counts = t.Counts()
		return nil
	})
	return progress, err
}

func (w *Writer) importBatch(t *store.Tx, batch []*record, pin bool) error {
	urls := make([]string, len(batch))
	for i, r := range batch {
		urls[i] = r.url
	}
	known := t.URLs(urls)
	for _, r := range batch {
		if r.url == "" {
			continue
		}
		if r.draft.Page != nil {
			r.draft.Page.Pinned = pin
		}
		u := known[r.url]
		if u == nil {
			u = &store.URL{URL: r.url}
			known[r.url] = u
		} else if !w.supersedes(t, u, r) {
			continue
		}
		if err := w.Write(t, u, r.draft); err != nil {
			return err
		}
	}
	return nil
}

// warnOfFaults logs the records that could not be used, and counts them. A captured error page is
// a sound record.
func (w *Writer) warnOfFaults(batch []*record) (bad int) {
	for _, r := range batch {
		unreadable := r.draft.State == store.Failed && r.draft.Status < 300
		if unreadable || r.draft.Rule == store.BySize {
			bad++
			w.log.Warn(strings.TrimPrefix(r.place+": "+r.draft.Reason.String(), ": "))
		}
	}
	return bad
}

// supersedes reports whether a record is to replace what a known URL has. Between captures of one
// URL the newest wins, and between those of one time, the one read last. A file is what it is now.
func (w *Writer) supersedes(t *store.Tx, u *store.URL, r *record) bool {
	d := r.draft
	older := !d.At.IsZero() && d.At.UnixMilli() < u.FetchedAt && weburl.IsWeb(u.URL)
	old := t.PageOf(u.ID)
	switch {
	case old == nil && d.Page != nil:
		return !older || u.Status < 300
	case old == nil:
		return !older && (d.State != u.State || d.Reason != u.Reason)
	case d.Page != nil && isSame(old, d.Page):
		return d.At.UnixMilli() > u.FetchedAt
	case older:
		w.log.Info(r.place + ": a newer capture of " + u.URL + " is stored, so this one is passed over")
		return false
	case d.Page != nil || d.Gone:
		w.log.Info(r.place + ": this newer capture replaces " + u.URL)
	}
	return true
}

package ingest

import (
	"context"
	"iter"
	"log/slog"
	"strings"

	"github.com/thresh/thresh/internal/files/remarks"
	"github.com/thresh/thresh/internal/model"
	"github.com/thresh/thresh/internal/model/reason"
	"github.com/thresh/thresh/internal/store"
)

// Import writes records in their order, and settles. With pin, none is ever dropped.
func (w *Writer) Import(ctx context.Context, records iter.Seq[model.Response], pin bool, report func(Progress)) (Progress, error) {
	drafting := w.startDrafting(ctx, records)
	defer drafting.stop()
	said := &remarks.Gatherer{Log: w.log}
	defer said.Say()

	var progress Progress
	for more := true; more; {
		var batch []*record
		batch, more = drafting.nextBatch()
		if ctx.Err() != nil {
			return progress, ctx.Err()
		}
		err := w.Retry(ctx, func(t *store.Tx) error {
			err := w.importBatch(t, batch, pin)
			progress.Counts = t.URLs.Counts()
			return err
		})
		if err != nil {
			return progress, err
		}
		progress.Read += len(batch)
		for _, r := range batch {
			r.account(&progress, said)
		}
		report(progress)
	}
	if err := w.Settle(ctx); err != nil {
		return progress, err
	}
	err := w.store.Read(ctx, func(t *store.Tx) error {
		progress.Counts = t.URLs.Counts()
		return nil
	})
	return progress, err
}

func (w *Writer) importBatch(t *store.Tx, batch []*record, pin bool) error {
	urls := make([]string, len(batch))
	for i, r := range batch {
		urls[i] = r.url
	}
	known := t.URLs.Known(urls)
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
		} else if !r.replaces(t, u) {
			continue
		}
		if err := w.writeImported(t, u, r.draft); err != nil {
			return err
		}
	}
	return nil
}

// writeImported writes a draft. An import follows no links, so a URL whose links a crawl has yet
// to follow stays due, and no validator of the capture may spare the crawl its body.
func (w *Writer) writeImported(t *store.Tx, u *store.URL, d *Draft) error {
	if u.Host == 0 {
		return w.Write(t, u, d)
	}
	// With a page, it would escape --retry-failed or a wider scope. The crawl checks the scope again.
	awaitsRetry := u.State == model.Failed || u.Rule == model.ByScope
	due := u.Due || awaitsRetry && d.Page != nil
	if err := w.Write(t, u, d); err != nil {
		return err
	}
	u.Due = due
	u.Attempts = 0
	u.ETag = ""
	u.Modified = ""
	t.URLs.Save(u)
	return nil
}

// replaces reports whether a record is to replace what a known URL has, and notes what becomes of its page.
func (r *record) replaces(t *store.Tx, u *store.URL) bool {
	d := r.draft
	old := t.Pages.OfURL(u.ID)
	wins := supersedes(d, u, old)
	r.clash = ""
	switch {
	case old == nil, d.Page != nil && isSame(old, d.Page):
		// No page is at stake.
	case wins && (d.Page != nil || d.Gone):
		r.clash = "this newer capture replaces " + u.URL
	case d.Page != nil || d.Gone:
		r.clash = "a newer capture of " + u.URL + " is stored, so this one is passed over"
	case d.Status >= 300:
		r.clash = "this capture holds no page, so " + u.URL + " stays as it is"
	}
	return wins
}

// account counts a record that could not be used, and says why. A captured error page is a sound record.
func (r *record) account(progress *Progress, said *remarks.Gatherer) {
	d := r.draft
	place, why := r.place, d.Reason.String()
	if inner, rest, ok := strings.Cut(why, ": "); ok && place == "" {
		place, why = inner, rest // The error of a record without a place begins with one.
	}
	switch {
	case d.State == model.Failed && d.Status < 300, d.Rule == model.BySize:
		progress.Bad++
		said.Add(slog.LevelWarn, place, why)
	case d.Reason.Code() == reason.Unsupported:
		progress.Unsupported++
		said.Add(slog.LevelInfo, place, why)
	}
	if r.clash != "" {
		said.Add(slog.LevelInfo, r.place, r.clash)
	}
}

package ingest

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"

	"github.com/thresh/thresh/config"
	"github.com/thresh/thresh/internal/ingest/settings"
	"github.com/thresh/thresh/internal/model"
	"github.com/thresh/thresh/internal/model/reason"
	"github.com/thresh/thresh/internal/protocol/weburl"
	"github.com/thresh/thresh/internal/store"
)

// cleanKey holds the scope.exclude that is known to match no stored page.
const cleanKey = "exclude.clean"

// Pruned is a stored page that scope.exclude matches.
type Pruned struct {
	URL     string `json:"url"`
	Was     string `json:"was"`
	Pattern string `json:"pattern"`
}

// Prune removes the stored pages that scope.exclude matches, and settles. Seeds and imported
// documents stay, as the scope does not apply to them. A dry run only reads.
func Prune(ctx context.Context, cfg *config.Config, dryRun bool, log *slog.Logger) (pruned []Pruned, err error) {
	settings.WarnOfPatterns(cfg, log)

	// To read first is also to refuse a store that does not exist, which a writer would create.
	pruned, err = findExcluded(ctx, *cfg, log)
	if err != nil || dryRun {
		return pruned, err
	}
	return pruned, useWriter(ctx, cfg, settings.Write, log, func(w *Writer) error {
		if err := w.Upgrade(ctx); err != nil {
			return err
		}
		for batch := range slices.Chunk(pruned, store.BatchCount) {
			if err := w.Retry(ctx, func(t *store.Tx) error { return w.exclude(t, batch) }); err != nil {
				return err
			}
		}
		return w.Settle(ctx)
	})
}

func findExcluded(ctx context.Context, cfg config.Config, log *slog.Logger) (found []Pruned, err error) {
	s, err := settings.Open(ctx, &cfg, settings.Read, log)
	if err != nil {
		return nil, err
	}
	err = s.Read(ctx, func(t *store.Tx) error {
		return eachExcluded(t, cfg.Scope.Exclude, func(p Pruned) { found = append(found, p) })
	})
	return found, errors.Join(err, s.Close())
}

func eachExcluded(t *store.Tx, exclude []string, fn func(Pruned)) error {
	patterns, err := weburl.Compile(exclude...)
	if err != nil || len(patterns) == 0 {
		return err
	}
	for rows := t.URLs.CrawledPagesAfter(0, store.BatchCount); len(rows) > 0; rows = t.URLs.CrawledPagesAfter(rows[len(rows)-1].ID, store.BatchCount) {
		for _, u := range rows {
			if i := patterns.Index(u.URL); i >= 0 {
				fn(Pruned{URL: u.URL, Was: string(u.State), Pattern: exclude[i]})
			}
		}
	}
	return t.Err()
}

func (w *Writer) exclude(t *store.Tx, batch []Pruned) error {
	// The next crawl must look at what the scope skipped, even if its settings are those of the last.
	t.Meta.Set(model.ByScope.StampKey(), "")
	for _, p := range batch {
		u := t.URLs.Get(p.URL)
		if u == nil || !u.State.HasPage() {
			continue
		}
		w.remove(t, t.Pages.OfURL(u.ID))
		t.Held.Drop(u.ID)
		u.State = model.Skipped
		u.Rule = model.ByScope
		u.Reason = reason.Excluded
		u.Due = false
		u.ETag = ""
		u.Modified = ""
		t.URLs.Save(u)
	}
	return t.Err()
}

// CountExcluded returns how many pages [Prune] would remove. A crawl calls it before it stores any.
// As a crawl stores no page that it excludes, a clean result holds until scope.exclude changes.
func (w *Writer) CountExcluded(ctx context.Context) (count int, err error) {
	exclude := w.config.Scope.Exclude
	stamp := fmt.Sprintf("%q", exclude)
	err = w.Retry(ctx, func(t *store.Tx) error {
		count = 0
		if t.Meta.Get(cleanKey) == stamp {
			return nil
		}
		err := eachExcluded(t, exclude, func(Pruned) { count++ })
		if count == 0 {
			t.Meta.Set(cleanKey, stamp)
		} else {
			t.Meta.Set(cleanKey, "")
		}
		return err
	})
	return count, err
}

package crawl

import (
	"context"
	"errors"
	"fmt"

	"github.com/thresh/thresh/frontier"
	"github.com/thresh/thresh/internal/corpus"
	"github.com/thresh/thresh/internal/store"
)

// refreshKey is set while a refresh is under way, so that the same command resumes it.
const refreshKey = "refreshing"

const seedBatch = 5000

// prepare stores the seeds, and queues again what the flags or changed rules ask for.
func (l *ledger) prepare(ctx context.Context, o Options) error {
	var batch []link
	flush := func() error {
		defer func() { batch = batch[:0] }()
		return l.retry(ctx, func(t *store.Tx) {
			for _, seed := range batch {
				l.addRoot(t, seed.url, true)
			}
			l.offer(t, batch)
		})
	}
	for url, err := range o.Seeds {
		if errors.Is(err, frontier.ErrBadSeed) {
			l.progress.Bad++
			l.Log.Warn(err.Error())
			continue
		}
		if err == nil {
			url, err = l.Resolver.Resolve("", url)
		}
		if batch = append(batch, link{url: url, kind: store.Seed}); err == nil && len(batch) == seedBatch {
			err = flush()
		}
		if err != nil {
			return err
		}
	}
	if err := flush(); err != nil {
		return err
	}
	if l.lastRoot == 0 {
		return ErrNoSeeds
	}
	l.Log.Info("scope: " + l.scope.String())
	return l.retry(ctx, func(t *store.Tx) {
		t.EndPauses()
		l.applyChangedRules(t)
		if o.RetryFailed {
			t.EachCrawled(store.Failed, func(u *store.URL) { l.requeue(t, u) })
		}
		if o.Refresh && t.Get(refreshKey) == "" {
			l.startRefresh(t)
		}
		l.progress.Counts = corpus.CountsOf(t)
	})
}

// applyChangedRules looks again at the URLs skipped by each rule whose settings have changed.
func (l *ledger) applyChangedRules(t *store.Tx) {
	c := &l.Config
	for rule, settings := range [...]string{
		store.ByScope:    fmt.Sprint(c.Scope.Include, c.Scope.Exclude, c.Scope.MaxDepth, c.Scope.IgnoreParams, c.Scope.Sitemaps, c.Frontier.Traps, c.Fetch.MaxRedirects, l.lastRoot),
		store.ByRobots:   fmt.Sprint(c.Politeness.Robots),
		store.ByMeta:     fmt.Sprint(c.Politeness.Robots),
		store.ByLearning: fmt.Sprint(c.Frontier.Traps, c.Frontier.LearnParams),
		store.ByBudget:   fmt.Sprint(c.Scope.HostBudget),
		store.BySize:     fmt.Sprint(c.Fetch.MaxBody),
		store.ByAddress:  fmt.Sprint(c.Scope.Include, len(l.trusted)),
	} {
		if key := fmt.Sprint("rule.", rule); settings != t.Get(key) {
			t.Set(key, settings)
			t.EachSkipped(0, store.Rule(rule), func(u *store.URL) { l.requeue(t, u) })
		}
	}
}

func (l *ledger) startRefresh(t *store.Tx) {
	t.Set(refreshKey, "yes")
	for _, state := range []store.State{store.Kept, store.Duplicate, store.Empty} {
		t.EachCrawled(state, func(u *store.URL) {
			u.Due, u.Attempts = true, 0
			t.Save(u)
		})
	}
	t.EachCrawled(store.Redirect, func(u *store.URL) { l.requeue(t, u) })
	t.EachCrawled(store.Skipped, func(u *store.URL) {
		if u.Kind == store.Sitemap || u.Reason == sitemapRead || u.Rule == store.ByRobots || u.Rule == store.ByMeta && u.FetchedAt != 0 {
			l.requeue(t, u)
		}
	})
}

package queue

import (
	"errors"
	"fmt"

	"github.com/thresh/thresh/config"
	"github.com/thresh/thresh/internal/ingest/settings"
	"github.com/thresh/thresh/internal/model"
	"github.com/thresh/thresh/internal/model/reason"
	"github.com/thresh/thresh/internal/store"
)

// ErrNoSeeds is returned when a crawl has nowhere to start.
var ErrNoSeeds = errors.New("no seeds: give a URL, --seeds FILE, or seeds in the config file")

// AddSeeds queues canonical URLs, and takes their directories into the default scope.
func (q *Queue) AddSeeds(t *store.Tx, urls []string) {
	q.catchUp(t)
	seeds := make([]link, len(urls))
	for i, url := range urls {
		q.addRoot(t, url, true)
		seeds[i] = link{URL: url, Kind: store.Seed}
	}
	q.offer(t, seeds)
}

// Start readies the queue for a run: it ends the pauses of hosts that were down, and queues again
// what changed settings no longer rule out.
func (q *Queue) Start(t *store.Tx) error {
	q.catchUp(t)
	if q.lastRoot == 0 {
		return ErrNoSeeds
	}
	q.log.Info("scope: " + q.scope.String())
	if err := q.readMail(t); err != nil {
		return err
	}
	t.EndPauses()
	for rule, stamp := range q.settingsOfRules() {
		key := model.Rule(rule).StampKey()
		if stamp != t.Get(key) {
			t.Set(key, stamp)
			t.EachSkipped(0, model.Rule(rule), func(u *store.URL) {
				if !isUnfollowed(u) || !settings.ObeysNoFollow(q.config.Politeness) {
					q.requeue(t, u)
				}
			})
		}
	}
	if q.renders() {
		q.takeUpUnrendered(t)
	}
	return nil
}

// noteOtherSettings spoils the stamp of each rule that this worker applies otherwise than it says, so
// that the next run looks again at what the rule has skipped.
func (q *Queue) noteOtherSettings(t *store.Tx) {
	for rule, stamp := range q.settingsOfRules() {
		if key := model.Rule(rule).StampKey(); stamp != t.Get(key) {
			t.Set(key, "mixed")
		}
	}
}

func (q *Queue) renders() bool { return q.config.Render.Mode != "never" }

// takeUpUnrendered queues what a run without a browser has left.
func (q *Queue) takeUpUnrendered(t *store.Tx) {
	if key := model.ByRendering.StampKey(); t.Get(key) != q.config.Render.Mode {
		t.Set(key, q.config.Render.Mode)
		t.ForgetValidatorsOfHTML() // A 304 would keep a refresh from rendering them.
		q.requeueSkipped(t, 0, model.ByLearning)
	}
	t.EachSkipped(0, model.ByRendering, func(u *store.URL) {
		if u.State.HasPage() {
			fetchInFull(u)
			t.Save(u)
		} else {
			q.requeue(t, u)
		}
	})
}

// settingsOfRules returns, by rule, a stamp of all that decides which URLs it skips.
func (q *Queue) settingsOfRules() []string {
	c := q.config
	return []string{
		model.ByScope: fmt.Sprint(c.Scope.Include, c.Scope.Exclude, c.Scope.MaxDepth, c.Scope.IgnoreParams, c.Scope.Sitemaps,
			c.Frontier.Traps, c.Fetch.MaxRedirects, q.lastRoot, len(c.Fetch.Hosts)),
		model.ByRobots:   fmt.Sprint(c.Politeness.Robots),
		model.ByMeta:     stampOfMeta(c.Politeness),
		model.ByLearning: fmt.Sprint(c.Frontier.Traps, c.Frontier.LearnParams, settings.ObeysNoIndex(c.Politeness)),
		model.ByBudget:   fmt.Sprint(c.Scope.HostBudget),
		model.BySize:     fmt.Sprint(c.Fetch.MaxBody),
		model.ByAddress:  fmt.Sprint(c.Scope.Include, q.typed.count()),
	}
}

// stampOfMeta is one word where both directives are treated alike, as stores of format 1 have it.
func stampOfMeta(p config.Politeness) string {
	if settings.ObeysNoIndex(p) == settings.ObeysNoFollow(p) {
		return fmt.Sprint(settings.ObeysNoIndex(p))
	}
	return fmt.Sprint(settings.ObeysNoIndex(p), settings.ObeysNoFollow(p))
}

// RetryFailed queues the failed URLs again.
func (q *Queue) RetryFailed(t *store.Tx) {
	t.EachCrawled(model.Failed, func(u *store.URL) { q.requeue(t, u) })
}

// StartRefresh makes every URL due whose outcome may have changed, unless a refresh is under way.
func (q *Queue) StartRefresh(t *store.Tx) {
	if t.IsRefreshing() {
		return
	}
	t.StartRefresh()
	for _, state := range []model.State{model.Kept, model.Duplicate, model.Empty} {
		t.EachCrawled(state, func(u *store.URL) {
			u.Due = true
			u.Attempts = 0
			t.Save(u)
		})
	}
	t.EachCrawled(model.Redirect, func(u *store.URL) { q.requeue(t, u) })
	q.RetryFailed(t) // a page that was gone may be back
	t.EachCrawled(model.Skipped, func(u *store.URL) {
		if u.Kind == store.Sitemap || u.Reason == reason.Sitemap || u.Reason == reason.Disallowed || u.Reason == reason.NoIndex {
			q.requeue(t, u)
		}
	})
}

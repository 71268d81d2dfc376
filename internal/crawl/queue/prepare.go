package queue

import (
	"errors"
	"fmt"
	"regexp"

	"github.com/thresh/thresh/internal/ingest/settings"
	"github.com/thresh/thresh/internal/model"
	"github.com/thresh/thresh/internal/model/reason"
	"github.com/thresh/thresh/internal/read"
	"github.com/thresh/thresh/internal/store"
)

// ErrNoSeeds is returned when a crawl has nowhere to start.
var ErrNoSeeds = errors.New("no seeds: give a URL, --seeds FILE, or seeds in the config file")

// AddSeeds queues canonical URLs, and takes their directories into the default scope.
func (in *Intake) AddSeeds(t *store.Tx, urls []string) {
	in.CatchUp(t)
	seeds := make([]link, len(urls))
	for i, url := range urls {
		in.rules.addRoot(t, url, true)
		seeds[i] = link{URL: url, Kind: store.Seed}
	}
	in.offer(t, seeds)
}

// Start readies the queue for a run: it ends the pauses of hosts that were down, and queues again
// what changed settings no longer rule out.
func (q *Queue) Start(t *store.Tx) error {
	q.Intake.CatchUp(t)
	if q.Rules.lastRoot == 0 {
		return ErrNoSeeds
	}
	q.log.Info("scope: " + q.Rules.scope.String())
	if err := q.Intake.readOutbox(t); err != nil {
		return err
	}
	t.Hosts.EndPauses()
	q.Rules.requeueSkipped(t, 0, model.ByBlockPage)
	for rule, stamp := range q.Rules.settingsOfRules() {
		key := model.Rule(rule).StampKey()
		if stamp != t.Meta.Get(key) {
			t.Meta.Set(key, stamp)
			t.URLs.EachSkipped(0, model.Rule(rule), func(u *store.URL) {
				if !isUnfollowed(u) || !settings.ObeysNoFollow(q.config.Politeness) {
					q.Rules.requeue(t, u)
				}
			})
		}
	}
	q.Rules.takeUpNewFormats(t)
	if q.Rules.renders() {
		q.Rules.takeUpUnrendered(t)
	}
	return nil
}

// noteOtherSettings spoils the stamp of each rule that this worker applies otherwise than it says, so
// that the next run looks again at what the rule has skipped.
func (r *Rules) noteOtherSettings(t *store.Tx) {
	for rule, stamp := range r.settingsOfRules() {
		if key := model.Rule(rule).StampKey(); stamp != t.Meta.Get(key) {
			t.Meta.Set(key, "mixed")
		}
	}
}

// takeUpNewFormats queues the files that a release with fewer formats has skipped.
func (r *Rules) takeUpNewFormats(t *store.Tx) {
	const key = "formats"
	if formats := fmt.Sprint(read.Formats()); t.Meta.Get(key) != formats {
		t.Meta.Set(key, formats)
		t.URLs.EachCrawled(model.Skipped, func(u *store.URL) {
			if u.Reason.Code() == reason.Unsupported && mayHaveChanged(u) {
				r.requeue(t, u)
			}
		})
	}
}

// takeUpUnrendered queues what a run without a browser has left.
func (r *Rules) takeUpUnrendered(t *store.Tx) {
	if key := model.ByRendering.StampKey(); t.Meta.Get(key) != r.config.Render.Mode {
		t.Meta.Set(key, r.config.Render.Mode)
		t.URLs.ForgetValidatorsOfHTML() // A 304 would keep a refresh from rendering them.
		r.requeueSkipped(t, 0, model.ByLearning)
	}
	t.URLs.EachSkipped(0, model.ByRendering, func(u *store.URL) {
		if u.State.HasPage() {
			u.FetchInFull()
			t.URLs.Save(u)
		} else {
			r.requeue(t, u)
		}
	})
}

// settingsOfRules returns, by rule, a stamp of all that decides which URLs it skips.
func (r *Rules) settingsOfRules() []string {
	c := r.config
	return []string{
		model.ByScope: fmt.Sprint(c.Scope.Include, c.Scope.Exclude, c.Scope.MaxDepth, c.Scope.IgnoreParams, c.Scope.Sitemaps,
			c.Frontier.Traps, c.Fetch.MaxRedirects, r.lastRoot, len(c.Fetch.Hosts)),
		model.ByRobots:   fmt.Sprint(c.Politeness.Robots),
		model.ByMeta:     fmt.Sprint(settings.ObeysNoIndex(c.Politeness), settings.ObeysNoFollow(c.Politeness)),
		model.ByLearning: fmt.Sprint(c.Frontier.Traps, c.Frontier.LearnParams, settings.ObeysNoIndex(c.Politeness)),
		model.ByBudget:   fmt.Sprint(c.Scope.HostBudget),
		model.BySize:     fmt.Sprint(c.Fetch.MaxBody),
		model.ByAddress:  fmt.Sprint(c.Scope.Include, r.typed.count()),
	}
}

// RetryFailed queues the failed URLs again.
func (r *Rules) RetryFailed(t *store.Tx) {
	t.Checks.OutdateFaults()
	t.URLs.EachCrawled(model.Failed, func(u *store.URL) { r.requeue(t, u) })
}

// StartRefresh makes every URL due whose outcome may have changed, unless a refresh is under way.
func (r *Rules) StartRefresh(t *store.Tx) {
	if t.Refresh.IsUnderWay() {
		return
	}
	t.Refresh.Start()
	t.Checks.Outdate()
	for _, state := range []model.State{model.Kept, model.Duplicate, model.Empty, model.Redirect} {
		t.URLs.EachCrawled(state, func(u *store.URL) {
			u.Due = true
			u.Attempts = 0
			t.URLs.Save(u)
		})
	}
	askAgain := func(u *store.URL) {
		if listsURLs(u.Reason) {
			u.Turn = sitemapTurn
		}
		r.requeue(t, u)
	}
	t.URLs.EachCrawled(model.Failed, askAgain) // a page that was gone may be back
	t.URLs.EachCrawled(model.Skipped, func(u *store.URL) {
		if mayHaveChanged(u) {
			askAgain(u)
		}
	})
}

var mediaType = regexp.MustCompile(`\b(?:image|audio|video|font)/`)

// mayHaveChanged reports whether a URL was skipped for its answer, which a later night may not repeat.
func mayHaveChanged(u *store.URL) bool {
	switch u.Reason.Code() {
	case reason.Sitemap, reason.Disallowed, reason.NoIndex, reason.FollowOnly, reason.SharedNews:
		return true
	case reason.Unsupported: // No server shows a fault as a picture.
		return u.WasPage || !mediaType.MatchString(u.Reason.String())
	}
	return u.WasPage || u.Kind == store.Sitemap && !u.IsOnTrial()
}

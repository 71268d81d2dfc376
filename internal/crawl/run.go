package crawl

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"time"

	"github.com/thresh/thresh/config"
	"github.com/thresh/thresh/frontier"
	"github.com/thresh/thresh/internal/crawl/login"
	"github.com/thresh/thresh/internal/crawl/queue"
	"github.com/thresh/thresh/internal/crawl/screen"
	"github.com/thresh/thresh/internal/ingest"
	"github.com/thresh/thresh/internal/ingest/settings"
	"github.com/thresh/thresh/internal/protocol/robots"
	"github.com/thresh/thresh/internal/protocol/weburl"
	"github.com/thresh/thresh/internal/read"
	"github.com/thresh/thresh/internal/store"
)

const (
	seedBatch   = 5000
	robotsBytes = 32 << 20 // of cached rules
	pausedShown = 5
)

// crawl is one run.
type crawl struct {
	options  Options
	config   *config.Config
	log      *slog.Logger
	resolver weburl.Resolver
	robots   *robots.Cache

	queue    *queue.Queue
	fetcher  Fetcher
	sessions *login.Sessions
	parsers  *parsers
	screen   *screen.Screen
	writer   *ingest.Writer

	// What rendered pages share.
	code          *codeCache
	robotsOfParts *robots.Cache
	robotsTurns   turns

	progress ingest.Progress
}

func newCrawl(o Options) *crawl {
	return &crawl{
		options:  o,
		config:   o.Config,
		log:      o.Log,
		resolver: read.Resolver(o.Config),
		robots:   robots.NewCache(robotsBytes, o.Config.Politeness.RobotsTTL),
		queue:    queue.New(o.Config, o.Store.Shared(), o.Log),
		fetcher:  o.Fetcher,
		sessions: login.New(o.Config.Fetch, o.Log),
		parsers:  newParsers(o.Store),
		writer:   o.Writer,

		code:          newCodeCache(),
		robotsOfParts: robots.NewCache(robotsBytes, o.Config.Politeness.RobotsTTL),
	}
}

// prepare stores the seeds, and queues again what the flags or changed rules ask for.
func (c *crawl) prepare(ctx context.Context) error {
	settings.WarnOfPatterns(c.config, c.log)
	if err := c.addSeeds(ctx); err != nil {
		return err
	}
	if err := c.applyFollowOnly(ctx); err != nil {
		return err
	}
	if err := c.warnOfExcluded(ctx); err != nil {
		return err
	}
	return c.retry(ctx, func(t *store.Tx) error {
		if err := c.queue.Start(t); err != nil {
			return err
		}
		t.Meta.SetEnding(store.Unfinished)
		if c.options.RetryFailed {
			c.queue.Rules.RetryFailed(t)
		}
		if c.options.Refresh {
			c.queue.Rules.StartRefresh(t)
		}
		c.count(t)
		return nil
	})
}

// count brings the progress up to date with the whole store.
func (c *crawl) count(t *store.Tx) {
	c.progress.Counts = t.URLs.Counts()
	c.progress.Stale, c.progress.Held = 0, 0
	for _, held := range t.Held.Counts() {
		if held.HeldBy == "" {
			c.progress.Stale += held.Count
		} else {
			c.progress.Held += held.Count
		}
	}
}

func (c *crawl) applyFollowOnly(ctx context.Context) error {
	var removed int
	err := c.retry(ctx, func(t *store.Tx) (err error) {
		c.queue.Intake.CatchUp(t)
		removed, err = c.writer.ApplyFollowOnly(t, c.queue.AskAgain)
		return err
	})
	if err == nil && removed > 0 {
		c.log.Info(fmt.Sprintf("scope.follow_only matches %d of the stored pages, which were removed", removed))
	}
	return err
}

func (c *crawl) warnOfExcluded(ctx context.Context) error {
	count, err := c.writer.CountExcluded(ctx)
	if count > 0 {
		c.log.Warn(fmt.Sprintf("scope.exclude matches %d of the stored pages, which stay until `thresh prune` removes them", count))
	}
	return err
}

func (c *crawl) addSeeds(ctx context.Context) error {
	var batch []string
	add := func(t *store.Tx) error {
		c.queue.Intake.AddSeeds(t, batch)
		return t.Err()
	}
	for seed, err := range c.options.Seeds {
		if errors.Is(err, frontier.ErrBadSeed) {
			c.progress.Bad++
			c.log.Warn(err.Error())
			continue
		}
		if err != nil {
			return err
		}
		batch = append(batch, seed)
		if len(batch) == seedBatch {
			if err := c.retry(ctx, add); err != nil {
				return err
			}
			batch = nil
		}
	}
	return c.retry(ctx, add)
}

// retry runs a step of the queue that can be done twice, and waits out a lost connection.
func (c *crawl) retry(ctx context.Context, step func(*store.Tx) error) error {
	tried := false
	return c.writer.Retry(ctx, func(t *store.Tx) error {
		if tried {
			c.queue.Forget()
		}
		tried = true
		return step(t)
	})
}

func (c *crawl) summarize(ctx context.Context) (Summary, error) {
	var s Summary
	err := c.writer.Retry(ctx, func(t *store.Tx) error {
		c.count(t)
		s.Progress = c.progress
		s.Paused = t.Hosts.Paused(pausedShown)
		s.Capped = c.queue.Lender.IsCapped(t)
		t.Meta.SetEnding(s.ending())
		t.Refresh.End() // the URLs of a paused host stay due, so the next one need not wait for them
		return nil
	})
	c.options.Report(c.progress)
	return s, err
}

func (s Summary) ending() store.Ending {
	switch {
	case s.Capped:
		return store.Capped
	case len(s.Paused) > 0:
		return store.HostsPaused
	}
	return store.Finished
}

// stopped records, if the store still answers, that the run has ended early.
func (c *crawl) stopped(ctx context.Context, cause error) (Summary, error) {
	ending := store.Broken
	if ctx.Err() != nil {
		ending = store.Interrupted
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), time.Second)
	defer cancel()
	_ = c.options.Store.Write(ctx, func(t *store.Tx) error { // The cause is what the caller must hear of.
		t.Meta.SetEnding(ending)
		return nil
	})
	return Summary{Progress: c.progress}, cause
}

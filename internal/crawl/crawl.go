// Package crawl runs a crawl over a corpus.
//
// Three kinds of goroutine share the work. Fetchers each make one request and read its body. The
// scheduler owns the time: it says which host may be asked when. The ledger owns the store: in one
// transaction, a round, it records a batch of outcomes, queues their links, and hands out more URLs.
//
// The invariant: a URL stays due in the store until the round that records its outcome commits, and
// a host is leased to one scheduler, which starts its requests a delay apart and no more than
// per_host at once. So a kill repeats only what was not yet recorded, and politeness holds for
// pages, robots.txt, redirects and retries alike. TestPolitenessHoldsPerHost proves it.
package crawl

import (
	"context"
	"errors"
	"iter"
	"time"

	"github.com/thresh/thresh/internal/archive"
	"github.com/thresh/thresh/internal/corpus"
	"github.com/thresh/thresh/internal/fetch"
	"github.com/thresh/thresh/internal/store"
)

// Options say what one run does beyond the settings.
type Options struct {
	Seeds       iter.Seq2[string, error] // canonical; an error that is a frontier.ErrBadSeed is only logged
	RetryFailed bool
	Refresh     bool
	WARC        *archive.Writer
	Report      func(corpus.Progress)
}

// Summary is the state in which a run ended.
type Summary struct {
	corpus.Progress
	Capped bool          // by scope.max_pages
	Paused []*store.Host // some of the hosts that still have URLs queued
}

// ErrNoSeeds is returned when a crawl has nowhere to start.
var ErrNoSeeds = errors.New("no seeds: give a URL, --seeds FILE, or seeds in the config file")

var errLeaseLost = errors.New("this worker was silent for longer than frontier.lease, and its hosts went to others")

// isSetback reports whether a run can go on after err, from what the store holds.
func isSetback(err error) bool { return errors.Is(err, store.ErrLost) || errors.Is(err, errLeaseLost) }

// Run crawls until nothing is left that is worth waiting for, and settles. When ctx ends it records
// what it has fetched, and returns ctx's error.
func Run(ctx context.Context, c *corpus.Corpus, client *fetch.Colly, o Options) (s Summary, err error) {
	l := newLedger(c, o.Report)
	if err := l.prepare(ctx, o); err != nil {
		return s, err
	}
	for cache := newRobotsCache(&c.Config); err == nil; {
		err = newScheduler(c, l, newFetcher(c, client, o.WARC), cache).run(ctx)
		if !isSetback(err) {
			break
		}
		l.forget()
		if errors.Is(err, errLeaseLost) {
			c.Log.Warn("joining again", "cause", err.Error())
			err = nil
		} else {
			err = c.Await(ctx, err)
		}
	}
	parting, cancel := context.WithTimeout(context.WithoutCancel(ctx), 5*time.Second)
	defer cancel()
	if left := l.leave(parting); err == nil && !errors.Is(left, store.ErrLost) { // the lease ends by itself then
		err = left
	}
	if s.Progress = l.progress; err == nil {
		err = c.Settle(ctx)
	}
	if err != nil {
		return s, err
	}
	return s, c.Retry(ctx, func(t *store.Tx) error {
		s.Counts, s.Paused = corpus.CountsOf(t), t.Paused(5)
		if s.Capped = l.room(t) <= 0 && t.Count(store.Queued) > 0; len(s.Paused) == 0 {
			t.Set(refreshKey, "")
		}
		return nil
	})
}

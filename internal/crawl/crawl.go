// Package crawl runs a crawl. This file shows the stages that a page goes through, in order:
//
//	queue.Task  →  model.Response  →  ingest.Draft  →  screen.Answer  →  model.Page
//	1. queue       2. fetch           3. read          4. screen         5. write, and queue its links
//
// Stages 2 and 3 run on many goroutines. A page that needs its scripts is then rendered and read
// again, in rendering.go. Stages 4, 5 and 1 run for a batch of pages in one transaction, so queue,
// log and index always agree. loop.go connects the goroutines.
package crawl

import (
	"context"
	"iter"
	"log/slog"
	"time"

	"github.com/thresh/thresh/config"
	"github.com/thresh/thresh/internal/crawl/queue"
	"github.com/thresh/thresh/internal/crawl/screen"
	"github.com/thresh/thresh/internal/ingest"
	"github.com/thresh/thresh/internal/model"
	"github.com/thresh/thresh/internal/source/archive"
	"github.com/thresh/thresh/internal/source/fetch"
	"github.com/thresh/thresh/internal/source/render"
	"github.com/thresh/thresh/internal/store"
)

// Fetcher turns a URL into a response, and follows no redirect. It is safe for concurrent use.
type Fetcher interface {
	Fetch(ctx context.Context, request fetch.Request) *model.Response
	Cookies(page fetch.Request) fetch.PageCookies
}

// Options hold what a crawl works with, and what it does beyond the settings.
type Options struct {
	Config  *config.Config
	Store   *store.Store
	Writer  *ingest.Writer
	Fetcher Fetcher
	Browser *render.Browser // or nil
	Log     *slog.Logger
	Report  func(ingest.Progress) // called after each batch

	Seeds        iter.Seq2[string, error] // canonical; an error that is a frontier.ErrBadSeed is only logged
	RetryFailed  bool
	Refresh      bool
	AcceptLosses bool
	CheckLinks   bool
	WARC         *archive.Writer // or nil
}

// Summary is the state in which a crawl ended.
type Summary struct {
	Progress ingest.Progress
	Capped   bool          // by scope.max_pages
	Paused   []*store.Host // some of the hosts that still have URLs queued
}

// Run crawls until nothing is left that is worth waiting for, and settles. When ctx ends it records
// what it has fetched, and returns ctx's error.
func Run(ctx context.Context, o Options) (Summary, error) {
	c := newCrawl(o)
	c.queue.Lender.ChecksLinks = o.CheckLinks
	if err := c.prepare(ctx); err != nil {
		return Summary{}, err
	}
	review := screen.Review{Config: o.Config, AcceptLosses: o.AcceptLosses, Queue: c.queue, Writer: c.writer, Transact: c.retry}
	for goOn := true; goOn; {
		err := c.work(ctx) // calls visit for each URL, and commit for each batch
		if err == nil {
			goOn, err = review.Run(ctx) // decides on the answers that the screen has held
		}
		if err == nil && !goOn && o.CheckLinks {
			goOn, err = c.nextChecks(ctx)
		}
		if err != nil {
			return c.stopped(ctx, err)
		}
	}
	if err := c.writer.Settle(ctx); err != nil {
		return c.stopped(ctx, err)
	}
	return c.summarize(ctx)
}

// visit fetches and reads the URL of a request that the scheduler has started. It returns the
// response if that is still to be rendered.
func (c *crawl) visit(ctx context.Context, r *queue.Request, a *screen.Answer, slots slotDesk) (shell *model.Response, err error) {
	// 2. Fetch.
	response, loginFault := c.fetchLoggedIn(ctx, c.pageRequest(r), slots)
	if loginFault != nil {
		r.Fault = loginFault
		return nil, nil
	}
	r.Fault = passingFault(response)
	if r.Fault != nil {
		release(response)
		return nil, nil // the scheduler will try again
	}
	r.Task.Release = response.Release // a large body counts until its draft is written
	if err := c.archive(r.Task, response); err != nil {
		return nil, err
	}

	// 3. Read: parse, fingerprint and compress.
	err = c.parsers.run(ctx, a, response, func() *ingest.Draft {
		switch {
		case isSitemap(r.Task, response):
			return c.readSitemap(r.Task, response)
		case r.Task.IsGuess && response.Status/100 == 2:
			return ingest.DraftOf(model.Outcome{State: model.Skipped}) // The queue forgets it.
		case r.Task.Foreign != "" && response.Err == nil && response.Status/100 == 2:
			return ingest.DraftOf(model.Outcome{State: model.Skipped, Rule: model.ByScope, Reason: r.Task.Foreign, Status: response.Status})
		}
		return c.writer.Draft(ctx, response)
	})
	if err != nil || !c.wantsBrowser(a) {
		return nil, err
	}
	if c.options.Browser == nil {
		leaveUnrendered(a)
		return nil, nil
	}
	release(response) // The page's own requests may need the budget.
	return response, nil
}

// commit records a batch, and returns the next URLs for the scheduler.
func (c *crawl) commit(ctx context.Context, b batch) (reply queue.Reply, err error) {
	defer b.Release()
	began, stale := time.Now(), 0
	err = c.writer.Transact(ctx, c.queue.Member.Access(), func(t *store.Tx) error {
		if reply, err = c.queue.Begin(t, b.Batch, began); err != nil {
			return err
		}
		tasks, err := c.queue.TakeBack(t, b.Batch)
		if err != nil {
			return err
		}
		// 4. Screen.
		var passed []*screen.Answer
		if passed, stale, err = c.screen.Pass(t, b.answersOf(tasks)); err != nil {
			return err
		}
		if err := c.write(t, passed); err != nil {
			return err
		}
		// 1. Take the next URLs from the queue.
		c.queue.Lender.Lend(t, b.Batch, &reply)
		c.progress.Counts = t.URLs.Counts()
		return nil
	})
	if err != nil {
		return queue.Reply{}, err
	}
	c.progress.Read += b.Fetched()
	c.progress.Stale += stale
	c.options.Report(c.progress)
	return reply, nil
}

// write is stage 5. It judges and stores each page, and queues its links, those of a copy too.
func (c *crawl) write(t *store.Tx, answers []*screen.Answer) error {
	for _, a := range answers {
		c.writer.DropListing(a.Draft)
		a.Task.Outcome = &a.Draft.Outcome
		if !c.queue.Accept(t, a.Task) {
			continue
		}
		if err := c.writer.Write(t, a.Task.Row, a.Draft); err != nil {
			return err
		}
		c.queue.Record(t, a.Task)
	}
	return c.queue.Intake.Flush(t)
}

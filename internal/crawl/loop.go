package crawl

import (
	"cmp"
	"context"
	"errors"
	"sync"
	"time"

	"github.com/thresh/thresh/internal/crawl/queue"
	"github.com/thresh/thresh/internal/crawl/screen"
	"github.com/thresh/thresh/internal/model"
	"github.com/thresh/thresh/internal/store"
)

// After an interrupt, the last batch and the worker's leaving each get a moment. A stuck database
// must not hold up the exit.
const (
	lastCommitTime = 3 * time.Second
	leavingTime    = 5 * time.Second
)

// work crawls as one worker, and joins again whenever it has lost its lease or its database.
func (c *crawl) work(ctx context.Context) error {
	err := c.loop(ctx)
	for isSetback(err) {
		err = c.recover(ctx, err)
		if err == nil {
			err = c.loop(ctx)
		}
	}
	return cmp.Or(err, c.leave(ctx)) // it leaves after an error too
}

// isSetback reports whether a run can go on after err, from what the store holds.
func isSetback(err error) bool {
	return errors.Is(err, store.ErrLost) || errors.Is(err, queue.ErrLeaseLost)
}

func (c *crawl) recover(ctx context.Context, setback error) error {
	c.queue.Forget()
	if errors.Is(setback, queue.ErrLeaseLost) {
		c.log.Warn("joining again", "cause", setback.Error())
		return nil
	}
	return c.writer.Await(ctx, setback)
}

func (c *crawl) leave(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), leavingTime)
	defer cancel()
	err := c.options.Store.Write(ctx, func(t *store.Tx) error {
		c.queue.Member.Leave(t)
		return nil
	})
	if errors.Is(err, store.ErrLost) {
		return nil // the lease ends by itself
	}
	return err
}

// answered is a request that a fetching or rendering goroutine is done with.
type answered struct {
	request *queue.Request
	answer  *screen.Answer  // of a page
	shell   *model.Response // set when the page is still to be rendered
	err     error           // ends the crawl
}

// committed is the end of a batch's transaction.
type committed struct {
	reply queue.Reply
	err   error
}

// loop runs the scheduler for one lease. It alone touches the scheduler, and starts a goroutine
// for each batch and each page to be rendered, and fetch.workers for the requests.
func (c *crawl) loop(ctx context.Context) error {
	committing, abort := outlast(ctx, lastCommitTime)
	defer abort()
	var running sync.WaitGroup
	defer running.Wait()

	fetching, stopFetching := context.WithCancel(ctx)
	defer stopFetching()
	slots := newSlotDesk(fetching.Done())
	requests, answers := c.startFetching(fetching, slots, &running)
	defer close(requests)

	scheduler := queue.NewScheduler(c.config, c.robots, c.log)
	c.screen = screen.New(c.queue, c.writer)
	var next batch
	var commit chan committed // nil while no batch is on its way
	timer := time.NewTimer(0)
	for {
		now := time.Now()
		for r := scheduler.Next(now); r != nil; r = scheduler.Next(now) {
			requests <- r
		}
		if next.Batch = scheduler.TakeBatch(now); next.Batch != nil {
			commit = c.startCommit(committing, next, &running)
			next = batch{}
			continue // a full batch may have held requests back
		}
		timer.Reset(scheduler.Wake(now).Sub(now))

		select {
		case <-timer.C:
		case a := <-answers:
			if ctx.Err() != nil && !a.request.AskedToWait() {
				continue // the interrupt may have caused its fault, so the answer does not count
			}
			if a.err != nil {
				return a.err
			}
			if a.shell == nil {
				next.add(a.answer)
				scheduler.Finish(a.request, time.Now())
				continue
			}
			scheduler.HandOver(a.request, len(a.shell.Body), time.Now())
			running.Go(func() {
				err := c.render(fetching, a.request, a.answer, a.shell, slots)
				deliver(fetching, answers, answered{request: a.request, answer: a.answer, err: err})
			})
		case slot := <-slots.asks:
			scheduler.AskSlot(slot, time.Now())
		case slot := <-slots.returns:
			scheduler.ReturnSlot(slot, time.Now())
		case b := <-slots.bookings:
			if start, ok := scheduler.Book(b.url, time.Now()); ok {
				b.start <- start
			}
			close(b.start)
		case done := <-commit:
			commit = nil
			if done.err != nil || done.reply.Done {
				return done.err
			}
			if done.reply.AfterCrash {
				c.parsers.beCareful()
			}
			scheduler.Apply(done.reply, time.Now())
		case <-ctx.Done():
			next.Batch = scheduler.LastBatch()
			return cmp.Or(c.commitLast(committing, commit, next), ctx.Err())
		}
	}
}

// outlast returns a context that ends a while after ctx does.
func outlast(ctx context.Context, while time.Duration) (context.Context, context.CancelFunc) {
	longer, cancel := context.WithCancel(context.WithoutCancel(ctx))
	stop := context.AfterFunc(ctx, func() { time.AfterFunc(while, cancel) })
	return longer, func() {
		stop()
		cancel()
	}
}

// startFetching starts the goroutines that make requests. The first channel never blocks its
// sender, since the scheduler starts no more requests than there are goroutines.
func (c *crawl) startFetching(ctx context.Context, slots slotDesk, running *sync.WaitGroup) (chan<- *queue.Request, chan answered) {
	workers := c.config.Fetch.Workers
	requests := make(chan *queue.Request, workers)
	answers := make(chan answered, workers)
	for range workers {
		running.Go(func() {
			for r := range requests {
				deliver(ctx, answers, c.answer(ctx, r, slots))
			}
		})
	}
	return requests, answers
}

func deliver(ctx context.Context, answers chan<- answered, a answered) {
	select {
	case answers <- a:
	case <-ctx.Done():
	}
}

func (c *crawl) startCommit(ctx context.Context, b batch, running *sync.WaitGroup) chan committed {
	done := make(chan committed, 1)
	running.Go(func() {
		reply, err := c.commit(ctx, b)
		done <- committed{reply: reply, err: err}
	})
	return done
}

// commitLast waits for the batch that is on its way, if any, and commits what has come since.
func (c *crawl) commitLast(ctx context.Context, underWay chan committed, last batch) error {
	var err error
	if underWay != nil {
		err = (<-underWay).err
	}
	if err == nil && last.Batch != nil {
		_, err = c.commit(ctx, last)
	}
	if isSetback(err) {
		return nil // what was not recorded is still queued
	}
	return err
}

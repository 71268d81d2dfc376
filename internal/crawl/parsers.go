package crawl

import (
	"context"
	"runtime"
	"strconv"
	"sync"
	"sync/atomic"

	"github.com/thresh/thresh/internal/crawl/queue"
	"github.com/thresh/thresh/internal/ingest"
	"github.com/thresh/thresh/internal/model"
	"github.com/thresh/thresh/internal/model/reason"
	"github.com/thresh/thresh/internal/store"
)

// After a worker has died, this many pages are read one at a time, each with a mark in the store.
// A page that kills the process thus gathers strikes, and the pages beside it do not.
const (
	carefulPages = 200
	maxStrikes   = 3
)

// parsers bounds the pages that are read at once, and finds a page that kills the process.
type parsers struct {
	store   *store.Store
	slots   chan struct{}
	careful atomic.Int64 // pages that are still to be read alone
	alone   sync.RWMutex
}

func newParsers(s *store.Store) *parsers {
	return &parsers{store: s, slots: make(chan struct{}, runtime.GOMAXPROCS(0))}
}

func (p *parsers) beCareful() { p.careful.Store(carefulPages) }

// run calls read when a core is free, unless the task's page has proved deadly.
func (p *parsers) run(ctx context.Context, task *queue.Task, response *model.Response, read func()) error {
	p.slots <- struct{}{}
	defer func() { <-p.slots }()
	if len(response.Body) == 0 || p.careful.Load() <= 0 {
		p.alone.RLock()
		defer p.alone.RUnlock()
		read()
		return nil
	}

	p.alone.Lock()
	defer p.alone.Unlock()
	p.careful.Add(-1)
	var strikes int
	err := p.store.Write(ctx, func(t *store.Tx) error {
		strikes = t.Strike(task.Row.ID)
		return nil
	})
	if err != nil {
		return err
	}
	if strikes < maxStrikes {
		read()
	} else {
		task.Draft = ingest.Failure(reason.Deadly.With(strconv.Itoa(maxStrikes)), response.Status)
	}
	return p.store.Write(context.WithoutCancel(ctx), func(t *store.Tx) error {
		t.Unstrike(task.Row.ID)
		return nil
	})
}

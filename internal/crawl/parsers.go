package crawl

import (
	"context"
	"runtime"
	"strconv"
	"sync"
	"sync/atomic"

	"github.com/thresh/thresh/internal/crawl/screen"
	"github.com/thresh/thresh/internal/ingest"
	"github.com/thresh/thresh/internal/model"
	"github.com/thresh/thresh/internal/model/reason"
	"github.com/thresh/thresh/internal/store"
)

// After a worker has died, this many pages are read one at a time, each with a mark in the store.
// A page that kills the process thus gets a crash count, and the pages beside it do not.
const (
	carefulPages = 200
	maxCrashes   = 3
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

// run gives an answer the draft that read makes when a core is free, unless its page has proved deadly.
func (p *parsers) run(ctx context.Context, a *screen.Answer, response *model.Response, read func() *ingest.Draft) error {
	p.slots <- struct{}{}
	defer func() { <-p.slots }()
	if len(response.Body) == 0 || p.careful.Load() <= 0 {
		p.alone.RLock()
		defer p.alone.RUnlock()
		a.Read(read())
		return nil
	}

	p.alone.Lock()
	defer p.alone.Unlock()
	p.careful.Add(-1)
	var crashes int
	err := p.store.Write(ctx, func(t *store.Tx) error {
		crashes = t.Crashes.Mark(a.Task.Row.ID)
		return nil
	})
	if err != nil {
		return err
	}
	if crashes < maxCrashes {
		a.Read(read())
	} else {
		a.Read(ingest.DraftOf(model.Failure(reason.Deadly.With(strconv.Itoa(maxCrashes)), response.Status)))
	}
	return p.store.Write(context.WithoutCancel(ctx), func(t *store.Tx) error {
		t.Crashes.Unmark(a.Task.Row.ID)
		return nil
	})
}

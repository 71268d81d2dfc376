package ingest

import (
	"context"
	"iter"
	"runtime"
	"sync"
	"time"

	"github.com/thresh/thresh/internal/model"
	"github.com/thresh/thresh/internal/store"
)

// lookAhead is how many records may be drafted ahead of the one that is waited for.
const lookAhead = 16

// record is one document of an import.
type record struct {
	url, place string
	response   *model.Response // until it is drafted
	draft      *Draft
	drafted    chan struct{}
	clash      string // what came of meeting a stored page of its URL, in words
}

// drafting drafts records on all cores, and hands them on in their order.
type drafting struct {
	ctx      context.Context
	cancel   context.CancelFunc
	drafters sync.WaitGroup
	inOrder  chan *record
}

func (w *Writer) startDrafting(ctx context.Context, responses iter.Seq[model.Response]) *drafting {
	d := &drafting{inOrder: make(chan *record, lookAhead)}
	d.ctx, d.cancel = context.WithCancel(ctx)
	work := make(chan *record)
	// A read from a pipe cannot be interrupted, so this goroutine alone is not waited for.
	go func() {
		defer close(d.inOrder)
		for res := range responses {
			r := &record{url: res.URL, place: res.Place, response: &res, drafted: make(chan struct{})}
			if !d.send(work, r) || !d.send(d.inOrder, r) {
				return
			}
		}
	}()
	for range runtime.GOMAXPROCS(0) {
		d.drafters.Go(func() {
			for {
				select {
				case <-d.ctx.Done():
					return
				case r := <-work:
					r.draft = w.Draft(d.ctx, r.response)
					r.response = nil
					close(r.drafted)
				}
			}
		})
	}
	return d
}

func (d *drafting) send(to chan<- *record, r *record) bool {
	select {
	case to <- r:
		return true
	case <-d.ctx.Done():
		return false
	}
}

func (d *drafting) stop() {
	d.cancel()
	d.drafters.Wait()
}

// nextBatch waits until a batch is full or old enough, and reports whether more may follow.
func (d *drafting) nextBatch() (batch []*record, more bool) {
	var tooOld <-chan time.Time
	size := 0
	for len(batch) < store.BatchCount && size < store.BatchBytes {
		select {
		case <-d.ctx.Done():
			return nil, false
		case <-tooOld:
			return batch, true
		case r, ok := <-d.inOrder:
			if !ok {
				return batch, false
			}
			<-r.drafted // a drafter has taken it, or it would not be in this channel
			batch = append(batch, r)
			size += r.draft.Size()
			if tooOld == nil {
				tooOld = time.After(store.BatchAge)
			}
		}
	}
	return batch, true
}

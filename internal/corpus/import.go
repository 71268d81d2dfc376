package corpus

import (
	"context"
	"runtime"
	"strings"
	"sync"
	"time"

	"github.com/thresh/thresh/internal/archive"
	"github.com/thresh/thresh/internal/fetch"
	"github.com/thresh/thresh/internal/store"
	"github.com/thresh/thresh/internal/weburl"
)

// A batch is written when it has this many outcomes or bytes, or is this old.
const (
	BatchCount = 500
	BatchBytes = 8 << 20
	BatchAge   = 100 * time.Millisecond
)

// Counts is the number of URLs in each state.
type Counts map[store.State]int

// CountsOf returns the counts that a transaction sees.
func CountsOf(t *store.Tx) Counts {
	counts := Counts{}
	for _, state := range store.States {
		counts[state] = t.Count(state)
	}
	return counts
}

// Progress is the state of a crawl or import.
type Progress struct {
	Counts Counts // over the whole store
	Read   int    // responses or records in this run
	Bad    int    // seeds or records that could not be used
}

type imported struct {
	url, place string
	ready      chan *Outcome
}

// Import runs records through the pipeline in their order, and settles. With pin, none is dropped.
func (c *Corpus) Import(ctx context.Context, source archive.Source, pin bool, report func(Progress)) (p Progress, err error) {
	ctx, cancel := context.WithCancel(ctx)
	var readers sync.WaitGroup
	defer readers.Wait()
	defer cancel()
	type job struct {
		record fetch.Response
		ready  chan *Outcome
	}
	jobs, ordered := make(chan job), make(chan imported, 16)
	// A read from a pipe cannot be interrupted, so this goroutine alone is not waited for.
	go func() {
		defer close(ordered)
		for r := range source.Records() {
			j := job{r, make(chan *Outcome, 1)}
			if !send(ctx, jobs, j) || !send(ctx, ordered, imported{r.URL, r.Place, j.ready}) {
				return
			}
		}
	}()
	for range runtime.GOMAXPROCS(0) {
		readers.Go(func() {
			for {
				select {
				case <-ctx.Done():
					return
				case j := <-jobs:
					j.ready <- c.Interpret(ctx, &j.record, false)
				}
			}
		})
	}
	for more := true; more; report(p) {
		var items []imported
		var outcomes []*Outcome
		if items, outcomes, more = gather(ctx, ordered); ctx.Err() != nil {
			return p, ctx.Err()
		}
		before := p
		err := c.Retry(ctx, func(t *store.Tx) error {
			p = before
			return c.importBatch(t, items, outcomes, pin, &p)
		})
		if err != nil {
			return p, err
		}
	}
	if err := c.Settle(ctx); err != nil {
		return p, err
	}
	return p, c.Store.Read(ctx, func(t *store.Tx) error {
		p.Counts = CountsOf(t)
		return nil
	})
}

func send[T any](ctx context.Context, to chan<- T, value T) bool {
	select {
	case to <- value:
		return true
	case <-ctx.Done():
		return false
	}
}

func gather(ctx context.Context, ordered <-chan imported) (items []imported, outcomes []*Outcome, more bool) {
	var age <-chan time.Time
	for size := 0; len(items) < BatchCount && size < BatchBytes; {
		select {
		case <-ctx.Done():
			return nil, nil, false
		case <-age:
			return items, outcomes, true
		case item, ok := <-ordered:
			if !ok {
				return items, outcomes, false
			}
			o := <-item.ready // a reader has taken its job
			if items, outcomes, size = append(items, item), append(outcomes, o), size+o.Size(); age == nil {
				age = time.After(BatchAge)
			}
		}
	}
	return items, outcomes, true
}

func (c *Corpus) importBatch(t *store.Tx, items []imported, outcomes []*Outcome, pin bool, p *Progress) error {
	urls := make([]string, len(items))
	for i, item := range items {
		urls[i] = item.url
	}
	known := t.URLs(urls)
	for i, item := range items {
		o := outcomes[i]
		if p.Read++; o.State == store.Failed && o.Status < 300 || o.Rule == store.BySize {
			p.Bad++
			c.Log.Warn(strings.TrimPrefix(item.place+": "+o.Reason, ": "))
		}
		if item.url == "" {
			continue
		}
		if o.Draft != nil {
			o.Draft.Pinned = pin
		}
		u := known[item.url]
		if u == nil {
			u = &store.URL{URL: item.url}
			known[item.url] = u
		} else if !c.supersedes(t, u, o, item.place) {
			continue
		}
		if _, err := c.Record(t, u, o); err != nil {
			return err
		}
	}
	p.Counts = CountsOf(t)
	return nil
}

// supersedes reports whether an outcome is to replace what a known URL has. Between captures of one
// URL the newest wins, and between those of one time, the one read last. A file is what it is now.
func (c *Corpus) supersedes(t *store.Tx, u *store.URL, o *Outcome, place string) bool {
	old := t.PageOf(u.ID)
	older := !o.At.IsZero() && o.At.UnixMilli() < u.FetchedAt && weburl.IsWeb(u.URL)
	switch {
	case old == nil:
		return !older && (o.Draft != nil || o.State != u.State || o.Reason != u.Reason) || o.Draft != nil && u.Status < 300
	case o.Draft != nil && Same(old, o.Draft):
		return o.At.UnixMilli() > u.FetchedAt
	case older:
		c.Log.Info(place + ": a newer capture of " + u.URL + " is stored, so this one is passed over")
	case o.Draft != nil || o.Gone:
		c.Log.Info(place + ": this newer capture replaces " + u.URL)
	}
	return !older
}

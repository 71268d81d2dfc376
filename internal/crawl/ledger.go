package crawl

import (
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"time"

	"github.com/thresh/thresh/frontier"
	"github.com/thresh/thresh/internal/corpus"
	"github.com/thresh/thresh/internal/store"
	"github.com/thresh/thresh/internal/weburl"
)

// ledger is the crawl's only user of the store. What it holds in memory mirrors the store, and is
// forgotten when a transaction fails.
type ledger struct {
	*corpus.Corpus
	report   func(corpus.Progress)
	progress corpus.Progress

	worker int64 // its lease token
	stale  bool  // worker is from before a failure, and must leave
	leases map[int64]*lease
	held   int // new pages that were handed out and are not yet recorded

	seen              *frontier.Seen
	scope             *frontier.Scope
	trusted           map[uint64]struct{} // host names that the user typed
	lastURL, lastRoot int64
}

// round is what the scheduler gives the ledger.
type round struct {
	results []result
	asks    []ask
	last    bool // before an interrupted run ends
}

func (r round) fetched() (n int) {
	for _, res := range r.results {
		if res.fetched {
			n++
		}
	}
	return n
}

// reply is what the scheduler gets back.
type reply struct {
	grants   []grant
	deadline time.Time // until which the lease surely holds
	surplus  int       // hosts to give up, so that other workers get their share
	careful  bool      // a worker has died, perhaps of a page
	done     bool
	err      error
}

func newLedger(c *corpus.Corpus, report func(corpus.Progress)) *ledger {
	l := &ledger{Corpus: c, report: report}
	l.forget()
	return l
}

func (l *ledger) forget() {
	l.stale, l.leases, l.held, l.lastURL, l.lastRoot = true, map[int64]*lease{}, 0, 0, 0
	l.seen, l.trusted = frontier.NewSeen(l.Config.Frontier.ExpectedURLs), map[uint64]struct{}{}
	l.scope, _ = frontier.NewScope(l.Config.Scope.Include, l.Config.Scope.Exclude) // the settings are valid
	for _, pattern := range l.Config.Scope.Include {
		l.trusted[hostKey(weburl.PatternHost(pattern))] = struct{}{}
	}
}

// catchUp takes in what earlier runs and other workers have stored.
func (l *ledger) catchUp(t *store.Tx) {
	l.lastURL = t.KeysAfter(l.lastURL, func(key weburl.Key) { l.seen.Note(key) })
	for roots := t.RootsAfter(l.lastRoot); len(roots) > 0; roots = t.RootsAfter(l.lastRoot) {
		for _, root := range roots {
			l.useRoot(root.URL, root.Typed)
			l.lastRoot = root.ID
		}
	}
}

// retry runs a step that can be done twice.
func (l *ledger) retry(ctx context.Context, step func(*store.Tx)) error {
	again := false
	return l.Retry(ctx, func(t *store.Tx) error {
		if again {
			l.forget()
		}
		again = true
		l.catchUp(t)
		step(t)
		return nil
	})
}

func (l *ledger) run(ctx context.Context, r round) (out reply) {
	lease, began := l.Config.Frontier.Lease, time.Now()
	out.err = l.Write(ctx, func(t *store.Tx) error {
		workers, err := l.renew(t, r.fetched(), &out)
		if err != nil {
			return err
		}
		l.catchUp(t)
		if err := l.record(t, r); err != nil {
			return err
		}
		for _, a := range r.asks {
			out.grants = append(out.grants, l.answer(t, a))
		}
		if !r.last {
			l.claim(t, workers, &out)
		}
		l.remember(t)
		l.progress.Counts = corpus.CountsOf(t)
		out.done = len(l.leases) == 0 && t.Busy(l.Config.Politeness.MaxWait, 1, l.room(t) <= 0) == 0
		return nil
	})
	if out.deadline = began.Add(lease * 4 / 5); out.err == nil {
		l.report(l.progress)
	}
	return out
}

// renew extends this worker's lease and frees the hosts of dead ones. It counts the living.
func (l *ledger) renew(t *store.Tx, fetched int, out *reply) (workers int, err error) {
	if l.stale {
		if l.worker != 0 {
			t.Leave(l.worker, l.Config.Politeness.Delay)
		}
		machine, _ := os.Hostname() // the name is only shown
		l.worker, l.stale = t.Join(fmt.Sprintf("%s/%d", machine, os.Getpid())), false
	}
	if !t.Renew(l.worker, l.Config.Frontier.Lease, fetched) {
		return 0, errors.Join(errLeaseLost, t.Err())
	}
	for _, w := range t.Workers() {
		// On SQLite, to hold the writer's lock is to know that all others are dead.
		if w.ID != l.worker && (w.Expires < t.Now() || !l.Store.Shared()) {
			t.Leave(w.ID, l.Config.Politeness.Delay)
			out.careful = true
		} else {
			workers++
		}
	}
	return workers, nil
}

func (l *ledger) leave(ctx context.Context) error {
	if l.worker == 0 {
		return nil
	}
	return l.Store.Write(ctx, func(t *store.Tx) error {
		t.Leave(l.worker, l.Config.Politeness.Delay)
		return nil
	})
}

// room returns how many more pages the store may take.
func (l *ledger) room(t *store.Tx) int {
	if l.Config.Scope.MaxPages == 0 {
		return math.MaxInt
	}
	return l.Config.Scope.MaxPages - t.Count(store.Kept, store.Duplicate, store.Empty)
}

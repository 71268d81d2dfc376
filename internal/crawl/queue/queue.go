// Package queue says which URL is next.
//
// It has two halves. The [Queue] lives in the store: it takes in links, applies the scope and the
// learned rules, and lends out URLs of the hosts that this worker has leased. The [Scheduler] lives
// in memory: it says when each of those may be asked for, and retries faults.
//
// The invariant: a URL stays due in the store until the transaction that records its outcome
// commits, and a host is leased to one worker at a time. So a kill repeats only what was not yet
// recorded, and one scheduler answers for a host's politeness.
package queue

import (
	"errors"
	"fmt"
	"log/slog"
	"math"
	"os"
	"time"

	"github.com/thresh/thresh/config"
	"github.com/thresh/thresh/frontier"
	"github.com/thresh/thresh/internal/model"
	"github.com/thresh/thresh/internal/protocol/scope"
	"github.com/thresh/thresh/internal/protocol/weburl"
	"github.com/thresh/thresh/internal/store"
)

// ErrLeaseLost means that the worker must forget what it holds, and join again.
var ErrLeaseLost = errors.New("this worker was silent for longer than frontier.lease, and its hosts went to others")

// Queue is one worker's view of the stored queue. What it holds in memory mirrors the store, and
// must be forgotten when a transaction fails. It is not safe for concurrent use.
type Queue struct {
	config   *config.Config
	log      *slog.Logger
	resolver weburl.Resolver
	shared   bool // other workers may use the store at the same time

	worker   int64 // its lease token, or 0
	mustJoin bool
	workers  int // that are alive, this one included
	leases   map[int64]*lease
	lentNew  int // URLs without a page that are lent out, and count toward scope.max_pages
	widening widening
	sharing  sharing

	seen              *frontier.Seen
	scope             *scope.Scope
	typed             typedHosts
	lastURL, lastRoot int64 // how far these three mirror the store
}

// New returns the queue of a worker that has not joined yet.
func New(cfg *config.Config, shared bool, log *slog.Logger) *Queue {
	q := &Queue{config: cfg, log: log, resolver: weburl.Resolver{Ignore: cfg.Scope.IgnoreParams, Routes: true}, shared: shared}
	q.Forget()
	return q
}

// Forget drops all that mirrors the store. The next batch joins as a new worker.
func (q *Queue) Forget() {
	q.mustJoin = true
	q.leases = map[int64]*lease{}
	q.lentNew = 0
	q.widening.forget()
	q.sharing = sharing{delivered: map[int64]bool{}}
	q.lastURL = 0
	q.lastRoot = 0
	q.seen = frontier.NewSeen(q.config.Frontier.ExpectedURLs)
	q.scope, _ = scope.New(q.config.Scope.Include, q.config.Scope.Exclude) // the settings are valid
	q.typed.reset(q.config.Scope.Include)
}

// catchUp takes in what earlier runs and other workers have stored.
func (q *Queue) catchUp(t *store.Tx) {
	if !q.shared {
		q.lastURL = t.KeysAfter(q.lastURL, func(key weburl.Key) { q.seen.Note(key) })
	}
	for roots := t.RootsAfter(q.lastRoot); len(roots) > 0; roots = t.RootsAfter(q.lastRoot) {
		for _, root := range roots {
			q.useRoot(root.URL, root.Typed)
			q.lastRoot = root.ID
		}
	}
}

// Renew begins the transaction of a batch, which was started at began. It extends this worker's
// lease, and frees the hosts of dead workers. [Queue.Lend] completes the reply.
func (q *Queue) Renew(t *store.Tx, batch *Batch, began time.Time) (Reply, error) {
	if q.mustJoin {
		q.Leave(t)
		machine, _ := os.Hostname() // the name is only shown
		q.worker = t.Join(fmt.Sprintf("%s/%d", machine, os.Getpid()))
		q.mustJoin = false
	}
	lease := q.config.Frontier.Lease
	if !t.Renew(q.worker, lease, batch.Fetched()) {
		return Reply{}, errors.Join(ErrLeaseLost, t.Err())
	}
	reply := Reply{leaseEnds: began.Add(lease * 4 / 5)} // the rest allows for clocks that differ
	q.workers = 0
	q.sharing.mustBeAlone = false
	for _, w := range t.Workers() {
		switch {
		case !q.isDead(w, t.Now()):
			q.workers++
		case t.IsAlone():
			q.dismiss(t, w.ID, min(w.Expires, t.Now()))
			reply.AfterCrash = true
		default:
			q.sharing.mustBeAlone = true
		}
	}
	q.catchUp(t)
	q.noteOtherSettings(t)
	return reply, nil
}

func (q *Queue) isDead(w *store.Worker, now int64) bool {
	// On SQLite, to hold the writer's lock is to know that all others are dead.
	return w.ID != q.worker && (!q.shared || w.Expires < now)
}

// Leave gives this worker's hosts to the others.
func (q *Queue) Leave(t *store.Tx) {
	if q.worker != 0 {
		q.dismiss(t, q.worker, t.Now())
	}
}

// room returns how many more pages the store may take.
func (q *Queue) room(t *store.Tx) int {
	if q.config.Scope.MaxPages == 0 {
		return math.MaxInt
	}
	return q.config.Scope.MaxPages - t.Count(model.Kept, model.Duplicate, model.Empty)
}

// IsCapped reports whether scope.max_pages keeps queued URLs from being fetched.
func (q *Queue) IsCapped(t *store.Tx) bool { return q.room(t) <= 0 && t.Count(model.Queued) > 0 }

package queue

import (
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/thresh/thresh/config"
	"github.com/thresh/thresh/internal/store"
)

// ErrLeaseLost means that the worker must forget what it holds, and join again.
var ErrLeaseLost = errors.New("this worker was silent for longer than frontier.lease, and its hosts went to others")

// Member is this worker among those of a store, with the hosts that it holds.
type Member struct {
	config *config.Config
	shared bool // other workers may use the store at the same time

	worker      int64 // its lease token, or 0
	mustJoin    bool
	mustBeAlone bool // in its next batch
	workers     int  // that are alive, this one included
	leases      map[int64]*Lease
}

// LeaseOf returns the lease on a task's host.
func (m *Member) LeaseOf(task *Task) *Lease { return m.leases[task.Row.Host] }

// Access says how the next batch must write.
func (m *Member) Access() store.Access {
	if m.mustJoin || m.workers == 1 || m.mustBeAlone {
		return store.Alone
	}
	return store.Beside
}

// renew extends this worker's lease, and frees the hosts of dead workers.
func (m *Member) renew(t *store.Tx, batch *Batch, began time.Time) (Reply, error) {
	if m.mustJoin {
		m.Leave(t)
		machine, _ := os.Hostname() // the name is only shown
		m.worker = t.Workers.Join(fmt.Sprintf("%s/%d", machine, os.Getpid()))
		m.mustJoin = false
	}
	lease := m.config.Frontier.Lease
	if !t.Workers.Renew(m.worker, lease, batch.Fetched()) {
		return Reply{}, errors.Join(ErrLeaseLost, t.Err())
	}
	reply := Reply{leaseEnds: began.Add(lease * 4 / 5)} // the rest allows for clocks that differ
	m.workers = 0
	m.mustBeAlone = false
	for _, w := range t.Workers.All() {
		switch {
		case !m.isDead(w, t.Now()):
			m.workers++
		case t.IsAlone():
			m.dismiss(t, w.ID, min(w.Expires, t.Now()))
			reply.AfterCrash = true
		default:
			m.mustBeAlone = true
		}
	}
	return reply, nil
}

func (m *Member) isDead(w *store.Worker, now int64) bool {
	// On SQLite, to hold the writer's lock is to know that all others are dead.
	return w.ID != m.worker && (!m.shared || w.Expires < now)
}

// Leave gives this worker's hosts to the others.
func (m *Member) Leave(t *store.Tx) {
	if m.worker != 0 {
		m.dismiss(t, m.worker, t.Now())
	}
	m.mustJoin = true
}

// dismiss removes a worker that started no request after lastActive, and frees its hosts. When each
// was last asked is not stored, so its Crawl-delay counts from then.
func (m *Member) dismiss(t *store.Tx, worker, lastActive int64) {
	settings := m.config.Politeness
	for _, row := range t.Hosts.Of(worker) {
		crawlDelay := newLease(row).memory.CrawlDelay
		if settings.Robots && crawlDelay > settings.Delay {
			row.ResumeAt = lastActive + crawlDelay.Milliseconds()
			t.Hosts.Release(row)
		}
	}
	t.Workers.Leave(worker, settings.Delay)
}

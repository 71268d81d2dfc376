package queue

import (
	"slices"
	"time"

	"github.com/thresh/thresh/internal/store"
)

// The scheduler and the queue talk in turns. A Batch takes outcomes to the store and asks for more
// URLs, in one transaction, and a Reply brings them. Requests go on meanwhile.

const (
	// maxHeld bounds the URLs in memory over all hosts, and maxWant those of one.
	maxHeld = 16_000
	maxWant = 512

	hurriedGap = 10 * time.Millisecond  // between batches while a host waits for URLs
	idleGap    = 200 * time.Millisecond // between batches that only look for work

	urlSize = 100 // about what a listed URL takes in memory
)

// Batch is what the scheduler gives the queue.
type Batch struct {
	tasks  []*Task
	robots []*RobotsFile
	asks   []ask
	health map[int64]health // of the hosts whose waits have changed
	last   bool             // the run is ending, and wants no more hosts
}

// Fetched counts the URLs in the batch that were requested, less the guesses that missed.
func (b *Batch) Fetched() int {
	n := 0
	for _, task := range b.tasks {
		if task.fetched && !isMiss(task) {
			n++
		}
	}
	return n
}

// Release frees the memory budget that the batch's pages hold, once they are written.
func (b *Batch) Release() {
	for _, task := range b.tasks {
		if task.Release != nil {
			task.Release()
		}
	}
}

func (b *Batch) outcomes() int { return len(b.tasks) + len(b.robots) }

// ask is the scheduler's word on one host.
type ask struct {
	host   int64
	want   int // URLs
	health health
	rest   time.Duration // until its next request may start
	leave  *pause        // set to give the host back now
}

// Reply is what the queue gives the scheduler.
type Reply struct {
	Done       bool // nothing is left that is worth waiting for
	AfterCrash bool // a worker has died, perhaps of a page

	loans     []loan
	leaseEnds time.Time // at the earliest
	surplus   int       // hosts to give back, so that other workers get their share
}

// loan answers an ask, or brings a new host.
type loan struct {
	host     int64
	health   health
	tasks    []*Task
	more     bool   // the store has more
	leave    *pause // set when the host is to be given back
	released bool   // the host is no longer this worker's
}

// gathering collects the next batch.
type gathering struct {
	batch  Batch
	bytes  int
	oldest time.Time // when its first outcome came
	asking map[*host]bool
	hurry  bool // a host has nothing to fetch until the next reply

	committing bool // the batch before is on its way
	lastTaken  time.Time
}

func newGathering() gathering { return gathering{asking: map[*host]bool{}} }

// full reports whether fetching must wait for the store.
func (g *gathering) full() bool {
	return g.batch.outcomes() >= store.BatchCount || g.bytes >= store.BatchBytes
}

func (g *gathering) add(h *host, now time.Time, tasks ...*Task) {
	for _, task := range tasks {
		g.count(h, now, urlSize*len(task.Sitemap))
		for _, entry := range task.Sitemap {
			g.bytes += len(entry.URL)
		}
		g.bytes += task.Size
		g.batch.tasks = append(g.batch.tasks, task)
	}
}

func (g *gathering) addRobots(h *host, now time.Time, file *RobotsFile) {
	g.count(h, now, urlSize*len(file.Sitemaps))
	file.host = h.id
	g.batch.robots = append(g.batch.robots, file)
}

func (g *gathering) noteHealth(h *host) {
	if g.batch.health == nil {
		g.batch.health = map[int64]health{}
	}
	g.batch.health[h.id] = h.health
}

func (g *gathering) count(h *host, now time.Time, bytes int) {
	if g.batch.outcomes() == 0 {
		g.oldest = now
	}
	g.bytes += bytes
	h.unsaved++
}

// noteNeed marks a host for the next batch when it runs low on URLs, or is to be given back.
func (g *gathering) noteNeed(h *host) {
	idle := h.tasks() == 0 || h.leaving != nil && h.inFlight == 0
	runsLow := h.leaving == nil && len(h.waiting) <= h.want/2 && len(h.retries) < maxWant
	couldGetMore := h.more || h.unsaved > 0
	if idle || runsLow && couldGetMore {
		g.asking[h] = true
	}
	if idle || runsLow && h.ranDry() {
		g.hurry = true
	}
}

func (h *host) ranDry() bool { return h.more && len(h.waiting) == 0 }

func (s *Scheduler) batchDue() time.Time {
	g := &s.gathered
	gap := min(s.config.Frontier.Lease/5, time.Second) // each batch renews the lease
	nothingReady := len(s.ready) == 0
	switch {
	case g.full(), g.hurry && nothingReady && s.inFlight == 0:
		gap = 0
	case g.hurry && (nothingReady || s.hasIdleWorker()), len(g.batch.health) > 0:
		gap = hurriedGap
	case g.batch.outcomes() > 0:
		return g.oldest.Add(store.BatchAge)
	case len(s.hosts) == 0 || len(g.asking) > 0:
		gap = min(gap, idleGap)
	}
	return g.lastTaken.Add(gap)
}

// TakeBatch returns the next batch if it is due, or nil. None is due until the one before has its reply.
func (s *Scheduler) TakeBatch(now time.Time) *Batch {
	if s.gathered.committing || s.batchDue().After(now) {
		return nil
	}
	batch := s.gathered.batch
	for h := range s.gathered.asking {
		h.unsaved = 0
		if h.ranDry() {
			h.want = max(h.want, min(2*h.want, maxWant, maxHeld/len(s.hosts)))
		}
		if h.leaving != nil && h.inFlight > 0 {
			continue // it is given back when its last request has ended
		}
		batch.asks = append(batch.asks, ask{host: h.id, want: h.want, health: h.health, rest: h.pace.nextStart.Sub(now), leave: h.leaving})
	}
	s.gathered = newGathering()
	s.gathered.committing = true
	s.gathered.lastTaken = now
	return &batch
}

// LastBatch returns the outcomes that are left when a run is interrupted, or nil.
func (s *Scheduler) LastBatch() *Batch {
	batch := s.gathered.batch
	if batch.outcomes() == 0 && len(batch.health) == 0 {
		return nil
	}
	batch.last = true
	return &batch
}

// Apply takes the reply to the last batch.
func (s *Scheduler) Apply(r Reply, now time.Time) {
	s.gathered.committing = false
	s.leaseEnds = r.leaseEnds
	for _, l := range r.loans {
		s.borrow(l, now)
	}
	s.giveBack(r.surplus, now)
	s.forgetPaces(now)
	s.gathered.hurry = false
	for h := range s.gathered.asking {
		s.gathered.noteNeed(h)
	}
}

func (s *Scheduler) borrow(l loan, now time.Time) {
	h := s.hosts[l.host]
	if h == nil {
		h = &host{id: l.host, settings: &s.config.Politeness, health: l.health, want: firstLoan(s.config), place: notInHeap}
		h.pace = s.paceOf(l.host)
		h.pace.owner = h
		h.mustProbe = slices.ContainsFunc(l.tasks, h.isOnLastTry)
		s.resumeWaits(h)
		s.hosts[l.host] = h
	}
	delete(s.gathered.asking, h)
	if l.released {
		delete(s.hosts, l.host)
		h.pace.owner = nil
		return
	}
	h.more = l.more
	if l.leave != nil {
		h.leave(l.leave)
	}
	if h.leaving == nil {
		h.waiting = append(h.waiting, l.tasks...)
	}
	s.update(h, now)
}

// giveBack sees to it that n hosts are leaving.
func (s *Scheduler) giveBack(n int, now time.Time) {
	if n <= 0 {
		return
	}
	for _, h := range s.hosts {
		if h.leaving != nil {
			n--
		}
	}
	for _, h := range s.hosts {
		if n > 0 && h.leaving == nil {
			n--
			h.leave(&pause{})
			s.update(h, now)
		}
	}
}

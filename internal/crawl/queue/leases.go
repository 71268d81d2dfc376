package queue

import (
	"cmp"
	"encoding/json"

	"github.com/thresh/thresh/config"
	"github.com/thresh/thresh/internal/model"
	"github.com/thresh/thresh/internal/protocol/scope/learn"
	"github.com/thresh/thresh/internal/store"
)

const (
	maxHosts      = 2048 // that one worker holds at a time
	whileLearning = 8    // URLs lent at a time while a rule may be about to start
	skipsPerBatch = 2000 // on one host, so that a long run of them does not hold up the others
)

// memory is what is stored about a host between leases, as JSON.
type memory struct {
	health
	Learned learn.Host `json:"steer,omitzero"` // also read by [learn.FromMemory]
	Pages   int        `json:"pages,omitempty"`
	Robots  uint64     `json:"robots,omitempty"` // a hash of its robots.txt

	// The signatures of its "not found" page, and of the last wall before it.
	NotFound uint64 `json:"not_found,omitempty"`
	Wall     uint64 `json:"wall,omitempty"`

	SawShells bool `json:"saw_shells,omitempty"` // its rules were learned from pages that lacked their scripts
}

// lease is the queue's side of a host that this worker holds.
type lease struct {
	row     *store.Host
	memory  memory
	changed bool           // the memory is not yet saved
	lent    map[int64]bool // the URLs that the scheduler has, and whether each would be a new page
	doubts  doubts
	wall    *pause // set when the host is to be left because of one
}

func newLease(row *store.Host) *lease {
	l := &lease{row: row, lent: map[int64]bool{}}
	if json.Unmarshal([]byte(row.Memory), &l.memory) != nil {
		l.memory = memory{} // it is learned again
	}
	return l
}

func (l *lease) save(t *store.Tx) {
	if !l.changed {
		return
	}
	encoded, _ := json.Marshal(l.memory) // it holds only strings and numbers
	l.row.Memory = string(encoded)
	l.changed = false
	t.Remember(l.row)
}

// firstLoan returns how many URLs a host starts with.
func firstLoan(cfg *config.Config) int { return 2 * cfg.Politeness.PerHost }

// Lend ends the transaction of a batch. It answers the scheduler's asks, and leases further hosts.
func (q *Queue) Lend(t *store.Tx, batch *Batch, reply *Reply) {
	asked := map[int64]bool{}
	q.rememberHealth(batch)
	q.reviewIfPaid(t, len(batch.tasks))
	for _, a := range batch.asks {
		asked[a.host] = true
		reply.loans = append(reply.loans, q.answer(t, a))
	}
	for id, l := range q.leases {
		if l.wall != nil && !asked[id] {
			reply.loans = append(reply.loans, loan{host: id, leave: l.wall})
		}
	}
	if !batch.last {
		q.claimHosts(t, reply)
	}
	for _, l := range q.leases {
		l.save(t)
	}
	reply.Done = len(q.leases) == 0 && t.Busy(q.config.Politeness.MaxWait, 1, q.room(t) <= 0) == 0
	switch {
	case reply.Done && !t.IsAlone(): // Others may have mail on its way.
		reply.Done = false
		q.sharing.mustBeAlone = true
	case reply.Done && q.review(t):
		reply.Done = false // The next batch finds what it has queued.
	}
	q.planAccess(t)
}

// claimHosts brings this worker's hosts up to its share, or says how many it has too many.
func (q *Queue) claimHosts(t *store.Tx, reply *Reply) {
	share := max(maxHosts, 2*q.config.Fetch.Workers)
	if q.workers > 1 {
		busy := t.Busy(0, share*q.workers, false)
		share = (busy + q.workers - 1) / q.workers
	}
	reply.surplus = len(q.leases) - share

	// A full store takes no new page, but may still refresh those that it has.
	room := q.room(t)
	full := room <= 0
	wanted := -reply.surplus
	if !full {
		wanted = min(wanted, room-q.lentNew)
	}
	if wanted <= 0 {
		return
	}
	for _, row := range t.Claim(q.worker, wanted, full) {
		l := newLease(row)
		q.leases[row.ID] = l
		reply.loans = append(reply.loans, q.answer(t, ask{host: row.ID, want: firstLoan(q.config), health: l.memory.health}))
	}
}

func (q *Queue) answer(t *store.Tx, a ask) loan {
	l := q.leases[a.host]
	if l.memory.health != a.health {
		l.memory.health = a.health
		l.changed = true
	}
	answer := loan{host: a.host, health: a.health}
	switch {
	case a.leave != nil:
	case l.wall != nil:
		answer.leave = l.wall
	default:
		answer.tasks, answer.more = q.lendURLs(t, l, a.want)
		if l.doubts.probeState == probeWanted {
			l.doubts.probeState = probeLent
			answer.tasks = append(answer.tasks, l.doubts.probe)
		}
	}
	if a.leave != nil || len(l.lent) == 0 && !answer.more && !l.doubts.isProbing() {
		q.release(t, l, a)
		answer.released = true
	}
	return answer
}

func (q *Queue) release(t *store.Tx, l *lease, a ask) {
	p := cmp.Or(a.leave, &pause{})
	if l.wall != nil && p.kind != store.Asked {
		p = l.wall
	}
	l.row.ResumeAt = t.Now() + max(a.rest, p.length).Milliseconds()
	l.row.Pause = p.kind
	l.row.Reason = p.reason
	for id := range l.lent {
		q.unlend(l, id)
	}
	l.save(t)
	t.Release(l.row)
	delete(q.leases, l.row.ID)
}

func (q *Queue) unlend(l *lease, url int64) {
	if l.lent[url] {
		q.lentNew--
	}
	delete(l.lent, url)
}

// lendURLs returns a host's next URLs, and reports whether the store has more. Rules are applied
// here and not only when a URL is found, since they change and are learned while it waits.
func (q *Queue) lendURLs(t *store.Tx, l *lease, want int) (tasks []*Task, more bool) {
	if l.memory.Learned.Learning() {
		want = min(want, whileLearning)
	}
	room := q.room(t)
	skipped := 0
	for len(tasks) < want && t.Err() == nil {
		// The URLs that are lent out are still due. After skips, more are likely to follow.
		limit := len(l.lent) + want - len(tasks) + skipped
		rows := t.Due(l.row.ID, limit, room <= q.lentNew)
		more = len(rows) >= limit
		skippedBefore := skipped
		for _, u := range rows {
			_, isLent := l.lent[u.ID]
			noRoom := u.State == model.Queued && room <= q.lentNew
			if isLent || noRoom || len(tasks) == want {
				continue
			}
			switch ruling := q.rule(t, l, u); ruling {
			case ruledOut:
				t.Save(u)
				skipped++
			case fetchNow, fetchAsSample:
				tasks = append(tasks, q.lend(l, u, ruling == fetchAsSample))
			}
		}
		if skipped == skippedBefore || skipped > skipsPerBatch {
			break
		}
	}
	return tasks, more
}

func (q *Queue) lend(l *lease, u *store.URL, sample bool) *Task {
	isNew := u.State == model.Queued
	l.lent[u.ID] = isNew
	if isNew {
		q.lentNew++
	}
	return &Task{Row: u, Foreign: q.foreignSitemap(u), trusted: q.IsTyped(u.URL), sample: sample, ledFrom: u.FoundOnBarren}
}

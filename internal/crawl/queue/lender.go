package queue

import (
	"cmp"
	"math"

	"github.com/thresh/thresh/config"
	"github.com/thresh/thresh/internal/model"
	"github.com/thresh/thresh/internal/store"
)

const (
	maxHosts      = 2048 // that one worker holds at a time
	whileLearning = 8    // URLs lent at a time while a rule may be about to start
	skipsPerBatch = 2000 // on one host, so that a long run of them does not hold up the others
)

// Lender lends out the URLs of the hosts that this worker holds, and leases further hosts.
type Lender struct {
	ChecksLinks bool // those that leave the scope; see checks.go

	config *config.Config
	rules  *Rules
	member *Member
	intake *Intake

	lentNew int // URLs without a page that are lent out, and count toward scope.max_pages
}

// firstLoan returns how many URLs a host starts with.
func firstLoan(cfg *config.Config) int { return 2 * cfg.Politeness.PerHost }

// Lend ends the transaction of a batch. It answers the scheduler's asks, and leases further hosts.
func (ld *Lender) Lend(t *store.Tx, batch *Batch, reply *Reply) {
	asked := map[int64]bool{}
	ld.member.rememberHealth(batch)
	ld.intake.reviewIfPaid(t, len(batch.tasks))
	for _, a := range batch.asks {
		asked[a.host] = true
		reply.loans = append(reply.loans, ld.answer(t, a))
	}
	for id, l := range ld.member.leases {
		if l.leave != nil && !asked[id] {
			reply.loans = append(reply.loans, loan{host: id, leave: l.leave})
		}
	}
	if !batch.last {
		ld.claimHosts(t, reply)
	}
	for _, l := range ld.member.leases {
		l.save(t)
	}
	reply.Done = len(ld.member.leases) == 0 && ld.IsIdle(t)
	switch {
	case reply.Done && !t.IsAlone(): // Others may have links on their way.
		reply.Done = false
		ld.member.mustBeAlone = true
	case reply.Done && ld.intake.review(t):
		reply.Done = false // The next batch finds what it has queued.
	}
	ld.planAccess(t)
}

// claimHosts brings this worker's hosts up to its share, or says how many it has too many.
func (ld *Lender) claimHosts(t *store.Tx, reply *Reply) {
	share := max(maxHosts, 2*ld.config.Fetch.Workers)
	if ld.member.workers > 1 {
		busy := t.Hosts.Busy(0, share*ld.member.workers, false)
		share = (busy + ld.member.workers - 1) / ld.member.workers
	}
	reply.surplus = len(ld.member.leases) - share

	// A full store takes no new page, but may still refresh those that it has.
	room := ld.room(t)
	full := room <= 0
	wanted := -reply.surplus
	if !full {
		wanted = min(wanted, room-ld.lentNew)
	}
	if wanted <= 0 {
		return
	}
	for _, row := range t.Hosts.Claim(ld.member.worker, wanted, full) {
		l := newLease(row)
		ld.member.leases[row.ID] = l
		reply.loans = append(reply.loans, ld.answer(t, ask{host: row.ID, want: firstLoan(ld.config), health: l.memory.health}))
	}
}

func (ld *Lender) answer(t *store.Tx, a ask) loan {
	l := ld.member.leases[a.host]
	if l.memory.health != a.health {
		l.memory.health = a.health
		l.changed = true
	}
	answer := loan{host: a.host, health: a.health}
	switch {
	case a.leave != nil:
	case l.leave != nil:
		answer.leave = l.leave
	default:
		answer.tasks, answer.more = ld.lendURLs(t, l, a.want)
		if l.probe != nil {
			answer.tasks = append(answer.tasks, l.probe)
			l.probe = nil
		}
	}
	if a.leave != nil || len(l.lent) == 0 && !answer.more && !l.isProbing {
		ld.release(t, l, a)
		answer.released = true
	}
	return answer
}

func (ld *Lender) release(t *store.Tx, l *Lease, a ask) {
	p := cmp.Or(a.leave, &pause{})
	if l.leave != nil && p.kind != store.Asked {
		p = l.leave
	}
	l.row.ResumeAt = t.Now() + max(a.rest, p.length).Milliseconds()
	l.row.Pause = p.kind
	l.row.Reason = p.reason
	for id := range l.lent {
		ld.unlend(l, id)
	}
	l.save(t)
	t.Hosts.Release(l.row)
	l.isReleased = true
	delete(ld.member.leases, l.row.ID)
}

func (ld *Lender) unlend(l *Lease, url int64) {
	if l.lent[url] {
		ld.lentNew--
	}
	delete(l.lent, url)
}

// lendURLs returns a host's next URLs, and reports whether the store has more. Rules are applied
// here and not only when a URL is found, since they change and are learned while it waits.
func (ld *Lender) lendURLs(t *store.Tx, l *Lease, want int) (tasks []*Task, more bool) {
	if l.memory.Learned.Learning() {
		want = min(want, whileLearning)
	}
	room := ld.room(t)
	skipped := 0
	for len(tasks) < want && t.Err() == nil {
		// The URLs that are lent out are still due. After skips, more are likely to follow.
		limit := len(l.lent) + want - len(tasks) + skipped
		rows := t.URLs.Due(l.row.ID, limit, room <= ld.lentNew)
		more = len(rows) >= limit
		skippedBefore := skipped
		for _, u := range rows {
			_, isLent := l.lent[u.ID]
			noRoom := u.State == model.Queued && room <= ld.lentNew
			if u.Turn == spareTurn && u.State == model.Queued {
				want = min(want, whileLearning)
			}
			if isLent || noRoom || len(tasks) >= want {
				continue
			}
			switch ruling := ld.rule(t, l, u); ruling {
			case ruledOut, putOff:
				t.URLs.Save(u)
				skipped++
			case fetchNow, fetchAsSample:
				tasks = append(tasks, ld.lend(l, u, ruling == fetchAsSample))
			}
		}
		if skipped == skippedBefore || skipped > skipsPerBatch {
			break
		}
	}
	return tasks, more
}

func (ld *Lender) lend(l *Lease, u *store.URL, sample bool) *Task {
	isNew := u.State == model.Queued
	l.lent[u.ID] = isNew
	if isNew {
		ld.lentNew++
	}
	task := &Task{Row: u, IsGuess: u.IsGuess(), trusted: ld.rules.IsTyped(u.URL), sample: sample, ledFrom: u.FoundOnBarren}
	task.IsCheck = ld.isCheck(u)
	task.isOutside = ld.rules.foreignSitemap(u) != "" || (u.IsOnTrial() || task.IsCheck) && ld.rules.scope.CheckHost(u.URL) != ""
	if u.Kind == store.Sitemap {
		task.Foreign = ld.rules.scope.Check(u.URL)
	}
	return task
}

// IsIdle reports whether no host is being crawled or is worth waiting for.
func (ld *Lender) IsIdle(t *store.Tx) bool {
	return t.Hosts.Busy(ld.config.Politeness.MaxWait, 1, !ld.HasRoom(t)) == 0
}

// HasRoom reports whether scope.max_pages allows another page.
func (ld *Lender) HasRoom(t *store.Tx) bool { return ld.room(t) > 0 }

// room returns how many more pages the store may take.
func (ld *Lender) room(t *store.Tx) int {
	if ld.config.Scope.MaxPages == 0 {
		return math.MaxInt
	}
	return ld.config.Scope.MaxPages - t.URLs.Count(model.Kept, model.Duplicate, model.Empty)
}

// IsCapped reports whether scope.max_pages keeps queued URLs from being fetched.
func (ld *Lender) IsCapped(t *store.Tx) bool {
	return ld.room(t) <= 0 && t.URLs.Count(model.Queued) > 0
}

// planAccess sees to it that the next batch is alone if a review is due, or if the batches of all workers
// together might pass scope.max_pages.
func (ld *Lender) planAccess(t *store.Tx) {
	const batchesAhead = 4
	isReviewDue := len(ld.intake.widening.hosts) > 0 && ld.intake.widening.unpaid == 0
	if isReviewDue || ld.room(t) < batchesAhead*store.BatchCount*ld.member.workers {
		ld.member.mustBeAlone = true
	}
}

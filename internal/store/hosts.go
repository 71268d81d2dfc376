package store

import (
	"time"

	"github.com/zeebo/xxh3"

	"github.com/thresh/thresh/internal/model/reason"
)

// A host belongs to at most one worker, which alone fetches from it. A worker's id is its lease
// token: once its row is gone, [Tx.Renew] fails and it may write nothing more.

// Pause says why a host is left alone.
type Pause int

// The pauses. Their values are stored.
const (
	NoPause Pause = iota
	Outage        // the crawl waits for it
	GivenUp       // the crawl ends without it
	Asked         // by Retry-After; this pause outlasts the run
)

// Host is a name and port with URLs to fetch.
type Host struct {
	ID       int64
	Name     string
	ResumeAt int64
	Pause    Pause
	Reason   reason.Reason // for the pause
	Memory   string        // JSON, for the crawl's own use
}

const hostColumns = `id, name, resume_at, pause, reason, memory`

func (h *Host) fields() []any {
	return []any{&h.ID, &h.Name, &h.ResumeAt, &h.Pause, &h.Reason, &h.Memory}
}

// HostID returns the id of a host's name, which is never 0.
func HostID(name string) int64 { return int64(xxh3.HashString(name)>>1) | 1 }

func (t *Tx) giveWork(id int64, name string) {
	if !t.pending[id] {
		t.pending[id] = true
		t.exec(`INSERT INTO hosts (id, name, pending) VALUES (?, ?, TRUE) ON CONFLICT (id) DO UPDATE SET pending = TRUE WHERE NOT hosts.pending`, id, name)
	}
}

// Worker is a process that crawls.
type Worker struct {
	ID               int64
	Name             string
	Started, Expires int64
	Fetched, Hosts   int
}

// Workers returns the workers that have not left, dead or alive.
func (t *Tx) Workers() []*Worker {
	return all(t, func(w *Worker) []any { return []any{&w.ID, &w.Name, &w.Started, &w.Expires, &w.Fetched, &w.Hosts} },
		`SELECT id, name, started, expires, fetched, (SELECT count(*) FROM hosts WHERE pending AND owner = w.id) FROM workers w ORDER BY id`)
}

// Join adds a worker and returns its id.
func (t *Tx) Join(name string) int64 {
	id := t.add("last.worker", 1)
	t.exec(`INSERT INTO workers VALUES (?, ?, ?, ?, 0)`, id, name, t.Now(), t.Now())
	return id
}

// LastWorker returns the id of the worker that joined last.
func (t *Tx) LastWorker() int64 { return t.number("last.worker") }

// Renew extends a worker's lease, and reports whether it still had one.
func (t *Tx) Renew(worker int64, lease time.Duration, fetched int) bool {
	t.setNumber("pulse", t.Now())
	return one[int64](t, `UPDATE workers SET expires = ?, fetched = fetched + ? WHERE id = ? RETURNING id`,
		t.Now()+lease.Milliseconds(), fetched, worker) != 0
}

// HostsOf returns the hosts that a worker holds.
func (t *Tx) HostsOf(worker int64) []*Host {
	return all(t, (*Host).fields, `SELECT `+hostColumns+` FROM hosts WHERE pending AND owner = ?`, worker)
}

// Leave removes a worker, and frees its hosts for others after a wait.
func (t *Tx) Leave(worker int64, wait time.Duration) {
	t.exec(`UPDATE hosts SET owner = 0, resume_at = ? WHERE pending AND owner = ?`, t.Now()+wait.Milliseconds(), worker)
	t.exec(`DELETE FROM workers WHERE id = ?`, worker)
}

const hasKnown = `(NOT ? OR EXISTS (SELECT 1 FROM urls WHERE due AND host = h.id AND state <> 'queued'))`

// Claim gives a worker up to limit hosts that are due. With knownOnly it takes only those that have
// pages to refresh.
func (t *Tx) Claim(worker int64, limit int, knownOnly bool) []*Host {
	free := column[int64](t, `SELECT id FROM hosts h WHERE pending AND owner = 0 AND resume_at <= ? AND `+hasKnown+`
		ORDER BY resume_at LIMIT ?`+t.dialect.skipLocked, t.Now(), knownOnly, limit)
	if len(free) == 0 {
		return nil
	}
	return all(t, (*Host).fields, `UPDATE hosts SET owner = ?, pause = 0, reason = '' WHERE id`+t.dialect.inIDs+` RETURNING `+hostColumns, worker, free)
}

// Remember stores a host's memory.
func (t *Tx) Remember(h *Host) { t.exec(`UPDATE hosts SET memory = ? WHERE id = ?`, h.Memory, h.ID) }

// Release frees a host until its ResumeAt.
func (t *Tx) Release(h *Host) {
	delete(t.pending, h.ID)
	t.exec(`UPDATE hosts SET owner = 0, resume_at = ?, pause = ?, reason = ?,
		pending = EXISTS (SELECT 1 FROM urls WHERE due AND host = hosts.id) WHERE id = ?`, h.ResumeAt, int(h.Pause), text(h.Reason), h.ID)
}

// EndPauses makes the hosts that were down due again.
func (t *Tx) EndPauses() {
	t.exec(`UPDATE hosts SET resume_at = 0 WHERE pending AND owner = 0 AND pause IN (?, ?)`, int(Outage), int(GivenUp))
}

// Busy counts, up to limit, the hosts that are being crawled or are worth waiting for.
func (t *Tx) Busy(wait time.Duration, limit int, knownOnly bool) int {
	return one[int](t, `SELECT count(*) FROM (SELECT 1 FROM hosts h WHERE pending AND (owner <> 0 OR pause = 0 OR resume_at <= ?
		OR pause <> ? AND resume_at <= ?) AND `+hasKnown+` LIMIT ?) busy`, t.Now(), int(GivenUp), t.Now()+wait.Milliseconds(), knownOnly, limit)
}

// Paused returns up to limit hosts that are paused with URLs still queued.
func (t *Tx) Paused(limit int) []*Host {
	return all(t, (*Host).fields, `SELECT `+hostColumns+` FROM hosts WHERE pending AND pause <> 0 ORDER BY name LIMIT ?`, limit)
}

// EachHost calls fn, which must not use the transaction, with each host by name.
func (t *Tx) EachHost(fn func(*Host)) {
	var h Host
	t.each(h.fields(), func() bool {
		fn(&h)
		return true
	}, `SELECT `+hostColumns+` FROM hosts ORDER BY name`)
}

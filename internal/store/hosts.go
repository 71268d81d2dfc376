package store

import (
	"iter"
	"time"

	"github.com/zeebo/xxh3"

	"github.com/thresh/thresh/internal/model/reason"
)

// Hosts leases hosts to workers. A host belongs to at most one, which alone fetches from it.
type Hosts struct{ tx *Tx }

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

func (s Hosts) giveWork(id int64, name string) {
	if !s.tx.pending[id] {
		s.tx.pending[id] = true
		s.tx.exec(`INSERT INTO hosts (id, name, pending) VALUES (?, ?, TRUE) ON CONFLICT (id) DO UPDATE SET pending = TRUE WHERE NOT hosts.pending`, id, name)
	}
}

// Get returns a host that has had work, or nil.
func (s Hosts) Get(id int64) *Host {
	return first(all(s.tx, (*Host).fields, `SELECT `+hostColumns+` FROM hosts WHERE id = ?`, id))
}

// Of returns the hosts that a worker holds.
func (s Hosts) Of(worker int64) []*Host {
	return all(s.tx, (*Host).fields, `SELECT `+hostColumns+` FROM hosts WHERE pending AND owner = ?`, worker)
}

const hasKnown = `(NOT ? OR EXISTS (SELECT 1 FROM urls WHERE due AND host = h.id AND state <> 'queued'))`

// Claim gives a worker up to limit hosts that are due. With knownOnly it takes only those that have
// pages to refresh.
func (s Hosts) Claim(worker int64, limit int, knownOnly bool) []*Host {
	free := column[int64](s.tx, `SELECT id FROM hosts h WHERE pending AND owner = 0 AND resume_at <= ? AND `+hasKnown+`
		ORDER BY resume_at LIMIT ?`+s.tx.dialect.skipLocked, s.tx.Now(), knownOnly, limit)
	if len(free) == 0 {
		return nil
	}
	return all(s.tx, (*Host).fields, `UPDATE hosts SET owner = ?, pause = 0, reason = '' WHERE id`+s.tx.dialect.inIDs+` RETURNING `+hostColumns, worker, free)
}

// Remember stores a host's memory.
func (s Hosts) Remember(h *Host) {
	s.tx.exec(`UPDATE hosts SET memory = ? WHERE id = ?`, h.Memory, h.ID)
}

// Release frees a host until its ResumeAt.
func (s Hosts) Release(h *Host) {
	delete(s.tx.pending, h.ID)
	s.tx.exec(`UPDATE hosts SET owner = 0, resume_at = ?, pause = ?, reason = ?,
		pending = EXISTS (SELECT 1 FROM urls WHERE due AND host = hosts.id) WHERE id = ?`, h.ResumeAt, int(h.Pause), text(h.Reason), h.ID)
}

// EndPauses makes the hosts that were down due again.
func (s Hosts) EndPauses() {
	s.tx.exec(`UPDATE hosts SET resume_at = 0 WHERE pending AND owner = 0 AND pause IN (?, ?)`, int(Outage), int(GivenUp))
}

// Busy counts, up to limit, the hosts that are being crawled or are worth waiting for.
func (s Hosts) Busy(wait time.Duration, limit int, knownOnly bool) int {
	return one[int](s.tx, `SELECT count(*) FROM (SELECT 1 FROM hosts h WHERE pending AND (owner <> 0 OR pause = 0 OR resume_at <= ?
		OR pause <> ? AND resume_at <= ?) AND `+hasKnown+` LIMIT ?) busy`, s.tx.Now(), int(GivenUp), s.tx.Now()+wait.Milliseconds(), knownOnly, limit)
}

// Paused returns up to limit hosts that are paused with URLs still queued.
func (s Hosts) Paused(limit int) []*Host {
	return all(s.tx, (*Host).fields, `SELECT `+hostColumns+` FROM hosts WHERE pending AND pause <> 0 ORDER BY name LIMIT ?`, limit)
}

// All yields the hosts by name. The loop must not use the transaction.
func (s Hosts) All() iter.Seq[*Host] {
	return rows(s.tx, (*Host).fields, `SELECT `+hostColumns+` FROM hosts ORDER BY name`)
}

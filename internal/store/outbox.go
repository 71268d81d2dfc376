package store

import (
	"cmp"
	"slices"
)

// Outbox carries the links that a transaction [Beside] others has found for a host that it may not
// change. Only a shared store has one.
type Outbox struct{ tx *Tx }

// Message is one entry of the outbox. With the host 0, it waits for a transaction that writes [Alone].
type Message struct {
	Host int64
	Body []byte

	id int64
}

// Post adds a message.
func (s Outbox) Post(m Message) {
	s.tx.exec(`INSERT INTO outbox (host, message) VALUES (?, ?)`, m.Host, m.Body)
}

// lockUnheld keeps two transactions from taking the messages of a host that has no row to lock.
const lockUnheld = `pg_try_advisory_xact_lock(1953002100, hashtext(current_schema()))`

// Take removes and returns some of the messages, the oldest first. Beside others, it takes those for a
// worker's hosts, and for hosts that no one holds, which no one can then claim until the commit.
func (s Outbox) Take(worker int64) []*Message {
	if s.tx.IsAlone() {
		return s.take(`TRUE`)
	}
	locked := column[bool](s.tx, `SELECT `+lockUnheld+` WHERE EXISTS (SELECT 1 FROM outbox)`)
	if len(locked) == 0 {
		return nil
	}
	const own = `host IN (SELECT id FROM hosts WHERE pending AND owner = ?)`
	if !locked[0] {
		return s.take(own, worker)
	}
	return s.take(own+` OR host <> 0 AND NOT EXISTS (SELECT 1 FROM hosts WHERE id = host)
		OR host IN (SELECT id FROM hosts WHERE owner = 0 AND id IN (SELECT host FROM outbox) FOR UPDATE SKIP LOCKED)`, worker)
}

func (s Outbox) take(where string, args ...any) []*Message {
	messages := all(s.tx, func(m *Message) []any { return []any{&m.id, &m.Host, &m.Body} },
		`DELETE FROM outbox WHERE id = ANY (ARRAY(SELECT id FROM outbox WHERE `+where+` ORDER BY id LIMIT 20000)) RETURNING id, host, message`, args...)
	slices.SortFunc(messages, func(a, b *Message) int { return cmp.Compare(a.id, b.id) })
	return messages
}

package store

import (
	"cmp"
	"slices"
)

// Mail carries what a transaction [Beside] others has found for a host that it may not change.
// Only a shared store has it.

// Letter is one piece of mail. With the host 0, it waits for a transaction that writes [Alone].
type Letter struct {
	Host int64
	Body []byte

	id int64
}

// Post sends a letter.
func (t *Tx) Post(l Letter) { t.exec(`INSERT INTO mail (host, letter) VALUES (?, ?)`, l.Host, l.Body) }

// lockUnheld keeps two transactions from taking the mail of a host that has no row to lock.
const lockUnheld = `pg_try_advisory_xact_lock(1953002100, hashtext(current_schema()))`

// TakeMail removes and returns some of the letters, the oldest first. Beside others, it takes those for a
// worker's hosts, and for hosts that no one holds, which no one can then claim until the commit.
func (t *Tx) TakeMail(worker int64) []*Letter {
	if t.IsAlone() {
		return t.takeLetters(`TRUE`)
	}
	locked := column[bool](t, `SELECT `+lockUnheld+` WHERE EXISTS (SELECT 1 FROM mail)`)
	if len(locked) == 0 {
		return nil
	}
	const own = `host IN (SELECT id FROM hosts WHERE pending AND owner = ?)`
	if !locked[0] {
		return t.takeLetters(own, worker)
	}
	return t.takeLetters(own+` OR host <> 0 AND NOT EXISTS (SELECT 1 FROM hosts WHERE id = host)
		OR host IN (SELECT id FROM hosts WHERE owner = 0 AND id IN (SELECT host FROM mail) FOR UPDATE SKIP LOCKED)`, worker)
}

func (t *Tx) takeLetters(where string, args ...any) []*Letter {
	letters := all(t, func(l *Letter) []any { return []any{&l.id, &l.Host, &l.Body} },
		`DELETE FROM mail WHERE id = ANY (ARRAY(SELECT id FROM mail WHERE `+where+` ORDER BY id LIMIT 20000)) RETURNING id, host, letter`, args...)
	slices.SortFunc(letters, func(a, b *Letter) int { return cmp.Compare(a.id, b.id) })
	return letters
}

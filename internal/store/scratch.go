package store

import (
	"database/sql"
	"fmt"
	"iter"
)

// Scratch is a sorted map for a reader that must note something of every page. Past a few MiB it lies in a
// temporary file, which is gone however the process ends. Its faults are its transaction's.
type Scratch struct {
	tx      *Tx
	db      *sql.DB
	session *sqliteSession
}

// NewScratch returns an empty one, to be closed.
func (t *Tx) NewScratch() *Scratch {
	db, _ := sql.Open("sqlite", "") // Opening fails only for an unknown driver.
	conn, err := db.Conn(t.ctx)
	s := &Scratch{tx: t, db: db}
	if s.fail(err); err == nil {
		s.session = &sqliteSession{conn: conn, prepared: map[string]*sql.Stmt{}}
	}
	s.exec(`PRAGMA journal_mode = OFF; PRAGMA cache_size = -16384;
		CREATE TABLE notes (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID; BEGIN`)
	return s
}

func (s *Scratch) fail(err error) {
	if err != nil {
		s.tx.fail(fmt.Errorf("notes in the temporary folder (TMPDIR): %w", err))
	}
}

func (s *Scratch) exec(query string, args ...any) {
	if s.tx.Err() == nil {
		s.fail(s.session.exec(query, args))
	}
}

// Set gives a key a value.
func (s *Scratch) Set(key, value string) { s.exec(`REPLACE INTO notes VALUES (?, ?)`, key, value) }

// Delete removes a key.
func (s *Scratch) Delete(key string) { s.exec(`DELETE FROM notes WHERE key = ?`, key) }

// Get returns the value of a key, or "".
func (s *Scratch) Get(key string) (value string) {
	if s.tx.Err() == nil {
		s.fail(s.session.query(`SELECT value FROM notes WHERE key = ?`, []any{key}, []any{&value}, func() bool { return false }))
	}
	return value
}

// Under yields the keys that go on after a prefix, in order and without it, and their values. The loop may use the map.
func (s *Scratch) Under(prefix string) iter.Seq2[string, string] {
	return func(yield func(key, value string) bool) {
		for after := prefix; s.tx.Err() == nil; {
			var row [2]string
			var chunk [][2]string
			s.fail(s.session.query(`SELECT key, value FROM notes WHERE key > ? AND key < ? ORDER BY key LIMIT ?`,
				[]any{after, prefix + "\xff", chunkSize}, []any{&row[0], &row[1]}, func() bool {
					chunk = append(chunk, row)
					return true
				}))
			for _, row := range chunk {
				if !yield(row[0][len(prefix):], row[1]) {
					return
				}
			}
			if len(chunk) < chunkSize {
				return
			}
			after = row[0]
		}
	}
}

// Close removes the map.
func (s *Scratch) Close() {
	if s.session != nil {
		s.session.disconnect()
	}
	_ = s.db.Close() // Nothing in it is needed.
}

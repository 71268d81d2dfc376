package store

import (
	"maps"
	"slices"
	"strconv"
)

// Meta holds settings and counters by name. A transaction reads them all, and writes what it changed.
type Meta struct{ tx *Tx }

func (t *Tx) loadMeta() {
	var key, value string
	t.each([]any{&key, &value}, func() bool {
		t.meta[key] = value
		return true
	}, `SELECT name, value FROM meta UNION ALL SELECT 'now', CAST(`+t.dialect.now+` AS TEXT)`)
}

func (t *Tx) saveMeta() {
	for _, key := range slices.Sorted(maps.Keys(t.changed)) {
		t.exec(`INSERT INTO meta VALUES (?, ?) ON CONFLICT (name) DO UPDATE SET value = excluded.value`, key, t.meta[key])
	}
}

// Get returns a named value that the store remembers, or "".
func (s Meta) Get(key string) string { return s.tx.meta[key] }

// Set makes the store remember a value.
func (s Meta) Set(key, value string) {
	if s.tx.meta[key] != value {
		s.tx.meta[key] = value
		s.tx.changed[key] = true
	}
}

func (t *Tx) number(key string) int64 {
	n, _ := strconv.ParseInt(t.meta[key], 10, 64) // a counter starts at 0
	return n
}

func (t *Tx) add(key string, delta int64) int64 {
	if t.access == Beside {
		t.beside.added[key] += delta
	}
	n := t.number(key) + delta
	t.setNumber(key, n)
	return n
}

func (t *Tx) setNumber(key string, n int64) { t.Meta.Set(key, strconv.FormatInt(n, 10)) }

// Now returns the database's clock at the start of the transaction, in Unix milliseconds.
func (t *Tx) Now() int64 { return t.number("now") }

// ID differs between stores.
func (s Meta) ID() string { return s.Get("id") }

// Edition changes whenever the pages may have, and differs between stores.
func (s Meta) Edition() string { return s.ID() + "-" + s.Get("edition") }

// Ending is how the last crawl ended.
type Ending string

// The endings. Their values are stored.
const (
	NoEnding    Ending = ""         // none was recorded
	Unfinished  Ending = "crawling" // it is under way, or was killed
	Finished    Ending = "finished"
	Capped      Ending = "capped"
	HostsPaused Ending = "paused"
	Interrupted Ending = "interrupted"
	Broken      Ending = "failed"
)

// SetEnding records how a crawl has ended, or that one has begun.
func (s Meta) SetEnding(e Ending) {
	s.Set("ending", string(e))
	s.tx.setNumber("pulse", s.tx.Now())
}

// Ending returns what was last recorded.
func (s Meta) Ending() Ending { return Ending(s.Get("ending")) }

// silentTime is far longer than a live worker takes between two batches, in milliseconds.
const silentTime = 10_000

// HasWriter reports whether some process is writing. On PostgreSQL, that is one which has lately crawled or settled.
func (s *Store) HasWriter(t *Tx) bool {
	if files, ok := s.engine.(*sqliteEngine); ok {
		return files.isLocked()
	}
	return t.Now()-t.number("pulse") < silentTime
}

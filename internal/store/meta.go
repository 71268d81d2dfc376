package store

import (
	"maps"
	"slices"
	"strconv"

	"github.com/thresh/thresh/internal/model"
)

// The table meta holds settings and counters. A transaction reads it whole, and writes what it changed.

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
func (t *Tx) Get(key string) string { return t.meta[key] }

// Set makes the store remember a value.
func (t *Tx) Set(key, value string) {
	if t.meta[key] != value {
		t.meta[key] = value
		t.changed[key] = true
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

func (t *Tx) setNumber(key string, n int64) { t.Set(key, strconv.FormatInt(n, 10)) }

// Now returns the database's clock at the start of the transaction, in Unix milliseconds.
func (t *Tx) Now() int64 { return t.number("now") }

// Count returns the number of URLs in these states.
func (t *Tx) Count(states ...model.State) (n int) {
	for _, s := range states {
		n += int(t.number("count." + string(s)))
	}
	return n
}

// Counts is the number of URLs in each state.
type Counts map[model.State]int

// Counts returns the number of URLs in every state.
func (t *Tx) Counts() Counts {
	counts := Counts{}
	for _, state := range model.States {
		counts[state] = t.Count(state)
	}
	return counts
}

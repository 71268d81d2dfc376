package store

import (
	"context"
	"maps"
	"slices"
	"strconv"
)

// Tx is a transaction. Like a bufio.Scanner it keeps its first error: after that, statements do
// nothing, queries return nothing, and [Store.Read] or [Store.Write] returns the error.
type Tx struct {
	ctx     context.Context
	session session
	dialect *dialect
	err     error

	meta    map[string]string
	changed map[string]bool
	pending map[int64]bool // hosts that this transaction has marked as having work
}

// Err returns the first error so far.
func (t *Tx) Err() error {
	t.fail(t.ctx.Err())
	return t.err
}

func (t *Tx) fail(err error) {
	if t.err == nil {
		t.err = err
	}
}

func (t *Tx) exec(query string, args ...any) {
	if t.Err() == nil {
		t.fail(t.session.exec(query, args))
	}
}

// each scans each row into the same places and calls row, which must not use the transaction.
func (t *Tx) each(into []any, row func() bool, query string, args ...any) {
	if t.Err() == nil {
		t.fail(t.session.query(query, args, into, func() bool { return t.Err() == nil && row() }))
	}
}

// all returns the rows of a query. Fields gives the places in a T for a row's columns.
func all[T any](t *Tx, fields func(*T) []any, query string, args ...any) (rows []*T) {
	var row T
	t.each(fields(&row), func() bool {
		rows = append(rows, new(row))
		return true
	}, query, args...)
	return rows
}

// first returns the first row, or nil.
func first[T any](rows []*T) *T {
	if len(rows) == 0 {
		return nil
	}
	return rows[0]
}

func column[T any](t *Tx, query string, args ...any) (values []T) {
	var value T
	t.each([]any{&value}, func() bool {
		values = append(values, value)
		return true
	}, query, args...)
	return values
}

// one returns a query's single value, or the zero value when it has no row.
func one[T any](t *Tx, query string, args ...any) (value T) {
	t.each([]any{&value}, func() bool { return false }, query, args...)
	return value
}

func (t *Tx) loadMeta() *Tx {
	t.meta = map[string]string{}
	var key, value string
	t.each([]any{&key, &value}, func() bool {
		t.meta[key] = value
		return true
	}, `SELECT name, value FROM meta UNION ALL SELECT 'now', CAST(`+t.dialect.now+` AS TEXT)`)
	return t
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
	if t.meta == nil {
		t.meta = map[string]string{}
	}
	if t.changed == nil {
		t.changed = map[string]bool{}
	}
	if t.meta[key] != value {
		t.meta[key], t.changed[key] = value, true
	}
}

func (t *Tx) number(key string) int64 {
	n, _ := strconv.ParseInt(t.meta[key], 10, 64) // a counter starts at 0
	return n
}

func (t *Tx) add(key string, delta int64) int64 {
	n := t.number(key) + delta
	t.Set(key, strconv.FormatInt(n, 10))
	return n
}

// Now returns the database's clock at the start of the transaction, in Unix milliseconds.
func (t *Tx) Now() int64 { return t.number("now") }

// Count returns the number of URLs in these states.
func (t *Tx) Count(states ...State) (n int) {
	for _, s := range states {
		n += int(t.number("count." + string(s)))
	}
	return n
}

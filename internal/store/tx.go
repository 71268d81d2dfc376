package store

import (
	"context"
	"iter"
	"strings"
	"time"
)

// Tx is a transaction. Like a bufio.Scanner it keeps its first error: after that, statements do
// nothing, queries return nothing, and [Store.Read] or [Store.Write] returns the error.
//
// Its statements are parted by subject, so a function that takes one of these touches no other.
type Tx struct {
	Meta Meta

	URLs    URLs
	Roots   Roots
	Hosts   Hosts
	Workers Workers
	Outbox  Outbox
	Crashes Crashes
	Refresh Refresh
	Held    Held
	Checks  Checks

	Pages    Pages
	Links    Links
	Index    Index
	Changes  Changes
	Sites    Sites
	Settling Settling

	Verdicts Verdicts
	Reports  Reports

	ctx     context.Context
	session session
	dialect *dialect
	access  Access
	err     error

	meta    map[string]string
	changed map[string]bool
	pending map[int64]bool // hosts that this transaction has marked as having work
	changes changes
	beside  besideState
}

// A batch is written when it has this many outcomes or bytes, or is this old.
const (
	BatchCount = 500
	BatchBytes = 8 << 20
	BatchAge   = 100 * time.Millisecond
)

// chunkSize is how many rows are asked for at once.
const chunkSize = 1000

func newTx(ctx context.Context, s session, d *dialect, access Access) *Tx {
	t := &Tx{
		ctx: ctx, session: s, dialect: d, access: access,
		meta: map[string]string{}, changed: map[string]bool{}, pending: map[int64]bool{},
		changes: changes{byURL: map[int64]int{}},
		beside:  besideState{added: map[string]int64{}, ids: map[counter][]int64{}},
	}
	t.Meta = Meta{t}
	t.URLs, t.Roots, t.Hosts, t.Workers = URLs{t}, Roots{t}, Hosts{t}, Workers{t}
	t.Outbox, t.Crashes, t.Refresh, t.Held, t.Checks = Outbox{t}, Crashes{t}, Refresh{t}, Held{t}, Checks{t}
	t.Pages, t.Links, t.Index, t.Changes = Pages{t}, Links{t}, Index{t}, Changes{t}
	t.Sites, t.Settling, t.Verdicts, t.Reports = Sites{t}, Settling{t}, Verdicts{t}, Reports{t}
	return t
}

func insertInto(table, columns string) string {
	return "INSERT INTO " + table + " (" + columns + ") VALUES (" + marks(columns) + ")"
}

// updateByID returns a statement that takes the values of the columns, and then the id.
func updateByID(table, columns string) string {
	return "UPDATE " + table + " SET (" + columns + ") = (" + marks(columns) + ") WHERE id = ?"
}

func marks(columns string) string { return strings.Repeat("?, ", strings.Count(columns, ",")) + "?" }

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

// rows yields the rows of a query, each in the same T, and the loop must not use the transaction.
// Fields gives the places in a T for a row's columns.
func rows[T any](t *Tx, fields func(*T) []any, query string, args ...any) iter.Seq[*T] {
	return func(yield func(*T) bool) {
		var row T
		t.each(fields(&row), func() bool { return yield(&row) }, query, args...)
	}
}

// all returns a copy of each of the [rows].
func all[T any](t *Tx, fields func(*T) []any, query string, args ...any) (found []*T) {
	for row := range rows(t, fields, query, args...) {
		found = append(found, new(*row))
	}
	return found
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

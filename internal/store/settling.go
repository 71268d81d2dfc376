package store

import (
	"iter"

	"github.com/thresh/thresh/internal/lsh"
	"github.com/thresh/thresh/internal/stored"
)

// SketchesAfter yields the pages with text that follow an id. Only their id, sketch, other titles,
// and whether and what they copy are set. The caller may use the transaction.
func (t *Tx) SketchesAfter(id int64) iter.Seq[*stored.Page] {
	const query = `SELECT id, sketch, duplicate, other, other_titles FROM pages WHERE id > ? AND id <= ? AND words > 0 ORDER BY id`
	fields := func(p *stored.Page) []any {
		return []any{&p.ID, fixed(p.Sketch[:]), &p.Duplicate, &p.Other, &p.OtherTitles}
	}
	return func(yield func(*stored.Page) bool) {
		for ; id < t.LastPage() && t.Err() == nil; id += chunkSize {
			for _, p := range all(t, fields, query, id, id+chunkSize) {
				if !yield(p) {
					return
				}
			}
		}
	}
}

// Unsettled returns the id up to which pages are settled, and the sketches of those removed since.
func (t *Tx) Unsettled() (settled int64, removed []*lsh.Sketch) {
	fields := func(s *lsh.Sketch) []any { return []any{fixed(s[:])} }
	return t.number("settled"), all(t, fields, `SELECT sketch FROM unsettled`)
}

// IsSettled reports whether no page has come, changed or gone since the last settling.
func (t *Tx) IsSettled() bool {
	return t.number("settled") == t.LastPage() && one[int](t, `SELECT 1 FROM unsettled LIMIT 1`) == 0
}

// MarkSettled notes that all pages are settled.
func (t *Tx) MarkSettled() {
	t.setNumber("settled", t.LastPage())
	t.exec(`DELETE FROM unsettled`)
}

// UnsettleAll makes the next settling decide every page afresh.
func (t *Tx) UnsettleAll() {
	t.setNumber("settled", 0)
	t.exec(`UPDATE pages SET contested = TRUE WHERE other <> 0`)
}

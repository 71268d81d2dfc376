package store

import (
	"iter"

	"github.com/thresh/thresh/internal/model"
)

const selectSketches = `SELECT id, sketch, duplicate, other, other_titles FROM pages WHERE words > 0 AND `

// upsetsKey counts the times that a page has changed or gone, or that all were to be decided afresh.
const upsetsKey = "upsets"

func sketchFields(p *model.Page) []any {
	return []any{&p.ID, fixed(p.Sketch[:]), &p.Duplicate, &p.Other, &p.OtherTitles}
}

// SketchesAfter yields the pages with text that follow an id. Only their id, sketch, other titles,
// and whether and what they copy are set. The caller may use the transaction.
func (t *Tx) SketchesAfter(id int64) iter.Seq[*model.Page] {
	return func(yield func(*model.Page) bool) {
		for ; id < t.LastPage() && t.Err() == nil; id += chunkSize {
			for _, p := range all(t, sketchFields, selectSketches+`id > ? AND id <= ? ORDER BY id`, id, id+chunkSize) {
				if !yield(p) {
					return
				}
			}
		}
	}
}

// SketchesChangedAfter is like [Tx.SketchesAfter] for the pages that the change log names after seq.
func (t *Tx) SketchesChangedAfter(seq int64) []*model.Page {
	return all(t, sketchFields, selectSketches+`url_id IN (SELECT url_id FROM changes WHERE seq > ?) ORDER BY id`, seq)
}

// Settled returns the id up to which pages are settled.
func (t *Tx) Settled() int64 { return t.number("settled") }

// SetSettled notes that settling has come as far as an id.
func (t *Tx) SetSettled(id int64) { t.setNumber("settled", id) }

// Removed returns the sketches of the pages that have changed or gone since the last settling.
func (t *Tx) Removed() []*model.Sketch {
	return all(t, func(s *model.Sketch) []any { return []any{fixed(s[:])} }, `SELECT sketch FROM unsettled`)
}

// PageSet changes whenever a page comes, changes or goes, or all are to be decided afresh.
func (t *Tx) PageSet() [2]int64 { return [2]int64{t.LastPage(), t.number(upsetsKey)} }

// IsSettled reports whether no page has come, changed or gone since the last settling.
func (t *Tx) IsSettled() bool {
	return t.Settled() == t.LastPage() && one[int](t, `SELECT 1 FROM unsettled LIMIT 1`) == 0
}

// MarkSettled notes that all pages are settled.
func (t *Tx) MarkSettled() {
	t.SetSettled(t.LastPage())
	t.exec(`DELETE FROM unsettled`)
}

// UnsettleAll makes the next settling decide every page afresh.
func (t *Tx) UnsettleAll() {
	t.SetSettled(0)
	t.add(upsetsKey, 1)
	t.exec(`UPDATE pages SET contested = TRUE, candidates = 0 WHERE other <> 0 OR candidates <> 0`)
}

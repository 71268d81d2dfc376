package store

import (
	"iter"

	"github.com/thresh/thresh/internal/model"
)

// Settling knows how far the verdicts are settled, and gives the sketches that settling needs.
type Settling struct{ tx *Tx }

const selectSketches = `SELECT id, sketch, duplicate, other, other_titles FROM pages WHERE words > 0 AND `

// upsetsKey counts the times that a page has changed or gone, or that all were to be decided afresh.
const upsetsKey = "upsets"

const turnKey = "settling turn"

func sketchFields(p *model.Page) []any {
	return []any{&p.ID, fixed(p.Sketch[:]), &p.Duplicate, &p.Other, &p.OtherTitles}
}

// SketchesAfter yields the pages with text that follow an id. Only their id, sketch, other titles,
// and whether and what they copy are set. The caller may use the transaction.
func (s Settling) SketchesAfter(id int64) iter.Seq[*model.Page] {
	return func(yield func(*model.Page) bool) {
		for ; id < s.tx.Pages.Last() && s.tx.Err() == nil; id += chunkSize {
			for _, p := range s.SketchesBetween(id, id+chunkSize) {
				if !yield(p) {
					return
				}
			}
		}
	}
}

// SketchesBetween is like [Settling.SketchesAfter], up to and with an id.
func (s Settling) SketchesBetween(after, last int64) []*model.Page {
	return all(s.tx, sketchFields, selectSketches+`id > ? AND id <= ? ORDER BY id`, after, last)
}

// SketchesChangedAfter is like [Settling.SketchesAfter] for the pages that the change log names after seq.
func (s Settling) SketchesChangedAfter(seq int64) []*model.Page {
	return all(s.tx, sketchFields, selectSketches+`url_id IN (SELECT url_id FROM changes WHERE seq > ?) ORDER BY id`, seq)
}

// Point returns the id up to which pages are settled.
func (s Settling) Point() int64 { return s.tx.number("settled") }

// SetPoint notes that settling has come as far as an id.
func (s Settling) SetPoint(id int64) { s.tx.setNumber("settled", id) }

// RemovedAfter returns the ids and sketches of some of the pages that have changed or gone since the last settling.
func (s Settling) RemovedAfter(id int64) []*model.Page {
	fields := func(p *model.Page) []any { return []any{&p.ID, fixed(p.Sketch[:])} }
	return all(s.tx, fields, `SELECT page, sketch FROM unsettled WHERE page > ? ORDER BY page LIMIT ?`, id, chunkSize)
}

// Turn returns the number that the process which is settling has left with its last commit, or 0.
func (s Settling) Turn() int64 { return s.tx.number(turnKey) }

// SetTurn sets what [Settling.Turn] returns, and shows that a writer is alive.
func (s Settling) SetTurn(turn int64) {
	s.tx.setNumber(turnKey, turn)
	s.tx.setNumber("pulse", s.tx.Now())
}

// PageSet changes whenever a page comes, changes or goes, or all are to be decided afresh.
func (s Settling) PageSet() [2]int64 { return [2]int64{s.tx.Pages.Last(), s.tx.number(upsetsKey)} }

// IsDone reports whether no page has come, changed or gone since the last settling.
func (s Settling) IsDone() bool {
	return s.Point() == s.tx.Pages.Last() && one[int](s.tx, `SELECT 1 FROM unsettled LIMIT 1`) == 0
}

// Finish notes that all pages are settled.
func (s Settling) Finish() {
	s.SetPoint(s.tx.Pages.Last())
	s.tx.exec(`DELETE FROM unsettled`)
}

// Restart makes the next settling decide every page afresh.
func (s Settling) Restart() {
	s.SetPoint(0)
	s.SetTurn(0)
	s.tx.add(upsetsKey, 1)
	s.tx.exec(`UPDATE pages SET stale = TRUE, candidates = 0 WHERE other <> 0 OR candidates <> 0`)
}

package dedup

import (
	"errors"

	"github.com/thresh/thresh/internal/dedup/lsh"
	"github.com/thresh/thresh/internal/model"
)

// SketchIndex holds the sketches of all pages up to some id in two files, so that an engine need not hold
// them in memory. It never changes, so it may name pages that are gone, or by an old verdict. The zero
// value is empty.
type SketchIndex struct {
	Label
	kept, copies *lsh.File
}

// Label tells one sketch index from all others.
type Label struct {
	Name string `json:"name"`
	Last int64  `json:"last"` // the id of the last page
}

const keptEnding, copiesEnding = ".kept", ".copies"

// OpenSketchIndex opens what [Rules.WriteSketchIndex] has written. It fails for one that other rules need.
func (r *Rules) OpenSketchIndex(path string, l Label) (SketchIndex, error) {
	kept, err := lsh.OpenFile(path+keptEnding, r.banding())
	if err != nil {
		return SketchIndex{}, err
	}
	copies, err := lsh.OpenFile(path+copiesEnding, r.banding())
	if err != nil {
		return SketchIndex{}, errors.Join(err, kept.Close())
	}
	return SketchIndex{Label: l, kept: kept, copies: copies}, nil
}

// NewSketches gathers the pages for a sketch index, in the order of their ids.
type NewSketches struct{ kept, copies []lsh.Entry }

// Add reads only a page's id, sketch and verdict.
func (s *NewSketches) Add(page *model.Page) {
	entry := lsh.Entry{ID: page.ID, Sketch: page.Sketch}
	if page.Duplicate {
		s.copies = append(s.copies, entry)
	} else {
		s.kept = append(s.kept, entry)
	}
}

// WriteSketchIndex writes a sketch index with the pages of an old one and fresh ones. Each file adds its ending to path.
func (r *Rules) WriteSketchIndex(path string, old SketchIndex, fresh *NewSketches) error {
	if err := lsh.WriteFile(path+keptEnding, r.banding(), old.kept, fresh.kept); err != nil {
		return err
	}
	return lsh.WriteFile(path+copiesEnding, r.banding(), old.copies, fresh.copies)
}

// Len returns the number of pages.
func (s SketchIndex) Len() int {
	if s.kept == nil {
		return 0
	}
	return s.kept.Len() + s.copies.Len()
}

// Err returns the first error in reading, after which the engine has missed pages.
func (s SketchIndex) Err() error {
	if s.kept == nil {
		return nil
	}
	return errors.Join(s.kept.Err(), s.copies.Err())
}

// Close closes the files.
func (s SketchIndex) Close() error {
	if s.kept == nil {
		return nil
	}
	return errors.Join(s.kept.Close(), s.copies.Close())
}

// Reset makes the engine know the pages of a sketch index, and no others.
func (e *Engine) Reset(s SketchIndex) {
	e.Clear()
	e.kept.Older = s.kept
	e.copies.Older = s.copies
	e.indexed = s.Last
}

package dedup

import (
	"errors"

	"github.com/thresh/thresh/internal/dedup/lsh"
	"github.com/thresh/thresh/internal/model"
)

// Shelf holds the sketches of all pages up to some id in two files, so that an engine need not hold
// them in memory. It never changes, so it may name pages that are gone, or by an old verdict. The zero
// value is empty.
type Shelf struct {
	Label
	kept, copies *lsh.File
}

// Label tells one shelf from all others.
type Label struct {
	Name string `json:"name"`
	Last int64  `json:"last"` // the id of the last page
}

const keptEnding, copiesEnding = ".kept", ".copies"

// OpenShelf opens what [Rules.WriteShelf] has written. It fails for one that other rules need.
func (r *Rules) OpenShelf(path string, l Label) (Shelf, error) {
	kept, err := lsh.OpenFile(path+keptEnding, r.banding())
	if err != nil {
		return Shelf{}, err
	}
	copies, err := lsh.OpenFile(path+copiesEnding, r.banding())
	if err != nil {
		return Shelf{}, errors.Join(err, kept.Close())
	}
	return Shelf{Label: l, kept: kept, copies: copies}, nil
}

// Shelving gathers the pages for a shelf, in the order of their ids.
type Shelving struct{ kept, copies []lsh.Entry }

// Add reads only a page's id, sketch and verdict.
func (s *Shelving) Add(page *model.Page) {
	entry := lsh.Entry{ID: page.ID, Sketch: page.Sketch}
	if page.Duplicate {
		s.copies = append(s.copies, entry)
	} else {
		s.kept = append(s.kept, entry)
	}
}

// WriteShelf writes a shelf with the pages of an old one and fresh ones. Each file adds its ending to path.
func (r *Rules) WriteShelf(path string, old Shelf, fresh *Shelving) error {
	if err := lsh.WriteFile(path+keptEnding, r.banding(), old.kept, fresh.kept); err != nil {
		return err
	}
	return lsh.WriteFile(path+copiesEnding, r.banding(), old.copies, fresh.copies)
}

// Len returns the number of pages.
func (s Shelf) Len() int {
	if s.kept == nil {
		return 0
	}
	return s.kept.Len() + s.copies.Len()
}

// Err returns the first error in reading, after which the engine has missed pages.
func (s Shelf) Err() error {
	if s.kept == nil {
		return nil
	}
	return errors.Join(s.kept.Err(), s.copies.Err())
}

// Close closes the files.
func (s Shelf) Close() error {
	if s.kept == nil {
		return nil
	}
	return errors.Join(s.kept.Close(), s.copies.Close())
}

// Reset makes the engine know the pages of a shelf, and no others.
func (e *Engine) Reset(s Shelf) {
	e.Clear()
	e.kept.Older = s.kept
	e.copies.Older = s.copies
	e.shelved = s.Last
}

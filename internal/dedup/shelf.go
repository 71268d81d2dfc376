package dedup

import (
	"errors"
	"iter"

	"github.com/thresh/thresh/internal/lsh"
	"github.com/thresh/thresh/internal/stored"
)

// Shelf holds the sketches of all pages up to some id in two files, so that an engine need not hold
// them in memory. It never changes, so it may name pages that are gone, or by an old verdict. The zero
// value is empty.
type Shelf struct {
	Path         string // to which each file adds its ending
	Last         int64  // the id of the last page
	kept, copies *lsh.File
}

const keptEnding, copiesEnding = ".kept", ".copies"

// OpenShelf opens what [Rules.ExtendShelf] has written. It fails for one that other rules need.
func (r *Rules) OpenShelf(path string, last int64) (Shelf, error) {
	kept, err := lsh.OpenFile(path+keptEnding, r.banding())
	if err != nil {
		return Shelf{}, err
	}
	copies, err := lsh.OpenFile(path+copiesEnding, r.banding())
	if err != nil {
		return Shelf{}, errors.Join(err, kept.Close())
	}
	return Shelf{Path: path, Last: last, kept: kept, copies: copies}, nil
}

// ExtendShelf writes a new shelf, with the pages of an old one and those that follow, up to the id last.
func (r *Rules) ExtendShelf(old Shelf, pages iter.Seq[*stored.Page], path string, last int64) (Shelf, error) {
	var kept, copies []lsh.Entry
	for page := range pages {
		if page.ID > last {
			break
		}
		if entry := (lsh.Entry{ID: page.ID, Sketch: page.Sketch}); page.Duplicate {
			copies = append(copies, entry)
		} else {
			kept = append(kept, entry)
		}
	}
	err := errors.Join(
		lsh.WriteFile(path+keptEnding, r.banding(), old.kept, kept),
		lsh.WriteFile(path+copiesEnding, r.banding(), old.copies, copies),
	)
	if err != nil {
		return Shelf{}, err
	}
	return r.OpenShelf(path, last)
}

// Len returns the number of pages.
func (s Shelf) Len() int {
	if s.Path == "" {
		return 0
	}
	return s.kept.Len() + s.copies.Len()
}

// Err returns the first error in reading, after which the engine has missed pages.
func (s Shelf) Err() error {
	if s.Path == "" {
		return nil
	}
	return errors.Join(s.kept.Err(), s.copies.Err())
}

// Close closes the files.
func (s Shelf) Close() error {
	if s.Path == "" {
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

package ingest

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/thresh/thresh/internal/dedup"
	"github.com/thresh/thresh/internal/ingest/settings"
	"github.com/thresh/thresh/internal/model"
	"github.com/thresh/thresh/internal/store"
)

// The sketches of older pages are kept in a sketch index, in files. The database only gives the sketch index a name
// and a last id, in a transaction that writes alone, when no page below that id can still be under way.
// Each machine then makes the files from the committed pages, between transactions. So a kill leaves no
// doubt, and a sketch index that is missing, damaged or does not fit is simply made again.
// TestASketchIndexChangesNoVerdict proves it.

const (
	sketchIndexKey = "shelf" // as releases have stored it

	// mostUnindexed bounds the sketches in memory. Indexing them writes the whole sketch index anew.
	mostUnindexed = 1_000_000

	// restingShare says how few of those a run may find to load when it starts: one in so many.
	restingShare = 5

	// mostRepairs is how often one run makes a damaged sketch index again, before it blames the disk.
	mostRepairs = 3
)

// indexNote is what the database remembers of its sketch index.
type indexNote struct {
	dedup.Label
	Base dedup.Label `json:"base"` // the sketch index that it extends, if any
}

func loadIndexNote(t *store.Tx) (note indexNote) {
	_ = json.Unmarshal([]byte(t.Meta.Get(sketchIndexKey)), &note) // a small store has none
	return note
}

func newLabel(last int64) dedup.Label { return dedup.Label{Name: rand.Text(), Last: last} }

// indexStats is what a transaction has seen of the pages and their sketch index.
type indexStats struct {
	note        indexNote
	lastPage    int64
	pages       int
	isRereading bool // so the sketches are changing
}

func readStats(t *store.Tx) indexStats {
	return indexStats{
		note:        loadIndexNote(t),
		lastPage:    t.Pages.Last(),
		pages:       t.URLs.Count(model.Kept, model.Duplicate),
		isRereading: loadRereading(t).Stage > settings.Deciding,
	}
}

// indexer keeps a writer's sketch index in step with the store.
type indexer struct {
	store  *store.Store
	folder *sketchFolder
	most   int64 // unindexed pages

	stats     indexStats // as of the last commit
	open      dedup.SketchIndex
	isDamaged bool // so the files are not to be opened again
	repairs   int
}

// damagedIndex fails a transaction that has missed pages. As after a lost connection, its work is to be done again.
type damagedIndex struct{ cause error }

func (e damagedIndex) Error() string { return "reading the sketch index: " + e.cause.Error() }

func (damagedIndex) Is(target error) bool { return target == store.ErrLost }

// dropIfDamaged closes a sketch index that could not be read, so that it is made again, and returns a [damagedIndex].
func (s *indexer) dropIfDamaged() error {
	cause := s.open.Err()
	if cause == nil {
		return nil
	}
	s.use(dedup.SketchIndex{})
	s.isDamaged = true
	if s.repairs++; s.repairs > mostRepairs {
		return fmt.Errorf("the sketch index in %s cannot be read, though it was made again: %w", s.folder.dir, cause)
	}
	return damagedIndex{cause}
}

// current returns the open sketch index, unless a transaction has made it void.
func (s *indexer) current(t *store.Tx) dedup.SketchIndex {
	if note := loadIndexNote(t); s.open.Label != note.Label && s.open.Label != note.Base {
		return dedup.SketchIndex{}
	}
	return s.open
}

// nextNote returns the note that the store should have, so that no more than most pages are unindexed.
func (s *indexer) nextNote(now indexStats, most int64) indexNote {
	isMostlyGone := s.open.Label == now.note.Label && s.open.Len() > 2*now.pages
	switch {
	case now.isRereading:
		return now.note
	case isMostlyGone:
		return indexNote{Label: newLabel(now.lastPage)}
	case now.lastPage-now.note.Last > most:
		return indexNote{Label: newLabel(now.lastPage), Base: now.note.Label}
	}
	return now.note
}

// plan names a new sketch index if one is due. A writer that is at rest has no sketches in memory.
func (s *indexer) plan(ctx context.Context, isAtRest bool) error {
	most := s.most
	if isAtRest {
		most /= restingShare
	}
	if s.nextNote(s.stats, most) == s.stats.note {
		return nil
	}
	var planned indexStats
	err := s.store.Write(ctx, func(t *store.Tx) error {
		planned = readStats(t) // Another worker may have been first.
		planned.note = s.nextNote(planned, most)
		encoded, _ := json.Marshal(planned.note) // it holds only strings and numbers
		t.Meta.Set(sketchIndexKey, string(encoded))
		return nil
	})
	if err == nil {
		s.stats = planned
	}
	return err
}

func (s *indexer) isBehind() bool { return s.open.Label != s.stats.note.Label }

// catchUp opens the sketch index that the store names.
func (s *indexer) catchUp(ctx context.Context) error {
	unlock, err := s.folder.lock(ctx)
	if err != nil {
		return fmt.Errorf("indexing sketches: %w", err)
	}
	defer unlock()
	note := s.stats.note
	if !s.isDamaged {
		s.use(s.folder.openFirst(note.Label, note.Base))
	}
	for s.isBehind() {
		err := s.extend(ctx, note.Label)
		err = cmp.Or(s.dropIfDamaged(), err)
		if _, startsOver := errors.AsType[damagedIndex](err); err != nil && !startsOver {
			return fmt.Errorf("indexing sketches: %w", err)
		}
	}
	s.isDamaged = false
	s.folder.removeAllBut(s.open.Label)
	return nil
}

// extend takes the open sketch index one step toward a goal. All sketches of a step are in memory.
func (s *indexer) extend(ctx context.Context, goal dedup.Label) error {
	s.folder.removeAllBut(s.open.Label)
	if longestStep := 2 * s.most; goal.Last-s.open.Last > longestStep {
		goal = newLabel(s.open.Last + longestStep)
	}
	var fresh dedup.NewSketches
	err := s.store.Read(ctx, func(t *store.Tx) error {
		for page := range t.Settling.SketchesAfter(s.open.Last) {
			if page.ID > goal.Last {
				break
			}
			fresh.Add(page)
		}
		return nil
	})
	if err != nil {
		return err
	}
	index, err := s.folder.write(goal, s.open, &fresh)
	if err == nil {
		s.use(index)
	}
	return err
}

func (s *indexer) use(index dedup.SketchIndex) {
	_ = s.open.Close() // it was only read
	s.open = index
}

// updateSketchIndex readies the sketch index for a transaction. It reports whether that has emptied the engine.
func (w *Writer) updateSketchIndex(ctx context.Context) (bool, error) {
	if err := w.indexer.plan(ctx, w.engine == nil); err != nil || !w.indexer.isBehind() {
		return false, err
	}
	if w.engine != nil {
		w.engine.Reset(dedup.SketchIndex{}) // Its memory is needed for indexing.
	}
	return w.engine != nil, w.indexer.catchUp(ctx)
}

// indexForNextRun does what the next run would otherwise have to wait for.
func (w *Writer) indexForNextRun(ctx context.Context) error {
	const isAtRest = true
	if err := w.indexer.plan(ctx, isAtRest); err != nil || !w.indexer.isBehind() {
		return err
	}
	w.engine = nil
	return w.indexer.catchUp(ctx)
}

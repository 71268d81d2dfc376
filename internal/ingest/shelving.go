package ingest

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"

	"github.com/thresh/thresh/internal/dedup"
	"github.com/thresh/thresh/internal/ingest/settings"
	"github.com/thresh/thresh/internal/model"
	"github.com/thresh/thresh/internal/store"
)

// The sketches of older pages are kept on a shelf, in files. The database only gives the shelf a name
// and a last id, in a transaction that writes alone, when no page below that id can still be under way.
// Each machine then makes the files from the committed pages, between transactions. So a kill leaves no
// doubt, and a shelf that is missing or does not fit is simply made again.
// TestAShelfChangesNoVerdict proves it.

const (
	shelfKey = "shelf"

	// mostUnshelved bounds the sketches in memory. Shelving them writes the whole shelf anew.
	mostUnshelved = 1_000_000

	// restingShare says how few of those a run may find to load when it starts: one in so many.
	restingShare = 5
)

// shelfNote is what the database remembers of its shelf.
type shelfNote struct {
	dedup.Label
	Base dedup.Label `json:"base"` // the shelf that it extends, if any
}

func loadShelfNote(t *store.Tx) (note shelfNote) {
	_ = json.Unmarshal([]byte(t.Get(shelfKey)), &note) // a small store has none
	return note
}

func newLabel(last int64) dedup.Label { return dedup.Label{Name: rand.Text(), Last: last} }

// stock is what a transaction has seen of the pages and their shelf.
type stock struct {
	note        shelfNote
	lastPage    int64
	pages       int
	isRereading bool // so the sketches are changing
}

func takeStock(t *store.Tx) stock {
	return stock{
		note:        loadShelfNote(t),
		lastPage:    t.LastPage(),
		pages:       t.Count(model.Kept, model.Duplicate),
		isRereading: loadRereading(t).Stage > settings.Deciding,
	}
}

// shelver keeps a writer's shelf in step with the store.
type shelver struct {
	store  *store.Store
	folder *shelfFolder
	most   int64 // unshelved pages

	stock stock // as of the last commit
	open  dedup.Shelf
}

// current returns the open shelf, unless a transaction has made it void.
func (s *shelver) current(t *store.Tx) dedup.Shelf {
	if note := loadShelfNote(t); s.open.Label != note.Label && s.open.Label != note.Base {
		return dedup.Shelf{}
	}
	return s.open
}

// nextNote returns the note that the store should have, so that no more than most pages are unshelved.
func (s *shelver) nextNote(now stock, most int64) shelfNote {
	isMostlyGone := s.open.Label == now.note.Label && s.open.Len() > 2*now.pages
	switch {
	case now.isRereading:
		return now.note
	case isMostlyGone:
		return shelfNote{Label: newLabel(now.lastPage)}
	case now.lastPage-now.note.Last > most:
		return shelfNote{Label: newLabel(now.lastPage), Base: now.note.Label}
	}
	return now.note
}

// plan names a new shelf if one is due. A writer that is at rest has no sketches in memory.
func (s *shelver) plan(ctx context.Context, isAtRest bool) error {
	most := s.most
	if isAtRest {
		most /= restingShare
	}
	if s.nextNote(s.stock, most) == s.stock.note {
		return nil
	}
	var planned stock
	err := s.store.Write(ctx, func(t *store.Tx) error {
		planned = takeStock(t) // Another worker may have been first.
		planned.note = s.nextNote(planned, most)
		encoded, _ := json.Marshal(planned.note) // it holds only strings and numbers
		t.Set(shelfKey, string(encoded))
		return nil
	})
	if err == nil {
		s.stock = planned
	}
	return err
}

func (s *shelver) isBehind() bool { return s.open.Label != s.stock.note.Label }

// catchUp opens the shelf that the store names.
func (s *shelver) catchUp(ctx context.Context) error {
	unlock, err := s.folder.lock(ctx)
	if err != nil {
		return fmt.Errorf("shelving sketches: %w", err)
	}
	defer unlock()
	note := s.stock.note
	s.use(s.folder.openFirst(note.Label, note.Base))
	for s.isBehind() {
		if err := s.extend(ctx, note.Label); err != nil {
			return fmt.Errorf("shelving sketches: %w", err)
		}
	}
	s.folder.removeAllBut(s.open.Label)
	return nil
}

// extend takes the open shelf one step toward a goal. All sketches of a step are in memory.
func (s *shelver) extend(ctx context.Context, goal dedup.Label) error {
	s.folder.removeAllBut(s.open.Label)
	if longestStep := 2 * s.most; goal.Last-s.open.Last > longestStep {
		goal = newLabel(s.open.Last + longestStep)
	}
	var fresh dedup.Shelving
	err := s.store.Read(ctx, func(t *store.Tx) error {
		for page := range t.SketchesAfter(s.open.Last) {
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
	shelf, err := s.folder.write(goal, s.open, &fresh)
	if err == nil {
		s.use(shelf)
	}
	return err
}

func (s *shelver) use(shelf dedup.Shelf) {
	_ = s.open.Close() // it was only read
	s.open = shelf
}

// shelve readies the shelf for a transaction. It reports whether that has emptied the engine.
func (w *Writer) shelve(ctx context.Context) (bool, error) {
	if err := w.shelver.plan(ctx, w.engine == nil); err != nil || !w.shelver.isBehind() {
		return false, err
	}
	if w.engine != nil {
		w.engine.Reset(dedup.Shelf{}) // Its memory is needed for shelving.
	}
	return w.engine != nil, w.shelver.catchUp(ctx)
}

// shelveForNextRun does what the next run would otherwise have to wait for.
func (w *Writer) shelveForNextRun(ctx context.Context) error {
	const isAtRest = true
	if err := w.shelver.plan(ctx, isAtRest); err != nil || !w.shelver.isBehind() {
		return err
	}
	w.engine = nil
	return w.shelver.catchUp(ctx)
}

package ingest

import (
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/thresh/thresh/internal/dedup"
	"github.com/thresh/thresh/internal/settings"
	"github.com/thresh/thresh/internal/store"
)

// A SQLite store keeps the sketches of its older pages on a shelf, in files beside the database. They
// are made from committed pages only, and count once the database names them. So a kill leaves no doubt,
// and a shelf that is missing or does not fit is simply made again.
// TestAShelfChangesNoVerdict proves it.

const (
	shelfKey    = "shelf"
	shelfPrefix = "sketches-"

	// mostUnshelved bounds the sketches in memory. Shelving them writes the whole shelf anew.
	mostUnshelved = 1_000_000
	// A run leaves the next one at most this part of that to load.
	atRest = 5
)

// shelfNote is what the database remembers of its shelf.
type shelfNote struct {
	Name string `json:"name"`
	Last int64  `json:"last"`
}

func loadShelfNote(t *store.Tx) (note shelfNote) {
	_ = json.Unmarshal([]byte(t.Get(shelfKey)), &note) // a small store has none
	return note
}

// currentShelf returns the open shelf, unless this transaction has made it void.
func (w *Writer) currentShelf(t *store.Tx) dedup.Shelf {
	if loadShelfNote(t).Name != filepath.Base(w.shelf.Path) {
		return dedup.Shelf{}
	}
	return w.shelf
}

// shelve begins a transaction. It opens the store's shelf, and extends it if too many pages follow it.
func (w *Writer) shelve(t *store.Tx) error {
	if w.store.Shared() {
		return nil
	}
	before := w.shelf.Path
	w.openShelf(t)
	most := w.mostUnshelved
	if w.engine == nil {
		most /= atRest
	}
	isRereading := loadRereading(t).Stage > settings.Deciding
	for !isRereading && t.LastPage()-w.shelf.Last > most {
		if err := w.extendShelf(t); err != nil {
			return fmt.Errorf("shelving sketches: %w", err)
		}
	}
	if w.shelf.Path != before && w.engine != nil {
		w.fillEngine(t)
	}
	return nil
}

// shelveForNextRun starts the transaction that the next run would otherwise have to wait for.
func (w *Writer) shelveForNextRun(transact transactor, lastPage int64) error {
	if w.store.Shared() || lastPage-w.shelf.Last <= w.mostUnshelved/atRest {
		return nil
	}
	w.engine = nil
	return transact(func(*store.Tx) error { return nil })
}

func (w *Writer) openShelf(t *store.Tx) {
	note := loadShelfNote(t)
	if note.Name == "" && w.shelf.Path == "" || note.Name == filepath.Base(w.shelf.Path) {
		return
	}
	shelf, err := w.rules.OpenShelf(filepath.Join(w.config.Store.Data, note.Name), note.Last)
	w.useShelf(shelf)
	isMostlyGone := shelf.Len() > 2*t.Count(store.Kept, store.Duplicate)
	if err != nil || isMostlyGone {
		w.useShelf(dedup.Shelf{})
		t.Set(shelfKey, "")
	}
}

func (w *Writer) extendShelf(t *store.Tx) error {
	note := shelfNote{Name: shelfPrefix + rand.Text()[:8], Last: min(t.LastPage(), w.shelf.Last+2*w.mostUnshelved)}
	shelf, err := w.rules.ExtendShelf(w.shelf, t.SketchesAfter(w.shelf.Last), filepath.Join(w.config.Store.Data, note.Name), note.Last)
	if err != nil {
		return err
	}
	w.useShelf(shelf)
	encoded, _ := json.Marshal(note) // it holds only a string and a number
	t.Set(shelfKey, string(encoded))
	return nil
}

func (w *Writer) useShelf(shelf dedup.Shelf) {
	_ = w.shelf.Close() // it was only read
	w.shelf = shelf
	w.hasOldShelves = true
}

// removeOldShelves follows a commit, after which the database names none but the open one.
func (w *Writer) removeOldShelves() error {
	if !w.hasOldShelves {
		return nil
	}
	w.hasOldShelves = false
	files, err := os.ReadDir(w.config.Store.Data)
	for _, file := range files {
		name, _, _ := strings.Cut(file.Name(), ".")
		if strings.HasPrefix(name, shelfPrefix) && name != filepath.Base(w.shelf.Path) {
			err = errors.Join(err, os.Remove(filepath.Join(w.config.Store.Data, file.Name())))
		}
	}
	return err
}

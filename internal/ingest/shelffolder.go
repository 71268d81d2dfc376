package ingest

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"github.com/thresh/thresh/config"
	"github.com/thresh/thresh/internal/dedup"
	"github.com/thresh/thresh/internal/store"
)

const (
	shelfPrefix = "sketches-"
	shelfLock   = "sketches.lock"
)

// shelfFolder holds the shelves of one store. The workers on one machine share it.
type shelfFolder struct {
	dir   string
	rules *dedup.Rules
}

// shelfDir returns the folder of a SQLite store, and for any other one a folder in the user's cache.
func shelfDir(cfg *config.Config, t *store.Tx) string {
	if cfg.Store.DB == "" {
		return cfg.Store.Data
	}
	cache, err := os.UserCacheDir()
	if err != nil {
		cache = os.TempDir()
	}
	return filepath.Join(cache, "thresh", "store-"+t.ID())
}

func (f *shelfFolder) lock(ctx context.Context) (unlock func(), err error) {
	if err := os.MkdirAll(f.dir, 0o700); err != nil {
		return nil, err
	}
	lock := flock.New(filepath.Join(f.dir, shelfLock))
	if _, err := lock.TryLockContext(ctx, 100*time.Millisecond); err != nil {
		return nil, err
	}
	return func() { _ = lock.Close() }, nil
}

func (f *shelfFolder) path(l dedup.Label) string { return filepath.Join(f.dir, shelfPrefix+l.Name) }

// openFirst returns the first of some shelves that is there and whole, or else an empty one.
func (f *shelfFolder) openFirst(labels ...dedup.Label) dedup.Shelf {
	for _, l := range labels {
		if shelf, err := f.rules.OpenShelf(f.path(l), l); err == nil {
			return shelf
		}
	}
	return dedup.Shelf{}
}

func (f *shelfFolder) write(l dedup.Label, old dedup.Shelf, fresh *dedup.Shelving) (dedup.Shelf, error) {
	if err := f.rules.WriteShelf(f.path(l), old, fresh); err != nil {
		return dedup.Shelf{}, err
	}
	return f.rules.OpenShelf(f.path(l), l)
}

// removeAllBut leaves what it cannot remove for the next time. Windows keeps a file that another worker has open.
func (f *shelfFolder) removeAllBut(l dedup.Label) {
	files, _ := os.ReadDir(f.dir)
	for _, file := range files {
		name, _, _ := strings.Cut(file.Name(), ".")
		if strings.HasPrefix(name, shelfPrefix) && name != shelfPrefix+l.Name {
			_ = os.Remove(filepath.Join(f.dir, file.Name()))
		}
	}
}

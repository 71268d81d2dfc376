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
	sketchPrefix = "sketches-"
	sketchLock   = "sketches.lock"
)

// sketchFolder holds the sketch indexes of one store. The workers on one machine share it.
type sketchFolder struct {
	dir   string
	rules *dedup.Rules
}

// sketchDir returns the folder of a SQLite store, and for any other one a folder in the user's cache.
func sketchDir(cfg *config.Config, t *store.Tx) string {
	if cfg.Store.DB == "" {
		return cfg.Store.Data
	}
	cache, err := os.UserCacheDir()
	if err != nil {
		cache = os.TempDir()
	}
	return filepath.Join(cache, "thresh", "store-"+t.Meta.ID())
}

func (f *sketchFolder) lock(ctx context.Context) (unlock func(), err error) {
	if err := os.MkdirAll(f.dir, 0o700); err != nil {
		return nil, err
	}
	lock := flock.New(filepath.Join(f.dir, sketchLock))
	if _, err := lock.TryLockContext(ctx, 100*time.Millisecond); err != nil {
		return nil, err
	}
	return func() { _ = lock.Close() }, nil
}

func (f *sketchFolder) path(l dedup.Label) string { return filepath.Join(f.dir, sketchPrefix+l.Name) }

// openFirst returns the first of some sketch indexes that is there and whole, or else an empty one.
func (f *sketchFolder) openFirst(labels ...dedup.Label) dedup.SketchIndex {
	for _, l := range labels {
		if index, err := f.rules.OpenSketchIndex(f.path(l), l); err == nil {
			return index
		}
	}
	return dedup.SketchIndex{}
}

func (f *sketchFolder) write(l dedup.Label, old dedup.SketchIndex, fresh *dedup.NewSketches) (dedup.SketchIndex, error) {
	if err := f.rules.WriteSketchIndex(f.path(l), old, fresh); err != nil {
		return dedup.SketchIndex{}, err
	}
	return f.rules.OpenSketchIndex(f.path(l), l)
}

// removeAllBut leaves what it cannot remove for the next time. Windows keeps a file that another worker has open.
func (f *sketchFolder) removeAllBut(l dedup.Label) {
	files, _ := os.ReadDir(f.dir)
	for _, file := range files {
		name, _, _ := strings.Cut(file.Name(), ".")
		if strings.HasPrefix(name, sketchPrefix) && name != sketchPrefix+l.Name {
			_ = os.Remove(filepath.Join(f.dir, file.Name()))
		}
	}
}

package ingest

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/gofrs/flock"
	"github.com/zeebo/xxh3"

	"github.com/thresh/thresh/config"
	"github.com/thresh/thresh/internal/dedup"
	"github.com/thresh/thresh/internal/store"
)

const (
	sketchPrefix = "sketches-"
	sketchLock   = "sketches.lock"
	cachedPrefix = "store-"

	// unusedTime is how long the cache keeps the sketches of a store that nothing here writes to.
	unusedTime = 30 * 24 * time.Hour
)

// sketchFolder holds the sketch indexes of one store. The workers on one machine share it.
type sketchFolder struct {
	dir   string
	rules *dedup.Rules
}

// sketchDir returns the folder of a SQLite store, and for any other one a folder in the user's cache.
// That is named store-PLACE-ID, so it shows when a new store has taken the place of one that was dropped.
func sketchDir(cfg *config.Config, s *store.Store, t *store.Tx) string {
	if cfg.Store.DB == "" {
		return cfg.Store.Data
	}
	return filepath.Join(cacheDir(), fmt.Sprintf("%s%016x-%s", cachedPrefix, xxh3.HashString(s.Place(t)), t.Meta.ID()))
}

func cacheDir() string {
	cache, err := os.UserCacheDir()
	if err != nil {
		cache = os.TempDir()
	}
	return filepath.Join(cache, "thresh")
}

// tidyCache marks a store's folder as used, and removes those of dropped databases. Nobody tells of a drop, so
// these are the folders of earlier stores in the same place, and those that have long lain unused.
func tidyCache(own string) {
	cache := cacheDir()
	folders, _ := os.ReadDir(cache) // What is left is tried again by the next run.
	for _, folder := range folders {
		path := filepath.Join(cache, folder.Name())
		info, err := folder.Info()
		switch {
		case err != nil, !strings.HasPrefix(folder.Name(), cachedPrefix):
		case path == own:
			_ = os.Chtimes(path, time.Time{}, time.Now())
		case lessID(path) == lessID(own), time.Since(info.ModTime()) > unusedTime:
			(&sketchFolder{dir: path}).removeUnlessLocked()
		}
	}
}

func lessID(dir string) string { return dir[:max(strings.LastIndex(dir, "-"), 0)] }

// removeUnlessLocked leaves a folder that holds anything but sketches.
func (f *sketchFolder) removeUnlessLocked() {
	lock := flock.New(filepath.Join(f.dir, sketchLock))
	if isFree, _ := lock.TryLock(); !isFree {
		return
	}
	f.removeAllBut(dedup.Label{})
	_ = lock.Close()
	_ = os.Remove(lock.Path())
	_ = os.Remove(f.dir)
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

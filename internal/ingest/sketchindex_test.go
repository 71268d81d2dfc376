package ingest

import (
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/thresh/thresh/config"
	"github.com/thresh/thresh/internal/model"
	"github.com/thresh/thresh/internal/store"
	"github.com/thresh/thresh/internal/testkit"
)

// nights writes versions of drifting texts over each other, and returns what each path copies in the end.
func nights(t *testing.T, cfg *config.Config, mostUnindexed int64, between func(indexes []string)) map[string]string {
	random, pool := rand.New(rand.NewPCG(3, 3)), testkit.Prose("pool", 6000)
	verdicts := map[string]string{}
	for range 6 {
		var dir string
		withWriter(t, cfg, func(w *Writer) {
			w.indexer.most = mostUnindexed
			dir = w.indexer.folder.dir
			for range 4 {
				seed := random.Uint64()
				inTransaction(t, w, func(tx *store.Tx) {
					random := rand.New(rand.NewPCG(seed, 3)) // The transaction may be repeated.
					for range 10 {
						at := random.IntN(len(pool) - 15)
						write(t, w, tx, fmt.Sprint("/", random.IntN(70)), answer(200, testkit.Page(pool[at:at+15])))
					}
				})
			}
			check(t, w.Settle(t.Context()))
			inTransaction(t, w, func(tx *store.Tx) {
				for _, p := range tx.Pages.After(0, 100) {
					verdicts[p.URL] = fmt.Sprint(p.Duplicate, p.OtherURL)
				}
			})
		})
		indexes, _ := filepath.Glob(filepath.Join(dir, sketchPrefix+"*"))
		between(indexes)
	}
	return verdicts
}

func TestASketchIndexChangesNoVerdict(t *testing.T) {
	want := nights(t, newConfig(t), mostUnindexed, func([]string) {})
	for name, harm := range map[string]func(string) error{
		"whole":   func(string) error { return nil },
		"removed": os.Remove,
		"cut off": func(path string) error { return os.Truncate(path, 100) },
		"zeroed":  zeroStart,
	} {
		got := nights(t, newConfig(t), 15, func(indexes []string) {
			if len(indexes) != 2 {
				t.Fatalf("%s: the files are %v", name, indexes)
			}
			check(t, harm(indexes[1]))
		})
		if !maps.Equal(got, want) {
			t.Errorf("%s: got %v, want %v", name, got, want)
		}
	}
}

// zeroStart damages the first entries of a file, which opening it does not read.
func zeroStart(path string) error {
	data, err := os.ReadFile(path)
	clear(data[:len(data)/4])
	return errors.Join(err, os.WriteFile(path, data, 0o600))
}

func TestTheCacheForgetsDroppedDatabases(t *testing.T) {
	cfg := onPostgres(t)
	var own string
	withWriter(t, cfg, func(w *Writer) { own = w.indexer.folder.dir })
	cache, longAgo := filepath.Dir(own), time.Now().Add(-unusedTime-time.Hour)
	cases := []struct {
		dir   string
		used  time.Time
		stays bool
	}{
		{own, longAgo, true},
		{lessID(own) + "-EARLIER", time.Now(), false},
		{filepath.Join(cache, "store-0123-ELSEWHERE"), time.Now(), true},
		{filepath.Join(cache, "store-4567-UNUSED"), longAgo, false},
		{filepath.Join(cache, "store-RELEASED"), longAgo, false},
		{filepath.Join(cache, "other"), longAgo, true},
	}
	for _, c := range cases {
		check(t, os.MkdirAll(c.dir, 0o700))
		check(t, os.WriteFile(filepath.Join(c.dir, sketchPrefix+"A.kept"), nil, 0o600))
		check(t, os.Chtimes(c.dir, c.used, c.used))
	}
	withWriter(t, cfg, func(*Writer) {})
	withWriter(t, newConfig(t), func(*Writer) {})
	for _, c := range cases {
		if _, err := os.Stat(c.dir); (err == nil) != c.stays {
			t.Errorf("%s: got %v", c.dir, err)
		}
	}
}

func onPostgres(t *testing.T) *config.Config {
	cfg := newConfig(t)
	cfg.Store.DB = testkit.Database(t)
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	t.Setenv("HOME", t.TempDir()) // where macOS has it
	return cfg
}

func TestASketchIndexChangesNoVerdictOnPostgreSQL(t *testing.T) {
	want := nights(t, newConfig(t), mostUnindexed, func([]string) {})
	got := nights(t, onPostgres(t), 15, func(indexes []string) {
		if len(indexes) != 2 {
			t.Fatalf("the files are %v", indexes)
		}
	})
	if !maps.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestWorkersFindCopiesOfWhatOthersHaveShelved(t *testing.T) {
	const pages = 6 // Each transaction draws more than 15 ids, and so writes a shelf and waits for the disk.
	cfg := onPostgres(t)
	withWriter(t, cfg, func(first *Writer) {
		withWriter(t, cfg, func(second *Writer) {
			workers := []*Writer{first, second}
			for _, w := range workers {
				w.indexer.most = 15
				w.indexer.folder.dir = t.TempDir() // Each is on a machine of its own.
			}
			for i := range 2 * pages {
				w, path := workers[(i+i/pages)%2], fmt.Sprint("/", i)
				check(t, w.Transact(t.Context(), store.Beside, func(tx *store.Tx) error {
					write(t, w, tx, path, answer(200, testkit.Page(testkit.Prose(fmt.Sprint(i%pages), 100))))
					return nil
				}))
			}
			inTransaction(t, first, func(tx *store.Tx) {
				if kept := tx.URLs.Count(model.Kept); kept != pages {
					t.Errorf("%d pages are kept before settling, want %d", kept, pages)
				}
			})
			for _, w := range workers {
				if w.indexer.open.Len() < pages {
					t.Errorf("only %d pages are indexed", w.indexer.open.Len())
				}
			}
		})
	})
}

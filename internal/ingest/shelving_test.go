package ingest

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"

	"github.com/thresh/thresh/internal/store"
	"github.com/thresh/thresh/internal/testkit"
)

// nights writes versions of drifting texts over each other, and returns what each path copies in the end.
func nights(t *testing.T, mostUnshelved int64, between func(shelves []string)) map[string]string {
	cfg, random, pool := newConfig(t), rand.New(rand.NewPCG(3, 3)), testkit.Prose("pool", 6000)
	verdicts := map[string]string{}
	for range 6 {
		withWriter(t, cfg, func(w *Writer) {
			w.mostUnshelved = mostUnshelved
			for range 4 {
				inTransaction(t, w, func(tx *store.Tx) {
					for range 10 {
						at := random.IntN(len(pool) - 15)
						write(t, w, tx, fmt.Sprint("/", random.IntN(70)), answer(200, testkit.Page(pool[at:at+15])))
					}
				})
			}
			check(t, w.Settle(t.Context()))
			inTransaction(t, w, func(tx *store.Tx) {
				for _, p := range tx.PagesAfter(0, 100) {
					verdicts[p.URL] = fmt.Sprint(p.Duplicate, p.OtherURL)
				}
			})
		})
		shelves, _ := filepath.Glob(filepath.Join(cfg.Store.Data, shelfPrefix+"*"))
		between(shelves)
	}
	return verdicts
}

func TestAShelfChangesNoVerdict(t *testing.T) {
	want := nights(t, mostUnshelved, func([]string) {})
	for name, harm := range map[string]func(string) error{
		"whole":   func(string) error { return nil },
		"removed": os.Remove,
		"cut off": func(path string) error { return os.Truncate(path, 100) },
	} {
		got := nights(t, 15, func(shelves []string) {
			if len(shelves) != 2 {
				t.Fatalf("%s: the files are %v", name, shelves)
			}
			check(t, harm(shelves[1]))
		})
		if !maps.Equal(got, want) {
			t.Errorf("%s: got %v, want %v", name, got, want)
		}
	}
}

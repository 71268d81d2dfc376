package settings

import (
	"errors"
	"log/slog"
	"testing"

	"github.com/thresh/thresh/config"
	"github.com/thresh/thresh/internal/store"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// configWith returns the defaults, with one key given unless the value is empty.
func configWith(t *testing.T, key, value string) *config.Config {
	cfg := config.Default()
	cfg.Store.Data = t.TempDir()
	if value != "" {
		check(t, cfg.Set(key, value))
	}
	return &cfg
}

// inStore calls fn with a new store that remembers cfg.
func inStore(t *testing.T, cfg *config.Config, fn func(*store.Tx)) {
	s, err := Open(t.Context(), cfg, Write, slog.New(slog.DiscardHandler))
	check(t, err)
	defer s.Close()
	check(t, s.Write(t.Context(), func(tx *store.Tx) error {
		fn(tx)
		return nil
	}))
}

func TestWhoseThresholdCounts(t *testing.T) {
	const refused = 0
	for _, c := range []struct {
		name             string
		mode             Mode
		given            string
		pages, shared    bool
		used, remembered float64 // the store had 0.9
	}{
		{"read", Read, "", true, false, 0.9, 0.9},
		{"read with another", Read, "0.7", true, false, 0.9, 0.9},
		{"try", Try, "", true, false, 0.9, 0.9},
		{"try another", Try, "0.7", true, false, 0.7, 0.9},
		{"resettle", Resettle, "", true, false, 0.9, 0.9},
		{"resettle with another", Resettle, "0.7", true, false, 0.7, 0.9},
		{"write", Write, "", true, false, 0.9, 0.9},
		{"write with the same", Write, "0.9", true, false, 0.9, 0.9},
		{"write with another", Write, "0.7", true, false, refused, 0.9},
		{"write with the default spelt out", Write, "0.85", true, false, refused, 0.9},
		{"write to an empty store", Write, "", false, false, 0.9, 0.9},
		{"write to an empty store with another", Write, "0.7", false, false, 0.7, 0.7},
		{"write to an empty shared store with another", Write, "0.7", false, true, refused, 0.9},
	} {
		inStore(t, configWith(t, "dedup.threshold", "0.9"), func(tx *store.Tx) {
			if c.pages {
				tx.Pages.NewID()
			}
			cfg, later := configWith(t, "dedup.threshold", c.given), config.Default()
			err := reconcile(tx, cfg, c.mode, c.shared)
			used := cfg.Dedup.Threshold
			if fault, ok := errors.AsType[*config.Error](err); ok && fault.Key == "dedup.threshold" {
				used = refused
			} else {
				check(t, err)
			}
			check(t, reconcile(tx, &later, Read, c.shared))
			if used != c.used || later.Dedup.Threshold != c.remembered {
				t.Errorf("%s: used %v and remembered %v", c.name, used, later.Dedup.Threshold)
			}
		})
	}
}

func TestOnlyWritingCreatesAStore(t *testing.T) {
	for _, mode := range []Mode{Read, Try, Resettle} {
		if _, err := Open(t.Context(), configWith(t, "", ""), mode, slog.New(slog.DiscardHandler)); !errors.Is(err, store.ErrMissing) {
			t.Errorf("mode %d: got %v", mode, err)
		}
	}
}

func TestHowFarBackASettingReaches(t *testing.T) {
	inStore(t, configWith(t, "", ""), func(tx *store.Tx) {
		for _, c := range []struct {
			key, value string
			want       Stage
		}{
			{"fetch.workers", "3", Deciding},
			{"dedup.threshold", "0.7", Deciding},
			{"dedup.shingle", "3 words", Fingerprinting},
			{"text.stemmer", "none", Fingerprinting},
			{"extract.remove", "aside", Extracting},
		} {
			if got, err := Stale(tx, configWith(t, c.key, c.value)); got != c.want || err != nil {
				t.Errorf("%s: got %v, %v, want %v", c.key, got, err, c.want)
			}
		}
	})
}

func TestOlderVersionsAreStaleAndNewerOnesRefused(t *testing.T) {
	for name, want := range map[string]Stage{"fingerprint recipe": Fingerprinting, "extractor": Extracting} {
		cfg := configWith(t, "", "")
		inStore(t, cfg, func(tx *store.Tx) {
			if Outdated(tx) {
				t.Error("a new store is outdated")
			}
			tx.Meta.Set(name, "0")
			if got, err := Stale(tx, cfg); got != want || err != nil || !Outdated(tx) {
				t.Errorf("an older %s: got %v, %v, want %v", name, got, err, want)
			}
			tx.Meta.Set(name, "999")
			if reconcile(tx, cfg, Read, false) == nil {
				t.Errorf("a newer %s was taken", name)
			}
		})
	}
}

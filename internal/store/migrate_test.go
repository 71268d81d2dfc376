package store

import (
	"context"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/thresh/thresh/internal/testkit"
)

// openAtFormat makes a store of some format, with one worker at work.
func openAtFormat(t *testing.T, o Options, format int) (s *Store, worker int64) {
	released := migrations
	defer func() { migrations = released }()
	migrations = released[:format]
	s, err := Open(t.Context(), o)
	check(t, err)
	t.Cleanup(func() { _ = s.Close() })
	check(t, s.Write(t.Context(), func(tx *Tx) error {
		worker = tx.Join("older")
		tx.Renew(worker, time.Hour, 0)
		tx.Set("settings", "{}")
		return nil
	}))
	return s, worker
}

func expectFormat(t *testing.T, o Options, want int) {
	t.Helper()
	o.Write = false
	s, err := Open(t.Context(), o)
	check(t, err)
	defer s.Close()
	check(t, s.Read(t.Context(), func(tx *Tx) error {
		if tx.format() != want {
			t.Errorf("the store has format %d, want %d", tx.format(), want)
		}
		return nil
	}))
}

func TestPostgresIsMigratedOnlyAfterTheOlderWriterDied(t *testing.T) {
	o := Options{URL: testkit.Database(t), Write: true, Create: true}
	older, worker := openAtFormat(t, o, 1)
	alive, kill := context.WithCancel(t.Context())
	var pulse sync.WaitGroup
	pulse.Go(func() {
		for alive.Err() == nil {
			err := older.Write(t.Context(), func(tx *Tx) error {
				tx.Renew(worker, time.Hour, 0)
				return nil
			})
			if err != nil {
				t.Error(err)
			}
			time.Sleep(pulseGap / 30)
		}
	})
	_, err := Open(t.Context(), o)
	expectFormat(t, o, 1)
	kill()
	pulse.Wait()
	if err == nil || !strings.Contains(err.Error(), "an older thresh is writing") {
		t.Fatalf("beside a live writer: got %v", err)
	}

	s, err := Open(t.Context(), o) // the dead worker's lease still has an hour to run
	check(t, err)
	defer s.Close()
	expectFormat(t, o, 2)
	check(t, older.Read(t.Context(), func(tx *Tx) error {
		if tx.Get("settings") == "{}" {
			t.Error("an older writer that was only frozen would write on")
		}
		return nil
	}))
}

func TestSQLiteIsMigratedOnlyAfterTheOlderWriterDied(t *testing.T) {
	o := Options{Dir: t.TempDir(), Write: true, Create: true}
	older, _ := openAtFormat(t, o, 1)
	if _, err := Open(t.Context(), o); err == nil || !strings.Contains(err.Error(), "another thresh is writing") {
		t.Fatalf("beside a live writer: got %v", err)
	}
	expectFormat(t, o, 1)
	check(t, older.Close())
	s, err := Open(t.Context(), o)
	check(t, err)
	defer s.Close()
	expectFormat(t, o, 2)
}

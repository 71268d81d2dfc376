package store

import (
	"context"
	"errors"
	"fmt"
	"slices"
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
	o.Write, o.Create = true, true
	s, err := Open(t.Context(), o)
	check(t, err)
	t.Cleanup(func() { _ = s.Close() })
	check(t, s.Write(t.Context(), func(tx *Tx) error {
		worker = tx.Workers.Join("older")
		tx.Workers.Renew(worker, time.Hour, 0)
		return nil
	}))
	return s, worker
}

func expectFormat(t *testing.T, s *Store, want int) {
	t.Helper()
	found, err := s.survey(t.Context())
	if check(t, err); found.format != want {
		t.Errorf("the store has format %d, want %d", found.format, want)
	}
}

func expectRefusal(t *testing.T, err error) {
	t.Helper()
	if !errors.Is(err, ErrLocked) || !strings.Contains(err.Error(), "has store format 1") {
		t.Fatalf("beside a live writer: got %v", err)
	}
}

func TestPostgresIsMigratedOnlyAfterTheOlderWriterDied(t *testing.T) {
	o := Options{URL: testkit.Database(t)}
	older, worker := openAtFormat(t, o, 1)
	alive, kill := context.WithCancel(t.Context())
	var pulse sync.WaitGroup
	pulse.Go(func() {
		for alive.Err() == nil {
			err := older.Write(t.Context(), func(tx *Tx) error {
				tx.Workers.Renew(worker, time.Hour, 0)
				return nil
			})
			if err != nil {
				t.Error(err)
			}
			time.Sleep(batchGap / 30)
		}
	})
	_, err := Open(t.Context(), o)
	expectFormat(t, older, 1)
	kill()
	pulse.Wait()
	expectRefusal(t, err)

	s, err := Open(t.Context(), o) // the dead worker's lease still has an hour to run
	check(t, err)
	defer s.Close()
	expectFormat(t, s, 3)
}

func TestSQLiteIsMigratedOnlyAfterTheOlderWriterDied(t *testing.T) {
	o := Options{Dir: t.TempDir()}
	older, _ := openAtFormat(t, o, 1)
	_, err := Open(t.Context(), o)
	expectRefusal(t, err)
	expectFormat(t, older, 1)
	check(t, older.Close())
	s, err := Open(t.Context(), o)
	check(t, err)
	defer s.Close()
	expectFormat(t, s, 3)
}

func TestRecordsOfFormat2AreStillRecords(t *testing.T) {
	o := Options{Dir: t.TempDir()}
	older, _ := openAtFormat(t, o, 2)
	check(t, older.Write(t.Context(), func(tx *Tx) error {
		for i, kind := range [][2]string{{"html", "; charset=utf-8"}, {"text", "; charset=utf-8"}, {"text", "text/plain"}} {
			tx.exec(`INSERT INTO urls VALUES (?1, randomblob(16), 'db:' || ?1, 0, 0, 0, 0, 0, 0, 'empty', 0, '', 0, '', 0, '', '', 0)`, i+1)
			tx.exec(`INSERT INTO pages (id, url_id, body, format, content_type, pinned, title, canonical, words, digest, sketch, duplicate,
				other, other_url, method, reason, contested, similarity, jaccard, fuzzy_hamming)
				VALUES (?1, ?1, zeroblob(32), ?2, ?3, 0, '', '', 0, zeroblob(16), zeroblob(72), 0, 0, '', '', '', 0, 0, 0, 0)`, i+1, kind[0], kind[1])
		}
		return nil
	}))
	check(t, older.Close())
	s, err := Open(t.Context(), o)
	check(t, err)
	defer s.Close()
	check(t, s.Read(t.Context(), func(tx *Tx) error {
		var got []string
		for _, p := range tx.Pages.After(0, 10) {
			got = append(got, fmt.Sprint(p.IsRecord, " ", p.ContentType))
		}
		if want := []string{"true text/html; charset=utf-8", "true text/plain; charset=utf-8", "false text/plain"}; !slices.Equal(got, want) {
			t.Errorf("got %q", got)
		}
		return nil
	}))
}

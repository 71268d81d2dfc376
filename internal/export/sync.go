package export

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/thresh/thresh/config"
	"github.com/thresh/thresh/internal/export/engine"
	"github.com/thresh/thresh/internal/files/outfile"
	"github.com/thresh/thresh/internal/model"
	"github.com/thresh/thresh/internal/store"
)

// A sync keeps its state in the index. Each document has a mark, of where its store is and of what it says. A run
// lists the marks, sends the rows whose mark differs, and deletes the rest. So the point reached moves exactly when the
// engine takes a batch, and no kill, wiped index or new store can leave a wrong one behind.

// Synced counts the rows of a sync.
type Synced struct {
	Sent, Deleted, Unchanged, Refused int
	Repeats                           int // passages that were left out
}

// Sync is one run.
type Sync struct {
	Config    *config.Config
	Index     engine.Index
	DryRun    bool // count, and change nothing
	Progress  func(Synced)
	OnRefusal func(engine.Refusal)

	view   View
	place  string         // begins the marks of this store
	marks  *store.Scratch // by id, of the documents that the export has not given yet
	counts Synced
}

// Run makes the index equal to the export of a store.
func (s *Sync) Run(ctx context.Context, from *store.Store) (Synced, error) {
	const placeSize = 8
	err := Look(ctx, from, func(v View) error {
		s.place = hashOf(from.Place(v.tx))[:placeSize]
		s.view, s.marks = v, v.tx.NewScratch()
		defer s.marks.Close()
		if err := cmp.Or(s.run(ctx), v.Err()); err != nil {
			return fmt.Errorf("the index %s at %s: %w", s.Config.Sync.Index, s.Config.Sync.URL, err)
		}
		return nil
	})
	return s.counts, err
}

func (s *Sync) run(ctx context.Context) error {
	if err := s.list(ctx); err != nil {
		return err
	}
	sender := engine.Sender{Index: s.Index, RetryDelay: s.Config.Politeness.RetryDelay, OnBatch: s.count}
	if s.DryRun {
		sender.Index = untouched{s.Index}
	}
	if err := sender.Index.Prepare(ctx); err != nil {
		return err
	}
	err := s.eachRow(func(d engine.Document, mark string) error {
		had := s.marks.Get(d.ID)
		if s.marks.Delete(d.ID); had != mark {
			return sender.Add(ctx, d)
		}
		s.counts.Unchanged++
		s.Progress(s.counts)
		return nil
	})
	if err != nil { // The rows that were not reached are not gone.
		return err
	}
	if err := sender.Flush(ctx); err != nil {
		return err
	}
	for id := range s.marks.Under("") {
		if err := sender.Add(ctx, engine.Document{ID: id}); err != nil {
			return err
		}
	}
	return sender.Flush(ctx)
}

var errFound = errors.New("found")

// list notes the index's documents, and refuses one that is not this store's. That of a store which has moved, or was
// made anew elsewhere, is known by a row that both have.
func (s *Sync) list(ctx context.Context) error {
	const advice = "so it is left as it is. Name another in sync.index, or delete this one"
	var hasAny, hasOurs bool
	err := s.Index.List(ctx, func(id, mark string) error {
		if mark == "" {
			return errors.New("it holds documents that thresh did not put there, " + advice)
		}
		hasAny, hasOurs = true, hasOurs || strings.HasPrefix(mark, s.place)
		s.marks.Set(id, mark)
		return nil
	})
	switch {
	case err != nil || !hasAny:
		return err
	case s.view.tx.URLs.Count(model.Kept) == 0:
		return errors.New("the store has no kept page, " + advice)
	case hasOurs:
		return nil
	}
	err = s.eachRow(func(d engine.Document, _ string) error {
		if s.marks.Get(d.ID) != "" {
			return errFound
		}
		return nil
	})
	if errors.Is(err, errFound) {
		return nil
	}
	return cmp.Or(err, errors.New("it holds the pages of another store, "+advice))
}

// eachRow calls fn with the rows of the export, until that fails.
func (s *Sync) eachRow(fn func(d engine.Document, mark string) error) error {
	if s.Config.Sync.Unit == "pages" {
		for page := range s.view.Pages(false) {
			lasting := page
			lasting.FetchedAt, lasting.Modified = time.Time{}, ""
			if err := fn(marked(s.place, page.ID, page.URL, page, lasting)); err != nil {
				return err
			}
		}
		return s.view.Err()
	}
	passages, err := s.view.Passages(s.Config)
	if err != nil {
		return err
	}
	defer passages.Close()
	for p := range passages.All() {
		if err := fn(marked(s.place, p.ID, p.URL, p, p)); err != nil {
			return err
		}
	}
	s.counts.Repeats = passages.Repeats
	return s.view.Err()
}

// marked returns a row as a document, and its mark, which is of what lasts from one fetch to the next.
func marked[Row Page | Passage](place, id, url string, row, lasting Row) (engine.Document, string) {
	encode := func(row Row) []byte {
		var line bytes.Buffer
		_ = outfile.WriteJSON(&line, row) // A buffer takes all.
		return bytes.TrimSuffix(line.Bytes(), []byte("}\n"))
	}
	mark := place + hashOf(string(encode(lasting)))
	return engine.Document{ID: id, URL: url, JSON: fmt.Appendf(encode(row), ",%q:%q}\n", engine.MarkField, mark)}, mark
}

func (s *Sync) count(batch []engine.Document, refused []engine.Refusal) {
	if batch[0].JSON == nil {
		s.counts.Deleted += len(batch) - len(refused)
	} else {
		s.counts.Sent += len(batch) - len(refused)
	}
	s.counts.Refused += len(refused)
	for _, r := range refused {
		s.OnRefusal(r)
	}
	s.Progress(s.counts)
}

// untouched is an index that takes every write and does none.
type untouched struct{ engine.Index }

func (untouched) Prepare(context.Context) error { return nil }

func (untouched) Apply(context.Context, []engine.Document) ([]engine.Refusal, error) { return nil, nil }

package ingest

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"golang.org/x/sync/errgroup"

	"github.com/thresh/thresh/config"
	"github.com/thresh/thresh/internal/model"
	"github.com/thresh/thresh/internal/store"
	"github.com/thresh/thresh/internal/testkit"
)

func TestSettlingGoesOnAfterAKill(t *testing.T) {
	const pairs = 30
	cfg := newConfig(t)
	withWriter(t, cfg, func(w *Writer) {
		inTransaction(t, w, func(tx *store.Tx) {
			for i := range pairs { // the worse address comes first
				write(t, w, tx, fmt.Sprint("/print/", i), answer(200, testkit.Story(i)))
				write(t, w, tx, fmt.Sprint("/", i), answer(200, testkit.Story(i)))
			}
		})
		killed, steps := errors.New("killed"), 0
		err := w.settle(t.Context(), func(step func(*store.Tx) error) error {
			steps++
			if steps > 3 {
				return killed
			}
			return w.Retry(t.Context(), step)
		}, 50, func(Change) {})
		if !errors.Is(err, killed) {
			t.Fatal(err)
		}
	})
	withWriter(t, cfg, func(w *Writer) {
		var changes []Change
		check(t, w.settle(t.Context(), w.retrying(t.Context()), 50, func(c Change) { changes = append(changes, c) }))
		if len(changes) == 0 || len(changes) >= 2*pairs {
			t.Errorf("%d of %d changes were left", len(changes), 2*pairs)
		}
		inTransaction(t, w, func(tx *store.Tx) {
			for i := range pairs {
				if u := tx.URLs.Get(fmt.Sprint(site, "/", i)); u.State != model.Kept || !tx.Settling.IsDone() {
					t.Errorf("%s is %s", u.URL, u.State)
				}
			}
		})
	})
}

func onBothEngines(t *testing.T, test func(*testing.T, *config.Config)) {
	t.Run("sqlite", func(t *testing.T) { test(t, newConfig(t)) })
	t.Run("postgres", func(t *testing.T) {
		cfg := newConfig(t)
		cfg.Store.DB = testkit.Database(t)
		test(t, cfg)
	})
}

const floodSize = 60

// flood writes copies of one page. The first is kept as they arrive, and /a is the best.
func flood(t *testing.T, w *Writer) {
	inTransaction(t, w, func(tx *store.Tx) {
		write(t, w, tx, "/b", answer(200, testkit.Story("flood")))
		for i := range floodSize - 2 {
			write(t, w, tx, fmt.Sprint("/copy/", i), answer(200, testkit.Story("flood")))
		}
		write(t, w, tx, "/a", answer(200, testkit.Story("flood")))
	})
}

// expectSettled checks that one page is kept, and that all others are its copies.
func expectSettled(t *testing.T, w *Writer, path string, copies int) {
	t.Helper()
	inTransaction(t, w, func(tx *store.Tx) {
		kept := tx.Pages.OfURL(tx.URLs.Get(site + path).ID)
		if got := tx.Verdicts.CountCopies(kept); got != copies || tx.URLs.Count(model.Kept) != 1 || !tx.Settling.IsDone() {
			t.Errorf("%s has %d copies, want %d; counts %v; settled: %v", path, got, copies, tx.URLs.Counts(), tx.Settling.IsDone())
		}
	})
}

// settleInSteps calls between after each commit, and checks that the store is sound there.
func settleInSteps(t *testing.T, w *Writer, batch int, between func(steps int) error) error {
	steps := 0
	return w.settle(t.Context(), func(step func(*store.Tx) error) error {
		var before int64
		inTransaction(t, w, func(tx *store.Tx) { before = tx.Changes.Last() })
		if err := w.Retry(t.Context(), step); err != nil {
			return err
		}
		steps++
		inTransaction(t, w, func(tx *store.Tx) {
			if faults, changes := tx.Verify(), len(tx.Changes.Since(before)); len(faults) > 0 || changes > batch {
				t.Errorf("step %d made %d changes; faults: %v", steps, changes, faults)
			}
		})
		return between(steps)
	}, batch, func(Change) {})
}

func TestAGroupIsSettledInSoundSteps(t *testing.T) {
	onBothEngines(t, func(t *testing.T, cfg *config.Config) {
		withWriter(t, cfg, func(w *Writer) {
			flood(t, w)
			killed := errors.New("killed")
			err := settleInSteps(t, w, 7, func(int) (err error) {
				inTransaction(t, w, func(tx *store.Tx) {
					if tx.URLs.Count(model.Kept) == 2 { // /a is kept, and /b still has copies
						err = killed
					}
				})
				return err
			})
			if !errors.Is(err, killed) {
				t.Fatal(err)
			}
		})
		withWriter(t, cfg, func(w *Writer) {
			check(t, settleInSteps(t, w, 7, func(int) error { return nil }))
			expectSettled(t, w, "/a", floodSize-1)
		})
	})
}

func TestPagesMayComeAndGoDuringSettling(t *testing.T) {
	for name, c := range map[string]struct {
		path   string
		status int
		kept   string
		copies int
	}{
		"a copy comes":        {"/copy/late", 200, "/a", floodSize},
		"a better page comes": {"/", 200, "/", floodSize},
		"the best page goes":  {"/a", 410, "/b", floodSize - 2},
		"the first page goes": {"/b", 410, "/a", floodSize - 2},
	} {
		for _, at := range []int{2, 5, 8, 10} {
			t.Run(fmt.Sprint(name, " at ", at), func(t *testing.T) {
				withWriter(t, newConfig(t), func(w *Writer) {
					flood(t, w)
					check(t, settleInSteps(t, w, 20, func(steps int) error {
						if steps == at {
							inTransaction(t, w, func(tx *store.Tx) { write(t, w, tx, c.path, answer(c.status, testkit.Story("flood"))) })
						}
						return nil
					}))
					expectSettled(t, w, c.kept, c.copies)
				})
			})
		}
	}
}

func TestWorkersSettleOneStore(t *testing.T) {
	cfg := newConfig(t)
	cfg.Store.DB = testkit.Database(t)
	withWriter(t, cfg, func(first *Writer) {
		withWriter(t, new(*cfg), func(second *Writer) {
			flood(t, first)
			var workers errgroup.Group
			workers.Go(func() error { return settleInSteps(t, first, 7, func(int) error { return nil }) })
			workers.Go(func() error {
				inTransaction(t, second, func(tx *store.Tx) { write(t, second, tx, "/", answer(200, testkit.Story("flood"))) })
				return second.settle(t.Context(), second.retrying(t.Context()), 7, func(Change) {})
			})
			check(t, workers.Wait())
			expectSettled(t, second, "/", floodSize)
		})
	})
}

func TestMarkingATemplateGoesOnAfterAKill(t *testing.T) {
	const pages = 2*markBatch + 20
	notice := testkit.Prose("notice", 40)
	withWriter(t, newConfig(t), func(w *Writer) {
		add := func(from, to int) {
			inTransaction(t, w, func(tx *store.Tx) {
				for i := from; i < to; i++ {
					write(t, w, tx, fmt.Sprint("/", i), answer(200, testkit.Page(append(testkit.Prose(i, 100), notice...))))
				}
			})
		}
		add(0, markBatch+10)
		inTransaction(t, w, func(tx *store.Tx) { tx.Settling.Finish() }) // as if the notice had been too rare so far
		add(markBatch+10, pages)
		killed := errors.New("killed")
		if err := settleInSteps(t, w, markBatch, func(int) error { return killed }); !errors.Is(err, killed) {
			t.Fatal(err)
		}
		check(t, settleInSteps(t, w, markBatch, func(int) error { return nil }))
		inTransaction(t, w, func(tx *store.Tx) {
			for _, page := range tx.Pages.After(0, pages) {
				if doc, err := tx.Pages.Document(page.ID); err != nil || strings.Contains(doc.Text(), notice[0]) {
					t.Fatalf("%s still has the notice, %v", page.URL, err)
				}
			}
		})
	})
}

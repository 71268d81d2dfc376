package ingest

import (
	"errors"
	"fmt"
	"testing"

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
		_, err := w.settle(func(step func(*store.Tx) error) error {
			steps++
			if steps > 3 {
				return killed
			}
			return w.Retry(t.Context(), step)
		}, 10)
		if !errors.Is(err, killed) {
			t.Fatal(err)
		}
	})
	withWriter(t, cfg, func(w *Writer) {
		changes, err := w.settle(w.retrying(t.Context()), 10)
		check(t, err)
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

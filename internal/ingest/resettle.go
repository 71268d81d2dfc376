package ingest

import (
	"context"
	"errors"
	"fmt"
	"log/slog"

	"github.com/thresh/thresh/config"
	"github.com/thresh/thresh/internal/ingest/settings"
	"github.com/thresh/thresh/internal/model"
	"github.com/thresh/thresh/internal/store"
)

// Settlement is the outcome of [Resettle].
type Settlement struct {
	Changes       []Change
	Dropped, Kept []*model.Page // the closest calls on each side
	Counts        store.Counts
	WithoutBody   int // pages that could not be read again
}

const closestCalls = 5

// transactor runs one step of a longer piece of work.
type transactor func(func(*store.Tx) error) error

// Resettle opens a store and decides every page afresh. The duplicate settings that cfg gives
// replace the store's, and cfg gets the others. A dry run changes no page and no setting.
func Resettle(ctx context.Context, cfg *config.Config, dryRun bool, log *slog.Logger) (s *Settlement, err error) {
	err = useWriter(ctx, cfg, settings.Resettle, log, func(w *Writer) (err error) {
		if dryRun {
			s, err = w.resettleAndRollBack(ctx)
		} else {
			s, err = w.resettle(ctx, w.retrying(ctx))
		}
		return err
	})
	return s, err
}

// Upgrade brings the pages that an older thresh has read up to date, and finishes a
// [Resettle] that was interrupted. Else it does nothing.
func (w *Writer) Upgrade(ctx context.Context) error {
	var outdated, interrupted bool
	err := w.store.Read(ctx, func(t *store.Tx) error {
		outdated = settings.Outdated(t)
		interrupted = loadRereading(t).Stage > settings.Deciding
		return nil
	})
	switch {
	case err != nil:
		return err
	case outdated:
		w.log.Info("this version of thresh reads pages differently: judging the stored pages again")
	case interrupted:
		w.log.Info("going on with judging the stored pages again")
	default:
		return nil
	}
	s, err := w.resettle(ctx, w.retrying(ctx))
	if err != nil {
		return err
	}
	w.log.Info(fmt.Sprintf("the stored pages are judged again; verdicts changed: %d", len(s.Changes)))
	if s.WithoutBody > 0 {
		w.log.Warn(fmt.Sprintf("pages without a stored body keep their text until a refresh: %d", s.WithoutBody))
	}
	return nil
}

// retrying commits each step, so that after a kill the next writer goes on with the work.
func (w *Writer) retrying(ctx context.Context) transactor {
	return func(step func(*store.Tx) error) error { return w.Retry(ctx, step) }
}

var errDryRun = errors.New("dry run")

func (w *Writer) resettleAndRollBack(ctx context.Context) (*Settlement, error) {
	var s *Settlement
	err := w.Retry(ctx, func(t *store.Tx) (err error) {
		s, err = w.resettle(ctx, func(step func(*store.Tx) error) error { return errors.Join(step(t), t.Err()) })
		if err != nil {
			return err
		}
		return errDryRun
	})
	if !errors.Is(err, errDryRun) {
		return nil, err
	}
	return s, nil
}

func (w *Writer) resettle(ctx context.Context, transact transactor) (*Settlement, error) {
	if err := w.adoptSettings(transact); err != nil {
		return nil, err
	}
	withoutBody, err := w.reread(ctx, transact)
	if err != nil {
		return nil, err
	}
	err = transact(func(t *store.Tx) error {
		w.engine = nil // the sketches may have changed
		t.Settling.Restart()
		rereading{}.save(t)
		return nil
	})
	if err != nil {
		return nil, err
	}
	s := &Settlement{WithoutBody: withoutBody}
	err = w.settle(ctx, transact, settleBatch, func(c Change) { s.Changes = append(s.Changes, c) })
	if err != nil {
		return nil, err
	}
	err = transact(func(t *store.Tx) error {
		s.Counts = t.URLs.Counts()
		s.Dropped = t.Verdicts.LeastSimilar(closestCalls)
		s.Kept = t.Verdicts.JustUnder(w.config.Dedup.Threshold, closestCalls)
		return nil
	})
	return s, err
}

// adoptSettings makes the writer's settings the store's, and notes the work that this leaves to do.
func (w *Writer) adoptSettings(transact transactor) error {
	var stamp string
	err := transact(func(t *store.Tx) error {
		stale, err := settings.Stale(t, w.config)
		if err != nil {
			return err
		}
		if stale > settings.Deciding {
			rereading{Stage: max(stale, loadRereading(t).Stage)}.save(t)
		}
		t.Settling.Restart()
		settings.Remember(t, w.config)
		stamp = settings.Stamp(t)
		return nil
	})
	if err == nil {
		w.stamp = stamp
	}
	return err
}

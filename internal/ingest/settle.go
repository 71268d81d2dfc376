package ingest

import (
	"context"
	"errors"
	"math/rand/v2"
	"time"

	"github.com/thresh/thresh/internal/model"
	"github.com/thresh/thresh/internal/store"
)

const (
	// settleBatch is about how many times one transaction of settling visits a page.
	settleBatch = 5000

	// mostRounds ends the settling of a store that others keep writing to. They will settle it in their turn.
	mostRounds = 3

	// A process that has had its turn for turnPatience without a commit is taken to be dead. A live one
	// holds the store's lock nearly all the time, and commits as it lets go.
	turnPatience = 3 * time.Second
	turnPoll     = 100 * time.Millisecond
)

// Change is a page that settling has dropped, kept, or made a copy of another page than before.
type Change struct {
	URL           string
	Before, After model.Verdict
}

// Settle makes the verdicts on the pages that came, changed or went independent of arrival. It commits
// as it goes, and after a kill the next writer goes on from there.
func (w *Writer) Settle(ctx context.Context) error {
	if err := w.settle(ctx, w.retrying(ctx), settleBatch, func(Change) {}); err != nil {
		return err
	}
	if err := w.indexForNextRun(ctx); !errors.Is(err, store.ErrLost) {
		return err
	}
	return nil // The next run will do it.
}

// settle calls report with each change that is committed.
func (w *Writer) settle(ctx context.Context, transact transactor, batch int, report func(Change)) error {
	s := &settler{writer: w, batch: batch}
	defer s.endRound()
	hasChanged := false
	for !s.isDone {
		if err := transact(s.step); err != nil {
			return err
		}
		s.isCommitted = true
		for _, c := range s.changes {
			report(c)
			hasChanged = true
		}
		if s.isWaiting {
			select {
			case <-ctx.Done():
				return ctx.Err()
			case <-time.After(turnPoll):
			}
		}
	}
	if hasChanged {
		w.engine = nil // it files pages by their old verdicts
	}
	return nil
}

// settler runs rounds until the store is settled, a batch in each transaction.
//
// One process settles at a time, or a slow one could overwrite newer verdicts. Each of its commits
// leaves a random number, its turn. When it finds another there, some process has taken over, and its round is void.
type settler struct {
	writer *Writer
	batch  int
	round  *round // or nil
	rounds int    // that came to their end

	turn      int64 // its own
	seen      int64 // that of another
	seenSince time.Time

	// These are of the last transaction.
	changes                        []Change
	isCommitted, isWaiting, isDone bool
}

func (s *settler) step(t *store.Tx) error {
	if t.Settling.Turn() != s.turn || !s.isCommitted {
		s.endRound()
	}
	s.changes, s.isCommitted = nil, false
	s.isDone = t.Settling.IsDone()
	s.isWaiting = !s.isDone && s.round == nil && s.isOthersTurn(t)
	if s.isDone || s.isWaiting {
		return nil
	}
	if s.round == nil {
		s.round = newRound(s.writer, t, s.batch)
	}
	s.turn = rand.Int64() | 1
	t.Settling.SetTurn(s.turn)
	isOver, err := s.round.advance(t)
	s.changes = s.round.changes
	if isOver {
		s.endRound()
		t.Settling.SetTurn(0)
		s.rounds++
		s.isDone = t.Settling.IsDone() || s.rounds >= mostRounds
	}
	return err
}

func (s *settler) isOthersTurn(t *store.Tx) bool {
	turn := t.Settling.Turn()
	if turn != s.seen {
		s.seen, s.seenSince = turn, time.Now()
	}
	return s.writer.store.Shared() && turn != 0 && time.Since(s.seenSince) < turnPatience
}

func (s *settler) endRound() {
	if s.round != nil {
		s.round.stop()
		s.round = nil
	}
}

package store

import (
	"context"
	"errors"
	"fmt"
	"time"
)

// format returns the store's format, which is 0 for an empty one.
func (t *Tx) format() int { return int(t.number("schema")) }

func (s *Store) refuseNewer(format int) error {
	if format > len(migrations) {
		return fmt.Errorf("%s has schema version %d and this thresh reads up to %d: %w", s, format, len(migrations), ErrNewer)
	}
	return nil
}

// survey is what can be seen of a store before its format is known.
type survey struct {
	format   int
	activity string // changes with each batch that a writer of any release commits
}

func (t *Tx) survey() survey {
	if one[int](t, t.dialect.hasMeta) == 0 {
		return survey{}
	}
	t.loadMeta()
	leases := column[int64](t, `SELECT expires FROM workers ORDER BY id`)
	return survey{format: t.format(), activity: fmt.Sprint(leases, t.Meta.Edition(), t.URLs.Last())}
}

func (s *Store) survey(ctx context.Context) (found survey, err error) {
	err = s.transact(ctx, reading, func(t *Tx) error {
		found = t.survey()
		return s.refuseNewer(found.format)
	})
	return found, err
}

// prepare checks that the store is there, and brings it to the current format.
func (s *Store) prepare(ctx context.Context, o Options) error {
	found, err := s.survey(ctx)
	switch {
	case err != nil, found.format == len(migrations):
		return err
	case found.format == 0 && !o.Create:
		return fmt.Errorf("%w in %s", ErrMissing, s)
	case found.format == 0:
		return s.create(ctx, o)
	}
	err = s.upgrade(ctx, o, found)
	if now, _ := s.survey(ctx); now.format == len(migrations) {
		return nil // perhaps by another process
	}
	advice := "Copy it to a place where you can write, or run any thresh command on it as a user who can"
	if errors.Is(err, ErrLocked) {
		err, advice = ErrLocked, "Stop that one or let it finish, and run this again"
	}
	return fmt.Errorf("%s has store format %d and could not be upgraded: %w. %s", s, found.format, err, advice)
}

func (s *Store) create(ctx context.Context, o Options) error {
	err := s.transact(ctx, Alone, func(t *Tx) error { return s.migrate(t, o, survey{}) })
	if isNameTaken(err) {
		return fmt.Errorf("%w. Another application uses this schema: create one for thresh, and name it with ?search_path=NAME in store.db", err)
	}
	return err
}

// batchGap is longer than a live worker ever takes between two batches.
const batchGap = 3 * time.Second

// upgrade migrates a store unless an older thresh is writing to it. SQLite's lock shows that. On
// PostgreSQL a killed worker leaves its lease behind, so only watching can tell it from a live one.
func (s *Store) upgrade(ctx context.Context, o Options, found survey) error {
	if s.Shared() {
		select {
		case <-time.After(batchGap):
		case <-ctx.Done():
			return ctx.Err()
		}
	} else if !o.Write {
		o.Write = true
		writer, err := Open(ctx, o)
		if err != nil {
			return err
		}
		return writer.Close()
	}
	return s.transact(ctx, Alone, func(t *Tx) error { return s.migrate(t, o, found) })
}

func (s *Store) migrate(t *Tx, o Options, before survey) error {
	now := t.survey()
	switch {
	case now.format >= len(migrations):
		return s.refuseNewer(now.format) // another worker has come first
	case now != before:
		return ErrLocked
	case now.format > 0:
		o.Log.Info(fmt.Sprintf("upgrading %s from store format %d to %d; earlier releases cannot open it afterwards", s, now.format, len(migrations)))
	}
	for _, step := range migrations[now.format:] {
		step(t)
	}
	if now.format == 1 || now.format == 2 {
		t.fillIn(now.format, o.Reread)
	}
	t.setNumber("schema", int64(len(migrations)))
	t.saveMeta()
	return nil
}

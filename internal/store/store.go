// Package store holds all SQL. Each query is written once for SQLite and PostgreSQL; what differs
// is in dialect.go.
//
// The invariant: queue, log and index change in one transaction, so they agree after any crash. A
// transaction writes alone, over all processes, unless it keeps to the rules of [Beside].
// [Tx.Verify] states what agreeing means; TestKilledCrawlResumes in cmd/thresh proves it.
package store

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"path/filepath"
	"sync"
	"time"

	"github.com/thresh/thresh/internal/model"
	"github.com/thresh/thresh/internal/model/document"
)

var (
	// ErrMissing means that nothing was ever stored at this place.
	ErrMissing = errors.New("no crawl is stored")
	// ErrLocked means that another process writes to a SQLite store.
	ErrLocked = errors.New("another thresh is writing to it")
	// ErrNewer means that a later version has written the store.
	ErrNewer = errors.New("upgrade thresh")
	// ErrLost means that the database cannot be reached now. A commit may or may not have landed.
	ErrLost = errors.New("lost the connection to the database")
)

// Options say which store to open, and how.
type Options struct {
	Dir     string // of a SQLite store
	URL     string // of a PostgreSQL database; it beats Dir
	Write   bool
	Create  bool
	MinFree int64         // bytes that must stay free on Dir's disk
	Lease   time.Duration // a writer that is silent for this long loses its lock

	// These serve the upgrade of an older store.
	Log    *slog.Logger // nil discards
	Reread func(*model.Response) (*document.Document, error)
}

// Access says what else may write during a transaction.
type Access int

const (
	reading Access = iota
	// Alone lets no other transaction write.
	Alone
	// Beside lets others of its kind write, and needs a shared store. It may change only the URLs and pages
	// of the hosts that its worker holds, or whose messages it has taken from the [Outbox].
	Beside
)

// engine is a connection to one kind of database.
type engine interface {
	// begin starts a transaction, once the other writers allow it.
	begin(ctx context.Context, access Access) (session, error)
	close() error
}

// session is a transaction. Queries mark their arguments with ?.
type session interface {
	// exec may hold a statement back until the next query or the commit.
	exec(query string, args []any) error
	query(query string, args, into []any, row func() bool) error
	commit() error
	// close rolls back what was not committed, and frees the connection.
	close()
}

// Store is safe for concurrent use.
type Store struct {
	// OnChange, if set before any write, is called with each change once it is committed.
	OnChange func(Change)

	engine  engine
	dialect *dialect
	writing sync.Mutex
	name    string
}

// Open opens a store, and brings one of an older format up to date in one transaction.
func Open(ctx context.Context, o Options) (*Store, error) {
	o.Log = cmp.Or(o.Log, slog.New(slog.DiscardHandler))
	s := &Store{dialect: &sqliteDialect, name: o.Dir}
	var err error
	if o.URL != "" {
		s.dialect = &postgresDialect
		s.engine, s.name, err = openPostgres(ctx, o)
	} else {
		s.engine, err = openSQLite(o)
	}
	if err != nil {
		return nil, err
	}
	if err := s.prepare(ctx, o); err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}

// Close closes the store.
func (s *Store) Close() error { return s.engine.close() }

// String names the store, without any password.
func (s *Store) String() string { return s.name }

// Place tells where a store is, from any working directory. Two stores cannot be in one place at once.
func (s *Store) Place(t *Tx) string {
	if s.Shared() {
		return s.name + "/" + one[string](t, `SELECT current_schema()`)
	}
	path, _ := filepath.Abs(s.name) // Opening the store has done the same.
	return path
}

// Shared reports whether other processes may write while this one does.
func (s *Store) Shared() bool { return s.dialect == &postgresDialect }

// Read calls fn with one snapshot of the store.
func (s *Store) Read(ctx context.Context, fn func(*Tx) error) error {
	return s.transact(ctx, reading, func(t *Tx) error {
		t.loadMeta()
		if err := s.refuseNewer(t.format()); err != nil {
			return err
		}
		return fn(t)
	})
}

// Write calls fn in a transaction, and commits if neither fn nor any statement failed.
func (s *Store) Write(ctx context.Context, fn func(*Tx) error) error {
	return s.WriteAs(ctx, Alone, fn)
}

// WriteAs is [Store.Write] with a choice of access.
func (s *Store) WriteAs(ctx context.Context, access Access, fn func(*Tx) error) error {
	var logged []Change
	err := s.transact(ctx, access, func(t *Tx) error {
		t.loadMeta()
		if err := s.refuseNewer(t.format()); err != nil {
			return err
		}
		err := fn(t)
		logged = t.changes.effective()
		t.finish(logged)
		return err
	})
	if err == nil && s.OnChange != nil {
		for _, c := range logged {
			s.OnChange(c)
		}
	}
	return err
}

func (s *Store) transact(ctx context.Context, access Access, fn func(*Tx) error) error {
	if access != reading {
		s.writing.Lock()
		defer s.writing.Unlock()
	}
	session, err := s.engine.begin(ctx, access)
	if err != nil {
		return fmt.Errorf("%s: %w", s, err)
	}
	defer session.close() // also after a panic

	t := newTx(ctx, session, s.dialect, access)
	err = fn(t)
	if err == nil && t.err == nil {
		t.fail(session.commit())
	}
	if t.err != nil { // what fn made of empty results does not count
		return fmt.Errorf("%s: %w", s, t.err)
	}
	return err
}

// Await waits until the database answers again.
func (s *Store) Await(ctx context.Context) error {
	for {
		if err := s.Read(ctx, func(*Tx) error { return nil }); !errors.Is(err, ErrLost) {
			return err
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(250 * time.Millisecond):
		}
	}
}

package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"

	"github.com/thresh/thresh/internal/protocol/weburl"
)

// With a write-ahead log, synchronous=NORMAL loses nothing when the process dies. When the machine
// does, it may lose the last commits, and stays consistent.
const sqliteOptions = "?_pragma=busy_timeout(30000)&_pragma=synchronous(NORMAL)&_pragma=cache_size(-8192)" +
	"&_pragma=wal_autocheckpoint(8000)&_pragma=journal_size_limit(134217728)"

type sqliteEngine struct {
	options Options
	path    string
	db      *sql.DB
	frozen  *sql.DB // the same file, read without locks
	lock    *flock.Flock
	idle    chan *sqliteSession // connections with their prepared statements
}

func openSQLite(o Options) (engine, error) {
	e := &sqliteEngine{
		options: o,
		path:    filepath.Join(o.Dir, databaseFile),
		lock:    flock.New(filepath.Join(o.Dir, lockFile)),
		idle:    make(chan *sqliteSession, 2),
	}
	if _, err := os.Stat(e.path); errors.Is(err, os.ErrNotExist) && !o.Create {
		return nil, fmt.Errorf("%w in %s", ErrMissing, o.Dir)
	}
	file, err := weburl.File(e.path)
	if err != nil {
		return nil, err
	}
	url := file + sqliteOptions
	if o.Write {
		if err := e.lockForWriting(); err != nil {
			return nil, err
		}
		url += "&_pragma=journal_mode(WAL)"
	}
	// Opening fails only for an unknown driver. Connections are made when they are needed.
	e.db, _ = sql.Open("sqlite", url)
	e.frozen, _ = sql.Open("sqlite", file+sqliteOptions+"&mode=ro&immutable=1")
	e.frozen.SetMaxIdleConns(0) // its cache would outlast a change to the file
	return e, nil
}

// lockForWriting takes a lock that the system frees however the process ends.
func (e *sqliteEngine) lockForWriting() error {
	dir := e.options.Dir
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	const patience, pause = 200 * time.Millisecond, 10 * time.Millisecond // A reader may be trying the lock.
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	ours, err := e.lock.TryLockContext(ctx, pause)
	if err != nil && ctx.Err() == nil {
		return fmt.Errorf("lock %s: %w", dir, err)
	}
	if !ours {
		return fmt.Errorf("%s is locked: %w. Wait for that one, or use another --data folder", dir, ErrLocked)
	}
	return nil
}

// isLocked reports whether a writer has the folder. Without a lock file, none has.
func (e *sqliteEngine) isLocked() bool {
	probe := flock.New(e.lock.Path(), flock.SetFlag(os.O_RDONLY))
	defer probe.Close()
	isFree, err := probe.TryRLock()
	return err == nil && !isFree
}

func (e *sqliteEngine) close() error {
	for len(e.idle) > 0 {
		(<-e.idle).disconnect()
	}
	return errors.Join(e.db.Close(), e.frozen.Close(), e.lock.Close())
}

func (e *sqliteEngine) begin(ctx context.Context, access Access) (session, error) {
	write := access != reading
	statement := "BEGIN"
	if write {
		statement = "BEGIN IMMEDIATE"
		if err := e.checkRoom(); err != nil {
			return nil, err
		}
	}
	s, err := e.session(ctx)
	if err != nil {
		return nil, err
	}
	if err := s.exec(statement, nil); err != nil {
		s.disconnect()
		return nil, err
	}
	s.open = true
	return s, nil
}

func (e *sqliteEngine) checkRoom() error {
	free, err := freeSpace(e.options.Dir)
	if err == nil && free < e.options.MinFree {
		return fmt.Errorf("the disk is nearly full: %d MiB are free, and store.min_free is %d MiB. "+
			"The store is intact: make room and run the same command again", free>>20, e.options.MinFree>>20)
	}
	return nil
}

func (e *sqliteEngine) session(ctx context.Context) (*sqliteSession, error) {
	select {
	case s := <-e.idle:
		return s, nil
	default:
	}
	s, err := e.connect(ctx, e.db)
	if !e.options.Write && isReadOnlyFolder(err) {
		return e.connectFrozen(ctx)
	}
	return s, err
}

func (e *sqliteEngine) connect(ctx context.Context, db *sql.DB) (*sqliteSession, error) {
	conn, err := db.Conn(ctx)
	if err != nil {
		return nil, err
	}
	s := &sqliteSession{engine: e, conn: conn, prepared: map[string]*sql.Stmt{}}
	if err := s.exec("SELECT count(*) FROM sqlite_schema", nil); err != nil { // the first read opens the log
		s.disconnect()
		return nil, err
	}
	return s, nil
}

// isReadOnlyFolder reports whether SQLite could not make the files that go with a write-ahead log.
func isReadOnlyFolder(err error) bool {
	fault, ok := errors.AsType[*sqlite.Error](err)
	if !ok {
		return false
	}
	primary := fault.Code() & 0xff
	return primary == sqlite3.SQLITE_CANTOPEN || primary == sqlite3.SQLITE_READONLY
}

// connectFrozen reads a store in a folder that this user cannot write to. That is sound only while
// no log waits beside the file and no one else changes it, which the session checks at its end.
func (e *sqliteEngine) connectFrozen(ctx context.Context) (*sqliteSession, error) {
	if log, err := os.Stat(e.path + "-wal"); err == nil && log.Size() > 0 {
		return nil, errors.New("the last run did not end cleanly, and the folder is read-only: " +
			"copy it to a place where you can write, and read it there")
	}
	file, err := os.Stat(e.path)
	if err != nil {
		return nil, err
	}
	s, err := e.connect(ctx, e.frozen)
	if err != nil {
		return nil, err
	}
	s.frozenAt = file.ModTime()
	return s, nil
}

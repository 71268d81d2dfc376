package store

import (
	"context"
	"database/sql"
	"encoding/hex"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"

	"github.com/gofrs/flock"
	_ "modernc.org/sqlite" // the driver

	"github.com/thresh/thresh/internal/weburl"
)

// With a write-ahead log, synchronous=NORMAL loses nothing when the process dies. When the machine
// does, it may lose the last commits, and stays consistent.
const sqliteOptions = "?_pragma=busy_timeout(30000)&_pragma=synchronous(NORMAL)&_pragma=cache_size(-16384)" +
	"&_pragma=wal_autocheckpoint(8000)&_pragma=journal_size_limit(134217728)"

type sqliteEngine struct {
	db      *sql.DB
	options Options
	lock    *flock.Flock
	idle    chan *sqliteSession // connections with their prepared statements
}

func openSQLite(o Options) (engine, error) {
	path := filepath.Join(o.Dir, "thresh.db")
	if _, err := os.Stat(path); errors.Is(err, os.ErrNotExist) && !o.Create {
		return nil, fmt.Errorf("%w in %s", ErrMissing, o.Dir)
	}
	e := &sqliteEngine{options: o, lock: flock.New(filepath.Join(o.Dir, "writer.lock")), idle: make(chan *sqliteSession, 2)}
	url, err := weburl.File(path)
	if err != nil {
		return nil, err
	}
	url += sqliteOptions
	if o.Write {
		if err := os.MkdirAll(o.Dir, 0o777); err != nil {
			return nil, err
		}
		// The system frees this lock however the process ends.
		if ours, err := e.lock.TryLock(); err != nil {
			return nil, fmt.Errorf("lock %s: %w", o.Dir, err)
		} else if !ours {
			return nil, fmt.Errorf("%s is locked: another thresh is writing to it. Wait for that one, or use another --data folder", o.Dir)
		}
		url += "&_pragma=journal_mode(WAL)"
	}
	if e.db, err = sql.Open("sqlite", url); err != nil {
		return nil, errors.Join(err, e.lock.Close())
	}
	return e, nil
}

func (e *sqliteEngine) close() (err error) {
	for len(e.idle) > 0 {
		err = errors.Join(err, (<-e.idle).close())
	}
	return errors.Join(err, e.db.Close(), e.lock.Close())
}

func (e *sqliteEngine) begin(ctx context.Context, write bool) (session, error) {
	statement := "BEGIN"
	if write {
		statement = "BEGIN IMMEDIATE"
		if free, err := freeSpace(e.options.Dir); err == nil && free < e.options.MinFree {
			return nil, fmt.Errorf("the disk is nearly full: %d MiB are free, and store.min_free is %d MiB. "+
				"The store is intact: make room and run the same command again", free>>20, e.options.MinFree>>20)
		}
	}
	var s *sqliteSession
	select {
	case s = <-e.idle:
	default:
		conn, err := e.db.Conn(ctx)
		if err != nil {
			return nil, err
		}
		s = &sqliteSession{engine: e, conn: conn, prepared: map[string]*sql.Stmt{}}
	}
	if err := s.exec(statement, nil); err != nil {
		return nil, errors.Join(err, s.close())
	}
	return s, nil
}

// sqliteSession passes no context to the driver, which would start a goroutine for each statement.
type sqliteSession struct {
	engine   *sqliteEngine
	conn     *sql.Conn
	prepared map[string]*sql.Stmt
}

func (s *sqliteSession) prepare(query string, args []any) (stmt *sql.Stmt, err error) {
	for i, arg := range args {
		switch list := arg.(type) {
		case []int64:
			args[i] = jsonArray(list, func(out []byte, n int64) []byte { return strconv.AppendInt(out, n, 10) })
		case [][]byte:
			args[i] = jsonArray(list, func(out, key []byte) []byte { return append(hex.AppendEncode(append(out, '"'), key), '"') })
		}
	}
	if stmt = s.prepared[query]; stmt == nil {
		if stmt, err = s.conn.PrepareContext(context.Background(), query); err == nil {
			s.prepared[query] = stmt
		}
	}
	return stmt, err
}

func jsonArray[T any](items []T, encode func([]byte, T) []byte) string {
	out := []byte{'['}
	for i, item := range items {
		if i > 0 {
			out = append(out, ',')
		}
		out = encode(out, item)
	}
	return string(append(out, ']'))
}

func (s *sqliteSession) exec(query string, args []any) error {
	stmt, err := s.prepare(query, args)
	if err == nil {
		_, err = stmt.Exec(args...)
	}
	return err
}

func (s *sqliteSession) query(query string, args, into []any, row func() bool) error {
	stmt, err := s.prepare(query, args)
	if err != nil {
		return err
	}
	rows, err := stmt.Query(args...)
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
		if err := rows.Scan(into...); err != nil || !row() {
			return err
		}
	}
	return rows.Err()
}

func (s *sqliteSession) end(commit bool) (err error) {
	if commit {
		err = s.exec("COMMIT", nil)
	}
	if !commit || err != nil {
		_ = s.exec("ROLLBACK", nil) // after some faults SQLite has done so itself
	}
	select {
	case s.engine.idle <- s:
		return err
	default:
		return errors.Join(err, s.close())
	}
}

func (s *sqliteSession) close() (err error) {
	for _, stmt := range s.prepared {
		err = errors.Join(err, stmt.Close())
	}
	return errors.Join(err, s.conn.Close())
}

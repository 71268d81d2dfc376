package store

import (
	"context"
	"database/sql"
	"encoding/hex"
	"errors"
	"os"
	"strconv"
	"time"
)

// sqliteSession passes no context to the driver, which would start a goroutine for each statement.
type sqliteSession struct {
	engine   *sqliteEngine
	conn     *sql.Conn
	prepared map[string]*sql.Stmt
	open     bool      // a transaction is under way
	frozenAt time.Time // when the file was last changed, if it is read without locks
}

func (s *sqliteSession) prepare(query string) (*sql.Stmt, error) {
	if stmt := s.prepared[query]; stmt != nil {
		return stmt, nil
	}
	stmt, err := s.conn.PrepareContext(context.Background(), query)
	if err != nil {
		return nil, err
	}
	s.prepared[query] = stmt
	return stmt, nil
}

// withJSONLists replaces the lists among arguments, as SQLite takes those only as JSON.
func withJSONLists(args []any) []any {
	for i, arg := range args {
		switch list := arg.(type) {
		case []int64:
			args[i] = jsonArray(list, func(out []byte, n int64) []byte { return strconv.AppendInt(out, n, 10) })
		case [][]byte:
			args[i] = jsonArray(list, func(out, key []byte) []byte { return append(hex.AppendEncode(append(out, '"'), key), '"') })
		}
	}
	return args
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
	stmt, err := s.prepare(query)
	if err != nil {
		return err
	}
	_, err = stmt.Exec(withJSONLists(args)...)
	return err
}

func (s *sqliteSession) query(query string, args, into []any, row func() bool) error {
	stmt, err := s.prepare(query)
	if err != nil {
		return err
	}
	rows, err := stmt.Query(withJSONLists(args)...)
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

func (s *sqliteSession) commit() error {
	if err := s.exec("COMMIT", nil); err != nil {
		return err
	}
	s.open = false
	if s.frozenAt.IsZero() {
		return nil
	}
	file, err := os.Stat(s.engine.path)
	if err == nil && !file.ModTime().Equal(s.frozenAt) {
		return errors.New("another user changed the store while it was read: run the command again")
	}
	return err
}

func (s *sqliteSession) close() {
	if s.open {
		_ = s.exec("ROLLBACK", nil) // after some faults SQLite has done so itself
		s.open = false
	}
	if !s.frozenAt.IsZero() {
		s.disconnect()
		return
	}
	select {
	case s.engine.idle <- s:
	default:
		s.disconnect()
	}
}

// disconnect gives the connection back. Nothing is pending on it, so no fault can lose anything.
func (s *sqliteSession) disconnect() {
	for _, stmt := range s.prepared {
		_ = stmt.Close()
	}
	_ = s.conn.Close()
}

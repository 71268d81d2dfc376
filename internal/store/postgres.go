package store

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"net"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"
)

// locks has the statement by which a writer waits its turn. The lock is per schema, so that several
// crawls can share a database.
var locks = map[Access]string{
	Alone:  `SELECT pg_advisory_xact_lock(1953002099, hashtext(current_schema()))`,
	Beside: `SELECT pg_advisory_xact_lock_shared(1953002099, hashtext(current_schema()))`,
}

// localSettings start each transaction and end with it, so they pass a pooler and reach none of its other
// clients. The server's timeouts are lifted, as pg_dump does: to wait for other workers, or for the reader of
// an export, is no fault. PostgreSQL 17 brought the last of them.
const localSettings = `SET LOCAL statement_timeout = 0; SET LOCAL lock_timeout = 0;
	SET LOCAL idle_in_transaction_session_timeout = 0; SET LOCAL jit = off;
	SELECT set_config('transaction_timeout', '0', TRUE) WHERE current_setting('transaction_timeout', TRUE) <> '0'`

type postgresEngine struct {
	pool *pgxpool.Pool
	idle time.Duration // after this the server ends a silent writer's transaction
}

func openPostgres(ctx context.Context, o Options) (engine, string, error) {
	config, err := pgxpool.ParseConfig(o.URL)
	if err != nil { // its text would repeat the URL
		return nil, "", errors.New("store.db is not a valid PostgreSQL URL: escape any of @ : / ? # % in the password")
	}
	c := config.ConnConfig
	c.ConnectTimeout = cmp.Or(c.ConnectTimeout, 10*time.Second)
	c.RuntimeParams["application_name"] = cmp.Or(c.RuntimeParams["application_name"], "thresh")
	// A caller may start a query inside another's loop, so waiting for a free connection could wait
	// for ever. Connections are opened as they are needed, and closed when they have been idle.
	config.MaxConns = math.MaxInt32
	config.MaxConnIdleTime = time.Minute
	name := fmt.Sprintf("postgres://%s@%s/%s", c.User, net.JoinHostPort(c.Host, strconv.Itoa(int(c.Port))), c.Database)
	if err := suitPooler(ctx, c); err != nil {
		return nil, "", fmt.Errorf("%s: %w", name, explain(ctx, err, false))
	}
	pool, err := pgxpool.NewWithConfig(context.WithoutCancel(ctx), config)
	return &postgresEngine{pool: pool, idle: cmp.Or(o.Lease, time.Minute) / 2}, name, err
}

// suitPooler does without named statements behind a pooler such as PgBouncer, which may give each
// transaction another connection. A pooler shows by the process id that it makes up for its clients.
func suitPooler(ctx context.Context, c *pgx.ConnConfig) error {
	conn, err := pgx.ConnectConfig(ctx, c)
	if err != nil {
		return err
	}
	var backend uint32
	err = conn.QueryRow(ctx, `SELECT pg_backend_pid()`, pgx.QueryExecModeExec).Scan(&backend)
	if backend != conn.PgConn().PID() && c.DefaultQueryExecMode == pgx.QueryExecModeCacheStatement {
		c.DefaultQueryExecMode = pgx.QueryExecModeCacheDescribe
	}
	return errors.Join(err, conn.Close(ctx))
}

func (e *postgresEngine) close() error {
	e.pool.Close()
	return nil
}

func (e *postgresEngine) begin(ctx context.Context, access Access) (session, error) {
	conn, err := e.pool.Acquire(ctx)
	if err != nil {
		return nil, explain(ctx, err, false)
	}
	s := &postgresSession{ctx: ctx, engine: e, conn: conn, stopKeepAlive: func() {}}
	start := `BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY; ` + localSettings
	write := access != reading
	// Under READ COMMITTED, what follows the lock sees all that came before it. The plans suit small tables too,
	// while the statistics lag behind a young crawl. A frozen writer is ended by the timeout.
	if write {
		start = fmt.Sprintf(`BEGIN ISOLATION LEVEL READ COMMITTED; %s; SET LOCAL enable_seqscan = off;
			SET LOCAL idle_in_transaction_session_timeout = %d; %s`, localSettings, e.idle.Milliseconds(), locks[access])
	}
	if _, err := conn.Exec(ctx, start); err != nil {
		defer conn.Release()
		return nil, s.explain(err)
	}
	if write {
		s.startKeepAlive()
	}
	return s, nil
}

// postgresSession sends its statements in batches, with the next query or the commit.
type postgresSession struct {
	ctx           context.Context
	engine        *postgresEngine
	stopKeepAlive func()

	mu    sync.Mutex // for conn
	conn  *pgxpool.Conn
	batch pgx.Batch
}

// startKeepAlive lets the server tell a writer that is computing from one that is frozen.
func (s *postgresSession) startKeepAlive() {
	ctx, cancel := context.WithCancel(s.ctx)
	var pinging sync.WaitGroup
	s.stopKeepAlive = func() {
		cancel()
		pinging.Wait()
	}
	pinging.Go(func() {
		ticker := time.NewTicker(s.engine.idle / 3)
		defer ticker.Stop()
		for {
			select {
			case <-ctx.Done():
				return
			case <-ticker.C:
				s.mu.Lock()
				_ = s.conn.Ping(s.ctx) // the next statement meets the same fault
				s.mu.Unlock()
			}
		}
	})
}

func (s *postgresSession) queue(query string, args []any) *pgx.QueuedQuery {
	return s.batch.Queue(numberArguments(query), args...)
}

// numberArguments writes $1, $2 and so on for each ?.
func numberArguments(query string) string {
	var numbered strings.Builder
	for n := 1; ; n++ {
		before, after, found := strings.Cut(query, "?")
		numbered.WriteString(before)
		if !found {
			return numbered.String()
		}
		numbered.WriteString("$" + strconv.Itoa(n))
		query = after
	}
}

func (s *postgresSession) flush() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	err := s.conn.SendBatch(s.ctx, &s.batch).Close()
	s.batch = pgx.Batch{}
	return s.explain(err)
}

func (s *postgresSession) exec(query string, args []any) error {
	s.queue(query, args)
	// A batch is prepared as a whole, so it cannot use a table that it creates.
	if s.batch.Len() >= chunkSize || len(args) == 0 {
		return s.flush()
	}
	return nil
}

func (s *postgresSession) query(query string, args, into []any, row func() bool) error {
	s.queue(query, args).Query(func(rows pgx.Rows) error {
		for rows.Next() {
			if err := rows.Scan(into...); err != nil || !row() {
				return err
			}
		}
		return rows.Err()
	})
	return s.flush()
}

func (s *postgresSession) commit() error {
	s.stopKeepAlive()
	return s.exec("COMMIT", nil)
}

func (s *postgresSession) close() {
	s.stopKeepAlive()
	const idle = 'I'
	if s.conn.Conn().PgConn().TxStatus() != idle {
		_, _ = s.conn.Exec(s.ctx, "ROLLBACK") // if this fails, Release closes the connection
	}
	s.conn.Release()
}

func (s *postgresSession) explain(err error) error {
	return explain(s.ctx, err, s.conn.Conn().IsClosed())
}

// explain marks the errors that waiting can mend with ErrLost.
func explain(ctx context.Context, err error, closed bool) error {
	if err == nil || ctx.Err() != nil {
		return cmp.Or(ctx.Err(), err)
	}
	_, network := errors.AsType[net.Error](err)
	lost := closed || network || errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF)
	if server, ok := errors.AsType[*pgconn.PgError](err); ok {
		const connection, shutdown, idleTimeout, tooManyClients = "08", "57P", "25P03", "53300"
		lost = strings.HasPrefix(server.Code, connection) || strings.HasPrefix(server.Code, shutdown) ||
			server.Code == idleTimeout || server.Code == tooManyClients
	}
	if lost {
		return fmt.Errorf("%w: %w", ErrLost, err)
	}
	return err
}

// isNameTaken reports whether a table or index could not be made since one has its name.
func isNameTaken(err error) bool {
	const duplicateTable = "42P07"
	server, ok := errors.AsType[*pgconn.PgError](err)
	return ok && server.Code == duplicateTable
}

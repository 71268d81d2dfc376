package fetch

import (
	"context"
	"net"
	"sync"
	"sync/atomic"
	"time"
)

// connections dials, and keeps idle connections from using up the files that the process may open.
// http.Transport.MaxIdleConns cannot do that, since it closes none that speak HTTP/2.
type connections struct {
	timeout   time.Duration
	room      int64 // from this many on, the idle ones are closed before each new one
	closeIdle func()
	open      atomic.Int64
}

func (c *connections) dial(ctx context.Context, network, address string) (net.Conn, error) {
	if c.open.Add(1) > c.room {
		c.closeIdle()
	}
	conn, err := dial(ctx, network, address, c.timeout)
	if err != nil {
		c.open.Add(-1)
		return nil, err
	}
	return &countedConn{Conn: conn, release: sync.OnceFunc(func() { c.open.Add(-1) })}, nil
}

type countedConn struct {
	net.Conn
	release func()
}

func (c *countedConn) Close() error {
	c.release()
	return c.Conn.Close()
}

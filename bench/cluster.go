//go:build linux

package main

import (
	"fmt"
	"io"
	"net"
	"net/url"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	"github.com/thresh/thresh/internal/testkit"
)

// counted counts a client's writes. It waits for an answer to each, so each is a round trip.
type counted struct {
	io.Writer
	writes *atomic.Int64
}

func (c counted) Write(p []byte) (int, error) {
	if len(p) < 32<<10 { // a full buffer is followed by more of the same message
		c.writes.Add(1)
	}
	return c.Writer.Write(p)
}

func relay(listener net.Listener, to string, trips *atomic.Int64) {
	for {
		client, err := listener.Accept()
		if err != nil {
			return
		}
		server := must(net.Dial("tcp", to))
		pipe := func(to io.Writer, from net.Conn) {
			_, _ = io.Copy(to, struct{ io.Reader }{from}) // either end may hang up
			_ = client.Close()
			_ = server.Close()
		}
		go pipe(client, server)
		go pipe(counted{Writer: server, writes: trips}, client)
	}
}

// serverCPU returns the time that the server's ended processes, its connections, have used.
func serverCPU(db *testkit.Postgres) time.Duration {
	time.Sleep(300 * time.Millisecond) // for the last to end
	pid := strings.Fields(string(must(os.ReadFile(filepath.Join(db.Dir(), "postmaster.pid")))))[0]
	stat := strings.Fields(string(must(os.ReadFile("/proc/" + pid + "/stat"))))
	// These are cutime and cstime in proc(5), counted in ticks.
	const childrenUser, childrenSystem = 15, 16
	const tick = 10 * time.Millisecond
	ticks := must(strconv.Atoi(stat[childrenUser])) + must(strconv.Atoi(stat[childrenSystem]))
	return time.Duration(ticks) * tick
}

func cluster() {
	slow := (&web{hosts: 200, pages: 25, latency: 100 * time.Millisecond}).start()
	defer slow.stop()
	var alone float64
	for _, workers := range []int{1, 2, 4} {
		rate := clusterRate(slow, workers)
		if workers == 1 {
			alone = rate
		}
		fmt.Printf("; %.2f× one\n", rate/alone)
	}

	fmt.Println("  without latency, as fast as this machine can:")
	quick := (&web{hosts: 200, pages: 250}).start()
	defer quick.stop()
	clusterRate(quick, 4)
	fmt.Println()
}

func clusterRate(w *web, workers int) float64 {
	db := must(testkit.StartPostgres(""))
	defer func() { check(db.Close()) }()
	address := must(url.Parse(db.URL))
	listener := must(net.Listen("tcp", "127.0.0.1:0"))
	defer listener.Close()
	var trips atomic.Int64
	go relay(listener, address.Host, &trips)
	address.Host = listener.Addr().String()
	before := serverCPU(db)
	began := time.Now()
	var running []*process
	for range workers {
		running = append(running, thresh("crawl", "--db="+address.String(), w.seeds, "--delay=0", "--workers=12"))
	}
	for _, p := range running {
		p.wait()
	}
	total := float64(w.hosts * w.pages)
	rate := total / time.Since(began).Seconds()
	fmt.Printf("  %d × 12 connections: %.0f pages/s; a page takes %.2f ms of database CPU and %.2f round trips",
		workers, rate, (serverCPU(db)-before).Seconds()*1000/total, float64(trips.Load())/total)
	w.expect("--db=" + db.URL)
	return rate
}

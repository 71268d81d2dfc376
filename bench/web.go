//go:build linux

package main

import (
	"fmt"
	"math/rand/v2"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	"github.com/thresh/thresh/internal/testkit"
)

var vocabulary = strings.Fields(strings.Join(testkit.Prose("vocabulary", 50_000), " "))

func words(seed, n int) []string {
	return testkit.ProseFrom(vocabulary, rand.New(rand.NewPCG(uint64(seed), 1)), n)
}

// web is a set of hosts, each a tree of pages of 300 words. Every fifth page is a near-copy.
type web struct {
	hosts, pages int // pages on each host
	latency      time.Duration
	faults       float64 // the share of answers that go wrong

	server   http.Server
	seeds    string // the flag that names them
	requests atomic.Int64
}

func (w *web) start() *web {
	w.server.Handler = w
	var seeds strings.Builder
	for host := range w.hosts {
		listener := must(net.Listen("tcp", fmt.Sprintf("127.1.%d.%d:0", host/250, 1+host%250)))
		go w.server.Serve(listener) //nolint:errcheck // it ends when the server is closed
		fmt.Fprintf(&seeds, "http://%s/0?host=%d\n", listener.Addr(), host)
	}
	path := filepath.Join(scratch, "seeds.txt")
	check(os.WriteFile(path, []byte(seeds.String()), 0o600))
	w.seeds = "--seeds=" + path
	return w
}

func (w *web) stop() { check(w.server.Close()) }

func (w *web) ServeHTTP(out http.ResponseWriter, r *http.Request) {
	w.requests.Add(1)
	time.Sleep(w.latency)
	n, err := strconv.Atoi(r.URL.Path[1:])
	host, _ := strconv.Atoi(r.FormValue("host"))
	fault := rand.Float64() / w.faults // Below 1 the answer goes wrong, in one of four ways.
	switch {
	case err != nil:
		http.NotFound(out, r)
		return
	case fault < 0.25:
		panic(http.ErrAbortHandler)
	case fault < 0.5:
		<-r.Context().Done()
	case fault < 0.75:
		out.Header().Set("Content-Length", "1000000")
	case fault < 1:
		out.Header().Set("Content-Encoding", "gzip")
		fmt.Fprint(out, "\x1f\x8b")
	}
	links := []string{fmt.Sprintf("/0?host=%d", host), fmt.Sprintf("/%d?host=%d", max(0, n-1)/8, host)}
	for child := 8*n + 1; child <= 8*n+8 && child < w.pages; child++ {
		links = append(links, fmt.Sprintf("/%d?host=%d", child, host))
	}
	seed := host*w.pages + n
	if n%5 == 4 {
		seed-- // The page copies the one before it.
	}
	text := append(words(seed, 300), fmt.Sprint(n, " views")) // A counter, since another figure would make a look-alike.
	fmt.Fprint(out, testkit.Page(text, links...))
}

// expect stops the benchmark unless the store holds all of the web, with its copies dropped.
func (w *web) expect(store string) {
	copies := w.pages / 5
	want := counts{Kept: w.hosts * (w.pages - copies), Duplicate: w.hosts * copies}
	if got := status(store); got != want {
		panic(fmt.Sprintf("the store has %+v, want %+v", got, want))
	}
}

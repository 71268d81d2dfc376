package testkit

import (
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"slices"
	"sync"
	"testing"
	"time"
)

// Routes gives the handlers of a site by path and query. "*" answers all others but robots.txt.
type Routes map[string]http.HandlerFunc

// Text answers with a body and pairs of header names and values.
func Text(body string, header ...string) http.HandlerFunc {
	return Reply(http.StatusOK, body, header...)
}

// Reply is [Text] with a status.
func Reply(status int, body string, header ...string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		for pair := range slices.Chunk(header, 2) {
			w.Header().Add(pair[0], pair[1])
		}
		w.WriteHeader(status)
		fmt.Fprint(w, body)
	}
}

// Hit is a request that a site got.
type Hit struct {
	Path   string
	Header http.Header
	At     time.Time
}

// Site is a web site on loopback that logs its requests.
type Site struct {
	*httptest.Server
	mu         sync.Mutex
	routes     Routes
	hits       []Hit
	busy, peak int
}

// NewSite serves routes until the test ends. Without a route for "/", the front page links to all.
func NewSite(t testing.TB, routes Routes) *Site {
	s := &Site{routes: routes}
	if routes["/"] == nil {
		paths := slices.DeleteFunc(slices.Sorted(maps.Keys(routes)), func(p string) bool { return p == "*" || p == "/robots.txt" })
		routes["/"] = Text(Story("front", paths...))
	}
	s.Server = httptest.NewServer(s)
	t.Cleanup(func() {
		s.CloseClientConnections()
		s.Close()
	})
	return s
}

func (s *Site) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	s.mu.Lock()
	path := r.URL.RequestURI()
	handler := s.routes[path]
	if handler == nil && path != "/robots.txt" {
		handler = s.routes["*"]
	}
	s.hits = append(s.hits, Hit{Path: path, Header: r.Header, At: time.Now()})
	s.busy++
	s.peak = max(s.peak, s.busy)
	s.mu.Unlock()
	defer func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.busy--
	}()
	if handler == nil {
		handler = http.NotFound
	}
	handler(w, r)
}

// Set adds, replaces or, with nil, removes routes.
func (s *Site) Set(routes Routes) {
	s.mu.Lock()
	defer s.mu.Unlock()
	maps.Copy(s.routes, routes)
}

// Hits returns the requests for these paths or, with none, all requests.
func (s *Site) Hits(paths ...string) []Hit {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(s.hits), func(h Hit) bool { return len(paths) > 0 && !slices.Contains(paths, h.Path) })
}

// Peak returns the most requests that were in flight at once.
func (s *Site) Peak() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.peak
}

// Tree returns a binary tree of pages that take a while, of which every fifth copies the one before.
func Tree(size int, latency time.Duration) Routes {
	routes := Routes{}
	for i := range size {
		var links []string
		for child := 2*i + 1; child <= 2*i+2 && child < size; child++ {
			links = append(links, fmt.Sprint("/p", child))
		}
		seed := i
		if i%5 == 4 {
			seed = i - 1
		}
		page := Text(Story(seed, links...))
		routes[fmt.Sprint("/p", i)] = func(w http.ResponseWriter, r *http.Request) {
			time.Sleep(latency)
			page(w, r)
		}
	}
	routes["/"] = routes["/p0"]
	return routes
}

// Eventually waits until a condition holds.
func Eventually(t testing.TB, what string, condition func() bool) {
	t.Helper()
	deadline := time.Now().Add(2 * time.Minute)
	for !condition() {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting for %s", what)
		}
		time.Sleep(2 * time.Millisecond)
	}
}

// Skip skips a test for want of a program, or fails it when THRESH_TEST_ALL is set.
func Skip(t testing.TB, why string) {
	t.Helper()
	if os.Getenv("THRESH_TEST_ALL") != "" {
		t.Fatal(why)
	}
	t.Skip(why)
}

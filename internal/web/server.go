package web

import (
	"bytes"
	"errors"
	"fmt"
	"net/http"
	"net/netip"
	"net/url"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/thresh/thresh/internal/products"
	"github.com/thresh/thresh/internal/query"
	"github.com/thresh/thresh/internal/store"
	"github.com/thresh/thresh/internal/stored"
	"github.com/thresh/thresh/internal/weburl"
)

const (
	pageSize = 50
	lastPage = 1 << 24 // keeps an offset within 32 bits
)

// IsLoopback reports whether a host name can only mean this machine.
func IsLoopback(name string) bool {
	addr, err := netip.ParseAddr(name)
	return strings.EqualFold(name, "localhost") || err == nil && addr.IsLoopback()
}

// cached holds a summary of the whole store until that changes. While a crawl changes it all the
// time, a summary lasts ten times as long as it took to make.
type cached[T any] struct {
	mu      sync.Mutex
	value   T
	edition string
	until   time.Time
}

func (c *cached[T]) get(v query.View, build func(query.View) T) T {
	c.mu.Lock()
	defer c.mu.Unlock()
	edition := fmt.Sprint(v.Tx.Edition(), v.Tx.Counts(), v.Tx.IsSettled(), v.Config.Dedup.Threshold, len(v.Tx.Workers()))
	began := time.Now()
	if edition == c.edition || !began.After(c.until) {
		return c.value
	}
	c.value = build(v)
	if v.Tx.Err() != nil {
		c.edition = "" // The summary may be incomplete, so the next request makes it again.
		return c.value
	}
	c.edition = edition
	c.until = began.Add(10 * time.Since(began))
	return c.value
}

// request is one page being made.
type request struct {
	view   query.View
	params url.Values
	header http.Header
	offset int
}

// paged is one screen of a list.
type paged[T, Head any] struct {
	Head           Head
	Items          []T
	Previous, Next string
}

// screen makes a screen of the items from the request's offset on, of which one more than fits is enough.
func screen[T, Head any](r request, head Head, items []T) paged[T, Head] {
	p := paged[T, Head]{Head: head, Items: items[:min(len(items), pageSize)]}
	link := func(page int) string {
		r.params.Set("page", strconv.Itoa(page))
		return "?" + r.params.Encode()
	}
	if r.offset > 0 {
		p.Previous = link(r.offset / pageSize)
	}
	if len(items) > pageSize {
		p.Next = link(r.offset/pageSize + 2)
	}
	return p
}

func from[T any](r request, items []T) []T { return items[min(r.offset, len(items)):] }

type notFound struct{ error }

type server struct {
	mux    *http.ServeMux
	reader *query.Reader
}

func route[T any](s *server, path, section, title string, build func(request) (T, error)) {
	name := strings.Trim(path, "/{$}")
	s.mux.HandleFunc("GET "+path, func(w http.ResponseWriter, req *http.Request) {
		t, _ := templates()
		page, _ := strconv.Atoi(req.FormValue("page")) // anything else is the first page
		offset := (min(max(page, 1), lastPage) - 1) * pageSize
		var body bytes.Buffer
		err := s.reader.Look(req.Context(), func(v query.View) error {
			content, err := build(request{view: v, params: req.URL.Query(), header: w.Header(), offset: offset})
			if err != nil {
				return err
			}
			return render(&body, t, "/"+name, frame[T]{Title: title, Section: section, Content: content})
		})
		if err != nil {
			status := http.StatusInternalServerError
			if _, ok := errors.AsType[notFound](err); ok {
				status = http.StatusNotFound
			}
			body.Reset()
			w.WriteHeader(status)
			failure := frame[string]{Title: http.StatusText(status), Section: section, Content: err.Error()}
			_ = render(&body, t, "error", failure) // Writing to a buffer cannot fail.
		}
		_, _ = body.WriteTo(w) // the browser may have left
	})
}

func (s *server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	// Another site can point its own name at this address, but cannot change the Host header.
	if !IsLoopback(weburl.Hostname(r.Host)) {
		http.Error(w, "thresh answers only to localhost and loopback addresses", http.StatusForbidden)
		return
	}
	w.Header().Set("Content-Security-Policy", policy()+"; frame-ancestors 'none'")
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.Header().Set("X-Content-Type-Options", "nosniff")
	w.Header().Set("Referrer-Policy", "no-referrer")
	s.mux.ServeHTTP(w, r)
}

// NewServer returns the live view of a store. It only reads.
func NewServer(c *query.Reader) http.Handler {
	s := &server{mux: http.NewServeMux(), reader: c}
	var (
		summary  cached[overview]
		closest  cached[calls]
		patterns cached[causeList]
		reasons  cached[[]problem]
		offers   cached[[]query.Product]
	)
	route(s, "/{$}", "/", "Overview", func(r request) (paged[hostRow, overview], error) {
		o := summary.get(r.view, newOverview)
		o.Working = o.Working && !r.params.Has("still")
		if o.Working {
			r.header.Set("Refresh", "5")
		}
		p := screen(r, o, from(r, o.Hosts))
		p.Head.Hosts = p.Items
		return p, nil
	})
	route(s, "/groups", "/groups", "Duplicate groups", func(r request) (paged[group, int], error) {
		return screen(r, r.view.Tx.CountGroups(), groups(r.view, r.offset, pageSize+1, 5)), nil
	})
	route(s, "/why", "/groups", "Why", why)
	route(s, "/compare", "/compare", "Compare", compare)
	route(s, "/calls", "/calls", "Closest calls", func(r request) (calls, error) {
		return closest.get(r.view, func(v query.View) calls { return newCalls(v, pageSize/2) }), nil
	})
	route(s, "/patterns", "/patterns", "Causes", func(r request) (causeList, error) {
		return patterns.get(r.view, func(v query.View) causeList { return causes(v, pageSize) }), nil
	})
	route(s, "/problems", "/problems", "Failed and skipped URLs", func(r request) (paged[problem, bool], error) {
		all := reasons.get(r.view, func(v query.View) []problem { return problems(v, 100*pageSize) })
		return screen(r, true, from(r, all)), nil
	})
	route(s, "/reason", "/problems", "Failed and skipped URLs", func(r request) (paged[store.Listed, string], error) {
		state := store.State(r.params.Get("state"))
		words := r.params.Get("reason")
		return screen(r, words, r.view.WithReason(state, words, r.offset, pageSize+1)), nil
	})
	route(s, "/search", "/search", "Search", func(r request) (paged[query.Hit, string], error) {
		hits, err := r.view.Hits(r.params.Get("q"), r.offset, pageSize+1)
		if errors.Is(err, query.ErrQuery) {
			err = nil // the page says how to ask
		}
		return screen(r, r.params.Get("q"), hits), err
	})
	route(s, "/products", "/products", "Products", func(r request) (paged[query.Product, int], error) {
		all := offers.get(r.view, func(v query.View) []query.Product {
			found, _ := v.Offers()
			return query.GroupOffers(found, products.Match(found))
		})
		return screen(r, len(all), from(r, all)), nil
	})
	return s
}

type comparison struct {
	A, B   string
	Result *query.Comparison
	Gates  []query.Gate
}

func compare(r request) (c comparison, err error) {
	c.A, c.B = r.params.Get("a"), r.params.Get("b")
	if c.A == "" || c.B == "" {
		return c, nil
	}
	a, errA := r.view.Stored(c.A)
	b, errB := r.view.Stored(c.B)
	if err := errors.Join(errA, errB); err != nil {
		return c, notFound{err}
	}
	c.Result = r.view.Compare(a, b)
	c.Gates = r.view.Gates(c.Result.Similarity, c.Result.MinHash, c.Result.FuzzyHamming)
	return c, nil
}

func why(r request) (p paged[*stored.Page, *query.Explanation], err error) {
	u, err := r.view.Find(r.params.Get("url"))
	if err != nil {
		return p, notFound{err}
	}
	var copies []*stored.Page
	if page := r.view.Tx.PageOf(u.ID); page != nil {
		copies = r.view.Tx.Copies(page.ID, r.offset, pageSize+1)
	}
	e, err := r.view.Explain(u)
	return screen(r, e, copies), err
}

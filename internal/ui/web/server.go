package web

import (
	"bytes"
	"context"
	"errors"
	"net/http"
	"net/netip"
	"net/url"
	"strconv"
	"strings"
	"sync"

	"github.com/thresh/thresh/internal/protocol/weburl"
	"github.com/thresh/thresh/internal/query"
	"github.com/thresh/thresh/internal/store"
)

// IsLoopback reports whether a host name can only mean this machine.
func IsLoopback(name string) bool {
	addr, err := netip.ParseAddr(name)
	return strings.EqualFold(name, "localhost") || err == nil && addr.IsLoopback()
}

// Look opens the store, calls fn with a snapshot, and closes it again. So each request sees the
// store that is there now, under the settings that it has now.
type Look func(ctx context.Context, fn func(query.View) error) error

// Server is the live view of a store. It only reads.
type Server struct {
	mux   *http.ServeMux
	look  Look
	flags string

	// Summaries are made apart from any request.
	ctx     context.Context
	stop    context.CancelFunc
	working sync.WaitGroup
	summaries
}

// NewServer returns a server that must be closed. The commands that it suggests end in flags, which name the config and the store.
func NewServer(look Look, flags string) *Server {
	s := &Server{mux: http.NewServeMux(), look: look, flags: flags}
	s.ctx, s.stop = context.WithCancel(context.Background())
	s.addRoutes()
	return s
}

// Close ends the work on summaries.
func (s *Server) Close() {
	s.stop()
	s.working.Wait()
}

func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	// Another site can point its own name at this address, but cannot change the Host header.
	if !IsLoopback(weburl.Hostname(r.Host)) {
		http.Error(w, "thresh answers only to localhost and loopback addresses", http.StatusForbidden)
		return
	}
	w.Header().Set("Content-Security-Policy", policy()+"; frame-ancestors 'none'")
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.Header().Set("X-Content-Type-Options", "nosniff")
	w.Header().Set("Referrer-Policy", "no-referrer")
	w.Header().Set("Cache-Control", "no-store")
	s.mux.ServeHTTP(w, r)
}

// request is one page being made.
type request struct {
	ctx    context.Context
	server *Server
	view   query.View
	params url.Values
	header http.Header
	offset int // of the first item on its screen

	status int
	isOld  bool // it shows a summary that is being made again
}

type notFound struct{ error }

// movedTo sends the browser to another page.
type movedTo string

func (m movedTo) Error() string { return "see " + string(m) }

func route[T any](s *Server, path, section, title string, build func(*request) (T, error)) {
	name := "/" + strings.Trim(path, "/{$}")
	s.mux.HandleFunc("GET "+path, func(w http.ResponseWriter, req *http.Request) {
		const lastPage = 1 << 24                       // keeps an offset within 32 bits
		page, _ := strconv.Atoi(req.FormValue("page")) // anything else is the first page
		r := &request{ctx: req.Context(), server: s, params: req.URL.Query(), header: w.Header(), status: http.StatusOK}
		r.offset = (min(max(page, 1), lastPage) - 1) * pageSize
		var body bytes.Buffer
		err := s.look(r.ctx, func(v query.View) error {
			r.view = v
			content, err := build(r)
			if err != nil {
				return err
			}
			return render(&body, liveTemplates(), name, frame[T]{Title: title, Section: section, IsOld: r.isOld, Content: content})
		})
		if err != nil {
			fail(w, req, section, err)
			return
		}
		w.WriteHeader(r.status)
		_, _ = body.WriteTo(w) // the browser may have left
	})
}

// fail says, within the usual frame, why there is nothing to show.
func fail(w http.ResponseWriter, req *http.Request, section string, err error) {
	if to, ok := errors.AsType[movedTo](err); ok {
		http.Redirect(w, req, string(to), http.StatusSeeOther)
		return
	}
	status, name := http.StatusInternalServerError, "error"
	_, isNotFound := errors.AsType[notFound](err)
	switch {
	case isNotFound:
		status = http.StatusNotFound
	case errors.Is(err, errPending):
		status, name = http.StatusAccepted, "pending"
		w.Header().Set("Refresh", "1")
	case errors.Is(err, store.ErrMissing):
		status, name = http.StatusNotFound, "missing"
		w.Header().Set("Refresh", reloadSeconds)
	}
	w.WriteHeader(status)
	_ = render(w, liveTemplates(), name, frame[string]{Title: http.StatusText(status), Section: section, Content: err.Error()}) // the browser may have left
}

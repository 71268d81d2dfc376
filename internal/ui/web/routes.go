package web

import (
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/thresh/thresh/internal/model"
	"github.com/thresh/thresh/internal/query"
	"github.com/thresh/thresh/internal/store"
)

const reloadSeconds = "5"

func (s *Server) addRoutes() {
	route(s, "/{$}", "/", "Overview", showOverview)
	route(s, "/groups", "/groups", "Duplicate groups", showGroups)
	route(s, "/copies", "/groups", "Copies", showCopies)
	route(s, "/urls", "/", "URLs", showURLs)
	route(s, "/why", "/groups", "Page", showPage)
	route(s, "/links", "/audit", "Links", showLinks)
	route(s, "/look-alikes", "/look-alikes", "Look-alikes", showLookAlikes)
	route(s, "/calls", "/calls", "Closest calls", showCalls)
	route(s, "/patterns", "/patterns", "Causes", showCauses)
	route(s, "/cause", "/patterns", "Cause", showCause)
	route(s, "/audit", "/audit", "Audit", showAudit)
	route(s, "/problems", "/problems", "Failed and skipped URLs", showProblems)
	route(s, "/reason", "/problems", "Failed and skipped URLs", showReason)
	route(s, "/search", "/search", "Search", showSearch)
	route(s, "/compare", "/compare", "Compare", showComparison)
	route(s, "/products", "/products", "Products", showProducts)
	s.mux.HandleFunc("GET /", func(w http.ResponseWriter, req *http.Request) {
		fail(w, req, "", notFound{errors.New("there is no such screen")})
	})
}

func showOverview(r *request) (paged[hostRow, overview], error) {
	o, err := r.server.overview.get(r, newOverview)
	o.Crawl = r.view.Crawl()
	o.Flags = r.server.flags
	// A reload takes the focus away, so there is none once the counts are final.
	o.Reloads = !r.params.Has("still") && (r.view.IsChanging() || r.isOld)
	if o.Reloads {
		r.header.Set("Refresh", reloadSeconds)
	}
	p := screenOf(r, o, o.Hosts)
	p.Head.Hosts = p.Items
	return p, err
}

func showURLs(r *request) (p paged[query.URL, model.State], err error) {
	state := model.State(r.params.Get("state"))
	if !slices.Contains(model.States, state) {
		return p, notFound{fmt.Errorf("%q is no state of a URL", state)}
	}
	return screen(r, state, r.view.InState(state, r.offset, pageSize), r.view.Count(state)), nil
}

func showCalls(r *request) (paged[*model.Page, calls], error) {
	const mostCalls = 20 * pageSize
	c, err := r.server.calls.get(r, func(v query.View) calls { return newCalls(v, mostCalls) })
	longer := slices.MaxFunc([][]*model.Page{c.Dropped, c.Kept}, func(a, b []*model.Page) int { return len(a) - len(b) })
	c.Dropped, c.Kept = from(r, c.Dropped), from(r, c.Kept)
	return screenOf(r, c, longer), err
}

// linked is what follows from all links.
type linked struct {
	index    *query.LinkIndex
	findings []query.Finding
}

func newLinked(v query.View) linked {
	index := v.IndexLinks()
	return linked{index: index, findings: v.Audit(index)}
}

type auditHead struct {
	Problems []query.Problem
	Counts   map[string]int
	Only     string
	Queued   int
}

func showAudit(r *request) (paged[query.Finding, auditHead], error) {
	l, err := r.server.links.get(r, newLinked)
	head := auditHead{Problems: query.Problems, Counts: map[string]int{}, Only: r.params.Get("problem"), Queued: r.view.Count(model.Queued)}
	var shown []query.Finding
	for _, f := range l.findings {
		head.Counts[f.Problem]++
		if head.Only == "" || f.Problem == head.Only {
			shown = append(shown, f)
		}
	}
	return screenOf(r, head, shown), err
}

func showProblems(r *request) (paged[problem, model.State], error) {
	all, err := r.server.problems.get(r, func(v query.View) []problem { return problems(v, 100*pageSize) })
	only := model.State(r.params.Get("state"))
	return screenOf(r, only, slices.DeleteFunc(slices.Clone(all), func(p problem) bool { return only != "" && p.State != only })), err
}

func showReason(r *request) (paged[*store.Listed, string], error) {
	words := r.params.Get("reason")
	some, total := r.view.WithReason(model.State(r.params.Get("state")), words, r.offset, pageSize)
	return screen(r, words, some, total), nil
}

type searchHead struct {
	Query, Fault string
	Partial      bool
}

func showSearch(r *request) (p paged[query.Hit, searchHead], err error) {
	head := searchHead{Query: strings.TrimSpace(r.params.Get("q"))}
	if head.Query == "" {
		return p, nil
	}
	// Only what stands alone can be an address. One without a scheme may as well be a word, such as node.js.
	if len(strings.Fields(head.Query)) == 1 && strings.ContainsAny(head.Query, "/.") && !strings.Contains(head.Query, "site:") {
		hasScheme := strings.Contains(head.Query, "://")
		u, err := r.view.Find(head.Query)
		if err == nil && (hasScheme || u.State.HasPage()) {
			return p, movedTo("/why?url=" + url.QueryEscape(u.URL))
		}
		if hasScheme {
			head.Fault = err.Error()
		}
	}
	found, err := r.view.Search(head.Query, r.offset, pageSize)
	if errors.Is(err, query.ErrQuery) {
		head.Fault = err.Error()
		err = nil
	}
	head.Partial = found.Partial
	return screen(r, head, found.Hits, found.Total), err
}

type comparison struct {
	A, B, Fault string
	Result      *query.Comparison
}

func showComparison(r *request) (c comparison, err error) {
	c.A, c.B = r.params.Get("a"), r.params.Get("b")
	if c.A == "" || c.B == "" {
		return c, nil
	}
	a, errA := r.view.Stored(c.A)
	b, errB := r.view.Stored(c.B)
	if fault := errors.Join(errA, errB); fault != nil {
		r.status = http.StatusNotFound
		c.Fault = fault.Error()
	} else {
		c.Result = r.view.Compare(a, b)
	}
	return c, nil
}

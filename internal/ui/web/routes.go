package web

import (
	"cmp"
	"errors"
	"math"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/thresh/thresh/internal/model"
	"github.com/thresh/thresh/internal/query"
	"github.com/thresh/thresh/internal/query/products"
	"github.com/thresh/thresh/internal/store"
)

const reloadSeconds = "5"

func (s *Server) addRoutes() {
	route(s, "/{$}", "/", "Overview", showOverview)
	route(s, "/groups", "/groups", "Duplicate groups", showGroups)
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
	o.Reloads = !r.params.Has("still")
	if o.Reloads {
		r.header.Set("Refresh", reloadSeconds)
	}
	p := screen(r, o, from(r, o.Hosts))
	p.Head.Hosts = p.Items
	return p, err
}

// selection is a filter as its form shows it.
type selection struct {
	Host, Least, Most string
	Count             int
}

// filterOf reads a host, and similarities in percent. What is no number is no limit.
func filterOf(params url.Values) (query.Filter, selection) {
	s := selection{Host: strings.TrimSpace(params.Get("host")), Least: params.Get("min"), Most: params.Get("max")}
	share := func(text string, otherwise float64) float64 {
		if percent, err := strconv.ParseFloat(text, 64); err == nil {
			return max(math.Round(percent*100)/1e4, math.SmallestNonzeroFloat64)
		}
		return otherwise
	}
	return query.Filter{Host: s.Host, Least: share(s.Least, 0), Most: share(s.Most, 1)}, s
}

func showGroups(r *request) (paged[group, selection], error) {
	copies, err := r.server.copies.get(r, func(v query.View) []*store.Copy { return v.Verdicts.AllCopies() })
	filter, form := filterOf(r.params)
	all := byOriginal(copies, filter)
	form.Count = len(all)
	const copiesShown = 5
	return screen(r, form, groups(r.view, from(r, all), copiesShown)), err
}

func showLookAlikes(r *request) (paged[*model.Page, selection], error) {
	all, err := r.server.lookAlikes.get(r, func(v query.View) []*model.Page { return slices.Collect(v.LookAlikePages()) })
	filter, form := filterOf(r.params)
	other := r.params.Get("of")
	all = slices.DeleteFunc(slices.Clone(all), func(p *model.Page) bool {
		return !filter.Takes(p.URL, p.Method, p.Similarity) || other != "" && p.OtherURL != other
	})
	form.Count = len(all)
	return screen(r, form, from(r, all)), err
}

func showCalls(r *request) (paged[*model.Page, calls], error) {
	const mostCalls = 20 * pageSize
	c, err := r.server.calls.get(r, func(v query.View) calls { return newCalls(v, mostCalls) })
	c.Dropped, c.Kept = from(r, c.Dropped), from(r, c.Kept)
	longer := slices.MaxFunc([][]*model.Page{c.Dropped, c.Kept}, func(a, b []*model.Page) int { return len(a) - len(b) })
	c.Dropped, c.Kept = c.Dropped[:min(len(c.Dropped), pageSize)], c.Kept[:min(len(c.Kept), pageSize)]
	return screen(r, c, longer), err
}

func allCauses(r *request) ([]query.Cause, error) {
	return r.server.causes.get(r, func(v query.View) []query.Cause { return v.Causes(query.Filter{}) })
}

func showCauses(r *request) (paged[query.Cause, int], error) {
	all, err := allCauses(r)
	return screen(r, len(all), from(r, all)), err
}

func showCause(r *request) (p paged[*store.Copy, query.Cause], err error) {
	all, err := allCauses(r)
	for _, c := range all {
		if c.What == r.params.Get("cause") && c.Pattern == r.params.Get("pattern") {
			return screen(r, c, from(r, c.Members)), nil
		}
	}
	return p, cmp.Or[error](err, notFound{errors.New("no duplicate has this cause any more")})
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
	return screen(r, head, from(r, shown)), err
}

func showProblems(r *request) (paged[problem, int], error) {
	all, err := r.server.problems.get(r, func(v query.View) []problem { return problems(v, 100*pageSize) })
	return screen(r, len(all), from(r, all)), err
}

func showReason(r *request) (paged[*store.Listed, string], error) {
	words := r.params.Get("reason")
	return screen(r, words, r.view.WithReason(model.State(r.params.Get("state")), words, r.offset, pageSize+1)), nil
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
	isURL := strings.Contains(head.Query, "://") && !strings.Contains(head.Query, "site:")
	if isURL || strings.ContainsAny(head.Query, "/.") && !strings.Contains(head.Query, " ") {
		u, err := r.view.Find(head.Query)
		if err == nil && (isURL || u.State.HasPage()) {
			return p, movedTo("/why?url=" + url.QueryEscape(u.URL))
		}
		if isURL {
			head.Fault = err.Error()
		}
	}
	found, err := r.view.Search(head.Query, r.offset, pageSize+1)
	if errors.Is(err, query.ErrQuery) {
		head.Fault = err.Error()
		err = nil
	}
	head.Partial = found.Partial
	return screen(r, head, found.Hits), err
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

// offered is the products of the stored pages.
type offered struct {
	All    []query.Product
	Unread int // pages without a stored body
}

func showProducts(r *request) (paged[query.Product, offered], error) {
	o, err := r.server.products.get(r, func(v query.View) offered {
		found, unread := v.Offers()
		return offered{All: query.GroupOffers(found, products.Match(found)), Unread: unread}
	})
	return screen(r, o, from(r, o.All)), err
}

package web

import (
	"maps"
	"math"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/thresh/thresh/internal/model"
	"github.com/thresh/thresh/internal/query"
	"github.com/thresh/thresh/internal/store"
)

// selection is a filter as its form shows it.
type selection struct {
	Host, Least, Most string
	Of                string // the URL whose copies or look-alikes are listed
	IsSwapped         bool   // the limits were given the wrong way round
	Unfiltered        int    // the length of the list without the filter
}

// IsFiltered reports whether any field of the form is filled.
func (s selection) IsFiltered() bool { return s.Host+s.Least+s.Most != "" }

// filterOf reads a host, and similarities in percent. What is no number is no limit.
func filterOf(params url.Values) (query.Filter, selection) {
	s := selection{Host: strings.TrimSpace(params.Get("host")), Least: params.Get("min"), Most: params.Get("max"), Of: params.Get("of")}
	share := func(text string) float64 {
		if percent, err := strconv.ParseFloat(text, 64); err == nil && !math.IsNaN(percent) {
			return max(math.Round(percent*100)/1e4, math.SmallestNonzeroFloat64)
		}
		return 0
	}
	f := query.Filter{Host: s.Host, Least: share(s.Least), Most: share(s.Most)}
	if f.Most != 0 && f.Least > f.Most {
		f.Least, f.Most = f.Most, f.Least
		s.Least, s.Most, s.IsSwapped = s.Most, s.Least, true
	}
	return f, s
}

func allCopies(r *request) ([]*store.Copy, error) {
	return r.server.copies.get(r, func(v query.View) []*store.Copy { return v.Verdicts.AllCopies() })
}

func showGroups(r *request) (paged[group, selection], error) {
	const copiesShown = 5
	copies, err := allCopies(r)
	filter, form := filterOf(r.params)
	form.Of, form.Unfiltered = "", r.view.Verdicts.CountGroups()
	all := filter.Groups(copies)
	some := groups(r.view, from(r, all), copiesShown)
	params := maps.Clone(r.params)
	params.Del("page")
	for i, g := range some {
		params.Set("of", g.Copies[0].Original)
		some[i].RestLink = "/copies?" + params.Encode()
	}
	return screen(r, form, some, len(all)), err
}

// showCopies lists the copies of one kept page.
func showCopies(r *request) (paged[*store.Copy, selection], error) {
	copies, err := allCopies(r)
	filter, form := filterOf(r.params)
	copies = slices.DeleteFunc(slices.Clone(copies), func(c *store.Copy) bool { return c.Original != form.Of })
	form.Unfiltered = len(copies)
	copies = slices.DeleteFunc(copies, func(c *store.Copy) bool { return !filter.Takes(c.URL, c.Method, c.Similarity) })
	return screenOf(r, form, copies), err
}

func showLookAlikes(r *request) (paged[*model.Page, selection], error) {
	all, err := r.server.lookAlikes.get(r, func(v query.View) []*model.Page { return slices.Collect(v.LookAlikePages()) })
	filter, form := filterOf(r.params)
	all = slices.DeleteFunc(slices.Clone(all), func(p *model.Page) bool { return form.Of != "" && p.OtherURL != form.Of })
	form.Unfiltered = len(all)
	all = slices.DeleteFunc(all, func(p *model.Page) bool { return !filter.Takes(p.URL, p.Method, p.Similarity) })
	return screenOf(r, form, all), err
}

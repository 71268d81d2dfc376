package query

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"github.com/thresh/thresh/internal/model"
	"github.com/thresh/thresh/internal/model/reason"
	"github.com/thresh/thresh/internal/protocol/weburl"
	"github.com/thresh/thresh/internal/store"
)

// Finding is one problem of one URL.
type Finding struct {
	Problem string `json:"problem"`
	URL     string `json:"url"`
	Detail  string `json:"detail"`
}

// Problem is a kind of finding.
type Problem struct {
	Name, Meaning string

	find func(*audit, *store.Outcome) (detail string)
}

// Problems lists all kinds, the gravest first.
var Problems = []Problem{
	{"broken-link", "A linked URL that failed, or is a \"not found\" page.", (*audit).brokenLink},
	{"stale", "A stored page that the last refresh could not read, or whose loss is held.", (*audit).stale},
	{"redirect-chain", "The start of two or more redirects.", (*audit).redirectChain},
	{"canonical-broken", "A page whose canonical failed, redirects or is noindex.", (*audit).brokenCanonical},
	{"canonical-differs", "A page whose canonical has other text.", (*audit).differingCanonical},
	{"copy-without-canonical", "A dropped page that names no canonical.", (*audit).copyWithoutCanonical},
	{"orphan", "A page that only a sitemap leads to.", (*audit).orphan},
}

type audit struct {
	links      *LinkIndex
	knowsLinks bool // of all pages
	byURL      map[string]*store.Outcome
	byID       map[int64]*store.Outcome
	byPage     map[int64]*store.Outcome
	redirected map[string]bool // the targets of redirects
}

// Audit returns the problems of the stored sites, by kind and URL.
func (v View) Audit(links *LinkIndex) (findings []Finding) {
	a := &audit{
		links: links, byURL: map[string]*store.Outcome{}, byID: map[int64]*store.Outcome{}, byPage: map[int64]*store.Outcome{},
		redirected: map[string]bool{},
	}
	unknown := v.tx.Links.CountUnknown()
	a.knowsLinks = unknown == 0
	if !a.knowsLinks {
		v.log.Warn(fmt.Sprintf("the links of %d pages are not known until a refresh, so broken links may be missed and orphans are not listed", unknown))
	}
	outcomes := slices.DeleteFunc(v.Reports.Outcomes(), func(o *store.Outcome) bool { return !weburl.IsWeb(o.URL) })
	for _, o := range outcomes {
		a.byURL[o.URL] = o
		a.byID[o.ID] = o
		a.byPage[o.Page] = o
		if o.State == model.Redirect {
			a.redirected[o.Target] = true
		}
	}
	for _, problem := range Problems {
		for _, o := range outcomes {
			if detail := problem.find(a, o); detail != "" {
				findings = append(findings, Finding{Problem: problem.Name, URL: o.URL, Detail: detail})
			}
		}
	}
	return findings
}

// chain returns a URL and those that it redirects to, until one is no redirect or comes again.
func (a *audit) chain(o *store.Outcome) []string {
	const mostHops = 101 // one more than fetch.max_redirects can be
	urls := []string{o.URL}
	for o != nil && o.State == model.Redirect && len(urls) <= mostHops {
		closesLoop := slices.Contains(urls, o.Target)
		urls = append(urls, o.Target)
		if closesLoop {
			break
		}
		o = a.byURL[o.Target]
	}
	return urls
}

// brokenLink also finds a link that fails by way of redirects, since that is the one to mend.
func (a *audit) brokenLink(o *store.Outcome) string {
	if o.State != model.Failed && o.State != model.Redirect {
		return ""
	}
	chain := a.chain(o)
	end, pages := a.byURL[chain[len(chain)-1]], a.links.Count(o.URL)
	if end == nil || end.State != model.Failed || pages == 0 {
		return ""
	}
	detail := fmt.Sprintf("linked from %d %s: %s", pages, english.PluralWord(pages, "page", "pages"), end.Reason.String())
	if end != o {
		detail += ", after redirecting to " + end.URL
	}
	return detail
}

func (a *audit) stale(o *store.Outcome) string {
	if o.Reason.Code() != reason.NotRefreshed {
		return ""
	}
	return o.Reason.String()
}

func (a *audit) redirectChain(o *store.Outcome) string {
	if o.State != model.Redirect {
		return ""
	}
	const twoHops = 3 // URLs
	isStart := !a.redirected[o.URL] || a.links.Count(o.URL) > 0 || o.Kind == store.Seed
	if chain := a.chain(o); isStart && len(chain) >= twoHops {
		return strings.Join(chain, " → ")
	}
	return ""
}

func (a *audit) brokenCanonical(o *store.Outcome) string {
	switch target := a.byURL[o.Canonical]; {
	case target == nil:
		return ""
	case target.State == model.Failed:
		return fmt.Sprintf("its canonical %s failed: %s", target.URL, target.Reason.String())
	case target.State == model.Redirect:
		return fmt.Sprintf("its canonical %s redirects to %s", target.URL, target.Target)
	case target.Reason == reason.NoIndex:
		return fmt.Sprintf("its canonical %s is noindex", target.URL)
	}
	return ""
}

func (a *audit) differingCanonical(o *store.Outcome) string {
	target := a.byURL[o.Canonical]
	if target == nil || target.Page == 0 || target.Original == o.Original || target.TextHash == o.TextHash {
		return ""
	}
	return fmt.Sprintf("its canonical %s has other text", target.URL)
}

func (a *audit) copyWithoutCanonical(o *store.Outcome) string {
	if o.State != model.Duplicate || o.Canonical != "" {
		return ""
	}
	return "a copy of " + cmp.Or(a.byPage[o.Original], &store.Outcome{URL: "an imported document"}).URL
}

func (a *audit) orphan(o *store.Outcome) string {
	if o.Page == 0 || o.Kind >= store.MovedSeed || !a.knowsLinks || a.redirected[o.URL] || a.links.Count(o.URL) > 0 {
		return ""
	}
	// A sitemap that an older thresh has read has no list, but is still where the URL was found.
	sitemap := a.byID[cmp.Or(a.links.of(o.URL).sitemap, o.FoundOn)]
	if sitemap == nil || sitemap.Reason != reason.Sitemap && sitemap.Reason.Code() != reason.BrokenSitemap {
		return ""
	}
	return "listed in " + sitemap.URL
}

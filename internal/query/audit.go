package query

import (
	"cmp"
	"fmt"
	"net/http"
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

	find func(*audit) []Finding // by URL, and without the problem's name
}

// ofEachURL makes a problem's find from a test of one URL, which returns "" if all is well.
func ofEachURL(detailOf func(*audit, *store.Outcome) string) func(*audit) []Finding {
	return func(a *audit) (findings []Finding) {
		for _, o := range a.outcomes {
			if detail := detailOf(a, o); detail != "" {
				findings = append(findings, Finding{URL: o.URL, Detail: detail})
			}
		}
		return findings
	}
}

// Problems lists all kinds, the gravest first.
var Problems = []Problem{
	{"broken-link", "A linked URL that failed, or is a \"not found\" page.", ofEachURL((*audit).brokenLink)},
	{"broken-anchor", "A link to a #place that its page does not have.", (*audit).brokenAnchors},
	{"unchecked-link", "A link that leaves the scope, which --check-links could not check.", ofEachURL((*audit).uncheckedLink)},
	{"stale", "A stored page that the last refresh could not read, or whose loss is held.", ofEachURL((*audit).stale)},
	{"redirect-chain", "The start of two or more redirects.", ofEachURL((*audit).redirectChain)},
	{"canonical-broken", "A page whose canonical failed, redirects or is noindex.", ofEachURL((*audit).brokenCanonical)},
	{"canonical-differs", "A page whose canonical has other text.", ofEachURL((*audit).differingCanonical)},
	{"copy-without-canonical", "A dropped page that names no canonical.", ofEachURL((*audit).copyWithoutCanonical)},
	{"orphan", "A stored page that no page links to.", ofEachURL((*audit).orphan)},
}

type audit struct {
	links      *LinkIndex
	knowsLinks bool // of all pages
	outcomes   []*store.Outcome
	byURL      map[string]*store.Outcome
	byID       map[int64]*store.Outcome
	byPage     map[int64]*store.Outcome
	redirected map[string]bool // the targets of redirects
	canonical  map[string]bool // the URLs that other pages name so
}

// Audit returns the problems of the stored sites, by kind and URL.
func (v View) Audit(links *LinkIndex) (findings []Finding) {
	a := &audit{
		links: links, byURL: map[string]*store.Outcome{}, byID: map[int64]*store.Outcome{}, byPage: map[int64]*store.Outcome{},
		redirected: map[string]bool{}, canonical: map[string]bool{},
	}
	unknown := v.tx.Links.CountUnknown()
	a.knowsLinks = unknown == 0
	if !a.knowsLinks {
		v.log.Warn(fmt.Sprintf("the links of %d pages are not known until a refresh, so broken links may be missed and orphans are not listed", unknown))
	}
	a.outcomes = slices.DeleteFunc(v.Reports.Outcomes(), func(o *store.Outcome) bool { return !weburl.IsWeb(o.URL) })
	for _, o := range a.outcomes {
		a.byURL[o.URL] = o
		a.byID[o.ID] = o
		a.byPage[o.Page] = o
		if o.State == model.Redirect {
			a.redirected[o.Target] = true
		}
		if o.Canonical != o.URL {
			a.canonical[o.Canonical] = true
		}
	}
	for _, problem := range Problems {
		for _, f := range problem.find(a) {
			f.Problem = problem.Name
			findings = append(findings, f)
		}
	}
	return findings
}

// DescribeFindings counts findings by problem, in a sentence without its full stop.
func DescribeFindings(findings []Finding) string {
	counts := map[string]int{}
	for _, f := range findings {
		counts[f.Problem]++
	}
	var parts []string
	for _, p := range Problems {
		if counts[p.Name] > 0 {
			parts = append(parts, fmt.Sprint(counts[p.Name], " ", p.Name))
		}
	}
	return "Found " + strings.Join(parts, ", ")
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
	if end := a.endOf(o); end != nil && end.State == model.Failed {
		return a.describeLink(o, end, end.Reason)
	}
	return ""
}

func (a *audit) uncheckedLink(o *store.Outcome) string {
	switch end := a.endOf(o); {
	case end == nil || !end.IsCheck:
		return ""
	case end.Reason.Code() == reason.NotChecked:
		return a.describeLink(o, end, end.Reason)
	case end.State == model.Redirect: // It may end for a visitor, once a cookie is set.
		return a.describeLink(o, o, reason.NotChecked.Because(reason.RedirectLoop))
	}
	return ""
}

// endOf returns where the redirects from a URL end, if that was asked for.
func (a *audit) endOf(o *store.Outcome) *store.Outcome {
	if o.State != model.Redirect {
		return o
	}
	chain := a.chain(o)
	return a.byURL[chain[len(chain)-1]]
}

// describeLink returns "" if no page links to o.
func (a *audit) describeLink(o, end *store.Outcome, fault reason.Reason) string {
	pages := a.links.Count(o.URL)
	if pages == 0 {
		return ""
	}
	detail := fmt.Sprintf("linked from %s: %s", english.Plural(pages, "page", "pages"), fault.String())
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
	isStart := !a.redirected[o.URL] && !o.IsCheck || a.links.Count(o.URL) > 0 || o.Kind == store.Seed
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
	if sitemap := a.byID[a.links.of(o.URL).sitemap]; sitemap != nil {
		return "listed in " + sitemap.URL
	}
	switch source := a.byID[o.FoundOn]; {
	case source == nil: // The page was imported, or found on one that has since been pruned.
		return ""
	case (source.Reason == reason.Sitemap || source.Reason.Code() == reason.BrokenSitemap) && !a.links.hasList[source.ID]: // An earlier release has read it.
		return "listed in " + source.URL
	case a.canonical[o.URL], a.links.withIgnoredParams[o.URL]:
		return ""
	case !a.links.hasList[source.ID] && !isGone(source): // It cannot be read for now, and may still link here.
		return ""
	default:
		return "no page links to it any more; it was found on " + source.URL
	}
}

func isGone(o *store.Outcome) bool {
	return o.State == model.Redirect || o.Status == http.StatusNotFound || o.Status == http.StatusGone
}

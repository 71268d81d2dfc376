package queue

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/thresh/thresh/config"
	"github.com/thresh/thresh/internal/model"
	"github.com/thresh/thresh/internal/model/reason"
	"github.com/thresh/thresh/internal/protocol/scope"
	"github.com/thresh/thresh/internal/protocol/scope/learn"
	"github.com/thresh/thresh/internal/protocol/weburl"
	"github.com/thresh/thresh/internal/store"
)

// Rules says which URLs the settings and the seeds let in.
type Rules struct {
	config     *config.Config
	resolver   weburl.Resolver
	followOnly weburl.Patterns

	scope    *scope.Scope
	typed    typedHosts
	lastRoot int64 // how far these two mirror the store
}

// skip marks a URL as not to be fetched. One that has a page keeps it.
func skip(u *store.URL, rule model.Rule, why reason.Reason) {
	u.Due = false
	if !u.State.HasPage() {
		u.State = model.Skipped
		u.Rule = rule
		u.Reason = why
	}
}

// admit queues a URL that has no page, or skips it when the settings rule it out.
func (r *Rules) admit(u *store.URL) { r.admitBy(u, link{}) }

// admitBy also marks it as on trial or as a guess, if the link is.
func (r *Rules) admitBy(u *store.URL, l link) {
	u.State = model.Queued
	u.Due = true
	u.Rule = model.NoRule
	u.Reason = ""
	if l.OnTrial {
		u.Reason = reason.OnTrial
	}
	if l.IsGuess {
		u.Reason = reason.Guess
	}
	if why := r.exclusion(u); why != "" {
		skip(u, model.ByScope, why)
	}
}

// requeue gives a stored URL that has no page a fresh start.
func (r *Rules) requeue(t *store.Tx, u *store.URL) {
	before := *u
	r.admit(u)
	if u.Due {
		u.Attempts = 0
		u.Target = ""
	}
	if *u != before {
		t.URLs.Save(u)
	}
}

// requeueSkipped gives a fresh start to what a rule has skipped on one host or, with 0, on all.
func (r *Rules) requeueSkipped(t *store.Tx, host int64, rule model.Rule) {
	t.URLs.EachSkipped(host, rule, func(u *store.URL) { r.requeue(t, u) })
}

// exclusion returns why the settings rule a URL out, or "". Seeds are never ruled out.
func (r *Rules) exclusion(u *store.URL) reason.Reason {
	c := r.config
	checkScope := r.scope.Check
	switch {
	case u.Kind == store.Seed:
		return ""
	case u.Hops > c.Fetch.MaxRedirects:
		return reason.TooManyRedirects.With(strconv.Itoa(c.Fetch.MaxRedirects))
	case u.Kind == store.MovedSeed && u.IsOnTrial() && r.WouldWiden(u.URL):
		return ""
	case u.Kind == store.Sitemap && !c.Scope.Sitemaps && u.FoundOn == 0:
		return reason.SitemapsOff
	case u.Kind == store.Sitemap:
		checkScope = r.scope.CheckSitemap
	}
	if why := checkScope(u.URL); why != "" {
		return why
	}
	switch {
	case r.HasCredentials(u.URL) && weburl.IsLogout(u.URL):
		return reason.Logout
	case c.Scope.MaxDepth >= 0 && u.Depth > c.Scope.MaxDepth:
		return reason.TooDeep
	case r.withoutIgnoredParams(u.URL) != u.URL:
		return reason.IgnoredParam
	case c.Frontier.Traps && u.Kind != store.MovedSeed:
		return learn.Shape(u.URL)
	}
	return ""
}

// HasCredentials reports whether fetch.hosts names a URL's host.
func (r *Rules) HasCredentials(url string) bool {
	return slices.ContainsFunc(r.config.Fetch.Hosts, func(h config.Host) bool {
		return weburl.Hostname(weburl.PatternHost(h.Host)) == weburl.Hostname(weburl.Host(url))
	})
}

// withoutIgnoredParams returns a stored URL as it would be found under today's scope.ignore_params.
func (r *Rules) withoutIgnoredParams(url string) string {
	if len(r.config.Scope.IgnoreParams) == 0 || !strings.Contains(url, "?") {
		return url
	}
	plain, err := r.resolver.Resolve("", url)
	if err != nil {
		return url
	}
	return plain
}

func (r *Rules) renders() bool { return r.config.Render.Mode != "never" }

// A root is a URL whose directory is in the default scope: a seed, or where a seed redirects to.

// addRoot stores a root if it adds anything, and reports whether the scope in force grew.
func (r *Rules) addRoot(t *store.Tx, url string, typed bool) bool {
	typedBefore := r.typed.count()
	grew := r.useRoot(url, typed)
	if grew || r.typed.count() > typedBefore {
		r.lastRoot = t.Roots.Add(url, typed)
	}
	return grew && len(r.config.Scope.Include) == 0
}

func (r *Rules) useRoot(url string, typed bool) bool {
	if typed {
		r.typed.add(url)
	}
	return r.scope.Add(url)
}

// A robots.txt may name a sitemap on any host. That host does not join the crawl: its own robots.txt
// names no sitemaps for us, an index leads to no further host, and a page there is not kept.

// foreignSitemap returns why a sitemap's host is no part of the crawl, or "" if it is or u is no sitemap.
func (r *Rules) foreignSitemap(u *store.URL) reason.Reason {
	if u.Kind != store.Sitemap {
		return ""
	}
	return r.scope.CheckHost(u.URL)
}

// straySitemap returns why a sitemap is not read that an index lists on another, foreign host, or "".
func (r *Rules) straySitemap(t *store.Tx, u *store.URL) reason.Reason {
	why := r.foreignSitemap(u)
	isListed := u.FoundOn != 0 && u.Hops == 0
	if why != "" && isListed && cmp.Or(t.URLs.ByID(u.FoundOn), u).Host != u.Host {
		return why
	}
	return ""
}

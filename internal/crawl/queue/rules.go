package queue

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/thresh/thresh/config"
	"github.com/thresh/thresh/internal/crawl/screen"
	"github.com/thresh/thresh/internal/ingest/settings"
	"github.com/thresh/thresh/internal/model"
	"github.com/thresh/thresh/internal/model/reason"
	"github.com/thresh/thresh/internal/protocol/scope/learn"
	"github.com/thresh/thresh/internal/protocol/weburl"
	"github.com/thresh/thresh/internal/store"
)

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
func (q *Queue) admit(u *store.URL) {
	u.State = model.Queued
	u.Due = true
	u.Rule = model.NoRule
	u.Reason = ""
	if why := q.exclusion(u); why != "" {
		skip(u, model.ByScope, why)
	}
}

// requeue gives a stored URL that has no page a fresh start.
func (q *Queue) requeue(t *store.Tx, u *store.URL) {
	before := *u
	q.admit(u)
	if u.Due {
		u.Attempts = 0
		u.Target = ""
	}
	if *u != before {
		t.Save(u)
	}
}

// requeueSkipped gives a fresh start to what a rule has skipped on one host or, with 0, on all.
func (q *Queue) requeueSkipped(t *store.Tx, host int64, rule model.Rule) {
	t.EachSkipped(host, rule, func(u *store.URL) { q.requeue(t, u) })
}

// exclusion returns why the settings rule a URL out, or "". Seeds are never ruled out.
func (q *Queue) exclusion(u *store.URL) reason.Reason {
	c := q.config
	checkScope := q.scope.Check
	switch {
	case u.Kind == store.Seed:
		return ""
	case u.Hops > c.Fetch.MaxRedirects:
		return reason.TooManyRedirects.With(strconv.Itoa(c.Fetch.MaxRedirects))
	case u.Kind == store.Sitemap && !c.Scope.Sitemaps && u.FoundOn == 0:
		return reason.SitemapsOff
	case u.Kind == store.Sitemap:
		checkScope = q.scope.CheckSitemap
	}
	if why := checkScope(u.URL); why != "" {
		return why
	}
	switch {
	case q.hasCredentials(u.URL) && screen.IsLogout(u.URL):
		return reason.Logout
	case c.Scope.MaxDepth >= 0 && u.Depth > c.Scope.MaxDepth:
		return reason.TooDeep
	case q.withoutIgnoredParams(u.URL) != u.URL:
		return reason.IgnoredParam
	case c.Frontier.Traps && u.Kind != store.MovedSeed:
		return learn.Shape(u.URL)
	}
	return ""
}

// hasCredentials reports whether fetch.hosts names a URL's host.
func (q *Queue) hasCredentials(url string) bool {
	return slices.ContainsFunc(q.config.Fetch.Hosts, func(h config.Host) bool {
		return weburl.Hostname(weburl.PatternHost(h.Host)) == weburl.Hostname(weburl.Host(url))
	})
}

// withoutIgnoredParams returns a stored URL as it would be found under today's scope.ignore_params.
func (q *Queue) withoutIgnoredParams(url string) string {
	if len(q.config.Scope.IgnoreParams) == 0 || !strings.Contains(url, "?") {
		return url
	}
	plain, err := q.resolver.Resolve("", url)
	if err != nil {
		return url
	}
	return plain
}

// ruling is what is to be done with a URL whose turn has come.
type ruling int

const (
	fetchNow ruling = iota
	fetchAsSample
	fetchLater
	ruledOut // it is marked as skipped, and must be saved
)

func (q *Queue) rule(t *store.Tx, l *lease, u *store.URL) ruling {
	if why := cmp.Or(q.exclusion(u), q.straySitemap(t, u)); why != "" {
		skip(u, model.ByScope, why)
		if plain := q.withoutIgnoredParams(u.URL); plain != u.URL {
			q.offer(t, []link{{URL: plain, From: u.FoundOn, Depth: u.Depth}})
		}
		return ruledOut
	}
	if !q.renders() && !u.State.HasPage() && weburl.Route(u.URL) != "" {
		skip(u, model.ByRendering, reason.NeedsScripts)
		return ruledOut
	}
	if l.memory.SawShells && q.renders() {
		l.memory = memory{health: l.memory.health, Pages: l.memory.Pages, Robots: l.memory.Robots}
		l.changed = true
	}
	if u.Kind != store.Link || u.State != model.Queued {
		return fetchNow
	}
	budget := q.config.Scope.HostBudget
	if budget > 0 && u.Status == 0 && l.memory.Pages+len(l.lent) >= budget {
		skip(u, model.ByBudget, reason.OverBudget.With(strconv.Itoa(budget)))
		return ruledOut
	}
	if q.config.Frontier.Traps {
		if why := l.memory.Learned.Trapped(u.URL, u.FoundOnBarren != ""); why != "" {
			return l.skipAsLearned(u, why)
		}
	}
	if q.config.Frontier.Traps && settings.ObeysNoIndex(q.config.Politeness) {
		neverAsked := u.Status == 0 // one that has answered noindex before is no sample
		if why := l.memory.Learned.OnlyNoIndex(u.URL, neverAsked); why != "" {
			return l.skipAsLearned(u, why)
		}
	}
	if q.config.Frontier.LearnParams {
		return l.ruleOnParams(t, u)
	}
	return fetchNow
}

// ruleOnParams lets one of the URLs through that differ only in useless parameters, and now and
// then a second, to test the rule.
func (l *lease) ruleOnParams(t *store.Tx, u *store.URL) ruling {
	plain, param := l.memory.Learned.Variant(u.URL)
	if param == "" {
		return fetchNow
	}
	first := t.FirstVariant(plain, u)
	_, firstIsLent := l.lent[first.ID]
	if !firstIsLent && !first.State.HasPage() {
		return fetchNow // it is the first, or overtakes it
	}
	if learn.IsSampled(plain) {
		if firstIsLent {
			return fetchLater // a sample proves something only after the page that it should equal
		}
		if t.FirstVariant(plain+"#sample", u).ID == u.ID {
			return fetchAsSample
		}
	}
	return l.skipAsLearned(u, l.memory.Learned.Skip(param))
}

func (l *lease) skipAsLearned(u *store.URL, why reason.Reason) ruling {
	skip(u, model.ByLearning, why)
	l.changed = true
	return ruledOut
}

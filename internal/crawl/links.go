package crawl

import (
	"fmt"
	"strings"

	"github.com/zeebo/xxh3"

	"github.com/thresh/thresh/frontier"
	"github.com/thresh/thresh/internal/steer"
	"github.com/thresh/thresh/internal/store"
	"github.com/thresh/thresh/internal/weburl"
)

// link is a URL as it was just found.
type link struct {
	url         string
	from        int64
	depth, hops int
	kind        store.Kind
	noFollow    bool
}

const noFollowReason = "only linked from a nofollow page"

// offer stores the links that are new, and lets the others improve on what is stored.
func (l *ledger) offer(t *store.Tx, links []link) {
	for len(links) > 0 && t.Err() == nil {
		var doubtful []link
		var urls []string
		for _, k := range links {
			switch key := weburl.KeyOf(k.url); l.seen.Check(key, k.depth) {
			case frontier.New:
				l.insert(t, k)
			case frontier.Known:
				if k.kind == store.Link {
					continue
				}
				fallthrough
			default:
				doubtful, urls = append(doubtful, k), append(urls, k.url)
			}
		}
		known := t.URLs(urls)
		links = nil
		for _, k := range doubtful {
			if u := known[k.url]; u == nil {
				known[k.url] = l.insert(t, k)
			} else {
				links = append(links, l.improve(t, u, k)...)
			}
		}
	}
	l.lastURL = t.LastURL()
}

func (l *ledger) insert(t *store.Tx, k link) *store.URL {
	u := &store.URL{URL: k.url, Host: store.HostID(weburl.Host(k.url)), FoundOn: k.from, Depth: k.depth, Kind: k.kind, Hops: k.hops}
	if l.admit(u); k.noFollow {
		skip(u, store.ByMeta, noFollowReason)
	}
	t.Save(u)
	l.note(u)
	return u
}

func (l *ledger) note(u *store.URL) {
	if key := weburl.KeyOf(u.URL); u.Reason == noFollowReason {
		l.seen.Note(key) // the next link to it must reach the store
	} else {
		l.seen.Add(key, u.Depth)
	}
}

// improve applies a shorter way to a known URL. It returns the links that got shallower with it.
func (l *ledger) improve(t *store.Tx, u *store.URL, k link) (shallower []link) {
	defer l.note(u)
	unfollowed, imported := u.Reason == noFollowReason, u.Host == 0
	if k.noFollow || k.depth >= u.Depth && k.kind <= u.Kind && !unfollowed && !imported {
		return nil
	}
	rose := k.depth < u.Depth
	if rose || unfollowed || imported {
		u.Depth, u.FoundOn, u.Hops = k.depth, k.from, k.hops
	}
	u.Kind, u.Host = max(u.Kind, k.kind), store.HostID(weburl.Host(u.URL))
	switch {
	case imported: // its links were never followed
		if u.ETag, u.Modified, u.Due = "", "", true; !u.State.HasPage() {
			l.admit(u)
		}
	case unfollowed, u.Rule == store.ByScope, u.Kind >= store.MovedSeed && (u.Rule == store.ByLearning || u.Rule == store.ByBudget):
		l.admit(u)
	case !rose || l.Config.Scope.MaxDepth < 0:
	case u.State == store.Redirect:
		shallower = []link{{url: u.Target, from: u.ID, depth: u.Depth, hops: u.Hops + 1}}
	case u.State.HasPage():
		if page := t.PageOf(u.ID); page != nil {
			urls, ok := l.StoredLinks(t, page)
			if shallower = linksFrom(u, urls, false); !ok {
				u.ETag, u.Modified, u.Due = "", "", true
			}
		}
	}
	t.Save(u)
	return shallower
}

func linksFrom(u *store.URL, urls []string, noFollow bool) []link {
	links := make([]link, len(urls))
	for i, url := range urls {
		links[i] = link{url: url, from: u.ID, depth: u.Depth + 1, noFollow: noFollow}
	}
	return links
}

func skip(u *store.URL, rule store.Rule, reason string) {
	if u.Due = false; !u.State.HasPage() {
		u.State, u.Rule, u.Reason = store.Skipped, rule, reason
	}
}

// admit queues a URL that has no page, or skips it when the settings rule it out.
func (l *ledger) admit(u *store.URL) {
	u.State, u.Due, u.Rule, u.Reason = store.Queued, true, store.NoRule, ""
	if reason := l.exclusion(u); reason != "" {
		skip(u, store.ByScope, reason)
	}
}

func (l *ledger) requeue(t *store.Tx, u *store.URL) {
	before := *u
	if l.admit(u); u.Due {
		u.Attempts, u.Target = 0, ""
	}
	if *u != before {
		t.Save(u)
	}
}

// exclusion returns why the settings rule a URL out, or "". Seeds are never ruled out.
func (l *ledger) exclusion(u *store.URL) string {
	c := &l.Config
	check := l.scope.Check
	switch {
	case u.Kind == store.Seed:
		return ""
	case u.Hops > c.Fetch.MaxRedirects:
		return fmt.Sprintf("too many redirects: over %d (fetch.max_redirects)", c.Fetch.MaxRedirects)
	case u.Kind == store.Sitemap && !c.Scope.Sitemaps && u.FoundOn == 0:
		return "a sitemap, and scope.sitemaps is off"
	case u.Kind == store.Sitemap:
		check = l.scope.CheckSitemap
	}
	if reason := check(u.URL); reason != "" {
		return reason
	}
	if c.Scope.MaxDepth >= 0 && u.Depth > c.Scope.MaxDepth {
		return "too deep (scope.max_depth)"
	}
	if len(c.Scope.IgnoreParams) > 0 && l.plain(u.URL) != u.URL {
		return "it has a parameter in scope.ignore_params"
	}
	if c.Frontier.Traps && u.Kind != store.MovedSeed {
		return steer.Shape(u.URL)
	}
	return ""
}

// plain returns a stored URL without the parameters that are ignored now.
func (l *ledger) plain(url string) string {
	if strings.Contains(url, "?") {
		if plain, err := l.Resolver.Resolve("", url); err == nil {
			return plain
		}
	}
	return url
}

func hostKey(host string) uint64 { return xxh3.HashString(weburl.Hostname(host)) }

// addRoot widens the default scope, and reports whether it grew.
func (l *ledger) addRoot(t *store.Tx, url string, typed bool) bool {
	known := len(l.trusted)
	grew := l.useRoot(url, typed)
	if grew || len(l.trusted) > known {
		l.lastRoot = t.AddRoot(url, typed)
	}
	return grew && len(l.Config.Scope.Include) == 0
}

func (l *ledger) useRoot(url string, typed bool) bool {
	if typed {
		l.trusted[hostKey(weburl.Host(url))] = struct{}{}
	}
	return l.scope.Add(url)
}

// widen takes the directory of url into the default scope while the crawl runs.
func (l *ledger) widen(t *store.Tx, url, why string) {
	if !l.addRoot(t, url, false) {
		return
	}
	l.Log.Info(fmt.Sprintf("%s, so %s is in scope now", why, weburl.Directory(url)))
	bare := strings.TrimPrefix(weburl.Host(url), "www.")
	for _, host := range []string{bare, "www." + bare} {
		t.EachSkipped(store.HostID(host), store.ByScope, func(u *store.URL) { l.requeue(t, u) })
	}
}

package queue

import (
	"github.com/thresh/thresh/internal/model/reason"
	"github.com/thresh/thresh/internal/store"
)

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
	if why != "" && isListed && t.URLs.HostOf(u.FoundOn) != u.Host {
		return why
	}
	return ""
}

package crawler_test

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/thresh/thresh/crawler"
	"github.com/thresh/thresh/internal/testkit"
)

var checkLinks = crawler.CrawlOptions{CheckLinks: true}

func under(site *testkit.Site, paths ...string) (urls []string) {
	for _, path := range paths {
		urls = append(urls, site.URL+path)
	}
	return urls
}

func (r *rig) expectHitCounts(site *testkit.Site, want map[string]int) {
	r.Helper()
	for path, n := range want {
		if got := len(site.Hits(path)); got != n {
			r.Errorf("%s was asked for %d times, want %d", path, got, n)
		}
	}
}

func TestCheckLinks(t *testing.T) {
	onBothEngines(t, func(r *rig) {
		moved := func(to string) http.HandlerFunc { return reply(301, "", "Location", to) }
		far := testkit.NewSite(r, routes{"/ok": text("Here.")})
		other := testkit.NewSite(r, routes{
			"/alive": text(story("alive", "/further")), "/film": text(strings.Repeat("x", 1<<20), "Content-Type", "video/mp4"),
			"/401": reply(401, ""), "/403": reply(403, ""), "/429": reply(429, ""), "/500": reply(500, ""),
			"/moved": moved(far.URL + "/ok"), "/lost": moved(far.URL + "/gone"), "/loop": moved("/loop"), "/sly": moved("/private/b"),
			"/robots.txt": text("User-agent: *\nDisallow: /private\nSitemap: /map.xml"),
		})
		links := under(other, "/alive#x", "/film", "/dead", "/401", "/403", "/429", "/500", "/moved", "/lost", "/loop", "/sly", "/private/a", "/excluded", "/logout")
		site := r.site(routes{
			"/":    text(story("front", append(links, "/out")...) + `<a rel=nofollow href="` + other.URL + `/ad">ad</a>`),
			"/out": moved(other.URL + "/void"),
		})
		r.set("scope.exclude", "[/excluded]", "politeness.retries", "0")
		r.crawl()
		if len(other.Hits()) > 0 {
			r.Fatal("a plain crawl left the scope")
		}

		if s := r.crawl(checkLinks); s.Kept != 1 || s.Failed+s.Queued+len(s.Paused) > 0 {
			r.Errorf("got %+v", s)
		}
		r.expectFindings("broken-link", `/500 linked from 1 page: HTTP 500 Internal Server Error
/dead linked from 1 page: HTTP 404 Not Found
/lost linked from 1 page: HTTP 404 Not Found, after redirecting to /gone
/out linked from 1 page: HTTP 404 Not Found, after redirecting to /void`, site, other, far)
		r.expectFindings("unchecked-link", `/401 linked from 1 page: could not check: HTTP 401 Unauthorized
/403 linked from 1 page: could not check: HTTP 403 Forbidden
/429 linked from 1 page: could not check: HTTP 429 Too Many Requests
/loop linked from 1 page: could not check: a redirect loop
/private/a linked from 1 page: could not check: disallowed by robots.txt
/sly linked from 1 page: could not check: disallowed by robots.txt, after redirecting to /private/b`, other)
		r.expectHitCounts(other, map[string]int{
			"/dead": 1, "/further": 0, "/private/a": 0, "/private/b": 0, "/excluded": 0, "/logout": 0, "/ad": 0, "/map.xml": 0, "/sitemap.xml": 0,
		})
		r.expectHitCounts(far, map[string]int{"/ok": 1})
	})
}

func TestLinksAreCheckedAgainOnARefresh(t *testing.T) {
	onBothEngines(t, func(r *rig) {
		other := testkit.NewSite(r, routes{"/a": text("Here."), "/b": reply(404, ""), "/c": reply(404, "")})
		site := r.site(routes{"/": text(story("front", under(other, "/a", "/b", "/c")...))})
		r.crawl(checkLinks)
		r.crawl(checkLinks)
		r.expectHitCounts(other, map[string]int{"/a": 1, "/b": 1, "/c": 1})
		r.crawl(crawler.CrawlOptions{CheckLinks: true, RetryFailed: true})
		r.expectHitCounts(other, map[string]int{"/a": 1, "/b": 2, "/c": 2})

		other.Set(routes{"/a": reply(410, ""), "/b": text("Back.")})
		site.Set(routes{"/": text(story("front", under(other, "/a", "/b")...))})
		r.crawl(crawler.CrawlOptions{Refresh: true})
		r.expectFindings("broken-link", "/b linked from 1 page: HTTP 404 Not Found", other)
		r.crawl(crawler.CrawlOptions{CheckLinks: true, Refresh: true})
		r.expectFindings("broken-link", "/a linked from 1 page: HTTP 410 Gone", other)
		r.expectHitCounts(other, map[string]int{"/a": 2, "/b": 3, "/c": 2})

		r.set("scope.include", fmt.Sprintf("[%s/, %s/b]", site.URL, other.URL))
		r.crawl()
		r.expect("kept", "/ /b")
	})
}

func TestLinksToHostsThatCannotBeAsked(t *testing.T) {
	onBothEngines(t, func(r *rig) {
		private := testkit.NewSite(r, routes{})
		unnamed := strings.Replace(private.URL, "127.0.0.1", "localhost", 1)
		down := testkit.NewSite(r, routes{"/robots.txt": reply(503, ""), "/a": text("Here.")})
		busy := testkit.NewSite(r, routes{"*": reply(429, "", "Retry-After", "7200"), "/sly": reply(302, "", "Location", unnamed+"/b")})
		r.site(routes{"/": text(story("front", unnamed+"/a", down.URL+"/a", busy.URL+"/sly", busy.URL+"/a", busy.URL+"/b"))})
		r.set("politeness.retries", "0", "politeness.per_host", "1")
		if s := r.crawl(checkLinks); len(s.Paused) > 0 {
			r.Errorf("got %+v", s)
		}
		got := r.findings("unchecked-link")
		for want, n := range map[string]int{"could not check": 5, "private or loopback address": 2, "host is down": 1, "429": 2} {
			if strings.Count(got, want) != n {
				r.Errorf("want %q %d times in\n%s", want, n, got)
			}
		}
		r.expectFindings("broken-link", "")

		down.Set(routes{"/robots.txt": nil})
		r.crawl(crawler.CrawlOptions{CheckLinks: true, Refresh: true})
		r.expectHitCounts(down, map[string]int{"/a": 1})
		r.expectHitCounts(busy, map[string]int{"/a": 1, "/b": 0})
		if hits := private.Hits(); len(hits) > 0 {
			r.Errorf("a private address got %v", hits)
		}
	})
}

func TestInterruptedChecksGoOn(t *testing.T) {
	onBothEngines(t, func(r *rig) {
		ctx, interrupt := context.WithCancel(r.Context())
		defer interrupt()
		var asked atomic.Int32
		other := testkit.NewSite(r, routes{"*": func(w http.ResponseWriter, _ *http.Request) {
			if asked.Add(1) == 20 {
				interrupt()
			}
			w.WriteHeader(http.StatusNotFound)
		}})
		var links []string
		for i := range 60 {
			links = append(links, fmt.Sprint(other.URL, "/", i))
		}
		r.site(routes{"/": text(story("front", links...))})
		r.set("politeness.per_host", "1")
		r.with(func(c *crawler.Crawler) error {
			if _, err := c.Crawl(ctx, checkLinks); !errors.Is(err, context.Canceled) {
				r.Errorf("got %v", err)
			}
			return nil
		})
		before := asked.Load()
		if r.crawl(); asked.Load() != before {
			r.Error("a plain crawl went on with the checks")
		}
		r.crawl(checkLinks)
		if n := strings.Count(r.findings("broken-link"), "404 Not Found"); n != 60 || asked.Load() > 62 {
			r.Errorf("%d broken links from %d requests", n, asked.Load())
		}
	})
}

func TestRoundsOfChecksCountAsOneRefresh(t *testing.T) {
	r := newRig(t)
	other := testkit.NewSite(t, routes{"/1": reply(302, "", "Location", "/2"), "/2": reply(302, "", "Location", "/3"), "/3": text("Here.")})
	site := r.site(routes{"/": text(story("front", "/shy", other.URL+"/1")), "/shy": text(story("shy"))})
	r.crawl()
	site.Set(routes{"/shy": reply(403, "")})
	r.crawl(crawler.CrawlOptions{CheckLinks: true, Refresh: true})
	r.expectHitCounts(other, map[string]int{"/3": 1})
	r.expectReason("/shy", "kept", "not refreshed")
}

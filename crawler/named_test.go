package crawler_test

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/thresh/thresh/crawler"
	"github.com/thresh/thresh/internal/testkit"
)

func urlset(paths ...string) http.HandlerFunc {
	return text("<urlset><url><loc>"+strings.Join(paths, "</loc></url><url><loc>")+"</loc></url></urlset>", "Content-Type", "application/xml")
}

func TestASitemapIsLookedForWhereRobotsNamesNone(t *testing.T) {
	t.Parallel()
	page := func(name string) http.HandlerFunc { return text(story(name)) }
	for name, c := range map[string]struct {
		routes             routes
		setting            []string
		kept, skipped, ask string
	}{
		"at the root":     {routes: routes{"/sitemap.xml": urlset("/d/a", "/out")}, kept: "/d/ /d/a", skipped: "/out /sitemap.xml"},
		"beside the seed": {routes: routes{"/d/sitemap.xml": urlset("/d/a")}, kept: "/d/ /d/a", skipped: "/d/sitemap.xml"},
		"moved":           {routes: routes{"/sitemap.xml": to("/wp-sitemap.xml"), "/wp-sitemap.xml": urlset("/d/a")}, kept: "/d/ /d/a", skipped: "/wp-sitemap.xml"},
		"linked":          {routes: routes{"/d/": text(story("d", "/sitemap.xml")), "/sitemap.xml": urlset("/d/a")}, kept: "/d/ /d/a", skipped: "/sitemap.xml"},
		"linked, a page":  {routes: routes{"/d/": text(story("d", "/sitemap.xml")), "/sitemap.xml": page("other")}, kept: "/d/", skipped: "/sitemap.xml"},
		"not found":       {kept: "/d/"},
		"a soft 404":      {routes: routes{"*": text(story("sorry", "/d/a"))}, kept: "/d/"},
		"a fault":         {routes: routes{"*": reply(500, "")}, kept: "/d/"},
		"to a page":       {routes: routes{"*": to("/d/a")}, kept: "/d/"},
		"to itself":       {routes: routes{"*": to("/sitemap.xml")}, kept: "/d/"},
		"disallowed":      {routes: routes{"/robots.txt": text("User-agent: *\nDisallow: /*.xml")}, kept: "/d/", ask: "never"},
		"named":           {routes: routes{"/robots.txt": text("Sitemap: /m"), "/m": urlset("/d/")}, kept: "/d/", skipped: "/m", ask: "never"},
		"turned off":      {setting: []string{"scope.sitemaps", "false"}, kept: "/d/", ask: "never"},
		"excluded":        {setting: []string{"scope.exclude", `["*.xml"]`}, kept: "/d/", ask: "never"},
		"seeds only":      {setting: []string{"scope.max_depth", "0"}, kept: "/d/", ask: "never"},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			site := testkit.NewSite(t, routes{"/d/": page("d"), "/d/a": page("a"), "/out": page("out")})
			site.Set(c.routes)
			r.cfg.Seeds = []string{site.URL + "/d/"}
			r.set(c.setting...)
			if s := r.crawl(); s.Failed+s.Redirect+s.Queued > 0 {
				t.Errorf("got %+v", s)
			}
			r.expect("kept", c.kept)
			r.expect("skipped", c.skipped)
			if asked := len(site.Hits("/sitemap.xml")); (asked == 0) != (c.ask == "never") {
				t.Errorf("it was asked for %d times", asked)
			}
		})
	}
}

func TestOnlyARefreshGuessesAgain(t *testing.T) {
	t.Parallel()
	onBothEngines(t, func(r *rig) {
		site := r.site(routes{"/": text(story("front")), "/a": text(story("a"))})
		r.crawl()
		r.crawl()
		if asked := len(site.Hits("/sitemap.xml")); asked != 1 {
			r.Errorf("it was asked for %d times", asked)
		}
		site.Set(routes{"/sitemap.xml": urlset("/a")})
		r.crawl(crawler.CrawlOptions{Refresh: true})
		r.expect("kept", "/ /a")
	})
}

func TestAMissedGuessHidesNoBrokenLink(t *testing.T) {
	t.Parallel()
	for _, linking := range []string{"/a", "/c"} { // The link comes while the guess is queued, or after it.
		r := newRig(t)
		site := r.site(routes{"/": text(story("front", "/a")), "/a": text(story("a", "/b")), "/b": text(story("b", "/c"))})
		site.Set(routes{linking: text(story("linking", "/sitemap.xml"))})
		r.crawl()
		r.expectReason("/sitemap.xml", "failed", "404")
	}
}

func TestARefreshAsksFirstForPagesWhoseDateHasMoved(t *testing.T) {
	t.Parallel()
	onBothEngines(t, func(r *rig) {
		const pages = 60
		dated := func(moved int) routes {
			list := "<urlset>"
			for i := range pages {
				year := 2001
				if i >= moved {
					year++
				}
				list += fmt.Sprintf("<url><loc>/p%d</loc><lastmod>%d-01-01</lastmod></url>", i, year)
			}
			return routes{"/sitemap.xml": text(list + "</urlset>")}
		}
		site := r.site(routes{"/": text(story("front")), "*": func(w http.ResponseWriter, req *http.Request) { fmt.Fprint(w, story(req.URL.Path)) }})
		site.Set(dated(pages))
		r.set("politeness.per_host", "1")
		r.crawl()
		site.Set(dated(pages - 1))
		lastOfAll := func() bool {
			before := len(site.Hits())
			r.crawl(crawler.CrawlOptions{Refresh: true})
			hits := site.Hits()[before:]
			if len(hits) != pages+3 {
				r.Errorf("a refresh made %d requests", len(hits))
			}
			return slices.IndexFunc(hits, func(h testkit.Hit) bool { return h.Path == fmt.Sprint("/p", pages-1) }) > pages/4
		}
		if lastOfAll() || !lastOfAll() {
			r.Error("the page is to be early once, after its date has moved")
		}
	})
}

func TestFollowOnly(t *testing.T) {
	t.Parallel()
	onBothEngines(t, func(r *rig) {
		site := r.site(routes{"/": text(story("front", "/tag/0")), "/a": text(story("a")), "/b": text(story("b"))})
		for i := range 8 {
			site.Set(routes{fmt.Sprint("/tag/", i): text(testkit.Story(i, fmt.Sprint("/tag/", min(i+1, 7)), "/a"))})
		}
		const tags = "/tag/0 /tag/1 /tag/2 /tag/3 /tag/4 /tag/5 /tag/6 /tag/7"
		r.set("scope.follow_only", "[/tag/]")
		r.crawl()
		r.expect("kept", "/ /a")
		r.expectReason("/tag/7", "skipped", "scope.follow_only")

		r.set("scope.follow_only", "[]")
		r.crawl()
		r.expect("kept", "/ /a "+tags)

		r.set("scope.follow_only", "[/tag/]")
		site.Set(routes{"/tag/7": text(story("more", "/b"))})
		if s := r.crawl(crawler.CrawlOptions{Refresh: true}); s.Held > 0 || s.Refresh.NotRefreshed > 0 || s.Refresh.New != 1 {
			r.Errorf("got %+v, %+v", s, s.Refresh)
		}
		r.expect("kept", "/ /a /b")
		r.expect("skipped", tags)
		r.expectReason("/tag/7", "skipped", "scope.follow_only")
	})
}

func TestAFollowedCalendarEndsAndAnArchiveDoesNot(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	site := r.site(routes{"/": text(story("front", "/list/calendar?n=0", "/list/archive?n=0")), "*": func(w http.ResponseWriter, req *http.Request) {
		switch n := number(req, "n"); req.URL.Path {
		case "/list/calendar":
			fmt.Fprintf(w, `<html><a href=/>Home</a> <a href="?n=%d">Month %[1]d</a>`, n+1)
		case "/list/archive": // Only its last page leads to anything new.
			fmt.Fprintf(w, `<html><a href="/%s">Post %d</a> <a href="?n=%d">Older</a>`, strings.Repeat("old", n/120), n, min(n+1, 120))
		default:
			fmt.Fprint(w, story("old"))
		}
	}})
	r.set("scope.follow_only", "[/list/]", "scope.host_budget", "600")
	r.crawl()
	if r.expect("kept", "/ /old"); len(site.Hits()) > 200 {
		t.Errorf("it took %d requests", len(site.Hits()))
	}
}

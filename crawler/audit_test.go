package crawler_test

import (
	"strings"
	"testing"

	"github.com/thresh/thresh/crawler"
	"github.com/thresh/thresh/internal/testkit"
)

// expectFindings checks the findings of a problem, one a line, with the origins of these sites left out.
func (r *rig) expectFindings(problem, want string, sites ...*testkit.Site) {
	r.Helper()
	got := ""
	r.with(func(c *crawler.Crawler) error {
		findings, err := c.Audit(r.Context())
		for _, f := range findings {
			if f.Problem == problem {
				got += f.URL + " " + f.Detail + "\n"
			}
		}
		return err
	})
	for _, site := range sites {
		got = strings.ReplaceAll(got, site.URL, "")
	}
	if strings.TrimSpace(got) != strings.TrimSpace(want) {
		r.Errorf("%s: got\n%s\nwant\n%s", problem, got, want)
	}
}

func TestBrokenAnchors(t *testing.T) {
	onBothEngines(t, func(r *rig) {
		const html = "text/html"
		site := r.site(routes{
			"/": text(story("front", "/guide#fees", "/guide#hours", "/other", "/moved#fees", "/moved#rates", "/pointed#x", "/refreshed#x",
				"/twin#a", "/twin-print#a", "/hidden#x", "/notes.txt#x", "/app#x", "/dead#x", "/loop#x", "https://example.org/#x")),
			"/guide": text(story("guide") + `<h2 id=fees>Fees</h2>`), "/other": text(story("other", "/guide#hours", "#nowhere")),
			"/moved": reply(301, "", "Location", "/guide"), "/pointed": reply(301, "", "Location", "/guide#fees"),
			"/refreshed": text(`<html><meta http-equiv=refresh content="0; url=/guide#fees">`), "/loop": reply(302, "", "Location", "/loop"),
			"/twin": text(story("twin") + `<hr id=a>`), "/twin-print": text(story("twin")),
			"/hidden":    text(`<html><meta name=robots content=noindex>` + story("hidden")),
			"/notes.txt": text("Plain notes on the tides.", "Content-Type", "text/plain"),
			"/app":       text(`<div id=app></div><script src=app.js></script>`, "Content-Type", html),
		})
		r.crawl()
		r.expectLog("/twin-print→/twin")
		const others = `/other#nowhere linked from /other: the page has no such id or name
/twin-print#a linked from /: the page has no such id or name`
		r.expectFindings("broken-anchor", `/guide#hours linked from 2 pages, such as /other: the page has no such id or name
/hidden#x linked from /: the page has no such id or name
/moved#rates linked from /: it redirects to /guide, which has no such id or name
`+others, site)

		// An id changes and the text does not. What a stale page has now is not known.
		site.Set(routes{"/guide": text(story("guide") + `<h2 id=hours><a name=fees></a><a name=rates></a>Fees</h2>`), "/hidden": reply(403, "")})
		r.crawl(crawler.CrawlOptions{Refresh: true})
		r.expectFindings("broken-anchor", others, site)
		site.Set(routes{"/twin-print": reply(403, "")})
		r.crawl(crawler.CrawlOptions{Refresh: true})
		r.expectFindings("broken-anchor", "/other#nowhere linked from /other: the page has no such id or name", site)
	})
}

func TestPageThatLosesItsLinksIsAnOrphan(t *testing.T) {
	onBothEngines(t, func(r *rig) {
		const noIndex = `<html><meta name=robots content=noindex>`
		site := r.site(routes{
			"/":      text(story("front", "/a", "/hub", "/pager", "/named?x", "/b?ref=1")),
			"/a":     text(story("a", "/a")),
			"/hub":   text(story("hub", "/below")),
			"/pager": text(noIndex + story("pager", "/old")),
			"/below": text(story("below")), "/old": text(story("old")), "/mapped": text(story("mapped")), "/b": text(story("b")),
			"/named?x": text(`<html><link rel=canonical href=/named>` + story("named")), "/named": text(story("named")),
			"/robots.txt": text("Sitemap: /map.xml"), "/map.xml": text("<urlset><url><loc>/mapped</loc></url></urlset>"),
		})
		r.set("scope.max_pages", "1")
		r.crawl()
		r.set("scope.max_pages", "0", "scope.ignore_params", "[ref]")
		r.crawl()
		r.expectReason("/b", "kept", "")
		r.expectFindings("orphan", "/mapped listed in /map.xml", site)

		site.Set(routes{
			"/": text(story("front", "/hub", "/pager", "/named?x", "/b")), "/hub": reply(404, ""), "/pager": reply(403, ""),
			"/map.xml": text("<urlset><url><loc>/</loc></url></urlset>"),
		})
		r.crawl(crawler.CrawlOptions{Refresh: true})
		r.expectFindings("orphan", `/a no page links to it any more; it was found on /
/below no page links to it any more; it was found on /hub
/mapped no page links to it any more; it was found on /map.xml`, site)
	})
}

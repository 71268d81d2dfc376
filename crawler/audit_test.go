package crawler_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/thresh/thresh/crawler"
	"github.com/thresh/thresh/internal/testkit"
)

// findings returns those of a problem, one a line and sorted, without the origins of these sites.
func (r *rig) findings(problem string, sites ...*testkit.Site) string {
	var lines []string
	r.with(func(c *crawler.Crawler) error {
		findings, err := c.Audit(r.Context())
		for _, f := range findings {
			line := f.URL + " " + f.Detail
			for _, site := range sites {
				line = strings.ReplaceAll(line, site.URL, "")
			}
			if f.Problem == problem {
				lines = append(lines, line)
			}
		}
		return err
	})
	slices.Sort(lines)
	return strings.Join(lines, "\n")
}

func (r *rig) expectFindings(problem, want string, sites ...*testkit.Site) {
	r.Helper()
	if got := r.findings(problem, sites...); got != want {
		r.Errorf("%s: got\n%s\nwant\n%s", problem, got, want)
	}
}

func TestBrokenAnchors(t *testing.T) {
	onBothEngines(t, func(r *rig) {
		const html = "text/html"
		site := r.site(routes{
			"/": text(story("front", "/guide#fees", "/guide#hours", "/other", "/moved#fees", "/moved#rates", "/pointed#x", "/refreshed#x",
				"/twin#a", "/twin-print#a", "/hidden#x", "/tags#x", "/notes.txt#x", "/app#x", "/dead#x", "/loop#x", "/#top")),
			"/guide": text(story("guide") + `<h2 id=fees>Fees</h2>`), "/other": text(story("other", "/guide#hours", "#nowhere")),
			"/moved": reply(301, "", "Location", "/guide"), "/pointed": reply(301, "", "Location", "/guide#fees"),
			"/refreshed": text(`<html><meta http-equiv=refresh content="0; url=/guide#fees">`), "/loop": reply(302, "", "Location", "/loop"),
			"/twin": text(story("twin") + `<hr id=a>`), "/twin-print": text(story("twin")),
			"/hidden":    text(`<html><meta name=robots content=noindex>` + story("hidden")),
			"/tags":      text(story("tags")),
			"/notes.txt": text("Plain notes on the tides.", "Content-Type", "text/plain"),
			"/app":       text(`<div id=app></div><script src=app.js></script>`, "Content-Type", html),
		})
		r.set("scope.follow_only", "[/tags]")
		r.crawl()
		r.expectLog("/twin-print→/twin")
		const others = `/other#nowhere linked from /other: the page has no such id or name
/tags#x linked from /: the page has no such id or name
/twin-print#a linked from /: the page has no such id or name`
		r.expectFindings("broken-anchor", `/guide#hours linked from 2 pages, such as /other: the page has no such id or name
/hidden#x linked from /: the page has no such id or name
/moved#rates linked from /: it redirects to /guide, which has no such id or name
`+others, site)

		// An id changes and the text does not. What a stale page has now is not known.
		site.Set(routes{"/guide": text(story("guide") + `<h2 id=hours><a name=fees></a><a name=rates></a>Fees</h2>`), "/hidden": reply(403, "")})
		r.crawl(crawler.CrawlOptions{Refresh: true})
		r.expectFindings("broken-anchor", others, site)
		site.Set(routes{"/twin-print": reply(403, ""), "/tags": reply(403, "")})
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

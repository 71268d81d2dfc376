package crawler_test

import (
	"strings"
	"testing"

	"github.com/thresh/thresh/internal/testkit"
)

func TestASitemapOnAnotherHostIsRead(t *testing.T) {
	t.Parallel()
	onBothEngines(t, func(r *rig) {
		site := r.site(routes{"/": text(story("front")), "/orphan": text(story("orphan"))})
		cdn, third := testkit.NewSite(r, routes{}), testkit.NewSite(r, routes{})
		listed := func(url string) string { return "<sitemap><loc>" + url + "</loc></sitemap>" }
		site.Set(routes{"/robots.txt": text("Sitemap: " + cdn.URL + "/index.xml\nSitemap: " + cdn.URL + "/page")})
		cdn.Set(routes{
			"/robots.txt": text("Sitemap: " + cdn.URL + "/own.xml"),
			"/index.xml":  text("<sitemapindex>" + listed(cdn.URL+"/part.xml") + listed(third.URL+"/far.xml") + "</sitemapindex>"),
			"/part.xml":   text("<urlset><url><loc>" + site.URL + "/orphan</loc></url><url><loc>" + cdn.URL + "/out</loc></url></urlset>"),
			"/page":       text(story("no sitemap")),
		})
		r.crawl()
		r.expect("kept", "/ /orphan")
		for _, path := range []string{"/out", "/far.xml", "/page"} {
			r.expectReason(path, "skipped", "out of scope")
		}
		if hits := append(cdn.Hits("/own.xml", "/out"), third.Hits()...); len(hits) > 0 {
			r.Errorf("got the requests %v", hits)
		}
	})
}

func TestASitemapAtAPrivateAddressIsNotRead(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	site, cdn := r.site(routes{"/": text(story("front"))}), testkit.NewSite(t, routes{})
	site.Set(routes{"/robots.txt": text("Sitemap: " + strings.Replace(cdn.URL, "127.0.0.1", "localhost", 1) + "/site.xml")})
	r.crawl()
	r.expectReason("/site.xml", "skipped", "private or loopback")
	if hits := cdn.Hits(); len(hits) > 0 {
		t.Errorf("got the requests %v", hits)
	}
}

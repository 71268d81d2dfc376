package query_test

import (
	"fmt"
	"log/slog"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/thresh/thresh/config"
	"github.com/thresh/thresh/crawler"
	"github.com/thresh/thresh/internal/ingest/settings"
	"github.com/thresh/thresh/internal/query"
	"github.com/thresh/thresh/internal/testkit"
)

func crawlAndLook(t *testing.T, cfg config.Config, site *testkit.Site, look func(query.View)) {
	cfg.Seeds, cfg.Politeness.Delay, cfg.Store.Data = []string{site.URL}, 0, t.TempDir()
	c, err := crawler.Open(t.Context(), cfg, crawler.Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer c.Close()
	if _, err := c.Crawl(t.Context(), crawler.CrawlOptions{}); err != nil {
		t.Fatal(err)
	}
	r, err := query.Open(t.Context(), cfg, settings.Read, slog.Default())
	if err == nil {
		defer r.Close()
		err = r.Look(t.Context(), func(v query.View) error {
			look(v)
			return nil
		})
	}
	if err != nil {
		t.Fatal(err)
	}
}

func TestAudit(t *testing.T) {
	text, story := testkit.Text, testkit.Story[string]
	canonical := func(to string) string { return `<html><link rel=canonical href="` + to + `">` }
	moved := func(to string) http.HandlerFunc { return testkit.Reply(301, "", "Location", to) }
	site := testkit.NewSite(t, testkit.Routes{
		"/":  text(story("front", "/dead", "./dead", "/1", "/gone", "/pager", "/lost", "/other", "/twin", "/twins", "/named")),
		"/1": moved("/2"), "/2": moved("/3"), "/3": moved("/end"), "/gone": moved("/void"),
		"/end":   text(story("end", "/dead")),
		"/pager": text(`<html><meta name=robots content=noindex>` + story("pager", "/old", "/dead")), "/old": text(story("old")),
		"/lost": text(canonical("/nowhere") + story("lost")), "/other": text(canonical("/hidden") + story("other")),
		"/twin": text(story("twin")), "/twins": text(story("twin")), "/named": text(canonical("/twin") + story("twin")),

		"/hidden": text(story("hidden", "/hidden")), "/robots.txt": text("Sitemap: /map.xml"),
		"/map.xml": text("<urlset><url><loc>/</loc></url><url><loc>/old</loc></url><url><loc>/end</loc></url><url><loc>/hidden</loc></url></urlset>"),
	})
	crawlAndLook(t, config.Default(), site, func(v query.View) {
		index := v.IndexLinks()
		got := ""
		for _, f := range v.Audit(index) {
			got += strings.ReplaceAll(fmt.Sprintln(f.Problem, f.URL, f.Detail), site.URL, "")
		}
		const want = `broken-link /dead linked from 3 pages: HTTP 404 Not Found
broken-link /gone linked from 1 page: HTTP 404 Not Found, after redirecting to /void
redirect-chain /1 /1 → /2 → /3 → /end
canonical-broken /lost its canonical /nowhere failed: HTTP 404 Not Found
canonical-differs /other its canonical /hidden has other text
copy-without-canonical /twins a copy of /twin
orphan /hidden listed in /map.xml
`
		links := v.LinksTo(site.URL + "/dead")
		if got != want || strings.ReplaceAll(fmt.Sprint(links), site.URL, "") != "[{/ more} {/end more} {/pager more}]" {
			t.Errorf("got\n%s%v", got, links)
		}
	})
}

func TestEachConfigLineDoesWhatItSays(t *testing.T) {
	pages := testkit.Routes{"/blog/own": testkit.Text(testkit.Story("own"))}
	for i := range 5 {
		for _, form := range []string{"/a/%d", "/a/%d/print", "/a/%d?ref=x", "/%%E6%%97%%A7%%E7%%89%%88/a/%d", "/blog/a/%d"} {
			pages[fmt.Sprintf(form, i)] = testkit.Text(testkit.Story(i))
		}
	}
	pages["/blog/b"] = testkit.Text(testkit.Story("b"))
	pages["/b"] = pages["/blog/b"]
	site := testkit.NewSite(t, pages)
	var causes []query.Cause
	crawlAndLook(t, config.Default(), site, func(v query.View) { causes = v.Causes(query.Filter{}) })
	got := ""
	for _, c := range causes {
		got += fmt.Sprintln(c.Pattern, c.Config, c.Stops, c.Costs)
		file := filepath.Join(t.TempDir(), "thresh.yaml")
		if err := os.WriteFile(file, []byte("scope:\n  max_depth: 5\n"+c.Config), 0o600); err != nil {
			t.Fatal(err)
		}
		cfg, err := config.Load(file)
		if err != nil {
			t.Fatal(err)
		}
		crawlAndLook(t, cfg, site, func(v query.View) {
			if s := v.Status(); s.Duplicate != 21-c.Stops || s.Kept != 8-c.Costs {
				t.Errorf("%s leaves %d kept pages and %d copies", c.Config, s.Kept, s.Duplicate)
			}
		})
	}
	const want = `/blog scope.exclude: ["/blog/"] 6 1
/旧版 scope.exclude: ["/旧版/"] 5 0
/print scope.exclude: ["*/print$"] 5 0
?ref=* scope.ignore_params: ["ref"] 5 0
`
	if got != want {
		t.Errorf("got\n%s", got)
	}
}

func TestOneBlockStopsAllCausesInAnyConfigFile(t *testing.T) {
	pages := testkit.Routes{"/collections/sale": testkit.Text(testkit.Story("sale")), "/private": testkit.Text(testkit.Story("private"))}
	for _, name := range []string{"hat", "cap", "bag"} {
		for _, form := range []string{"/p/%s", "/p/%s?ref=x", "/collections/sale/p/%s", "/Collections/gifts/p/%s", "/share/it's-%s"} {
			pages[fmt.Sprintf(form, name)] = testkit.Text(testkit.Story(name))
		}
	}
	site := testkit.NewSite(t, pages)
	load := func(text string) config.Config {
		file := filepath.Join(t.TempDir(), "thresh.yaml")
		must(t, os.WriteFile(file, []byte(text), 0o600))
		cfg, err := config.Load(file)
		must(t, err)
		return cfg
	}
	const file = "scope:\n  max_depth: 5\nscope.exclude: [/private]\n"
	var block query.ConfigBlock
	crawlAndLook(t, load(file), site, func(v query.View) { block = v.ConfigBlock(v.Causes(query.Filter{})) })
	expect(t, "causes, copies, costs", [3]int{block.Causes, block.Copies, block.Costs}, [3]int{3, 12, 0})
	cfg := load(file + block.YAML + block.YAML)
	expect(t, "max_depth", cfg.Scope.MaxDepth, 5)
	crawlAndLook(t, cfg, site, func(v query.View) {
		expect(t, "kept pages and copies under\n"+block.YAML, [2]int{v.Status().Kept, v.Status().Duplicate}, [2]int{5, 0})
	})
}

package web

import (
	"bytes"
	"errors"
	"fmt"
	"net/url"
	"strings"
	"testing"

	"github.com/thresh/thresh/config"
	"github.com/thresh/thresh/crawler"
	"github.com/thresh/thresh/internal/query"
	"github.com/thresh/thresh/internal/testkit"
)

func TestBrokenAnchorLeadsToItsLinks(t *testing.T) {
	onBothEngines(t, func(t *testing.T, cfg config.Config) {
		site := testkit.NewSite(t, testkit.Routes{
			"/":      testkit.Text(testkit.Story("front") + `<a href=/guide#fees>Our fees</a> <a href="/guide#<b>">When we open</a>`),
			"/guide": testkit.Text(testkit.Story("guide") + `<hr id=fees>`),
		})
		cfg.Seeds = []string{site.URL}
		c, err := crawler.Open(t.Context(), cfg, crawler.Options{})
		check(t, err)
		_, err = c.Crawl(t.Context(), crawler.CrawlOptions{})
		check(t, errors.Join(err, c.Close()))
		view := serve(t, cfg)
		expectOn(t, view+"/audit?problem=broken-anchor", "1 finding", "%2fguide%23%253Cb%253E", "no such id or name", "not: #fees")
		expectOn(t, view+"/links?url="+url.QueryEscape(site.URL+"/guide#%3Cb%3E"), "1 page links to", "When we open", "not: Our fees")

		var report strings.Builder
		check(t, lookAt(cfg)(t.Context(), func(v query.View) error { return Write(&report, v) }))
		if got := report.String(); !strings.Contains(got, "Found 1 broken-anchor.") || !strings.Contains(got, "no such id") || strings.Contains(got, "/links?") {
			t.Errorf("the report is\n%s", got)
		}
	})
}

// shop has one product with 60 equal copies and 12 that add more and more to it, 24 look-alikes, and a redirect.
func shop(t *testing.T) *testkit.Site {
	hat, form := testkit.Prose("hat", 600), testkit.Prose("form", 1500)
	more := strings.Fields(testkit.Prose("more", 50)[0])
	routes := testkit.Routes{"/hat": testkit.Text(testkit.Page(hat)), "/moved": testkit.Reply(301, "", "Location", "/hat")}
	for i := range 60 {
		routes[fmt.Sprintf("/share/%c%c", 'a'+i/26, 'a'+i%26)] = routes["/hat"]
	}
	for i := range 12 {
		routes[fmt.Sprintf("/edited/%c", 'a'+i)] = testkit.Text(testkit.Page(append(hat[:len(hat):len(hat)], strings.Join(more[:20+2*i], " "))))
	}
	for i := range 24 {
		routes[fmt.Sprintf("/invoice-%d", 100+i)] = testkit.Text(fmt.Sprintf("<title>Invoice %d</title><h1>Invoice %[1]d</h1><p>You owe %[1]d euros. %s", 100+i, strings.Join(form, "<p>")))
	}
	return testkit.NewSite(t, routes)
}

func expectInReport(t *testing.T, cfg config.Config, wants ...string) string {
	t.Helper()
	var report bytes.Buffer
	check(t, lookAt(cfg)(t.Context(), func(v query.View) error { return Write(&report, v) }))
	expectIn(t, "the report", report.String(), wants...)
	return report.String()
}

func TestScreensOfAShop(t *testing.T) {
	onBothEngines(t, func(t *testing.T, cfg config.Config) {
		site := shop(t)
		cfg.Seeds = []string{site.URL}
		crawl(t.Context(), t, cfg, crawler.Options{})
		view := serve(t, cfg)
		hat, invoice := url.QueryEscape(site.URL+"/hat"), url.QueryEscape(site.URL+"/invoice-100")
		share := fingerprint("Another path/share/")
		for path, wants := range map[string][]string{
			"/":                               {`<a href="/look-alikes">24</a>`, `<a href="/urls?state=redirect">1</a>`, `<a href="/groups">72</a>`},
			"/urls?state=redirect":            {"/moved", "/hat"},
			"/urls?state=duplicate&page=2":    {"51–72 of 72"},
			"/why?url=" + site.URL + "/moved": {`redirects to <a class="url" href="/why?url=`},

			"/groups?max=99.99":                 {`href="/copies?max=99.99&amp;of=` + hat + `">and 7 more`, "1 of 1,"},
			"/copies?max=99.99&of=" + hat:       {"12 of 72", "not: /share/", `name="of"`},
			"/groups?min=99.99&max=90":          {"shows 90% to 99.99%", "12 copies"},
			"/look-alikes?host=x&of=" + invoice: {"Look-alikes of", `<span class="quiet">0 of `, `name="of"`, "that passes this filter"},
			"/problems?state=failed":            {"Failed URLs", "There is none"},

			"/search?q=euros":          {"24 pages match"},
			"/search?q=euros+xyzzy":    {"24 pages have some"},
			"/search?q=euros+" + hat:   {"not: is not known", "Invoice 100"},
			"/search?q=" + hat + "red": {"is not known"},

			"/patterns":                {"2 causes", "- &#34;/share/&#34;", "- &#34;/edited/&#34;", "thresh prune --data here"},
			"/patterns?shown=" + share: {"not: - &#34;/share/&#34;", "- &#34;/edited/&#34;"},
			"/patterns?shown=" + share + "&use=" + share: {"72 copies of 2 causes"},
			"/cause?cause=Another+path&pattern=/share/":  {"60 copies of 1 cause", "1–50 of 60"},
		} {
			expectOn(t, view+path, wants...)
		}

		report := expectInReport(t, cfg, "10 of 12 copies that differ", "10 of 23 pairs of look-alikes", "- &#34;/share/&#34;", "not: --data here")
		_, diffs, _ := strings.Cut(report, `id="diff-1"`)
		first, _, _ := strings.Cut(diffs, "</summary>")
		expectIn(t, "the first difference", first, "/edited/l")
		diffs, _, _ = strings.Cut(diffs, `id="look-alikes"`)
		expectIn(t, "the differences", diffs, "not: /share/", "11 equal paragraphs")
	})
}

func TestAStoreWithoutCopiesAndWithHeldLosses(t *testing.T) {
	onBothEngines(t, func(t *testing.T, cfg config.Config) {
		routes := testkit.Routes{}
		for i := range 8 {
			routes[fmt.Sprint("/", i)] = testkit.Text(testkit.Story(i))
		}
		site := testkit.NewSite(t, routes)
		cfg.Seeds = []string{site.URL}
		crawl(t.Context(), t, cfg, crawler.Options{})
		expectInReport(t, cfg, "No page was dropped as a copy", "not: 0 of the pages")

		for i := range 8 {
			site.Set(testkit.Routes{fmt.Sprint("/", i): nil})
		}
		c, err := crawler.Open(t.Context(), cfg, crawler.Options{})
		check(t, err)
		_, err = c.Crawl(t.Context(), crawler.CrawlOptions{Refresh: true})
		check(t, err)
		check(t, c.Close())
		expectOn(t, serve(t, cfg), "Held losses", "<strong>8 pages</strong>", "--accept-losses --data here", "/audit?problem=stale")
	})
}

func TestACutListOfRulesSaysSo(t *testing.T) {
	rules := make([]query.Rule, 23)
	var page strings.Builder
	check(t, parseTemplates(nil).ExecuteTemplate(&page, "overview", overview{Status: query.Status{Rules: rules}, SomeRules: excerptOf(rules, 20)}))
	expectIn(t, "the overview", page.String(), "and 3 more")
}

func TestASimilarityIsRoundedOneWay(t *testing.T) {
	var page strings.Builder
	check(t, parseTemplates(nil).ExecuteTemplate(&page, "gates", []query.Gate{{Score: 0.95, Exact: 0.94996, Applies: true}}))
	expectIn(t, "the gates", page.String(), "94.9%")
	for share, want := range map[float64]string{0: "0%", 0.0004: "under 0.1%", 0.94996: "94.9%", 0.99999: "99.9%", 1: "100%"} {
		if got := percent(share); got != want {
			t.Errorf("%v: got %s, want %s", share, got, want)
		}
	}
}

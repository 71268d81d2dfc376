package crawler_test

import (
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/thresh/thresh/crawler"
	"github.com/thresh/thresh/internal/testkit"
)

// tracker lists tickets, the newest first and five to a page. Every third is closed, and listed only
// under state=closed. Its filters and sort orders make 7,680 views, before their pages.
type tracker struct {
	tickets atomic.Int64
	pager   string // the name of that parameter
}

func newTracker(tickets int64, pager string) *tracker {
	tr := &tracker{pager: pager}
	tr.tickets.Store(tickets)
	return tr
}

func (tr *tracker) ServeHTTP(w http.ResponseWriter, req *http.Request) {
	if strings.HasPrefix(req.URL.Path, "/ticket/") {
		fmt.Fprint(w, story(req.URL.Path))
		return
	}
	if req.URL.Path != "/tickets" {
		http.NotFound(w, req)
		return
	}
	var rows []string
	for n := int(tr.tickets.Load()); n > 0; n-- {
		has := func(name string, values int) bool {
			return number(req, name) == 0 || number(req, name) == n%values+1
		}
		if (n%3 == 0) == (req.FormValue("state") == "closed") && has("label", 7) && has("owner", 4) {
			rows = append(rows, fmt.Sprintf(`<li><a href="/ticket/%d">%.60s</a></li>`, n, prose(fmt.Sprint(n), 60)[0]))
		}
	}
	if number(req, "sort")%2 == 1 {
		slices.Reverse(rows)
	}
	link := func(name string, value any, text string) string {
		query := req.URL.Query()
		query.Del(tr.pager)
		query.Set(name, fmt.Sprint(value))
		return fmt.Sprintf(`<a href="?%s">%s</a> `, shuffledQuery(query), text)
	}
	menu := link("state", "closed", "Closed")
	for _, filter := range []struct {
		name   string
		values int
	}{{"label", 7}, {"owner", 4}, {"sort", 5}, {"layout", 3}, {"theme", 3}} {
		for value := range filter.values {
			menu += link(filter.name, value+1, filter.name)
		}
	}
	page := max(number(req, tr.pager), 1)
	if 5*page < len(rows) {
		menu += link(tr.pager, page+1, fmt.Sprint(page+1))
	}
	rows = rows[5*(page-1) : min(5*page, len(rows))]
	fmt.Fprintf(w, "<!doctype html><title>Tickets</title><nav>%s</nav><main><h1>Tickets</h1><ul>%s</ul></main>", menu, strings.Join(rows, ""))
}

func shuffledQuery(query url.Values) string {
	var pairs []string
	for name := range maps.Keys(query) {
		pairs = append(pairs, name+"="+query.Get(name))
	}
	return strings.Join(pairs, "&")
}

func (r *rig) expectTickets(n int) {
	r.Helper()
	urls := r.urls()
	for i := 1; i <= n; i++ {
		if u := urls[fmt.Sprint("/ticket/", i)]; u.State != "kept" {
			r.Errorf("ticket %d is %q", i, u.State)
		}
	}
}

func TestFiltersAreLearnedAndLoseNoPage(t *testing.T) {
	t.Parallel()
	onBothEngines(t, func(r *rig) {
		tr := newTracker(45, "page")
		site := r.site(routes{"/": text(story("front", "/tickets")), "*": tr.ServeHTTP})
		r.set("scope.max_pages", "70") // the next run has only the store to go by
		r.crawl()
		r.set("scope.max_pages", "4000")
		s := r.crawl()
		if s.Queued > 0 || len(site.Hits()) > 1500 {
			r.Errorf("got %+v from %d requests", s, len(site.Hits()))
		}
		r.expectTickets(45)
		if !slices.ContainsFunc(slices.Collect(maps.Values(r.urls())), func(u crawler.URL) bool { return strings.Contains(u.Reason, "only filters") }) {
			r.Error("no view was skipped as filtered")
		}

		tr.tickets.Store(54)
		r.crawl(crawler.CrawlOptions{Refresh: true})
		r.expectTickets(54)
	})
}

// The front page links to all but the oldest closed tickets, so the views before their page are idle.
func TestThePagerOfAnIdleViewIsWalked(t *testing.T) {
	t.Parallel()
	for _, pager := range []string{"page", "seite"} {
		r, tr := newRig(t), newTracker(90, pager)
		links := []string{"/tickets"}
		for n := 4; n <= 90; n++ {
			links = append(links, fmt.Sprint("/ticket/", n))
		}
		r.site(routes{"/": text(story("front", append(links, "/ticket/1", "/ticket/2")...)), "*": tr.ServeHTTP})
		r.set("scope.exclude", `["?label=", "?owner=", "?sort=1", "?sort=3", "?sort=5", "?theme="]`)
		r.crawl()
		r.expectTickets(90)
	}
}

func TestEachValueIsTriedOnEachPath(t *testing.T) {
	t.Parallel()
	r, pages := newRig(t), routes{}
	var links []string
	for n := range 30 {
		path := fmt.Sprint("/repo/", n)
		links = append(links, path+"?tab=issues")
		pages[path+"?tab=issues"] = text(story("no issues", "?tab=issues&state=closed"))
		pages[path+"?tab=issues&state=closed"] = text(story("no issues", "/"))
	}
	pages["/"] = text(story("front", links...))
	pages["/repo/29?tab=issues&state=closed"], pages["/old"] = text(story("no issues", "/old")), text(story("old"))
	r.site(pages)
	r.set("politeness.per_host", "1")
	r.crawl()
	r.expectReason("/old", "kept", "")
}

func TestCombinationsWithTextOfTheirOwnAreAllFetched(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.site(routes{"/": text(story("front", "/report?year=0&region=0")), "*": func(w http.ResponseWriter, req *http.Request) {
		var links []string
		for n := range 8 {
			links = append(links, fmt.Sprintf("?year=%d&region=%d", n, number(req, "region")), fmt.Sprintf("?year=%d&region=%d", number(req, "year"), n))
		}
		fmt.Fprint(w, story(req.URL.RawQuery, links...))
	}})
	if s := r.crawl(); s.Kept != 1+8*8 {
		t.Errorf("got %+v", s)
	}
}

func TestPatternsThatYieldKeptPagesComeFirst(t *testing.T) {
	t.Parallel()
	onBothEngines(t, func(r *rig) {
		pages := routes{"/files/": text(story("files", "/files/deep/")), "/files/deep/": text(story("deep", "/files/deep/last")), "/files/deep/last": text(story("last"))}
		links := []string{"/files/"}
		for n := range 400 {
			links = append(links, fmt.Sprint("/commit/", n, "/file"))
			pages[links[n+1]] = text(testkit.Story(n % 8))
		}
		pages["/"] = text(story("front", append(links[1:], links[0])...))
		r.site(pages)
		r.set("scope.max_pages", "250")
		r.crawl()
		r.expectReason("/files/", "kept", "")
		r.set("scope.max_pages", "0")
		if s := r.crawl(); s.Kept != 4+8 || s.Duplicate != 392 {
			r.Errorf("got %+v", s)
		}
	})
}

package crawler_test

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"reflect"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/thresh/thresh/config"
	"github.com/thresh/thresh/crawler"
	"github.com/thresh/thresh/internal/testkit"
)

var refresh = crawler.CrawlOptions{Refresh: true}

// short serves a notice, in which * is the path that was asked for.
func short(title, body string) http.HandlerFunc {
	var requests atomic.Int64
	return func(w http.ResponseWriter, req *http.Request) {
		fmt.Fprintf(w, "<!doctype html><title>%s</title><p>%s Ray %d", title, strings.ReplaceAll(body, "*", req.URL.Path), requests.Add(1))
	}
}

func stories(n int) routes {
	pages := routes{}
	for i := range n {
		pages[fmt.Sprintf("/p%02d", i)] = text(testkit.Story(i))
	}
	return pages
}

func allAre(pages routes, handler http.HandlerFunc) routes {
	same := routes{}
	for path := range pages {
		same[path] = handler
	}
	return same
}

func TestManyLossesAreHeldUntilTheyAreAccepted(t *testing.T) {
	t.Parallel()
	onBothEngines(t, func(r *rig) {
		site := r.site(stories(30))
		r.crawl()
		site.Set(allAre(stories(10), reply(404, "")))
		site.Set(routes{"/p29": article("New", "New", "A walrus is all that is left.")})
		if s := r.crawl(refresh); s.Held != 10 || s.Kept != 31 || s.Refresh.Changed != 1 {
			r.Errorf("got %+v, %+v", s, s.Refresh)
		}
		r.expectReason("/p00", "kept", "not refreshed: HTTP 404")
		asked := len(site.Hits())
		if s := r.crawl(crawler.CrawlOptions{AcceptLosses: true}); s.Held != 0 || s.Kept != 21 || len(site.Hits()) > asked {
			r.Errorf("got %+v after %d requests", s, len(site.Hits())-asked)
		}
	})
}

func TestHeldLossesOutlastAnInterruptAndAreCountedOverAllWorkers(t *testing.T) {
	t.Parallel()
	r := newClusterRig(t)
	first, second := r.site(stories(30)), r.site(stories(40))
	r.crawl()
	ctx, interrupt := context.WithCancel(t.Context())
	var asked atomic.Int64
	gone := func(w http.ResponseWriter, req *http.Request) {
		if asked.Add(1) == 8 {
			interrupt()
		}
		http.NotFound(w, req)
	}
	first.Set(allAre(stories(10), gone))
	second.Set(allAre(stories(2), gone))
	r.with(func(c *crawler.Crawler) error {
		if _, err := c.Crawl(ctx, refresh); !errors.Is(err, context.Canceled) {
			t.Errorf("got %v", err)
		}
		return nil
	})
	var workers sync.WaitGroup
	for range 2 {
		workers.Go(func() { r.crawl() })
	}
	workers.Wait()
	if s := r.crawl(); s.Held != 10 || s.Failed != 2 {
		t.Errorf("got %+v", s)
	}
}

func TestAnUnreadablePageYieldsToItsCopyAndThenGoes(t *testing.T) {
	t.Parallel()
	r, pages := newRig(t), stories(20)
	pages["/copy-of-p00"] = pages["/p00"]
	site := r.site(pages)
	r.set("politeness.retries", "0")
	r.crawl()
	soldOut := article("Shop", "Shop", "This item is sold out.")
	site.Set(routes{"/p00": reply(403, ""), "/p01": reply(500, ""), "/p02": soldOut, "/p03": soldOut, "/robots.txt": text("User-agent: *\nDisallow: /p04")})
	for range 2 {
		if s := r.crawl(refresh); s.Stale != 5 || s.Held != 0 {
			t.Errorf("got %+v", s)
		}
		r.expectLog("/p00→/copy-of-p00")
	}
	r.crawl(refresh)
	r.expect("failed", "/p00")
	r.expect("skipped", "/p04")
	r.expectHits("sold", "/p02")
	r.expectReason("/p01", "kept", "not refreshed: HTTP 500")
}

func TestASiteThatMovesToAnotherHostLosesNothing(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	old, moved := r.site(stories(20)), testkit.NewSite(t, stories(20))
	r.crawl()
	away := func(w http.ResponseWriter, req *http.Request) {
		reply(301, "", "Location", moved.URL+req.URL.Path)(w, req)
	}
	old.Set(allAre(stories(20), away))
	old.Set(routes{"/": away})
	if s := r.crawl(refresh); s.Kept != 21 || s.Redirect != 21 || s.Duplicate+s.Held+s.Stale > 0 || len(moved.Hits("/p07")) != 1 {
		t.Errorf("got %+v", s)
	}
	old.Set(allAre(stories(20), reply(404, "")))
	old.Set(routes{"/": text(story("for sale"))})
	if s := r.crawl(refresh); s.Kept != 21 || s.Held != 1 {
		t.Errorf("the end of the old host gave %+v", s)
	}
	old.Set(stories(20))
	old.Set(routes{"/": text(story("front", slices.Sorted(maps.Keys(stories(20)))...))})
	if s := r.crawl(refresh); s.Kept != 21 || s.Skipped != 21 || s.Duplicate+s.Held > 0 {
		t.Errorf("moving back gave %+v", s)
	}
}

func TestASeedThatRedirectsElsewhereForANightWidensNothing(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	site, parking := r.site(routes{"/": to("/en/"), "/en/": text(story("english"))}), testkit.NewSite(t, stories(3))
	r.crawl()
	site.Set(routes{"/": reply(301, "", "Location", parking.URL+"/")})
	if s := r.crawl(refresh); s.Held != 1 || s.Kept != 1 {
		t.Errorf("got %+v", s)
	}
	if s := r.crawl(crawler.CrawlOptions{AcceptLosses: true}); s.Held != 0 || s.Kept != 5 {
		t.Errorf("accepting gave %+v", s)
	}
}

func TestAPageBehindARoundOfRedirectsIsRefreshed(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	site := r.site(routes{"/a": text(story("a"))})
	r.crawl()
	site.Set(routes{"/consent": reply(302, "", "Location", "/a", "Set-Cookie", "ok=1"), "/a": func(w http.ResponseWriter, req *http.Request) {
		if req.Header.Get("Cookie") == "" {
			to("/consent")(w, req)
		} else {
			article("A", "A", "The walrus has come.")(w, req)
		}
	}})
	r.crawl(refresh)
	r.expectHits("walrus", "/a")
}

func TestARollbackIsSeenBehindA304(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	dated := func(word string, year int) http.HandlerFunc {
		return func(w http.ResponseWriter, req *http.Request) {
			http.ServeContent(w, req, "a.txt", time.Date(year, 1, 1, 0, 0, 0, 0, time.UTC), strings.NewReader(word))
		}
	}
	site := r.site(routes{"/a": dated("parked", 2020)})
	r.crawl()
	site.Set(routes{"/a": dated("walrus", 2010)})
	r.crawl(refresh)
	r.expectHits("walrus", "/a")
}

func TestWhatIsAskedForAgainTeachesNoRule(t *testing.T) {
	t.Parallel()
	r, pages := newRig(t), routes{"/data": text("{}", "Content-Type", "application/json")}
	for i := range 4 {
		pages[fmt.Sprint("/w?id=", i)] = text(testkit.Story(i), "X-Robots-Tag", "noindex")
	}
	site := r.site(pages)
	for range 5 {
		r.crawl(refresh)
	}
	site.Set(routes{"/w?id=0": text(story("back", "/w?id=9")), "/w?id=9": text(story("new")), "/data": text(story("data"))})
	r.crawl(refresh)
	r.expect("kept", "/ /data /w?id=0 /w?id=9")
}

func TestAHostOfChallengesIsLeftAndAskedAgain(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	site := r.site(allAre(stories(60), short("Just a moment...", "Wait.")))
	if s := r.crawl(); s.Kept != 1 || len(s.Paused) != 1 || !strings.Contains(s.Paused[0], "a block page") {
		t.Errorf("got %+v", s)
	}
	site.Set(stories(60))
	if s := r.crawl(); s.Kept != 61 {
		t.Errorf("the next run gave %+v", s)
	}
}

func TestABlockPageOnAFirstCrawlIsNamed(t *testing.T) {
	t.Parallel()
	for name, front := range map[string]http.HandlerFunc{"Just a moment": short("Just a moment", ""), "/login": to("/login?next=/")} {
		r := newRig(t)
		r.site(routes{"/": front})
		if s := r.crawl(); s.Kept != 0 {
			t.Errorf("%s: got %+v", name, s)
		}
		r.expectReason("/", "skipped", name)
	}
	r := newRig(t)
	r.site(routes{"/login": short("Sign in", "Your name?"), "/a": to("/login"), "/b": to("/login")})
	if s := r.crawl(); s.Kept != 2 || len(s.Paused) > 0 {
		t.Errorf("a public site with a login page gave %+v", s)
	}
}

func TestARefreshCountsWhatItFinds(t *testing.T) {
	t.Parallel()
	onBothEngines(t, func(r *rig) {
		site := r.site(stories(10))
		dead := r.site(routes{"/robots.txt": reply(500, "")})
		r.set("politeness.retry_delay", "1ms")
		r.crawl()
		site.Set(routes{
			"/p00": reply(404, ""), "/p01": reply(304, "", "X-Robots-Tag", "noindex"), "/p02": reply(301, "", "Location", "/new"),
			"/p03": reply(202, "Accepted"), "/p04": reply(204, ""), "/p05": reply(206, "half"),
			"/p06": text("Only a line is left."), "/p07": text(testkit.Story(7) + "<!-- rendered at noon -->"), "/new": text(story("new")),
		})
		want := &crawler.Refresh{
			New: 1, Changed: 1, Unchanged: 4, NotRefreshed: 3,
			Removed: map[string]int{"HTTP 404 Not Found": 1, "noindex": 1, "moved for good": 1},
		}
		if got := r.crawl(refresh).Refresh; !reflect.DeepEqual(got, want) {
			r.Errorf("got %+v", got)
		}
		site.Set(stories(2))
		if got := r.crawl(refresh).Refresh; got.New != 2 || len(dead.Hits("/")) > 0 {
			r.Errorf("pages that came back beside a dead host gave %+v", got)
		}
	})
}

func TestNotFoundPagesServedAs200(t *testing.T) {
	t.Parallel()
	const links = `<a href="a/">a</a> <a href="b/">b</a> <a href="c/">c</a>`
	for _, title := range []string{"Page not found", "Sivua ei löydy"} {
		r := newRig(t)
		site := r.site(routes{"/": text(story("front", "/real", "/gone/")), "/real": text(story("real")), "*": short(title, "No * here. "+links)})
		r.crawl()
		r.expect("kept", "/ /real")
		r.expectReason("/gone/", "failed", `"not found" page`)
		if len(site.Hits()) > 20 {
			t.Errorf("%s: %d requests", title, len(site.Hits()))
		}
		site.Set(routes{"/real": nil})
		for range r.cfg.Refresh.Grace {
			r.crawl(refresh)
		}
		r.expect("kept", "/")
	}
}

func TestAMadeUpURLIsTriedOnlyOnSuspicion(t *testing.T) {
	t.Parallel()
	for title, requests := range map[string]int{"Farm": 4, "404 Not Found": 5} {
		r := newRig(t)
		site := r.site(routes{"/a": short(title, "What this status means.")})
		r.crawl()
		r.expect("kept", "/ /a")
		if len(site.Hits()) != requests {
			t.Errorf("%s: %d requests", title, len(site.Hits()))
		}
	}
}

func TestTheLogoutLinkIsSkippedOnlyWithCredentials(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.site(routes{"/logout": text(story("bye"))})
	r.cfg.Fetch.Hosts = []config.Host{{Host: "127.0.0.1", Headers: map[string]string{"Cookie": "id=1"}}}
	r.crawl()
	r.expectReason("/logout", "skipped", "logout link")
	r.cfg.Fetch.Hosts = nil
	r.crawl()
	r.expect("kept", "/ /logout")
}

func TestEachDirectiveCanBeOverruled(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.site(routes{
		"/":           text(story("front", "/new", "/private") + `<a rel="ugc nofollow" href="/cart">Add</a><link rel=canonical href="/home">`),
		"/robots.txt": text("User-agent: *\nDisallow: /private"),
		"/new":        text(story("new"), "X-Robots-Tag", "noindex"), "/cart": text(story("cart")), "/home": text(story("home")),
	})
	r.crawl()
	r.expectReason("/cart", "skipped", "rel=nofollow")
	r.set("politeness.noindex", "false")
	r.crawl()
	r.expect("kept", "/ /home /new")
	r.set("politeness.nofollow", "false")
	r.crawl()
	r.expect("skipped", "/private")
}

func TestPatternsOfNoIndexPagesAreLearned(t *testing.T) {
	t.Parallel()
	r, pages := newRig(t), routes{}
	for i := range 100 {
		pages[fmt.Sprint("/w?id=", i)] = text(testkit.Story(i, fmt.Sprint("/w?do=edit&id=", i)))
	}
	editor := text(story("editor"), "X-Robots-Tag", "noindex")
	for i := range 8 { // These come first, so that how many URLs are lent meanwhile does not depend on timing.
		pages[fmt.Sprint("/w?do=edit&id=", i)] = editor
	}
	site := r.site(pages)
	site.Set(routes{"*": editor})
	r.crawl()
	first := len(site.Hits())
	r.expectReason("/w?do=edit&id=99", "skipped", "pages like /w?do=*&id=* are all noindex")
	if s := r.crawl(refresh); s.Kept != 101 || first > 145 || len(site.Hits())-first != 103 {
		t.Errorf("%d requests, then %d, for %d pages", first, len(site.Hits())-first, s.Kept)
	}
}

func TestAListingThatLeadsToNewPagesIsWalked(t *testing.T) {
	t.Parallel()
	for _, header := range []string{"all", "noindex"} {
		r := newRig(t)
		r.site(routes{"/": text(story("front", "/blog?n=0")), "*": func(w http.ResponseWriter, req *http.Request) {
			n := number(req, "n")
			if req.URL.Path == "/post" {
				fmt.Fprint(w, testkit.Story(n))
				return
			}
			text(story("blurb", fmt.Sprint("/post?n=", n), fmt.Sprint("/blog?n=", min(n+1, 69))), "X-Robots-Tag", header)(w, req)
		}})
		r.crawl()
		r.expectReason("/post?n=69", "kept", "")
	}
}

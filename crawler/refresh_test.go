package crawler_test

import (
	"fmt"
	"maps"
	"net/http"
	"reflect"
	"strings"
	"sync/atomic"
	"testing"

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

func TestABlockPageReplacesNothing(t *testing.T) {
	t.Parallel()
	for name, blockPage := range map[string]http.HandlerFunc{
		"a challenge":        short("Just a moment...", "Wait."),
		"an unnamed notice":  short("Farm", "Back at noon."),
		"noindex":            short("Farm", `<meta name=robots content=noindex>Back at noon.`),
		"nothing but script": text("<!doctype html><script>solve()</script>"),
		"a moved login":      reply(301, "", "Location", "/users/sign_in"),
		"all not found":      short("Page not found", "No * here."),
	} {
		t.Run(name, func(t *testing.T) {
			r, pages := newRig(t), stories(60)
			site := r.site(pages)
			r.crawl()
			before, healthy, requests := r.texts(), maps.Clone(pages), len(site.Hits())
			site.Set(allAre(pages, blockPage))
			s := r.crawl(refresh)
			if !maps.Equal(r.texts(), before) || len(s.Paused) != 1 || !strings.Contains(s.Paused[0], "a block page") {
				t.Errorf("got %+v", s)
			}
			if asked := len(site.Hits()) - requests; asked > 40 {
				t.Errorf("the host was left only after %d requests", asked)
			}
			site.Set(healthy)
			if s := r.crawl(refresh); s.Refresh.Unchanged != 61 || len(s.Paused) > 0 {
				t.Errorf("the next night gave %+v, %+v", s, s.Refresh)
			}
		})
	}
}

func TestWithdrawnPagesDoNotStopEveryRefresh(t *testing.T) {
	t.Parallel()
	r, pages := newRig(t), stories(60)
	site := r.site(pages)
	r.set("politeness.per_host", "1")
	r.crawl()
	site.Set(allAre(stories(12), short("Shop", "This item is sold out.")))
	site.Set(routes{"/p59": text(story("walrus") + "<main>walrus</main>")})
	r.crawl(refresh)
	if s := r.crawl(refresh); s.Refresh.NotRefreshed != 12 || s.Kept != 61 || len(s.Paused) > 0 {
		t.Errorf("got %+v, %+v", s, s.Refresh)
	}
	r.expectReason("/p00", "kept", "not refreshed: a block page")
}

func TestABlockPageOnAFirstCrawlIsNamed(t *testing.T) {
	t.Parallel()
	for name, front := range map[string]http.HandlerFunc{"Just a moment": short("Just a moment", ""), "/login": to("/login?next=/")} {
		r := newRig(t)
		r.site(routes{"/": front})
		if s := r.crawl(); s.Kept != 0 || len(s.Paused) != 1 {
			t.Errorf("%s: got %+v", name, s)
		}
		r.expectReason("/", "queued", name)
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
		r.crawl(refresh)
		r.expect("kept", "/")
	}
}

func TestAMadeUpURLIsTriedOnlyOnSuspicion(t *testing.T) {
	t.Parallel()
	for title, requests := range map[string]int{"Farm": 3, "404 Not Found": 4} {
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
	if s := r.crawl(refresh); s.Kept != 101 || first > 145 || len(site.Hits())-first != 102 {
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

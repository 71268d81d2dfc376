package crawler_test

import (
	"fmt"
	"math/rand/v2"
	"net/http"
	"strconv"
	"strings"
	"testing"

	"github.com/thresh/thresh/internal/testkit"
)

func to(location string) http.HandlerFunc { return reply(302, "", "Location", location) }

func TestRedirects(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	gate := func(cookie string, detour http.HandlerFunc) http.HandlerFunc {
		return func(w http.ResponseWriter, req *http.Request) {
			if _, err := req.Cookie(cookie); err != nil {
				detour(w, req)
			} else {
				fmt.Fprint(w, story(cookie))
			}
		}
	}
	site := r.site(routes{
		"/old": to("mid"), "/loop": to("/loop2"), "/hop/0": to("/hop/1"), "/mail": to("mailto:a@example.org"),
		"/gate": gate("a", reply(302, "", "Location", "/gate", "Set-Cookie", "a=1")), "/detour": gate("b", to("/set")),
		"/meta": text(`<meta http-equiv=refresh content="0;url=/fresh">`, "Content-Type", "text/html"),
	})
	site.Set(routes{
		"/mid": to("/new"), "/new": text(story("new")), "/loop2": to("/loop"), "/fresh": text(story("fresh")),
		"/set": reply(302, "", "Location", "/detour", "Set-Cookie", "b=1"),
		"*":    func(w http.ResponseWriter, req *http.Request) { to(req.URL.Path+"x")(w, req) },
	})
	r.crawl()
	r.expect("kept", "/ /detour /fresh /gate /new")
	r.expectReason("/loop", "failed", "loop")
	r.expectReason("/mail", "failed", "only http")
	r.expectReason("/hop/1xxxxxxxxxx", "skipped", "too many redirects")
	if depth := r.urls()["/new"].Depth; depth != 1 {
		t.Errorf("a redirect's target is at depth %d", depth)
	}
}

func TestOnlyASeedsRedirectWidensTheScope(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	other, moved := testkit.NewSite(t, routes{}), testkit.NewSite(t, routes{"/a": text(story("a"))})
	moved.Set(routes{"/home": text(story("home", "/a", "/out")), "/out": to(other.URL + "/x")})
	r.site(routes{"/": to(moved.URL + "/home")})
	r.site(routes{"/": to(strings.Replace(other.URL, "127.0.0.1", "localhost", 1) + "/private")})
	r.crawl()
	r.expect("kept", "/a /home")
	r.expectReason("/x", "skipped", "out of scope")
	r.expectReason("/private", "skipped", "private or loopback")
	if len(other.Hits()) > 0 {
		t.Errorf("got the requests %v", other.Hits())
	}
}

func TestSitemaps(t *testing.T) {
	t.Parallel()
	for _, seed := range []string{"/", "/maps/index"} {
		r := newRig(t)
		site := testkit.NewSite(t, routes{"/": text(story("front")), "/one": text(story("one")), "/two": text(story("two"))})
		site.Set(routes{
			"/maps/index": text("<sitemapindex><sitemap><loc>" + site.URL + "/a.xml.gz</loc></sitemap><sitemap><loc>/b</loc></sitemap></sitemapindex>"),
			"/a.xml.gz":   text("<urlset><url><loc>" + site.URL + "/one</loc></url><url><loc>/</loc></url></urlset>"),
			"/b":          text(testkit.Gzip(site.URL + "/two\r\n")),
		})
		if r.cfg.Seeds = []string{site.URL + seed}; seed == "/" {
			site.Set(routes{"/robots.txt": text("Sitemap: " + site.URL + "/maps/index")})
		}
		r.crawl()
		r.expect("kept", "/ /one /two")
	}
}

func TestBodiesThatAreNotRead(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.site(routes{
		"/large": text(story("large") + strings.Repeat(" ", 9000)),
		"/film": func(w http.ResponseWriter, req *http.Request) {
			for w.Header().Set("Content-Type", "video/mp4"); req.Context().Err() == nil; {
				fmt.Fprint(w, strings.Repeat("\x00", 4096))
			}
		},
	})
	r.set("fetch.max_body", "8kB")
	r.crawl()
	r.expectReason("/film", "skipped", "video/mp4")
	r.expectReason("/large", "skipped", "too large")
	r.set("fetch.max_body", "1MB")
	r.crawl()
	r.expect("kept", "/ /large")
}

func TestAShorterWayLiftsThePagesBelow(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	site := r.site(routes{"/": text(story("front", "/a")), "/a": text(story("a", "/b")), "/b": text(story("b"))})
	r.set("scope.max_depth", "1")
	r.crawl()
	r.cfg.Seeds = []string{site.URL + "/a"}
	r.crawl()
	if r.expect("kept", "/ /a /b"); len(site.Hits("/a")) != 1 {
		t.Error("the stored page was fetched again")
	}
}

func number(req *http.Request, name string) int {
	n, _ := strconv.Atoi(req.FormValue(name))
	return n
}

func TestTrapsEndAndArchivesAndMirrorsDoNot(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	site := r.site(routes{"/": text(story("front", "/calendar?n=900", "/docs/", "/archive?n=0", "/mirror?n=0"))})
	site.Set(routes{"*": func(w http.ResponseWriter, req *http.Request) {
		switch n, path := number(req, "n"), req.URL.Path; path {
		case "/calendar":
			fmt.Fprint(w, story("no events", fmt.Sprint("?n=", n-1), fmt.Sprint("?n=", n+1)))
		case "/archive", "/mirror":
			fmt.Fprint(w, testkit.Story(n, fmt.Sprint("?n=", min(n+1, 119))))
		default:
			fmt.Fprint(w, story("anything", "more/"))
		}
	}})
	if s := r.crawl(); s.Kept != 123 || len(site.Hits()) > 350 || r.urls()["/mirror?n=119"].State == "" {
		t.Errorf("got %+v from %d requests", s, len(site.Hits()))
	}
	r.expectReason("/docs/more/more/more/more/", "skipped", "trap: the path repeats")
	r.expectReason(r.paths("skipped")[0], "skipped", "trap: pages like /calendar?n=*")
}

func TestTheHostBudgetEndsWhatIsLeft(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.site(testkit.Tree(100, 0))
	r.set("scope.host_budget", "20")
	if s := r.crawl(); s.Kept+s.Duplicate != 20 {
		t.Errorf("got %+v", s)
	}
	r.expectReason(r.paths("skipped")[0], "skipped", "budget")
}

// shop puts a fresh value of v on every link. From item matters on, v changes the page.
func shop(items, matters int) routes {
	return routes{"/": text(story("front", "/item?id=0")), "*": func(w http.ResponseWriter, req *http.Request) {
		id, seed := number(req, "id"), req.FormValue("id")
		var links []string
		for _, step := range []int{1, 2, 3, 5} {
			if id+step < items && id < matters {
				links = append(links, fmt.Sprintf("/item?id=%d&v=%x", id+step, rand.Uint64()))
			}
		}
		if id >= matters {
			seed = req.URL.RawQuery
		}
		fmt.Fprint(w, story(seed, links...))
	}}
}

func TestUselessParametersAreLearned(t *testing.T) {
	t.Parallel()
	onBothEngines(t, func(r *rig) {
		site := r.site(shop(150, 150))
		if s := r.crawl(); s.Kept != 151 || len(site.Hits()) > 151*5/2 {
			r.Errorf("got %+v from %d requests", s, len(site.Hits()))
		}
		r.expectReason(r.paths("skipped")[0], "skipped", `the parameter "v"`)
	})
}

func TestARuleThatProvesWrongGivesBackWhatItSkipped(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	var early, late []string
	for i := range 200 {
		early, late = append(early, fmt.Sprintf("/item?id=%d&v=%d", i/10, i)), append(late, fmt.Sprintf("/item?id=%d&v=%d", 100+i/2, i))
	}
	pages := shop(0, 100)
	pages["/"] = text(story("front", append(early, late...)...))
	r.site(pages)
	if s := r.crawl(); s.Kept != 1+20+200 || s.Skipped != 0 {
		t.Errorf("got %+v", s)
	}
}

func TestRecurringValuesAreNeverSkipped(t *testing.T) {
	t.Parallel()
	r, pages := newRig(t), routes{}
	for i := range 120 {
		pages[fmt.Sprintf("/p%d?sort=%d", i/3, i%3)] = text(testkit.Story(i / 3))
	}
	r.site(pages)
	if s := r.crawl(); s.Duplicate != 80 || s.Skipped != 0 {
		t.Errorf("got %+v", s)
	}
}

package crawler_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/thresh/thresh/crawler"
	"github.com/thresh/thresh/internal/testkit"
)

// changingSite is a random site. Its front page links to the pages that are listed.
type changingSite struct {
	random *rand.Rand
	listed map[string][]string // paragraphs by path
	former routes
	made   int
}

func (s *changingSite) add(paragraphs []string) string {
	s.made++
	path := fmt.Sprint("/p", s.made)
	s.listed[path] = paragraphs
	return path
}

func (s *changingSite) newText() []string { return testkit.Prose(s.random.Int(), 200) }

func (s *changingSite) change() {
	paths := slices.Sorted(maps.Keys(s.listed))
	path := paths[s.random.IntN(len(paths))]
	paragraphs := s.listed[path]
	end := func(answer http.HandlerFunc) {
		delete(s.listed, path)
		s.former[path] = answer
	}
	changes := []func(){
		func() { s.add(s.newText()) },
		func() { s.add(paragraphs) },
		func() { s.listed[path] = s.newText() },
		func() { s.listed[path] = append(slices.Clone(paragraphs), s.newText()[0]) },
		func() { s.listed[path] = []string{"This item is sold out."} },
		func() { end(reply(301+s.random.IntN(2), "", "Location", s.add(paragraphs))) },
		func() { end(reply([]int{401, 403, 404, 410, 451}[s.random.IntN(5)], "")) },
		func() { end(reply(303, "", "Location", "/")) },
		func() { end(text(story(path), "X-Robots-Tag", "noindex")) },
	}
	changes[s.random.IntN(len(changes))]()
}

func (s *changingSite) ServeHTTP(w http.ResponseWriter, req *http.Request) {
	answer := http.NotFound
	switch path := req.URL.Path; {
	case path == "/":
		answer = text(story("front", append(slices.Sorted(maps.Keys(s.listed)), "/broken", "/old")...))
	case path == "/old":
		answer = reply(301, "", "Location", "/")
	case path == "/robots.txt":
		answer = text("Sitemap: /sitemap.xml")
	case path == "/sitemap.xml":
		answer = text(`<?xml version="1.0"?><urlset><url><loc>http://` + req.Host + `/</loc></url></urlset>`)
	case path == "/login":
		answer = text(story("login"))
	case s.listed[path] != nil:
		answer = article("Farm", "News", s.listed[path]...)
	case s.former[path] != nil:
		answer = s.former[path]
	}
	answer(w, req)
}

// badNights returns each way in which a site may fail as a whole.
func badNights(site http.Handler, parking string) map[string]http.HandlerFunc {
	except := func(path string, answer http.HandlerFunc) http.HandlerFunc {
		return func(w http.ResponseWriter, req *http.Request) {
			if req.URL.Path == path {
				site.ServeHTTP(w, req)
			} else {
				answer(w, req)
			}
		}
	}
	return map[string]http.HandlerFunc{
		"404": reply(404, ""), "410": reply(410, ""), "403": reply(403, ""), "500": reply(500, ""),
		"JSON":          text(`{"error": true}`, "Content-Type", "application/json"),
		"blank":         text("<!doctype html><script>solve()</script>"),
		"challenge":     short("Just a moment...", "Wait."),
		"not found":     short("Page not found", "No * here."),
		"notice":        short("Farm", "* is back at noon."),
		"parked":        text(story("parked", "/ad")),
		"sold":          reply(301, "", "Location", parking),
		"banned":        text("User-agent: *\nDisallow: /"),
		"to front, 301": except("/", reply(301, "", "Location", "/")),
		"to front, 302": except("/", reply(302, "", "Location", "/")),
		"to login":      except("/login", func(w http.ResponseWriter, req *http.Request) { to("/login?next="+req.URL.Path)(w, req) }),
		"database is out": func(w http.ResponseWriter, req *http.Request) {
			article(req.URL.Path, "About"+req.URL.Path[1:], "No database.")(w, req)
		},
		"noindex": func(w http.ResponseWriter, req *http.Request) {
			w.Header().Set("X-Robots-Tag", "noindex")
			site.ServeHTTP(w, req)
		},
	}
}

func (r *rig) exported() map[string]string {
	m := &mirror{rows: map[string]string{}}
	r.with(func(c *crawler.Crawler) error {
		m.update(r, c)
		return nil
	})
	return m.rows
}

func differences(got, want map[string]string) (urls []string) {
	for _, url := range slices.Concat(slices.Collect(maps.Keys(got)), slices.Collect(maps.Keys(want))) {
		if got[url] != want[url] && !slices.Contains(urls, url) {
			urls = append(urls, url)
		}
	}
	return urls
}

func TestABadNightDestroysNothingAndWhatIsGoneGoes(t *testing.T) {
	t.Parallel()
	for seed, engine := range []string{"sqlite", "sqlite", "postgres"} {
		t.Run(fmt.Sprint(engine, seed), func(t *testing.T) {
			t.Parallel()
			r := newRig(t)
			if engine == "postgres" {
				r.cfg.Store.DB = testkit.Database(t)
			}
			r.liveThroughNights(uint64(seed))
		})
	}
}

func (r *rig) liveThroughNights(seed uint64) {
	site := &changingSite{random: rand.New(rand.NewPCG(seed, 0)), listed: map[string][]string{}, former: routes{}}
	for range 30 {
		site.add(site.newText())
	}
	var tonight atomic.Value
	serve := func(w http.ResponseWriter, req *http.Request) { tonight.Load().(http.HandlerFunc)(w, req) }
	good := http.HandlerFunc(site.ServeHTTP)
	r.site(routes{"/": serve, "/robots.txt": serve, "*": serve})
	r.set("politeness.retries", "0", "politeness.max_wait", "0s")
	parking := testkit.NewSite(r, routes{"*": text(story("for sale")), "/": text(story("parking", "/ad"))})
	nights := badNights(site, parking.URL+"/")
	names := slices.Sorted(maps.Keys(nights))
	site.random.Shuffle(len(names), func(i, j int) { names[i], names[j] = names[j], names[i] })

	for i, name := range names {
		if i == 0 || site.random.IntN(3) > 0 { // or else one bad night follows another
			for range site.random.IntN(5) {
				site.change()
			}
			tonight.Store(good)
			r.crawl(refresh)
		}
		before := r.exported()
		tonight.Store(nights[name])
		r.crawl(refresh)
		if urls := differences(r.exported(), before); len(urls) > 0 {
			r.Fatalf("the night %q, after %q, changed %s", name, names[:i], strings.Join(urls, " "))
		}
	}

	tonight.Store(good)
	asked := len(parking.Hits())
	for range 4 {
		r.crawl(crawler.CrawlOptions{Refresh: true, AcceptLosses: true})
	}
	fresh := newRig(r.T)
	fresh.cfg.Seeds = r.cfg.Seeds
	fresh.crawl()
	if urls := differences(r.exported(), fresh.exported()); len(urls) > 0 || len(parking.Hits()) > asked {
		r.Errorf("a fresh crawl differs in %q; %d requests went to the other host", urls, len(parking.Hits())-asked)
	}
}

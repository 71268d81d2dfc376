package crawler_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/thresh/thresh/config"
	"github.com/thresh/thresh/crawler"
	"github.com/thresh/thresh/internal/testkit"
)

func TestEachPageIsFetchedOnceThoughTheBloomFilterIsFull(t *testing.T) {
	t.Parallel()
	onBothEngines(t, func(r *rig) {
		site := r.site(testkit.Tree(300, 0))
		r.set("frontier.expected_urls", "5")
		if s := r.crawl(); s.Kept != 240 || s.Duplicate != 60 || len(site.Hits()) != 302 {
			r.Errorf("got %+v from %d requests", s, len(site.Hits()))
		}
		if s := r.crawl(); s.Read != 0 || len(site.Hits()) != 302 {
			r.Errorf("a finished crawl made %d more requests", len(site.Hits())-302)
		}
	})
}

func TestLimitsCanBeWidened(t *testing.T) {
	t.Parallel()
	onBothEngines(t, func(r *rig) {
		site := r.site(testkit.Tree(31, 0))
		r.set("scope.max_depth", "1", "scope.exclude", "/p2$")
		r.crawl()
		r.expect("kept", "/ /p1")
		r.expectReason("/p2", "skipped", "scope.exclude")
		r.expectReason("/p3", "skipped", "too deep")
		r.set("scope.max_depth", "-1", "scope.exclude", "", "scope.max_pages", "10")
		for range 2 {
			if s := r.crawl(); !s.Capped || s.Kept+s.Duplicate != 10 || len(site.Hits()) != 13 {
				r.Errorf("got %+v from %d requests", s, len(site.Hits()))
			}
		}
		r.set("scope.max_pages", "0")
		if s := r.crawl(); s.Kept+s.Duplicate != 31 || s.Capped {
			r.Errorf("got %+v", s)
		}
	})
}

func TestSearch(t *testing.T) {
	t.Parallel()
	onBothEngines(t, func(r *rig) {
		page := func(seed string, words int, more string) http.HandlerFunc {
			return text(testkit.Page(append(prose(seed, words), more)))
		}
		r.site(routes{
			"/long":  page("long", 20_000, "To be or not to be, said the quiet walrus."),
			"/short": page("short", 100, "The walruses were quiet, walrus after walrus. \x00"+strings.Repeat("x", 5000)),
			"/birds": page("birds", 100, "A pelican. 日本語の文章"), "/x": text(story("x")), "/y": text(story("y")),
		})
		r.crawl()
		for query, want := range map[string]string{
			"quiet walrus": "/short /long", `"quiet walrus" said`: "/long", `"or not to be"`: "/long", "walrus -said": "/short",
			"pelican OR said": "/birds /long", "pelicans site:127.0.0.1": "/birds", "pelican site:example.org": "", "本語": "/birds",
			`x' OR 1=1 -- "NEAR(`: "", `"walrus notes"`: "",
		} {
			r.expectHits(query, want)
		}
		hit := r.search(`"said the quiet"`)[0]
		if !slices.Equal(hit.Positions, []int{20_006, 20_007, 20_008}) || !strings.Contains(hit.Snippet, "quiet walrus") {
			r.Errorf("got %+v", hit)
		}
		// By hand: ln(5.5/1.5) · 2.2 / (1 + 1.2 · (0.25 + 0.75 · 110/3475)).
		if got := r.search("pelican")[0].Score; math.Abs(got-2.152) > 0.005 {
			r.Errorf("BM25 is %v", got)
		}
	})
}

func TestRefresh(t *testing.T) {
	t.Parallel()
	onBothEngines(t, func(r *rig) {
		site := r.site(routes{
			"/still": func(w http.ResponseWriter, req *http.Request) {
				if w.Header().Set("ETag", `"1"`); req.Header.Get("If-None-Match") == `"1"` {
					w.WriteHeader(http.StatusNotModified)
				} else {
					fmt.Fprint(w, story("still"))
				}
			},
			"/a": text(story("a")), "/a2": text(story("a")), "/a33": text(story("a")), "/news": text("walrus"),
			"/moved": text(story("moved")), "/away": text(story("away")), "/hidden": text(story("hidden")), "/sick": text(story("sick")),
		})
		r.crawl()
		site.Set(routes{
			"/a": reply(410, ""), "/news": text("pelican"), "/moved": reply(301, "", "Location", "/still"),
			"/away": reply(302, "", "Location", "/still"), "/hidden": text(story("hidden"), "X-Robots-Tag", "noindex"), "/sick": reply(500, ""),
		})
		r.crawl(crawler.CrawlOptions{Refresh: true})
		r.expect("kept", "/ /a2 /away /news /sick /still")
		r.expectLog("/a33→/a2")
		r.expectHits("pelican OR walrus", "/news")
		r.expectHits("walrus", "")
		if status := r.urls()["/still"].Status; status != http.StatusNotModified {
			r.Errorf("the unchanged page gave %d", status)
		}
	})
}

func TestSettingsChangeOnlyBySettling(t *testing.T) {
	t.Parallel()
	onBothEngines(t, func(r *rig) {
		words := prose("story", 600)
		site := r.site(routes{
			"/a": text(testkit.Page(words)), "/edit": text(testkit.Page(append(testkit.Edited(words, 25), "<span>Aardvarks</span>"))),
		})
		r.crawl()
		r.expectLog("/edit→/a")
		requests, plain := len(site.Hits()), r.cfg
		r.set("dedup.threshold", "0.99")
		_, err := crawler.Open(r.Context(), r.cfg, crawler.Options{})
		if _, ok := errors.AsType[*config.Error](err); !ok || !strings.Contains(err.Error(), "dedup.threshold") {
			r.Errorf("another threshold gave %v", err)
		}
		for _, step := range [][4]string{
			{"dedup.threshold", "0.99", "aardvark", "/edit"}, {"text.stemmer", "none", "aardvark", ""},
			{"dedup.method", "verified", "aardvarks", "/edit"}, {"extract.remove", "span", "aardvarks", ""},
		} {
			r.set(step[0], step[1])
			_, err := crawler.Settle(r.Context(), r.cfg)
			r.check(err)
			r.expectHits(step[2], step[3])
		}
		r.cfg = newRig(r.T).cfg
		r.cfg.Store = plain.Store
		if r.crawl(); r.log() != "" || len(site.Hits()) != requests {
			r.Error("the store's threshold must beat the default, without a request")
		}
	})
}

func TestTheBestAddressIsKept(t *testing.T) {
	t.Parallel()
	onBothEngines(t, func(r *rig) {
		canonical := func(seed, href string) http.HandlerFunc {
			return text(story(seed) + `<link rel="canonical" href="` + href + `">`)
		}
		r.site(routes{
			"/a?p": text(story("a")), "/a-long": text(story("a")), "/b": canonical("b", "/b-in-full"), "/b-in-full": text(story("b")),
			"/c": canonical("c", "/"), "/d": text(strings.Join(prose("d", 200), "\n\n")), "/d.html": text(story("d")),
			"/e": text(story("e")), "/best/e": text(story("e")), "/legal/e": text(story("e")),
		})
		r.set("dedup.prefer", "/best/", "dedup.keep", "/legal/")
		r.crawl()
		r.expectLog("/a?p→/a-long /b→/b-in-full /d→/d.html /e→/best/e")
	})
}

func TestOneWriterAndEnoughDisk(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.site(routes{})
	r.crawl()
	r.with(func(*crawler.Crawler) error {
		if _, err := crawler.Open(t.Context(), r.cfg, crawler.Options{}); err == nil || !strings.Contains(err.Error(), "another thresh") {
			t.Errorf("a second writer got %v", err)
		}
		reader, err := crawler.Open(t.Context(), r.cfg, crawler.Options{ReadOnly: true})
		r.check(err)
		return reader.Close()
	})
	full := r.cfg
	full.Store.MinFree = 1 << 60
	if _, err := crawler.Open(t.Context(), full, crawler.Options{}); err == nil || !strings.Contains(err.Error(), "nearly full") {
		t.Errorf("a full disk gave %v", err)
	}
	r.expect("kept", "/")
}

func TestQueriesNestDeeperThanAnyPool(t *testing.T) {
	t.Parallel()
	onBothEngines(t, func(r *rig) {
		const depth = 20
		r.load(crawler.ImportOptions{}, doc("/a", []string{"walrus"}))
		ctx, cancel := context.WithTimeout(r.Context(), time.Minute) // a deadlock ends as an error
		defer cancel()
		found := 0
		var nest func(*crawler.Crawler, int)
		nest = func(c *crawler.Crawler, level int) {
			for _, err := range c.Pages(ctx) {
				r.check(err)
				hits, err := c.Search(ctx, "walrus", 1)
				r.check(err)
				found += len(hits)
				if level < depth {
					nest(c, level+1)
				}
			}
		}
		r.with(func(c *crawler.Crawler) error {
			nest(c, 1)
			return nil
		})
		if found != depth {
			r.Errorf("got %d hits, want %d", found, depth)
		}
	})
}

func TestBothEnginesRankAlike(t *testing.T) {
	t.Parallel()
	page := func(title string, words int, more string) string {
		return "<title>" + title + "</title><p>" + strings.Join(append(prose(title, words), more), "<p>")
	}
	pages := routes{
		"/titled": text(page(strings.Repeat("a very long title ", 20), 60, "The quiet walrus.")),
		"/plain":  text(page("Plain", 80, "The quiet walrus doesn't eat 3.14 snake_case e-mails.")),
		"/named":  text(page("Walrus", 400, "A pelican.")),
		"/copy-a": text(story("copy")), "/copy-b": text(story("copy")),
	}
	for i := range 8 {
		pages[fmt.Sprint("/other", i)] = text(page(fmt.Sprint("Other ", i), 300, ""))
	}
	sqlite, postgres := newRig(t), newRig(t)
	site := sqlite.site(pages)
	postgres.cfg.Seeds = sqlite.cfg.Seeds
	postgres.cfg.Store.DB = testkit.Database(t)
	refresh := func(r *rig) { r.crawl(crawler.CrawlOptions{Refresh: true}) }
	readAgain := func(r *rig) {
		r.set("extract.content", "body")
		_, err := crawler.Settle(t.Context(), r.cfg)
		r.check(err)
	}
	for _, step := range []struct {
		name   string
		change routes
		run    func(*rig)
	}{
		{"crawled", nil, refresh},
		{"removed", routes{"/other0": reply(410, ""), "/other1": reply(410, ""), "/copy-a": reply(410, "")}, refresh},
		{"replaced", routes{"/other2": text(page("Short", 20, "A walrus."))}, refresh},
		{"read again", nil, readAgain},
	} {
		site.Set(step.change)
		step.run(sqlite)
		step.run(postgres)
		for _, query := range []string{"walrus", `"quiet walrus"`, "pelican OR quiet", "walrus -pelican", "doesn't 3.14 snake_case", "wal* qui*", "quiet walrus xyzzy"} {
			a, b := sqlite.search(query), postgres.search(query)
			if len(a) == 0 || !slices.EqualFunc(a, b, sameRank) {
				t.Errorf("%s, %s:\nSQLite     %v\nPostgreSQL %v", step.name, query, a, b)
			}
		}
	}
}

func sameRank(a, b crawler.Hit) bool { return a.URL == b.URL && math.Abs(a.Score-b.Score) < 1e-6 }

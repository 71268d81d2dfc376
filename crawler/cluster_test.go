package crawler_test

import (
	"fmt"
	"maps"
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/thresh/thresh/crawler"
	"github.com/thresh/thresh/internal/testkit"
)

func newClusterRig(t *testing.T) *rig {
	r := newRig(t)
	r.cfg.Store.DB = testkit.Database(t)
	return r
}

// web serves sites whose pages are reached only from other sites, and repeat theirs. Each also has a
// late seed that redirects out of its directory, and a redirect loop by way of the next site.
func (r *rig) web() (sites []*testkit.Site) {
	const hosts, pages = 6, 40
	for range hosts {
		sites = append(sites, testkit.NewSite(r, routes{"/": reply(404, "")}))
	}
	for i, site := range sites {
		next, further := sites[(i+1)%hosts].URL, sites[(i+2)%hosts].URL
		served := routes{
			"/seed/moved": slowly(400*time.Millisecond, to("/wider/")),
			"/wider/":     text(story("wider", "/wider/more")), "/wider/more": text(story(fmt.Sprint("more", i))),
			"/in/loop": to(sites[i^1].URL + "/in/loop"),
		}
		for n := range pages {
			links := []string{"http://elsewhere.invalid/", "/wider/more"}
			for _, child := range []int{2*n + 1, 2*n + 2} {
				links = append(links, fmt.Sprint(next, "/in/", child%pages), fmt.Sprint(further, "/in/", child%pages))
			}
			if i%2 == 0 {
				links = append(links, "/in/loop")
			}
			body := story(fmt.Sprint(n, i%2), links...)
			if n >= pages-5 { // the same bytes on all hosts
				body = story(fmt.Sprint(n))
			}
			served[fmt.Sprint("/in/", n)] = slowly(20*time.Millisecond, text(body))
		}
		site.Set(served)
		r.cfg.Seeds = append(r.cfg.Seeds, site.URL+"/in/0", site.URL+"/seed/moved")
	}
	return sites
}

func slowly(wait time.Duration, handler http.HandlerFunc) http.HandlerFunc {
	return func(w http.ResponseWriter, req *http.Request) {
		time.Sleep(wait)
		handler(w, req)
	}
}

func (r *rig) crawlTogether(workers int, o crawler.Options) {
	var running sync.WaitGroup
	for range workers {
		c, err := crawler.Open(r.Context(), r.cfg, o)
		r.check(err)
		defer c.Close()
		running.Go(func() {
			if _, err := c.Crawl(r.Context(), crawler.CrawlOptions{}); err != nil {
				r.Error(err)
			}
		})
	}
	running.Wait()
}

func (r *rig) outcomes() map[string]string {
	outcomes := map[string]string{}
	r.with(func(c *crawler.Crawler) error {
		for _, u := range collect(r, c.URLs(r.Context())) {
			outcomes[u.URL] = u.State
		}
		for _, d := range collect(r, c.Duplicates(r.Context())) {
			outcomes[d.URL] += " of " + d.DuplicateOf
		}
		return nil
	})
	return outcomes
}

func TestWorkersCommitSideBySide(t *testing.T) {
	t.Parallel()
	r, alone := newClusterRig(t), newRig(t)
	r.sql(`ALTER DATABASE postgres SET lock_timeout = '1ms'`)
	sites := r.web()
	reader, err := crawler.Open(r.Context(), r.cfg, crawler.Options{})
	r.check(err)
	defer reader.Close()
	var mu sync.Mutex
	eager, whole := &mirror{rows: map[string]string{}}, &mirror{rows: map[string]string{}}
	r.crawlTogether(3, crawler.Options{Progress: func(crawler.Progress) {
		mu.Lock()
		defer mu.Unlock()
		eager.update(r, reader)
	}})
	for _, site := range sites {
		if hits := len(site.Hits("/in/7")); hits != 1 {
			t.Errorf("a page was fetched %d times", hits)
		}
	}
	eager.update(r, reader)
	whole.update(r, reader)
	if !maps.Equal(eager.rows, whole.rows) {
		t.Errorf("a mirror kept by changes has %d rows, and the export %d", len(eager.rows), len(whole.rows))
	}

	alone.cfg.Seeds = r.cfg.Seeds
	alone.crawl()
	got, want := r.outcomes(), alone.outcomes()
	if len(got) != len(want) || len(want) < 250 {
		t.Errorf("three workers know %d URLs, and one %d", len(got), len(want))
	}
	for url := range want {
		if got[url] != want[url] {
			t.Errorf("%s is %q, and with one worker %q", url, got[url], want[url])
		}
	}
}

func TestWorkersTogetherStopAtMaxPages(t *testing.T) {
	t.Parallel()
	r := newClusterRig(t)
	r.web()
	r.set("scope.max_pages", "100")
	r.crawlTogether(3, crawler.Options{})
	if s := r.crawl(); s.Kept+s.Duplicate != 100 {
		t.Errorf("got %+v", s)
	}
}

func TestWhatANarrowerWorkerSkippedIsQueuedAgain(t *testing.T) {
	t.Parallel()
	r := newClusterRig(t)
	wideHasStarted := make(chan struct{})
	site := r.site(routes{"/b": text(story("b")), "/": func(w http.ResponseWriter, _ *http.Request) {
		<-wideHasStarted
		fmt.Fprint(w, story("front", "/b"))
	}})
	narrow := &rig{t, r.cfg}
	narrow.set("scope.exclude", "/b")
	var running sync.WaitGroup
	running.Go(func() { narrow.crawlTogether(1, crawler.Options{}) })
	testkit.Eventually(t, "the first request", func() bool { return len(site.Hits("/")) > 0 })
	release := sync.OnceFunc(func() { close(wideHasStarted) })
	r.crawlTogether(1, crawler.Options{Progress: func(crawler.Progress) { release() }})
	running.Wait()
	r.crawl()
	r.expect("kept", "/ /b")
}

func TestOtherApplicationsTables(t *testing.T) {
	t.Parallel()
	r := newClusterRig(t)
	r.sql(`CREATE TABLE meta (key TEXT, n INTEGER); CREATE INDEX broken ON meta (n); CREATE SCHEMA ours;
		UPDATE pg_index SET indisvalid = FALSE WHERE indexrelid = 'broken'::regclass`)
	_, err := crawler.Open(r.Context(), r.cfg, crawler.Options{})
	if err == nil || !strings.Contains(err.Error(), `"meta"`) || !strings.Contains(err.Error(), "Another application") {
		t.Errorf("got %v", err)
	}
	r.cfg.Store.DB += "&search_path=ours"
	r.load(crawler.ImportOptions{}, doc("/a", prose("a", 50))) // and verifies
	r.expect("kept", "/a")
}

func TestTheServersTimeoutsEndNoWait(t *testing.T) {
	t.Parallel()
	r := newClusterRig(t)
	r.load(crawler.ImportOptions{}, doc("/a", prose("a", 50)), doc("/b", prose("b", 50)))
	other := r.connect()
	_, err := other.Exec(r.Context(), `SELECT pg_advisory_lock(1953002099, hashtext(current_schema()))`)
	r.check(err)
	r.cfg.Store.DB += "&statement_timeout=300&lock_timeout=300&idle_in_transaction_session_timeout=300"
	var holding sync.WaitGroup
	defer holding.Wait()
	holding.Go(func() { _, _ = other.Exec(r.Context(), `SELECT pg_sleep(1); SELECT pg_advisory_unlock_all()`) })
	r.with(func(c *crawler.Crawler) error {
		for _, err := range c.Pages(r.Context()) {
			r.check(err)
			time.Sleep(400 * time.Millisecond) // a slow reader
		}
		return nil
	})
}

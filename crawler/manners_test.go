package crawler_test

import (
	"fmt"
	"net/http"
	"sync/atomic"
	"testing"
	"time"

	"github.com/thresh/thresh/crawler"
	"github.com/thresh/thresh/internal/testkit"
)

// firstThen answers n requests one way, and the rest another.
func firstThen(n int64, first, then http.HandlerFunc) http.HandlerFunc {
	var count atomic.Int64
	return func(w http.ResponseWriter, r *http.Request) {
		if count.Add(1) <= n {
			first(w, r)
		} else {
			then(w, r)
		}
	}
}

func reset(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }

func TestRobots(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	site := r.site(routes{
		"/robots.txt": reply(301, "", "Location", "/rules"), "/shop/1": text(story("shop")), "/go": reply(302, "", "Location", "/shop/2"),
		"/noindex":  text(story("noindex", "/child") + `<meta name="robots" content="noindex">`),
		"/nofollow": text(story("nofollow", "/hidden", "/later"), "X-Robots-Tag", "nofollow"),
	})
	site.Set(routes{"/rules": text("User-agent: thresh\nDisallow: /shop"), "/child": text(story("child", "/later")), "/later": text(story("later"))})
	r.crawl()
	r.expect("kept", "/ /child /later /nofollow")
	r.expectReason("/shop/2", "skipped", "disallowed by robots.txt")
	r.expectReason("/hidden", "skipped", "nofollow")
	r.expectReason("/noindex", "skipped", "noindex")
	if n := len(site.Hits("/robots.txt", "/shop/1", "/shop/2", "/hidden")); n != 1 {
		t.Errorf("%d requests where only one for robots.txt is right", n)
	}
	site.Set(routes{"/robots.txt": reply(403, "")})
	r.crawl(crawler.CrawlOptions{Refresh: true})
	r.expect("kept", "/ /child /later /nofollow /shop/1")
}

func TestAFailingRobotsFileHoldsTheHost(t *testing.T) {
	t.Parallel()
	for _, status := range []int{500, 429} {
		r := newRig(t)
		r.set("politeness.retry_delay", "1ms")
		site := r.site(routes{"/robots.txt": reply(status, "")})
		if s := r.crawl(); len(s.Paused) != 1 || len(site.Hits("/")) > 0 {
			t.Errorf("%d: got %+v", status, s)
		}
		r.expectReason("/", "queued", "robots.txt")
		site.Set(routes{"/robots.txt": nil})
		r.crawl()
		r.expect("kept", "/")
	}
}

// Real requests can arrive late, so only the time that they span in all can be relied on here. The
// tests of internal/crawl/queue and internal/crawl check each gap, on a fake clock.
func TestPolitenessHoldsPerHost(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.set("politeness.delay", "30ms", "politeness.per_host", "1")
	pages := func(robots string) routes {
		return routes{
			"/robots.txt": text(robots), "/a": reply(302, "", "Location", "/b"), "/b": text(story("b")),
			"/c": firstThen(1, reply(500, ""), text(story("c"))),
		}
	}
	plain, slow := r.site(pages("")), r.site(pages("User-agent: *\nCrawl-delay: 0.1"))
	began := time.Now()
	r.crawl()
	for site, gap := range map[*testkit.Site]time.Duration{plain: 30 * time.Millisecond, slow: 100 * time.Millisecond} {
		for i, hit := range site.Hits() {
			if since := hit.At.Sub(began); since < time.Duration(i)*gap {
				t.Errorf("request %d came after %v, with %v between requests", i, since, gap)
			}
		}
		if len(site.Hits()) != 7 || site.Peak() != 1 {
			t.Errorf("%d requests, %d at once", len(site.Hits()), site.Peak())
		}
	}
}

func TestAStalledHostHoldsUpNoOther(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	quick := r.site(testkit.Tree(50, 0))
	r.site(routes{"/": func(w http.ResponseWriter, _ *http.Request) {
		testkit.Eventually(t, "the other host", func() bool { return len(quick.Hits()) == 52 })
		fmt.Fprint(w, story("slow"))
	}})
	if s := r.crawl(); s.Kept != 41 {
		t.Errorf("got %+v", s)
	}
}

func TestPassingFaultsAreRetried(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	site := r.site(routes{
		"/busy":  firstThen(1, reply(429, "", "Retry-After", "0.3"), text(story("busy"))),
		"/error": firstThen(3, reply(500, ""), text(story("error"))), "/reset": firstThen(2, reset, text(story("reset"))),
		"/cut": firstThen(1, text("half", "Content-Length", "99"), text(story("cut"))), "/never": reply(502, ""), "/gone": reply(404, ""),
	})
	r.crawl()
	r.expect("kept", "/ /busy /cut /error /reset")
	r.expectReason("/never", "failed", "HTTP 502")
	if busy := site.Hits("/busy"); busy[1].At.Sub(busy[0].At) < 300*time.Millisecond || len(site.Hits("/never")) != 4 || len(site.Hits("/gone")) != 1 {
		t.Errorf("got the requests %v", site.Hits("/busy", "/never", "/gone"))
	}
	site.Set(routes{"/never": text(story("never"))})
	r.crawl(crawler.CrawlOptions{RetryFailed: true})
	r.expect("failed", "/gone")
}

func TestAnOutageLeavesTheQueueQueued(t *testing.T) {
	t.Parallel()
	for name, fault := range map[string]http.HandlerFunc{"503": reply(503, ""), "resets": reset} {
		r, pages := newRig(t), routes{}
		var served atomic.Int64
		var isOver atomic.Bool
		for path, page := range testkit.Tree(60, 0) {
			pages[path] = func(w http.ResponseWriter, req *http.Request) {
				if n := served.Add(1); n > 20 && !isOver.Load() {
					// It ends with a probe. One that began and ended between two probes could not be told from failing pages.
					isOver.CompareAndSwap(false, n >= 50 && path == "/")
					fault(w, req)
				} else {
					page(w, req)
				}
			}
		}
		r.site(pages)
		r.set("politeness.max_wait", "0s", "politeness.retry_delay", "5ms")
		if s := r.crawl(); s.Failed != 0 || s.Queued == 0 || len(s.Paused) != 1 {
			t.Errorf("%s, without waiting: %+v", name, s)
		}
		r.set("politeness.max_wait", "1m")
		if s := r.crawl(); s.Failed != 0 || s.Kept+s.Duplicate != 60 {
			t.Errorf("%s, waiting: %+v", name, s)
		}
	}
}

func TestALongWaitOutlastsTheRun(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	site := r.site(routes{"/a": reply(503, "", "Retry-After", "3600")})
	for range 2 {
		if s := r.crawl(); s.Queued != 1 || len(site.Hits("/a")) != 1 {
			t.Errorf("got %+v after %d requests", s, len(site.Hits("/a")))
		}
	}
	r.expectReason("/a", "queued", "asked to wait 1h")
}

func TestManyBrokenPagesAreNoOutage(t *testing.T) {
	t.Parallel()
	r, pages := newRig(t), routes{}
	for i := range 20 {
		pages[fmt.Sprint("/", i)] = reply(500, "")
	}
	r.site(pages)
	if s := r.crawl(); s.Failed != 20 || len(s.Paused) != 0 {
		t.Errorf("got %+v", s)
	}
}

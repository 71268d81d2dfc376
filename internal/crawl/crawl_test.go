package crawl

import (
	"context"
	"log/slog"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/thresh/thresh/config"
	"github.com/thresh/thresh/internal/ingest"
	"github.com/thresh/thresh/internal/ingest/settings"
	"github.com/thresh/thresh/internal/model"
	"github.com/thresh/thresh/internal/model/reason"
	"github.com/thresh/thresh/internal/protocol/weburl"
	"github.com/thresh/thresh/internal/source/fetch"
	"github.com/thresh/thresh/internal/store"
	"github.com/thresh/thresh/internal/testkit"
)

func TestMain(m *testing.M) {
	store.Pack([]byte("x")) // The shared encoder makes a channel at first use, which must belong to no synctest bubble.
	m.Run()
}

// fakeSite is a fetcher without a network, so that a crawl can run on synctest's clock.
type fakeSite struct {
	pages map[string]string // a page that starts with / is a redirect

	mu     sync.Mutex
	paths  []string
	starts []time.Time
}

func (s *fakeSite) Fetch(_ context.Context, r fetch.Request) *model.Response {
	s.mu.Lock()
	defer s.mu.Unlock()
	path := weburl.Path(r.URL)
	s.paths = append(s.paths, path)
	s.starts = append(s.starts, time.Now())
	page, ok := s.pages[path]
	res := &model.Response{URL: r.URL, Time: time.Now(), Status: http.StatusOK, Body: []byte(page)}
	switch {
	case !ok:
		res.Status = http.StatusNotFound
	case strings.HasPrefix(page, "/"):
		res.Status = http.StatusFound
		res.Header = http.Header{"Location": {page}}
	}
	return res
}

func (s *fakeSite) Cookies(fetch.Request) fetch.PageCookies { return fetch.PageCookies{} }

func crawlFrom(t *testing.T, site Fetcher, seeds ...string) Summary {
	return crawlWith(t, config.Default(), site, seeds...)
}

func crawlWith(t *testing.T, cfg config.Config, site Fetcher, seeds ...string) Summary {
	log := slog.New(slog.DiscardHandler)
	cfg.Store.Data = t.TempDir()
	s, err := settings.Open(t.Context(), &cfg, settings.Write, slog.New(slog.DiscardHandler))
	if err != nil {
		t.Fatal(err)
	}
	defer s.Close()
	writer, err := ingest.NewWriter(t.Context(), s, &cfg, log)
	if err != nil {
		t.Fatal(err)
	}
	summary, err := Run(t.Context(), Options{
		Config: &cfg, Store: s, Writer: writer, Fetcher: site, Log: log, Report: func(ingest.Progress) {},
		Seeds: func(yield func(string, error) bool) {
			for _, seed := range seeds {
				if !yield(seed, nil) {
					return
				}
			}
		},
	})
	if err != nil {
		t.Fatal(err)
	}
	return summary
}

func TestAPageGoesThroughEveryStage(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		site := &fakeSite{pages: map[string]string{
			"/":      testkit.Story("front", "/a", "/copy", "/moved"),
			"/a":     testkit.Story("a"),
			"/copy":  testkit.Story("a", "/gone"),
			"/moved": "/b",
			"/b":     testkit.Story("b"),
		}}
		counts := crawlFrom(t, site, "http://h.example/").Progress.Counts
		if counts[model.Kept] != 3 || counts[model.Duplicate] != 1 || counts[model.Redirect] != 1 || counts[model.Failed] != 1 {
			t.Errorf("got %v", counts)
		}
		if got := slices.Sorted(slices.Values(site.paths)); strings.Join(got, " ") != "/ /a /b /copy /gone /moved /robots.txt /sitemap.xml" {
			t.Errorf("got the requests %v", got)
		}
		for i := 1; i < len(site.starts); i++ {
			if gap := site.starts[i].Sub(site.starts[i-1]); gap < config.Default().Politeness.Delay {
				t.Errorf("%s came %v after the request before it", site.paths[i], gap)
			}
		}
	})
}

func TestOnlyFaultsThatMayPassAreRetried(t *testing.T) {
	for _, c := range []struct {
		response model.Response
		want     reason.Reason
	}{
		{model.Response{Status: 404}, ""},
		{model.Response{Status: 501}, ""},
		{model.Response{Status: 503}, reason.Status(503)},
		{model.Response{Status: 200, Err: &fetch.Error{Kind: fetch.Permanent, Reason: reason.TooLarge(1)}}, ""},
		{model.Response{Err: &fetch.Error{Kind: fetch.Unreachable, Reason: reason.TimedOut}}, reason.TimedOut},
	} {
		var got reason.Reason
		if fault := passingFault(&c.response); fault != nil {
			got = fault.Reason
		}
		if got != c.want {
			t.Errorf("%+v: got %q", c.response, got)
		}
	}
}

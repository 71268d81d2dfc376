package crawl

import (
	"context"
	"net/http"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/thresh/thresh/config"
	"github.com/thresh/thresh/internal/model"
	"github.com/thresh/thresh/internal/protocol/weburl"
	"github.com/thresh/thresh/internal/source/fetch"
	"github.com/thresh/thresh/internal/testkit"
)

// gatedSite serves five requests after each POST. It is slow, so that others wait while it is logged in to.
type gatedSite struct {
	fakeSite
	left int
}

func (s *gatedSite) Fetch(ctx context.Context, r fetch.Request) *model.Response {
	response := s.fakeSite.Fetch(ctx, r)
	time.Sleep(700 * time.Millisecond)
	s.mu.Lock()
	defer s.mu.Unlock()
	switch path := weburl.Path(r.URL); {
	case r.Script != nil:
		s.left, response.Body = 5, nil
	case path == "/login", path == "/robots.txt":
	case r.NoCookies || s.left == 0:
		response.Status, response.Body = http.StatusForbidden, nil
	default:
		s.left--
	}
	return response
}

func TestALoginKeepsTheCrawlDelay(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		site := &gatedSite{fakeSite: fakeSite{pages: map[string]string{
			"/robots.txt": "User-agent: *\nCrawl-delay: 1", "/login": "<form method=post><input type=password name=p></form>",
		}}}
		paths := []string{"/a", "/b", "/c", "/d", "/e", "/f", "/g", "/h"}
		for _, path := range append(paths, "/") {
			site.pages[path] = testkit.Story(path, paths...)
		}
		cfg := config.Default()
		cfg.Fetch.Hosts = []config.Host{{Host: "h.example", LoginForm: "http://h.example/login", PasswordEnv: "UNSET"}}
		if counts := crawlWith(t, cfg, site, "http://h.example/").Progress.Counts; counts[model.Kept] != 9 || !slices.Contains(site.paths[4:], "/login") {
			t.Errorf("got %v from %v", counts, site.paths)
		}
		for i := 1; i < len(site.starts); i++ {
			if gap := site.starts[i].Sub(site.starts[i-1]); gap < time.Second {
				t.Errorf("%s came %v after the request before it", site.paths[i], gap)
			}
		}
	})
}

package web

import (
	"bytes"
	"context"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"

	"github.com/thresh/thresh/config"
	"github.com/thresh/thresh/crawler"
	"github.com/thresh/thresh/internal/ingest/settings"
	"github.com/thresh/thresh/internal/query"
	"github.com/thresh/thresh/internal/store"
	"github.com/thresh/thresh/internal/testkit"
)

func onBothEngines(t *testing.T, test func(t *testing.T, cfg config.Config)) {
	for _, engine := range []string{"sqlite", "postgres"} {
		t.Run(engine, func(t *testing.T) {
			cfg := config.Default()
			cfg.Politeness.Delay, cfg.Store.Data = 0, t.TempDir()
			if engine == "postgres" {
				cfg.Store.DB = testkit.Database(t)
			}
			test(t, cfg)
		})
	}
}

func serve(t *testing.T, cfg config.Config) string {
	live := NewServer(lookAt(cfg), " --data here")
	t.Cleanup(live.Close)
	server := httptest.NewServer(live)
	t.Cleanup(server.Close)
	return server.URL
}

// get returns a screen once its summaries are there and fresh.
func get(t *testing.T, address string) (body string, header http.Header) {
	testkit.Eventually(t, address, func() bool {
		response, err := http.Get(address)
		check(t, err)
		defer response.Body.Close()
		text, err := io.ReadAll(response.Body)
		check(t, err)
		body, header = string(text), response.Header
		return response.StatusCode != http.StatusAccepted && !strings.Contains(body, "reload in a moment")
	})
	return body, header
}

func expectOn(t *testing.T, address string, wants ...string) {
	t.Helper()
	body, _ := get(t, address)
	expectIn(t, address, body, wants...)
}

// expectIn checks that a page has some texts, and lacks those that start with "not: ".
func expectIn(t *testing.T, what, body string, wants ...string) {
	t.Helper()
	for _, want := range wants {
		absent, mustLack := strings.CutPrefix(want, "not: ")
		if strings.Contains(body, absent) == mustLack {
			t.Errorf("%s: want %q in %s", what, want, body[strings.Index(body, "</header>")+1:])
		}
	}
}

func crawl(ctx context.Context, t *testing.T, cfg config.Config, o crawler.Options) {
	c, err := crawler.Open(ctx, cfg, o)
	check(t, err)
	defer c.Close()
	if _, err := c.Crawl(ctx, crawler.CrawlOptions{}); ctx.Err() == nil {
		check(t, err)
	}
}

func TestTheViewFollowsTheStore(t *testing.T) {
	onBothEngines(t, func(t *testing.T, cfg config.Config) {
		view := serve(t, cfg)
		if body, header := get(t, view); !strings.Contains(body, "No store") || header.Get("Refresh") == "" {
			t.Errorf("before a crawl: %v %s", header, body)
		}
		own := append(testkit.Prose(1, 200), "The ferries were running.")
		site := testkit.NewSite(t, testkit.Routes{
			"/a": testkit.Text(testkit.Page(own, "http://other.invalid/")), "/b": testkit.Text(testkit.Page(append(own, testkit.Prose(2, 50)...))),
		})
		cfg.Seeds = []string{site.URL}
		cfg.Scope.MaxPages = 1
		crawl(t.Context(), t, cfg, crawler.Options{})
		expectOn(t, view, "--max-pages", "threshold of 85%")

		cfg.Scope.MaxPages = 0
		ctx, interrupt := context.WithCancel(t.Context())
		crawl(ctx, t, cfg, crawler.Options{Progress: func(crawler.Progress) {
			if ctx.Err() == nil {
				expectOn(t, view+"/?still", "A crawl is under way", "stands still")
				expectOn(t, view, "reloads every five seconds")
			}
			interrupt()
		}})
		expectOn(t, view, "was interrupted")
		crawl(t.Context(), t, cfg, crawler.Options{})
		expectOn(t, view, "has finished", "other hosts, and imports", `href="/groups?host=127.0.0.1`)
		expectOn(t, view+"/groups", "1 copy")
		if _, header := get(t, view); header.Get("Refresh") != "" {
			t.Error("the overview reloads after the end")
		}

		check(t, cfg.Set("dedup.threshold", "0.95"))
		check(t, cfg.Set("text.stemmer", "none"))
		_, err := crawler.Settle(t.Context(), cfg)
		check(t, err)
		expectOn(t, view, "threshold of 95%")
		expectOn(t, view+"/search?q=ferries", "<mark>ferries</mark>")
		expectOn(t, view+"/calls", "similarity is below the threshold")

		s, err := settings.Open(t.Context(), &cfg, settings.Write, slog.New(slog.DiscardHandler))
		check(t, err)
		check(t, s.Write(t.Context(), func(tx *store.Tx) error { // what a crawl leaves that was killed long ago
			tx.Meta.SetEnding(store.Unfinished)
			tx.Meta.Set("pulse", "1")
			return nil
		}))
		check(t, s.Close())
		expectOn(t, view, "probably killed")

		if cfg.Store.DB == "" {
			check(t, os.RemoveAll(cfg.Store.Data))
			cfg.Seeds = []string{testkit.NewSite(t, testkit.Routes{}).URL}
			crawl(t.Context(), t, cfg, crawler.Options{})
			expectOn(t, view, strings.TrimPrefix(cfg.Seeds[0], "http://"), "not: "+strings.TrimPrefix(site.URL, "http://"))
		}
	})
}

func TestURLsAreShownAsTheyMean(t *testing.T) {
	long := "http://h/" + strings.Repeat("a", 400)
	for url, want := range map[string]string{
		"/caf%C3%A9?q=a%26b": "/café?q=a%26b", "/a%E2%80%AEb": "/a%E2%80%AEb", "x:a\u202eb": "x:a%E2%80%AEb", long + "/end": "aa/end",
	} {
		if got := readable(300, url); !strings.HasSuffix(got, want) || len(got) > 320 {
			t.Errorf("%q: got %q", url, got)
		}
	}
	if a, b := readable(300, long+"1"+long), readable(300, long+"2"+long); a == b {
		t.Errorf("two URLs are both shown as %s", a)
	}
}

func TestASmallReportIsWholeAndShowsALateDifference(t *testing.T) {
	cfg := config.Default()
	cfg.Politeness.Delay, cfg.Store.Data = 0, t.TempDir()
	paragraph := strings.Join(testkit.Prose(1, 5000), " ")
	cfg.Seeds = []string{testkit.NewSite(t, testkit.Routes{
		"/a": testkit.Text(testkit.Page([]string{paragraph + " Early."})), "/bb": testkit.Text(testkit.Page([]string{paragraph + " Late."})),
	}).URL}
	crawl(t.Context(), t, cfg, crawler.Options{})
	var report bytes.Buffer
	check(t, lookAt(cfg)(t.Context(), func(v query.View) error { return Write(&report, v) }))
	for part, want := range map[string]bool{"<mark>Late. </mark>": true, `href="#diff-1"`: true, `id="diff-1"`: true, "leaves out": false} {
		if strings.Contains(report.String(), part) != want {
			t.Errorf("%q is in the report: %v", part, !want)
		}
	}
}

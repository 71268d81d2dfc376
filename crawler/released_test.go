package crawler_test

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"

	"github.com/thresh/thresh/crawler"
	"github.com/thresh/thresh/internal/ingest/settings"
	"github.com/thresh/thresh/internal/model/reason"
	"github.com/thresh/thresh/internal/query"
	"github.com/thresh/thresh/internal/store"
	"github.com/thresh/thresh/internal/testkit"
)

// testdata/schema1 and schema2 are the stores that `thresh demo` left in each format. They must never change.
func TestAReleasedStoreOpensWhole(t *testing.T) {
	t.Parallel()
	for _, format := range []string{"schema1", "schema2"} {
		t.Run(format, func(t *testing.T) {
			r := newRig(t)
			r.check(os.CopyFS(r.cfg.Store.Data, os.DirFS("testdata/"+format)))
			r.expectDemo()
		})
	}
	t.Run("schema2 on PostgreSQL", func(t *testing.T) {
		r := newClusterRig(t)
		dump, err := os.ReadFile("testdata/schema2/postgres.sql")
		r.check(err)
		r.sql(string(dump))
		r.expectDemo()
	})
}

// expectEarlierIndex searches a migrated store before any writer has read its pages again.
func (r *rig) expectEarlierIndex() {
	c, err := crawler.Open(r.Context(), r.cfg, crawler.Options{ReadOnly: true})
	r.check(err)
	defer c.Close()
	for query, isPartial := range map[string]bool{`"two rows" flails`: false, "flai*": false, "flails xyzzy": true} {
		hits, err := c.Search(r.Context(), query, 1)
		if err != nil || len(hits) != 1 || hits[0].Partial != isPartial || len(hits[0].Positions) == 0 {
			r.Errorf("%s: got %+v, %v", query, hits, err)
		}
	}
}

func (r *rig) expectDemo() {
	r.expectEarlierIndex()
	// These releases dropped /archive/threshing too, which states other times than the guide.
	const log = "/guides/storing.txt→/guides/storing /guides/threshing?print=1→/guides/threshing " +
		"/guides/winnowing?print=1→/guides/winnowing /mirror/guides/threshing→/guides/threshing " +
		"/mirror/guides/winnowing→/guides/winnowing /news/keeping-grain→/guides/storing"
	r.expectLog(log)
	r.expectHits(`"two rows" flails`, "/archive/threshing /guides/threshing")
	// Only an index that was made anew answers these.
	r.expectHits(`"two röws" flàils`, "/archive/threshing /guides/threshing")
	r.expectHits("storing.txt", "/ /guides/storing") // a link's text, and the name of a copy
	r.tamper(func(t *store.Tx) {
		if got := t.Index.Stemmers(); !slices.Equal(got, []string{"en"}) {
			r.Errorf("the pages are indexed with %q", got)
		}
	})
	r.expectReason("/staff/rota", "skipped", "robots.txt")
	var storing crawler.Page
	r.with(func(c *crawler.Crawler) error {
		storing = collect(r, c.Pages(r.Context()))[4]
		return nil
	})
	if !strings.HasPrefix(storing.Text, "Storing grain\n\nGrain keeps") || storing.Lang != "en" {
		r.Errorf("got %+v", storing)
	}
	withMarkdown, err := crawler.Open(r.Context(), r.cfg, crawler.Options{ReadOnly: true, Markdown: true})
	r.check(err)
	front := collect(r, withMarkdown.Pages(r.Context()))[0]
	if r.check(withMarkdown.Close()); !strings.Contains(front.Markdown, "](http://") {
		r.Errorf("the front page has lost its links: %q", front.Markdown)
	}
	// A new copy must find the stored sketches, and new selectors the stored bodies.
	r.load(crawler.ImportOptions{}, doc("/new", []string{storing.Text, "Reprinted."}))
	r.expectLog(log + " /new→/guides/storing")
	r.set("extract.content", "body")
	_, err = crawler.Settle(r.Context(), r.cfg)
	if r.check(err); len(r.search("cookies")) == 0 {
		r.Error("the footer is not found")
	}
}

// tamper changes the store as another process might have.
func (r *rig) tamper(change func(*store.Tx)) {
	s, err := store.Open(r.Context(), store.Options{Dir: r.cfg.Store.Data, URL: r.cfg.Store.DB, Write: true})
	r.check(err)
	defer s.Close()
	r.check(s.Write(r.Context(), func(t *store.Tx) error {
		change(t)
		return nil
	}))
}

func TestWhatAnOlderVerdictDroppedComesBackAsAChange(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	contract := func(fee string) []string { return append(testkit.Prose("form", 300), "The fee is "+fee+" EUR.") }
	defaults := r.cfg
	r.set("dedup.look_alikes", "drop")
	r.load(crawler.ImportOptions{}, doc("/a", contract("5000")), doc("/b", contract("77000")))
	r.expectLog("/b→/a")
	m := &mirror{rows: map[string]string{}}
	r.with(func(c *crawler.Crawler) error {
		m.update(r, c)
		return nil
	})
	r.cfg = defaults
	r.tamper(func(t *store.Tx) {
		settings.Remember(t, &r.cfg)
		t.Meta.Set("fingerprint recipe", "3")
	})
	r.with(func(c *crawler.Crawler) error {
		if came, _ := m.update(r, c); !slices.Contains(came, "/b") || len(m.rows) != 2 {
			t.Errorf("%q came, and the mirror is %v", came, m.rows)
		}
		return nil
	})
}

func TestOlderFingerprintsAreRedoneAndNewerOnesRefused(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.load(crawler.ImportOptions{}, doc("/a", []string{"walrus"}))
	r.tamper(func(t *store.Tx) {
		t.Meta.Set("fingerprint recipe", "0")
		t.Index.Remove(1)
		t.Index.Add(1, "outdated")
	})
	r.expectHits("walrus", "/a")
	r.tamper(func(t *store.Tx) { t.Meta.Set("fingerprint recipe", "99") })
	if _, err := crawler.Open(t.Context(), r.cfg, crawler.Options{}); err == nil || !strings.Contains(err.Error(), "fingerprint recipe 99") {
		t.Errorf("got %v", err)
	}
}

func TestAPageThatKeepsKillingTheProcessFails(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	site := r.site(routes{"/deadly": text(story("a")), "/unlucky": text(story("b"))})
	r.set("scope.max_pages", "1")
	r.crawl()
	r.tamper(func(t *store.Tx) {
		t.Workers.Join("dead")
		for _, path := range []string{"/deadly", "/deadly", "/deadly", "/unlucky"} {
			t.Crashes.Mark(t.URLs.Get(site.URL + path).ID)
		}
	})
	r.set("scope.max_pages", "0")
	r.crawl()
	r.expectReason("/deadly", "failed", "died 3 times")
	r.expect("kept", "/ /unlucky")
}

// testdata/schema1-killed holds one crawl of store format 1 on each engine, and must never change.
// It ran without bodies, and was killed by SIGKILL while it waited for /slow, with its second host
// down. Then the worker was renamed, and SQLite's log was folded into the file.
const (
	firstHost  = "http://127.0.0.1:18741"
	secondHost = "http://127.0.0.2:18741"
)

var killedURLs = []string{
	firstHost + "/ kept",
	firstHost + "/a duplicate",
	firstHost + "/closed kept",
	firstHost + "/copy kept",
	firstHost + "/gone failed HTTP 404 Not Found",
	firstHost + "/hidden skipped only linked from a nofollow page",
	firstHost + "/slow queued",
	secondHost + "/ queued the host is down: robots.txt: HTTP 503 Service Unavailable",
}

func (r *rig) loadKilledCrawl() {
	r.set("store.bodies", "false")
	if r.cfg.Store.DB != "" {
		dump, err := os.ReadFile("testdata/schema1-killed/postgres.sql")
		r.check(err)
		r.sql(string(dump))
		r.sql(`UPDATE workers SET expires = 0`) // the lease has run out, whatever today's date is
		return
	}
	packed, err := os.ReadFile("testdata/schema1-killed/thresh.db.gz")
	r.check(err)
	unpacker, err := gzip.NewReader(bytes.NewReader(packed))
	r.check(err)
	file, err := io.ReadAll(unpacker)
	r.check(err)
	r.check(os.WriteFile(filepath.Join(r.cfg.Store.Data, "thresh.db"), file, 0o600))
}

func (r *rig) connect() *pgx.Conn {
	conn, err := pgx.Connect(r.Context(), r.cfg.Store.DB)
	r.check(err)
	r.Cleanup(func() { _ = conn.PgConn().Conn().Close() })
	return conn
}

func (r *rig) sql(statements string) {
	_, err := r.connect().Exec(r.Context(), statements)
	r.check(err)
}

// look is [rig.with] for a read-only Crawler.
func (r *rig) look(fn func(*crawler.Crawler)) {
	r.Helper()
	c, err := crawler.Open(r.Context(), r.cfg, crawler.Options{ReadOnly: true})
	r.check(err)
	defer c.Close()
	fn(c)
	if faults, err := c.Verify(r.Context()); len(faults) > 0 || err != nil {
		r.Fatal(faults, err)
	}
}

// expectKilledCrawl checks that every page and URL of the fixture can be read.
func (r *rig) expectKilledCrawl(c *crawler.Crawler) {
	r.Helper()
	var urls []string
	for _, u := range collect(r, c.URLs(r.Context())) {
		urls = append(urls, strings.TrimSpace(u.URL+" "+u.State+" "+u.Reason))
	}
	if !slices.Equal(urls, killedURLs) {
		r.Errorf("got the URLs\n%s", strings.Join(urls, "\n"))
	}
	pages := collect(r, c.Pages(r.Context()))
	if len(pages) != 3 || pages[2].Title != "Walrus" || !strings.HasSuffix(pages[2].Text, "walrus") {
		r.Errorf("got the pages %+v", pages)
	}
	if log := collect(r, c.Duplicates(r.Context())); len(log) != 1 || log[0].DuplicateOf != firstHost+"/copy" {
		r.Errorf("got the log %+v", log)
	}
	hits, err := c.Search(r.Context(), "walrus", 10)
	if err != nil || len(hits) != 1 || hits[0].URL != firstHost+"/copy" {
		r.Errorf("got the hits %+v, %v", hits, err)
	}
}

func TestAReaderUpgradesAndSaysSo(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.check(os.CopyFS(r.cfg.Store.Data, os.DirFS("testdata/schema1")))
	for _, want := range []int{1, 0} {
		var log strings.Builder
		reader, err := query.Open(r.Context(), r.cfg, settings.Read, slog.New(slog.NewTextHandler(&log, nil)))
		r.check(err)
		r.check(reader.Look(r.Context(), func(v query.View) error {
			for d := range v.Duplicates(query.Filter{}) {
				if len(v.LinksTo(d.URL)) == 0 {
					t.Errorf("no link leads to %s", d.URL)
				}
			}
			return nil
		}))
		r.check(reader.Close())
		if got := strings.Count(log.String(), "from store format 1 to 3"); got != want {
			t.Errorf("got the log %q", log.String())
		}
	}
}

func TestAKilledCrawlOfFormat1Resumes(t *testing.T) {
	t.Parallel()
	onBothEngines(t, func(r *rig) {
		r.loadKilledCrawl()
		r.look(r.expectKilledCrawl)

		r.expectLog("/copy→/a") // opening for writing has settled the pages
		r.tamper(func(t *store.Tx) {
			for _, c := range []struct{ got, want reason.Reason }{
				{t.URLs.Get(firstHost + "/gone").Reason, reason.Status(404)},
				{t.URLs.Get(firstHost + "/hidden").Reason, reason.NoFollow},
				{t.Hosts.Paused(1)[0].Reason, reason.HostDown.Because(reason.RobotsFault.Because(reason.Status(503)))},
			} {
				if c.got != c.want {
					r.Errorf("got the reason %q, want %q", string(c.got), string(c.want))
				}
			}
		})

		// A proxy stands in for both hosts, so that their port need not be free.
		page := func(w http.ResponseWriter, req *http.Request) {
			fmt.Fprint(w, story(req.URL.String(), firstHost+"/a", firstHost+"/gone", firstHost+"/new"))
		}
		proxy := testkit.NewSite(r, routes{"/": page, "*": page})
		r.set("fetch.proxy", proxy.URL)
		summary := r.crawl()
		var fetched []string
		for _, hit := range proxy.Hits() {
			if hit.Path != "/robots.txt" {
				fetched = append(fetched, hit.Path)
			}
		}
		slices.Sort(fetched)
		if !slices.Equal(fetched, []string{"/", "/new", "/sitemap.xml", "/slow"}) { // "/" and the guess are the second host's
			r.Errorf("fetched %v", fetched)
		}
		if want := (crawler.Progress{Kept: 6, Duplicate: 1, Skipped: 1, Failed: 1, Read: 3}); summary.Progress != want {
			r.Errorf("got %+v, want %+v", summary, want)
		}
	})
}

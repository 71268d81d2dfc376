package crawler_test

import (
	"iter"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/thresh/thresh/config"
	"github.com/thresh/thresh/crawler"
	"github.com/thresh/thresh/internal/protocol/weburl"
	"github.com/thresh/thresh/internal/testkit"
)

type routes = testkit.Routes

var (
	text  = testkit.Text
	reply = testkit.Reply
	story = testkit.Story[string]
	prose = testkit.Prose[string]
)

// rig is a store with settings that make tests quick.
type rig struct {
	*testing.T
	cfg config.Config
}

func newRig(t *testing.T) *rig {
	r := &rig{t, config.Default()}
	r.cfg.Store.Data, r.cfg.Frontier.ExpectedURLs = t.TempDir(), 10_000
	r.cfg.Politeness.Delay, r.cfg.Politeness.PerHost, r.cfg.Politeness.RetryDelay = 0, 4, 20*time.Millisecond
	return r
}

// onBothEngines runs a test on SQLite and on PostgreSQL.
func onBothEngines(t *testing.T, test func(*rig)) {
	t.Run("sqlite", func(t *testing.T) { test(newRig(t)) })
	t.Run("postgres", func(t *testing.T) {
		r := newRig(t)
		r.cfg.Store.DB = testkit.Database(t)
		test(r)
	})
}

func (r *rig) check(err error) {
	r.Helper()
	if err != nil {
		r.Fatal(err)
	}
}

func (r *rig) set(pairs ...string) {
	for pair := range slices.Chunk(pairs, 2) {
		r.check(r.cfg.Set(pair[0], pair[1]))
	}
}

func (r *rig) site(routes routes) *testkit.Site {
	site := testkit.NewSite(r, routes)
	r.cfg.Seeds = append(r.cfg.Seeds, site.URL+"/")
	return site
}

// with opens the store for fn, and verifies it afterwards.
func (r *rig) with(fn func(*crawler.Crawler) error) {
	r.Helper()
	c, err := crawler.Open(r.Context(), r.cfg, crawler.Options{})
	r.check(err)
	defer c.Close()
	r.check(fn(c))
	if faults, err := c.Verify(r.Context()); len(faults) > 0 || err != nil {
		r.Fatal(faults, err)
	}
}

func (r *rig) crawl(options ...crawler.CrawlOptions) (s crawler.Summary) {
	r.Helper()
	r.with(func(c *crawler.Crawler) (err error) {
		s, err = c.Crawl(r.Context(), append(options, crawler.CrawlOptions{})[0])
		return err
	})
	return s
}

func collect[T any](r *rig, rows iter.Seq2[T, error]) (all []T) {
	for row, err := range rows {
		r.check(err)
		all = append(all, row)
	}
	return all
}

// urls returns the known URLs by path.
func (r *rig) urls() map[string]crawler.URL {
	byPath := map[string]crawler.URL{}
	r.with(func(c *crawler.Crawler) error {
		for _, u := range collect(r, c.URLs(r.Context())) {
			byPath[weburl.Path(u.URL)] = u
		}
		return nil
	})
	return byPath
}

func (r *rig) paths(state string) []string {
	urls := r.urls()
	return slices.DeleteFunc(slices.Sorted(maps.Keys(urls)), func(path string) bool { return urls[path].State != state })
}

// expect checks the paths that are in a state, given in order and parted by spaces.
func (r *rig) expect(state, paths string) {
	r.Helper()
	if got := strings.Join(r.paths(state), " "); got != paths {
		r.Errorf("%s: got %q, want %q", state, got, paths)
	}
}

func (r *rig) expectReason(path, state, reason string) {
	r.Helper()
	if u := r.urls()[path]; u.State != state || !strings.Contains(u.Reason, reason) {
		r.Errorf("%s: got %s %q, want %s %q", path, u.State, u.Reason, state, reason)
	}
}

func (r *rig) search(query string) (hits []crawler.Hit) {
	r.with(func(c *crawler.Crawler) (err error) {
		hits, err = c.Search(r.Context(), query, 10)
		return err
	})
	return hits
}

// expectHits takes the paths in order, with "?" after one that has only some of the words.
func (r *rig) expectHits(query, paths string) {
	r.Helper()
	var got []string
	for _, hit := range r.search(query) {
		path := weburl.Path(hit.URL)
		if hit.Partial {
			path += "?"
		}
		got = append(got, path)
	}
	if strings.Join(got, " ") != paths {
		r.Errorf("%s: got %q, want %q", query, got, paths)
	}
}

// log returns the duplicate log by path.
func (r *rig) log() (log string) {
	r.with(func(c *crawler.Crawler) error {
		for _, d := range collect(r, c.Duplicates(r.Context())) {
			log += weburl.Path(d.URL) + "→" + weburl.Path(d.DuplicateOf) + " "
		}
		return nil
	})
	return strings.TrimSpace(log)
}

func (r *rig) expectLog(want string) {
	r.Helper()
	if got := r.log(); got != want {
		r.Errorf("the log is %q, want %q", got, want)
	}
}

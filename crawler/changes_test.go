package crawler_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/thresh/thresh/crawler"
	"github.com/thresh/thresh/internal/protocol/weburl"
	"github.com/thresh/thresh/internal/testkit"
)

// mirror is a copy of the export that is kept up by its changes alone.
type mirror struct {
	rows map[string]string
	seq  int64
}

func rowOf(p crawler.Page) string { return fmt.Sprint(p.ContentHash, p.Description, p.Aliases) }

// update returns the paths that came, and with them those whose row was the same already.
func (m *mirror) update(r *rig, c *crawler.Crawler) (came, needless []string) {
	for _, change := range collect(r, c.Changes(r.Context(), m.seq)) {
		before := m.rows[change.URL]
		delete(m.rows, change.URL)
		if change.Page != nil {
			m.rows[change.URL] = rowOf(*change.Page)
		}
		came = append(came, weburl.Path(change.URL))
		if m.rows[change.URL] == before {
			needless = append(needless, weburl.Path(change.URL))
		}
		m.seq = change.Seq
	}
	return came, needless
}

func TestChangesKeepAMirrorExact(t *testing.T) {
	t.Parallel()
	onBothEngines(t, func(r *rig) {
		random := rand.New(rand.NewPCG(1, 2))
		pages := routes{}
		for i := range 24 {
			pages[fmt.Sprint("/p", i)] = nil
		}
		site := r.site(pages)
		nightly, eager := &mirror{rows: map[string]string{}}, &mirror{rows: map[string]string{}}
		var c *crawler.Crawler
		c, err := crawler.Open(r.Context(), r.cfg, crawler.Options{Progress: func(crawler.Progress) { eager.update(r, c) }})
		r.check(err)
		defer c.Close()

		seeds := make([]int, 24)
		for night := range 8 {
			isQuiet := night%3 == 2
			for i := range seeds {
				if night == 0 || !isQuiet && random.IntN(4) == 0 {
					seeds[i] = random.IntN(18)
				}
				own := append(testkit.Prose(seeds[i], 150), prose("terms", 50)...)
				page := text(testkit.Page(own) + fmt.Sprintf("<footer>Night %d</footer>", night))
				if seeds[i] == 0 {
					page = reply(410, "")
				}
				site.Set(routes{fmt.Sprint("/p", i): page})
			}
			_, err := c.Crawl(r.Context(), crawler.CrawlOptions{Refresh: night > 0})
			r.check(err)
			eager.update(r, c)
			came, needless := nightly.update(r, c)
			want := map[string]string{}
			for _, p := range collect(r, c.Pages(r.Context())) {
				want[p.URL] = rowOf(p)
			}
			if !maps.Equal(nightly.rows, want) || !maps.Equal(eager.rows, want) || len(needless) > 0 || isQuiet != (len(came) == 0) {
				r.Fatalf("night %d: %q came, %q needlessly; %d and %d rows, want %d", night, came, needless, len(nightly.rows), len(eager.rows), len(want))
			}
		}
	})
}

func TestEventsFollowTheStore(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	site := r.site(routes{"/": text(story("front", "/a", "/b", "/c")), "/a": text(story("a")), "/b": text(story("b")), "/c": text(story("c"))})
	r.crawl()
	site.Set(routes{"/a": text(story("new")), "/b": reply(404, ""), "/c": text(story("front"))})
	var events []string
	c, err := crawler.Open(t.Context(), r.cfg, crawler.Options{Events: func(e crawler.Event) {
		events = append(events, fmt.Sprint(weburl.Path(e.URL), " ", e.Kind, weburl.Path(e.DuplicateOf)))
	}})
	r.check(err)
	defer c.Close()
	_, err = c.Crawl(t.Context(), crawler.CrawlOptions{Refresh: true})
	r.check(err)
	slices.Sort(events)
	if got := strings.Join(events, ", "); got != "/a changed, /b removed, /c dropped/" {
		t.Errorf("got %s", got)
	}
}

package crawl

import (
	"context"
	"fmt"
	"slices"
	"testing"
	"testing/synctest"

	"github.com/thresh/thresh/internal/model"
	"github.com/thresh/thresh/internal/source/fetch"
	"github.com/thresh/thresh/internal/testkit"
)

// tightFetcher has a budget of one response.
type tightFetcher struct {
	*fakeSite
	share chan struct{}
}

func (f tightFetcher) Fetch(ctx context.Context, r fetch.Request) *model.Response {
	response := f.fakeSite.Fetch(ctx, r)
	f.share <- struct{}{}
	response.Release = func() { <-f.share }
	return response
}

func TestEveryResponseIsReleased(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		site := &fakeSite{pages: map[string]string{"/": testkit.Story("front", "/a", "/moved", "/gone"), "/a": testkit.Story("a"), "/moved": "/a"}}
		fetcher := tightFetcher{fakeSite: site, share: make(chan struct{}, 1)}
		counts := crawlFrom(t, fetcher, "http://h.example/").Progress.Counts
		if counts[model.Kept] != 2 || len(fetcher.share) > 0 {
			t.Errorf("got %v, and %d shares are taken", counts, len(fetcher.share))
		}
	})
}

func TestTheLastWideningIsReviewedBeforeTheEnd(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		links := []string{"/b/linked"}
		for i := range 1000 {
			links = append(links, fmt.Sprint("/other/", i))
		}
		site := &fakeSite{pages: map[string]string{"/go/": testkit.Story("front", links...), "/go/a": "/a/", "/go/b": "/go/c", "/go/c": "/b/"}}
		crawlFrom(t, site, "http://h.example/go/", "http://h.example/go/a", "http://h.example/go/b")
		if !slices.Contains(site.paths, "/b/linked") || slices.Contains(site.paths, "/other/1") {
			t.Errorf("got the requests %v", site.paths)
		}
	})
}

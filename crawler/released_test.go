package crawler_test

import (
	"os"
	"strings"
	"testing"

	"github.com/thresh/thresh/crawler"
	"github.com/thresh/thresh/internal/store"
)

// testdata/schema1 is the store that `thresh demo` left at schema version 1. It must never change.
func TestAReleasedStoreOpensWhole(t *testing.T) {
	r := newRig(t)
	r.check(os.CopyFS(r.cfg.Store.Data, os.DirFS("testdata/schema1")))
	const log = "/archive/threshing→/guides/threshing /guides/storing.txt→/guides/storing /guides/threshing?print=1→/guides/threshing " +
		"/guides/winnowing?print=1→/guides/winnowing /mirror/guides/threshing→/guides/threshing " +
		"/mirror/guides/winnowing→/guides/winnowing /news/keeping-grain→/guides/storing"
	r.expectLog(log)
	r.expectHits(`"two rows" flails`, "/guides/threshing")
	r.expectReason("/staff/rota", "skipped", "robots.txt")
	var storing crawler.Page
	r.with(func(c *crawler.Crawler) error {
		storing = collect(r, c.Pages(t.Context()))[3]
		return nil
	})
	if !strings.HasPrefix(storing.Text, "Storing grain\n\nGrain keeps") || storing.Lang != "en" {
		t.Errorf("got %+v", storing)
	}
	// A new copy must find the stored sketches, and new selectors the stored bodies.
	r.load(crawler.ImportOptions{}, doc("/new", []string{storing.Text, "Reprinted."}))
	r.expectLog(log + " /new→/guides/storing")
	r.set("extract.content", "body")
	_, err := crawler.Settle(t.Context(), r.cfg)
	if r.check(err); len(r.search("cookies")) == 0 {
		t.Error("the footer is not found")
	}
}

// tamper changes the store as another process might have.
func (r *rig) tamper(change func(*store.Tx)) {
	s, err := store.Open(r.Context(), store.Options{Dir: r.cfg.Store.Data, Write: true})
	r.check(err)
	defer s.Close()
	r.check(s.Write(r.Context(), func(t *store.Tx) error {
		change(t)
		return nil
	}))
}

func TestOlderFingerprintsAreRedoneAndNewerOnesRefused(t *testing.T) {
	r := newRig(t)
	r.load(crawler.ImportOptions{}, doc("/a", []string{"walrus"}))
	r.tamper(func(t *store.Tx) {
		t.Set("fingerprint recipe", "0")
		t.Unindex(1)
		t.Index(1, "outdated")
	})
	r.expectHits("walrus", "/a")
	r.tamper(func(t *store.Tx) { t.Set("fingerprint recipe", "99") })
	if _, err := crawler.Open(t.Context(), r.cfg, crawler.Options{}); err == nil || !strings.Contains(err.Error(), "fingerprint recipe 99") {
		t.Errorf("got %v", err)
	}
}

func TestAPageThatKeepsKillingTheProcessFails(t *testing.T) {
	r := newRig(t)
	site := r.site(routes{"/deadly": text(story("a")), "/unlucky": text(story("b"))})
	r.set("scope.max_pages", "1")
	r.crawl()
	r.tamper(func(t *store.Tx) {
		t.Join("dead")
		for _, path := range []string{"/deadly", "/deadly", "/deadly", "/unlucky"} {
			t.Strike(t.URL(site.URL + path).ID)
		}
	})
	r.set("scope.max_pages", "0")
	r.crawl()
	r.expectReason("/deadly", "failed", "died 3 times")
	r.expect("kept", "/ /unlucky")
}

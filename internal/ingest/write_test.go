package ingest

import (
	"log/slog"
	"net/http"
	"testing"

	"github.com/thresh/thresh/config"
	"github.com/thresh/thresh/internal/fetch"
	"github.com/thresh/thresh/internal/reason"
	"github.com/thresh/thresh/internal/settings"
	"github.com/thresh/thresh/internal/store"
	"github.com/thresh/thresh/internal/testkit"
)

const site = "http://site.example"

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func newConfig(t *testing.T) *config.Config {
	cfg := config.Default()
	cfg.Store.Data = t.TempDir()
	return &cfg
}

// withWriter opens a store for fn, and verifies it afterwards.
func withWriter(t *testing.T, cfg *config.Config, fn func(*Writer)) {
	s, err := settings.Open(t.Context(), cfg, settings.Write)
	check(t, err)
	defer s.Close()
	w, err := NewWriter(t.Context(), s, cfg, slog.New(slog.DiscardHandler))
	check(t, err)
	defer w.Close()
	fn(w)
	inTransaction(t, w, func(tx *store.Tx) {
		if faults := tx.Verify(); len(faults) > 0 {
			t.Error(faults)
		}
	})
}

func inTransaction(t *testing.T, w *Writer, fn func(*store.Tx)) {
	t.Helper()
	check(t, w.Transact(t.Context(), store.Alone, func(tx *store.Tx) error {
		fn(tx)
		return nil
	}))
}

func answer(status int, body string, header ...string) fetch.Response {
	res := fetch.Response{Status: status, Body: []byte(body), Header: http.Header{"Content-Type": {"text/html"}}}
	for i := 0; i < len(header); i += 2 {
		res.Header.Set(header[i], header[i+1])
	}
	return res
}

func write(t *testing.T, w *Writer, tx *store.Tx, path string, res fetch.Response) {
	res.URL = site + path
	u := tx.URL(res.URL)
	if u == nil {
		u = &store.URL{URL: res.URL}
	}
	check(t, w.Write(tx, u, w.Draft(t.Context(), &res)))
}

func TestTheOutcomesOfAWrite(t *testing.T) {
	type answers = []fetch.Response
	page := answer(200, testkit.Story("page"), "Etag", "1")
	const none, first, second = 0, 2, 3 // ids of pages; /original has 1
	for _, c := range []struct {
		name    string
		answers answers
		state   store.State
		reason  reason.Reason
		page    int64
		etag    string
	}{
		{"a page", answers{page}, store.Kept, "", first, "1"},
		{"a copy", answers{answer(200, testkit.Story("original"))}, store.Duplicate, "", first, ""},
		{"no text", answers{answer(200, "<p></p>")}, store.Empty, "", first, ""},
		{"missing", answers{answer(404, "")}, store.Failed, reason.Status(404), none, ""},
		{"no answer", answers{{Err: reason.TimedOut}}, store.Failed, reason.TimedOut, none, ""},
		{"over our limit", answers{{Err: reason.EndlessBody}}, store.Skipped, reason.EndlessBody, none, ""},
		{"a redirect", answers{answer(302, "", "Location", "/b")}, store.Redirect, "", none, ""},
		{"not modified, with no page", answers{answer(304, "")}, store.Failed, reason.Status(304), none, ""},
		{"not modified", answers{page, answer(304, "")}, store.Kept, "", first, "1"},
		{"the same again", answers{page, answer(200, testkit.Story("page"), "Etag", "2")}, store.Kept, "", first, "2"},
		{"changed", answers{page, answer(200, testkit.Story("other"))}, store.Kept, "", second, ""},
		{"gone", answers{page, answer(410, "")}, store.Failed, reason.Status(410), none, ""},
		{"moved", answers{page, answer(301, "", "Location", "/b")}, store.Redirect, "", none, ""},
		{"now noindex", answers{page, answer(200, "<p>Hi", "X-Robots-Tag", "noindex")}, store.Skipped, reason.NoIndex, none, ""},
		{"away", answers{page, answer(302, "", "Location", "/b")}, store.Kept, reason.NotRefreshed.Because(reason.TemporaryRedirect), first, "1"},
		{"sick", answers{page, answer(500, "")}, store.Kept, reason.NotRefreshed.Because(reason.Status(500)), first, "1"},
		{"well again", answers{page, answer(500, ""), page}, store.Kept, "", first, "1"},
	} {
		t.Run(c.name, func(t *testing.T) {
			withWriter(t, newConfig(t), func(w *Writer) {
				inTransaction(t, w, func(tx *store.Tx) {
					write(t, w, tx, "/original", answer(200, testkit.Story("original")))
					for _, res := range c.answers {
						write(t, w, tx, "/the-page-under-test", res)
					}
					u := tx.URL(site + "/the-page-under-test")
					var id int64
					if p := tx.PageOf(u.ID); p != nil {
						id = p.ID
					}
					if u.State != c.state || u.Reason != c.reason || u.ETag != c.etag || id != c.page || u.Attempts != len(c.answers) {
						t.Errorf("got %+v with page %d", u, id)
					}
				})
			})
		})
	}
}

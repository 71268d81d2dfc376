package ingest

import (
	"log/slog"
	"net/http"
	"testing"

	"github.com/thresh/thresh/config"
	"github.com/thresh/thresh/internal/ingest/settings"
	"github.com/thresh/thresh/internal/model"
	"github.com/thresh/thresh/internal/model/reason"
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
	s, err := settings.Open(t.Context(), cfg, settings.Write, slog.New(slog.DiscardHandler))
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
	check(t, w.Retry(t.Context(), func(tx *store.Tx) error {
		fn(tx)
		return nil
	}))
}

func answer(status int, body string, header ...string) model.Response {
	res := model.Response{Status: status, Body: []byte(body), Header: http.Header{"Content-Type": {"text/html"}}}
	for i := 0; i < len(header); i += 2 {
		res.Header.Set(header[i], header[i+1])
	}
	return res
}

func write(t *testing.T, w *Writer, tx *store.Tx, path string, res model.Response) {
	res.URL = site + path
	u := tx.URLs.Get(res.URL)
	if u == nil {
		u = &store.URL{URL: res.URL}
	}
	check(t, w.Write(tx, u, w.Draft(t.Context(), &res)))
}

func TestTheOutcomesOfAWrite(t *testing.T) {
	type answers = []model.Response
	page := answer(200, testkit.Story("page"), "Etag", "1")
	const none, first, second = 0, 2, 3 // ids of pages; /original has 1
	for _, c := range []struct {
		name    string
		answers answers
		state   model.State
		reason  reason.Reason
		page    int64
		etag    string
	}{
		{"a page", answers{page}, model.Kept, "", first, "1"},
		{"a copy", answers{answer(200, testkit.Story("original"))}, model.Duplicate, "", first, ""},
		{"no text", answers{answer(200, "<p></p>")}, model.Empty, "", first, ""},
		{"missing", answers{answer(404, "")}, model.Failed, reason.Status(404), none, ""},
		{"no answer", answers{{Err: reason.TimedOut}}, model.Failed, reason.TimedOut, none, ""},
		{"over our limit", answers{{Err: reason.EndlessBody}}, model.Skipped, reason.EndlessBody, none, ""},
		{"a redirect", answers{answer(302, "", "Location", "/b")}, model.Redirect, "", none, ""},
		{"not modified, with no page", answers{answer(304, "")}, model.Failed, reason.Status(304), none, ""},
		{"not modified", answers{page, answer(304, "")}, model.Kept, "", first, "1"},
		{"the same again", answers{page, answer(200, testkit.Story("page"), "Etag", "2")}, model.Kept, "", first, "2"},
		{"changed", answers{page, answer(200, testkit.Story("other"))}, model.Kept, "", second, ""},
		{"gone", answers{page, answer(410, "")}, model.Failed, reason.Status(410), none, ""},
		{"moved", answers{page, answer(301, "", "Location", "/b")}, model.Redirect, "", none, ""},
		{"now noindex", answers{page, answer(200, "<p>Hi", "X-Robots-Tag", "noindex")}, model.Skipped, reason.NoIndex, none, ""},
		{"away", answers{page, answer(302, "", "Location", "/b")}, model.Kept, reason.NotRefreshed.Because(reason.TemporaryRedirect), first, "1"},
		{"sick", answers{page, answer(500, "")}, model.Kept, reason.NotRefreshed.Because(reason.Status(500)), first, "1"},
		{"well again", answers{page, answer(500, ""), page}, model.Kept, "", first, "1"},
	} {
		t.Run(c.name, func(t *testing.T) {
			withWriter(t, newConfig(t), func(w *Writer) {
				inTransaction(t, w, func(tx *store.Tx) {
					write(t, w, tx, "/original", answer(200, testkit.Story("original")))
					for _, res := range c.answers {
						write(t, w, tx, "/the-page-under-test", res)
					}
					u := tx.URLs.Get(site + "/the-page-under-test")
					var id int64
					if p := tx.Pages.OfURL(u.ID); p != nil {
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

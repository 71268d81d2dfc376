package ingest

import (
	"errors"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/thresh/thresh/internal/model"
	"github.com/thresh/thresh/internal/model/reason"
	"github.com/thresh/thresh/internal/store"
	"github.com/thresh/thresh/internal/testkit"
)

func load(t *testing.T, w *Writer, records ...model.Response) Progress {
	progress, err := w.Import(t.Context(), slices.Values(records), false, func(Progress) {})
	check(t, err)
	return progress
}

func captured(url string, year int, res model.Response) model.Response {
	res.URL = url
	res.Time = time.Date(year, 1, 1, 0, 0, 0, 0, time.UTC)
	return res
}

func TestCapturesGiveOneResultInAnyOrder(t *testing.T) {
	answers := []model.Response{
		answer(200, "<p>One"), answer(200, "<p>Two"), answer(200, "<p>One", "X-Robots-Tag", "noindex"),
		answer(503, ""), answer(404, ""), answer(410, ""), answer(304, ""), {Status: 200, Err: errors.New("cut short")},
		answer(301, "", "Location", "/b"), answer(302, "", "Location", "/b"), answer(302, "", "Location", "/c"),
		answer(200, "<p>Moved", "Refresh", "0; url=/b"),
	}
	const sets, orders, size = 150, 4, 4
	random := rand.New(rand.NewPCG(1, 2))
	urlOf := func(set, order int) string { return fmt.Sprintf("%s/%d/%d", site, set, order) }
	var runs [size][]model.Response // Neighbouring captures come in one import or in two.
	for set := range sets {
		var captures [size]model.Response
		for i := range captures {
			captures[i] = captured("", 2020+random.IntN(3), answers[random.IntN(len(answers))])
		}
		for order := range orders {
			for _, i := range random.Perm(size) {
				captures[i].URL = urlOf(set, order)
				run := random.IntN(size)
				runs[run] = append(runs[run], captures[i])
			}
		}
	}
	withWriter(t, newConfig(t), func(w *Writer) {
		for _, run := range runs {
			load(t, w, run...)
		}
		inTransaction(t, w, func(tx *store.Tx) {
			outcome := func(url string) string {
				u := tx.URLs.Get(url)
				if page := tx.Pages.OfURL(u.ID); page != nil {
					return fmt.Sprintf("%d %d %q %x", u.FetchedAt, u.Status, u.Reason, page.BodyHash)
				}
				return fmt.Sprintf("%d %d %q %s %s", u.FetchedAt, u.Status, u.Reason, u.State, u.Target)
			}
			for set := range sets {
				for order := 1; order < orders; order++ {
					if a, b := outcome(urlOf(set, 0)), outcome(urlOf(set, order)); a != b {
						t.Errorf("set %d: %s in one order, %s in another", set, a, b)
					}
				}
			}
		})
	})
}

func TestWhichCaptureWins(t *testing.T) {
	page, other := answer(200, testkit.Story("one")), answer(200, testkit.Story("two"))
	record, edited := answer(0, testkit.Story("one")), answer(0, testkit.Story("two"))
	for _, c := range []struct {
		url          string
		newer, older model.Response // imported in this order
		state        model.State
		year         int
	}{
		{site + "/changed", page, other, model.Kept, 2021},
		{site + "/sick", answer(503, ""), page, model.Kept, 2020},
		{site + "/away", answer(302, "", "Location", "/login"), page, model.Kept, 2020},
		{site + "/gone", answer(404, ""), page, model.Failed, 2021},
		{site + "/noindex", answer(200, "<p>Hi", "X-Robots-Tag", "noindex"), page, model.Skipped, 2021},
		{"doi:10.1/a", record, edited, model.Kept, 2021},
		{"file:///restored", record, edited, model.Kept, 2020},
	} {
		withWriter(t, newConfig(t), func(w *Writer) {
			load(t, w, captured(c.url, 2021, c.newer), captured(c.url, 2020, c.older))
			inTransaction(t, w, func(tx *store.Tx) {
				if u := tx.URLs.Get(c.url); u.State != c.state || time.UnixMilli(u.FetchedAt).UTC().Year() != c.year {
					t.Errorf("got %+v", u)
				}
			})
		})
	}
}

func TestAnImportLeavesAURLToTheCrawl(t *testing.T) {
	for _, u := range []store.URL{
		{State: model.Queued, Due: true}, {State: model.Failed, Status: 503}, {State: model.Skipped, Rule: model.ByScope},
	} {
		u.URL = site + "/a"
		u.Host = store.HostID("site.example")
		withWriter(t, newConfig(t), func(w *Writer) {
			inTransaction(t, w, func(tx *store.Tx) { tx.URLs.Save(&u) })
			load(t, w, captured(u.URL, 2020, answer(200, testkit.Story("a"), "Etag", "1")))
			inTransaction(t, w, func(tx *store.Tx) {
				if got := tx.URLs.Get(u.URL); got.State != model.Kept || !got.Due || got.ETag != "" {
					t.Errorf("got %+v", got)
				}
			})
		})
	}
}

func TestOneFaultInManyRecordsIsSaidOnce(t *testing.T) {
	records := []model.Response{{Place: "a.bin", Err: reason.Unsupported.With("image/png")}}
	for i := range 1000 {
		records = append(records, model.Response{Err: fmt.Errorf("a.jsonl:%d: invalid character %q", i+1, rune('a'+i%26))})
	}
	withWriter(t, newConfig(t), func(w *Writer) {
		var log strings.Builder
		w.log = slog.New(slog.NewTextHandler(&log, nil))
		if p := load(t, w, records...); p.Read != 1001 || p.Bad != 1000 || p.Unsupported != 1 {
			t.Errorf("got %+v", p)
		}
		const want = "a.jsonl:1: invalid character 'a' (1000 records like this: also a.jsonl:2, a.jsonl:3, a.jsonl:4, a.jsonl:5, …)"
		if got := log.String(); strings.Count(got, "\n") != 2 || !strings.Contains(got, want) {
			t.Errorf("got %s", got)
		}
	})
}

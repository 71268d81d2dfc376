package ingest

import (
	"errors"
	"fmt"
	"log/slog"
	"reflect"
	"testing"

	"github.com/thresh/thresh/internal/model"
	"github.com/thresh/thresh/internal/model/document"
	"github.com/thresh/thresh/internal/read"
	"github.com/thresh/thresh/internal/store"
	"github.com/thresh/thresh/internal/testkit"
)

// writeMisread stores a body with the text and title that an older extractor might have made of it.
func writeMisread(t *testing.T, w *Writer, tx *store.Tx, path, contentType, body string) {
	res := answer(200, body, "Content-Type", contentType)
	res.URL = site + path
	if contentType == "record" {
		res.SetRecord(document.Text, res.Body)
	}
	page := w.Draft(t.Context(), &res).Page
	page.Extractor = read.Version - 1
	doc := document.Plain("misread " + path)
	doc.Title = "Old"
	d := w.draftText(doc, *page)
	d.ETag = "1"
	if w.config.Store.Bodies {
		d.content.Body = store.Pack(res.Body)
	}
	check(t, w.Write(tx, &store.URL{URL: res.URL}, d))
	tx.Meta.Set("extractor", fmt.Sprint(page.Extractor))
}

func TestANewExtractorReadsEveryFormatAgain(t *testing.T) {
	for _, c := range []struct {
		name, contentType, body string
		bodies                  bool
		title, text, etag       string
	}{
		{"HTML", "text/html", "<title>New</title><p>A walrus.", true, "New", "A walrus.", "1"},
		{"HTML without a title", "text/html", "<p>A walrus.", true, "", "A walrus.", "1"},
		{"text", "text/plain", "A walrus.", true, "", "A walrus.", "1"},
		{"DOCX", "application/octet-stream", testkit.DOCX([]string{"A walrus."}), true, "", "A walrus.", "1"},
		{"a JSON record", "record", "A walrus.", true, "Old", "A walrus.", "1"},
		{"no body", "text/html", "<title>New</title><p>A walrus.", false, "Old", "misread /a", ""},
	} {
		cfg := newConfig(t)
		cfg.Store.Bodies = c.bodies
		withWriter(t, cfg, func(w *Writer) {
			inTransaction(t, w, func(tx *store.Tx) { writeMisread(t, w, tx, "/a", c.contentType, c.body) })
			check(t, w.Upgrade(t.Context()))
			inTransaction(t, w, func(tx *store.Tx) {
				u := tx.URLs.Get(site + "/a")
				page := tx.Pages.OfURL(u.ID)
				doc, err := tx.Pages.Document(page.ID)
				check(t, err)
				_, hasLinks := tx.Links.OfPage(page.ID)
				if doc.Title != c.title || doc.Text() != c.text || u.ETag != c.etag {
					t.Errorf("%s: got the title %q, text %q and ETag %q", c.name, doc.Title, doc.Text(), u.ETag)
				}
				if (page.Extractor == read.Version) != c.bodies || hasLinks != c.bodies || (page.Title == "Old") != (c.title == "Old") {
					t.Errorf("%s: got extractor %d, links %v and the title %q", c.name, page.Extractor, hasLinks, page.Title)
				}
			})
		})
	}
}

func countCurrent(tx *store.Tx) (current int) {
	for _, page := range tx.Pages.After(0, 2*store.BatchCount) {
		if page.Extractor == read.Version {
			current++
		}
	}
	return current
}

func TestReadingAgainResumesAfterItsLastBatch(t *testing.T) {
	const pages = store.BatchCount + 20
	killed := errors.New("killed")
	cfg := newConfig(t)
	withWriter(t, cfg, func(w *Writer) {
		inTransaction(t, w, func(tx *store.Tx) {
			for i := range pages { // the last 20 are copies, as only the new extractor will see
				writeMisread(t, w, tx, fmt.Sprint("/p", i), "text/plain", fmt.Sprint("Walrus number ", i%store.BatchCount))
			}
		})
		_, err := w.resettle(t.Context(), func(step func(*store.Tx) error) error {
			return w.Transact(t.Context(), store.Alone, func(tx *store.Tx) error {
				if loadRereading(tx).Done > 0 {
					return killed
				}
				return step(tx)
			})
		})
		if !errors.Is(err, killed) {
			t.Fatal(err)
		}
		inTransaction(t, w, func(tx *store.Tx) {
			if got := countCurrent(tx); got != store.BatchCount {
				t.Errorf("%d pages were read before the kill, want %d", got, store.BatchCount)
			}
		})
	})
	withWriter(t, cfg, func(w *Writer) {
		// This mark would be lost if the first batch were read a second time.
		inTransaction(t, w, func(tx *store.Tx) {
			page := tx.Pages.Get(1)[0]
			marked := *page
			marked.Title = "Marked"
			doc, err := tx.Pages.Document(page.ID)
			check(t, err)
			tx.Pages.Replace(page, &marked, store.Content{Text: store.Pack(doc.Encode()), Terms: "walrus"})
		})
		check(t, w.Upgrade(t.Context()))
		inTransaction(t, w, func(tx *store.Tx) {
			if countCurrent(tx) != pages || tx.URLs.Count(model.Duplicate) != 20 || loadRereading(tx) != (rereading{}) {
				t.Errorf("got %d pages read, %v and %+v", countCurrent(tx), tx.URLs.Counts(), loadRereading(tx))
			}
			if tx.Pages.Get(1)[0].Title != "Marked" {
				t.Error("the first batch was read twice")
			}
		})
	})
}

func TestADryRunChangesNothing(t *testing.T) {
	type contents struct {
		pages          []*model.Page
		counts         store.Counts
		settings, pass string
	}
	cfg := newConfig(t)
	look := func() (c contents) {
		fresh := newConfig(t)
		fresh.Store = cfg.Store
		withWriter(t, fresh, func(w *Writer) {
			inTransaction(t, w, func(tx *store.Tx) {
				c = contents{pages: tx.Pages.After(0, 10), counts: tx.URLs.Counts(), settings: w.stamp, pass: tx.Meta.Get(rereadingKey)}
			})
		})
		return c
	}
	withWriter(t, cfg, func(w *Writer) {
		inTransaction(t, w, func(tx *store.Tx) {
			write(t, w, tx, "/a", answer(200, "<p>A walrus <span>sleeps</span>"))
			write(t, w, tx, "/b", answer(200, "<p>A walrus <span>swims</span>"))
		})
	})
	before := look()
	check(t, cfg.Set("extract.remove", "span"))
	for _, dryRun := range []bool{true, false} {
		s, err := Resettle(t.Context(), cfg, dryRun, slog.New(slog.DiscardHandler))
		check(t, err)
		if len(s.Changes) != 1 || s.Changes[0].URL != site+"/b" || s.Counts[model.Duplicate] != 1 {
			t.Errorf("dry run %v: got %+v", dryRun, s)
		}
		if unchanged := reflect.DeepEqual(look(), before); unchanged != dryRun {
			t.Errorf("dry run %v: the store is unchanged: %v", dryRun, unchanged)
		}
	}
}

func TestATextWhoseCharsetWasGuessedIsNotReadAgain(t *testing.T) {
	const rye = "<p>\xf0\xee\xe6\xfc"
	for body, want := range map[string]bool{rye: true, "<meta charset=windows-1251>" + rye: false, "<p>\xe9 &#1088;": false} {
		r := revision{old: &model.Page{Extractor: 3, Format: document.HTML}, doc: document.Plain("рожь"), body: []byte(body)}
		if got := r.hadGuessedCharset(); got != want {
			t.Errorf("%q: got %v", body, got)
		}
	}
}

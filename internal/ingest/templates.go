package ingest

import (
	"bytes"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/thresh/thresh/internal/dedup/repeats"
	"github.com/thresh/thresh/internal/model"
	"github.com/thresh/thresh/internal/model/document"
	"github.com/thresh/thresh/internal/store"
)

// markTemplate learns what a site repeats, and marks that in its pages. The pages that were marked
// before are looked at again only when the template has changed.
func (r *round) markTemplate(site int64) error {
	sample, err := documents(r.tx, r.tx.Sites.Sample(site, repeats.SampleSize))
	if err != nil {
		return err
	}
	template, before := repeats.Learn(sample), r.tx.Sites.Template(site)
	if len(template) == 0 && !before.IsKnown {
		return r.spend(len(sample))
	}
	after := r.tx.Settling.Point()
	if !before.IsMarked || !bytes.Equal(template.Encode(), before.Blocks) {
		r.tx.Sites.SetTemplate(site, template.Encode(), false)
		after = 0
	}
	for ids := range slices.Chunk(r.tx.Sites.Pages(site, after), markBatch) {
		if err := r.writer.markPages(r.tx, template, ids); err != nil {
			return err
		}
		if err := r.spend(len(ids)); err != nil {
			return err
		}
	}
	r.tx.Sites.SetTemplate(site, template.Encode(), true)
	return r.spend(len(sample))
}

// markBatch is how many pages are held in memory while they are marked.
const markBatch = 100

func documents(t *store.Tx, ids []int64) ([]*document.Document, error) {
	docs := make([]*document.Document, len(ids))
	for i, id := range ids {
		var err error
		docs[i], err = t.Pages.Document(id)
		if err != nil {
			return nil, err
		}
	}
	return docs, nil
}

func (w *Writer) markPages(t *store.Tx, template repeats.Template, ids []int64) error {
	pages := t.Pages.Get(ids...)
	docs := make([]*document.Document, len(pages))
	for i, page := range pages {
		var err error
		if docs[i], err = t.Pages.Document(page.ID); err != nil {
			return err
		}
	}
	drafts := make([]*Draft, len(pages))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, page := range pages {
		if template.Mark(docs[i], w.isExportedWhole(page)) {
			group.Go(func() error {
				drafts[i] = w.redraft(docs[i], *page)
				return nil
			})
		}
	}
	_ = group.Wait() // drafting cannot fail
	// All old ids go first: SQLite writes out its search index each time that an id is below the one before.
	for i, d := range drafts {
		if d != nil {
			w.inexact = true
			t.Pages.Renumber(pages[i])
			d.Page.ID = pages[i].ID
		}
	}
	for i, d := range drafts {
		if d != nil {
			t.Pages.Replace(pages[i], d.Page, d.content)
		}
	}
	return nil
}

// Of any format but HTML, and of what their own selector chose, users expect all the text back.
func (w *Writer) isExportedWhole(page *model.Page) bool {
	return page.Format != document.HTML || w.reader.HasContentSelector(page.URL)
}

// markKnownTemplate marks a page that is fetched again at once. Its text would otherwise change
// with each refresh, and change back in settling.
func (w *Writer) markKnownTemplate(t *store.Tx, d *Draft) {
	if repeats.Decode(t.Sites.Template(d.Page.Site).Blocks).Mark(d.Doc, w.isExportedWhole(d.Page)) {
		marked := w.draftText(d.Doc, *d.Page)
		d.Page = marked.Page
		d.profile = marked.profile
		d.content.Text = marked.content.Text
		d.content.Terms = marked.content.Terms
	}
}

// redraft drafts a stored page with another text. Its verdict stands until settling.
func (w *Writer) redraft(doc *document.Document, page model.Page) *Draft {
	d := w.draftText(doc, page)
	d.Doc, d.profile = nil, nil // they are large, and settling makes its own
	d.Page.OtherTitles = ""
	d.Page.Stale = true
	if d.Page.Words == 0 {
		d.Page.Verdict = model.Verdict{}
	}
	return d
}

// Package export gives a store's kept pages to other programs: as rows, bulk lines or a folder of
// files, all of them or what has changed.
package export

import (
	"context"
	"iter"

	"github.com/thresh/thresh/internal/export/markdown"
	"github.com/thresh/thresh/internal/model"
	"github.com/thresh/thresh/internal/store"
)

// View is one snapshot of a store. A fault in reading it ends its sequences early, and [View.Err] has it.
type View struct{ tx *store.Tx }

// Look calls fn with a snapshot of a store.
func Look(ctx context.Context, s *store.Store, fn func(View) error) error {
	return s.Read(ctx, func(t *store.Tx) error { return fn(View{tx: t}) })
}

// Err returns the first fault in reading.
func (v View) Err() error { return v.tx.Err() }

// LastChange returns the number of the store's newest change.
func (v View) LastChange() int64 { return v.tx.Changes.Last() }

// Pages yields the kept pages, by URL.
func (v View) Pages(withMarkdown bool) iter.Seq[Page] {
	return func(yield func(Page) bool) {
		v.tx.Pages.Each(func(p *model.Page) bool {
			page, err := v.page(p, withMarkdown)
			return err == nil && yield(page)
		}, model.Kept)
	}
}

func (v View) page(p *model.Page, withMarkdown bool) (Page, error) {
	doc, err := v.tx.Pages.Document(p.ID)
	if err != nil {
		return Page{}, err
	}
	page := NewPage(p, doc)
	page.Aliases = append([]string{}, v.tx.Verdicts.Aliases(p)...)
	if withMarkdown {
		page.Markdown = markdown.Of(doc, p.URL)
	}
	return page, v.tx.Err()
}

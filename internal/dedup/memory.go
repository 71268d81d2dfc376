package dedup

import (
	"github.com/thresh/thresh/internal/model"
	"github.com/thresh/thresh/internal/model/document"
)

// Memory is a [Source] that holds its pages in memory, by id.
type Memory map[int64]heldPage

type heldPage struct {
	page *model.Page
	doc  *document.Document
}

// Add adds a page with its text.
func (m Memory) Add(page *model.Page, doc *document.Document) {
	m[page.ID] = heldPage{page: page, doc: doc}
}

// Get implements [Source].
func (m Memory) Get(ids ...int64) []*model.Page {
	var pages []*model.Page
	for _, id := range ids {
		if held, ok := m[id]; ok {
			pages = append(pages, held.page)
		}
	}
	return pages
}

// Document implements [Source].
func (m Memory) Document(id int64) (*document.Document, error) { return m[id].doc, nil }

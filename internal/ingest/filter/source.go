package filter

import (
	"cmp"
	"fmt"

	"github.com/thresh/thresh/internal/model"
	"github.com/thresh/thresh/internal/model/document"
)

// source gives the engine the records that one page is compared with. It keeps its first error.
type source struct {
	corpus *corpus
	twins  map[[16]byte]int64
	page   *model.Page
	docs   map[int64]*document.Document
	err    error
}

func (s *source) Get(ids ...int64) (pages []*model.Page) {
	s.docs = map[int64]*document.Document{}
	for _, id := range ids {
		e, err := s.corpus.read(id)
		s.err = cmp.Or(s.err, err)
		s.docs[id] = e.doc
		other := &model.Page{ID: id, URL: e.url}
		if s.twins[s.page.Digest] == id { // Any other digest would differ, so none is held.
			other.Digest = s.page.Digest
		}
		pages = append(pages, other)
	}
	return pages
}

func (s *source) Document(id int64) (*document.Document, error) {
	if s.docs[id] != nil {
		return s.docs[id], nil
	}
	e, err := s.corpus.read(id)
	if err == nil && e.doc == nil {
		err = fmt.Errorf("%s has changed since it was first read", s.corpus.place(id))
	}
	return e.doc, err
}

package export

import (
	"encoding/json"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/thresh/thresh/config"
	"github.com/thresh/thresh/internal/dedup"
	"github.com/thresh/thresh/internal/export/passage"
	"github.com/thresh/thresh/internal/model"
	"github.com/thresh/thresh/internal/model/document"
	"github.com/thresh/thresh/internal/model/language"
	"github.com/thresh/thresh/internal/store"
)

// Passage is a piece of a kept page. It lacks the page's times, with which all its passages would change.
type Passage struct {
	ID          string   `json:"id"`
	URL         string   `json:"url"`
	Anchor      string   `json:"anchor"`
	Page        int      `json:"page"`
	Title       string   `json:"title"`
	Headings    []string `json:"headings"`
	Text        string   `json:"text"`
	ContentHash string   `json:"content_hash"` // the SHA-256 of Text
	AlsoAt      []string `json:"also_at"`

	Lang        string                     `json:"lang"`
	Description string                     `json:"description"`
	Author      string                     `json:"author"`
	Published   string                     `json:"published"`
	Canonical   string                     `json:"canonical"`
	ContentType string                     `json:"content_type"`
	Fields      map[string]json.RawMessage `json:"fields"`
}

// PassageUpdate is a passage that has come, changed or gone.
type PassageUpdate struct {
	Op       string `json:"op"`
	Seq      int64  `json:"seq"`
	ID       string `json:"id"`
	URL      string `json:"url"`
	*Passage        // nil for a deletion
}

// Passages cuts the pages of a view. It serves one pass, and is then to be closed.
//
// Each page is cut twice: once to note which pages share a passage, and once to give the passages.
type Passages struct {
	// Repeats counts the passages that were left out since a better page has them.
	Repeats int

	view    View
	limit   int
	repeats repeats
}

// Passages returns the passages under the settings that the store was opened with.
func (v View) Passages(cfg *config.Config) (*Passages, error) {
	rules, err := dedup.NewRules(cfg)
	if err != nil {
		return nil, err
	}
	return &Passages{view: v, limit: cfg.Passages.MaxChars, repeats: repeats{rules: rules, notes: v.tx.NewScratch()}}, nil
}

// Close removes the notes on repeats.
func (s *Passages) Close() { s.repeats.notes.Close() }

// edition is a page as it is or was. That of a URL without one has no passages.
type edition struct {
	page     *model.Page
	doc      *document.Document
	passages []passage.Passage
}

func (s *Passages) cut(p *model.Page, doc *document.Document) edition {
	if doc == nil {
		return edition{}
	}
	return edition{page: p, doc: doc, passages: passage.Cut(doc, p.URL, s.limit)}
}

func (s *Passages) current(p *model.Page) edition {
	if store.StandingOf(p).Content == 0 {
		return edition{}
	}
	doc, _ := s.view.tx.Pages.Document(p.ID) // The view has the error.
	return s.cut(p, doc)
}

// noteKept notes the passages of all kept pages. Those of the changed ones were not there before.
func (s *Passages) noteKept(changed map[int64]int64) {
	s.view.tx.Pages.Each(func(p *model.Page) bool {
		when := before | now
		if _, isChanged := changed[p.URLID]; isChanged {
			when = now
		}
		s.repeats.add(p, s.current(p).passages, when)
		return true
	}, model.Kept)
}

// All yields the passages by URL, and in a page's order.
func (s *Passages) All() iter.Seq[Passage] {
	return func(yield func(Passage) bool) {
		s.noteKept(nil)
		s.view.tx.Pages.Each(func(p *model.Page) bool {
			e := s.current(p)
			rows := s.rows(e, now)
			s.Repeats += len(e.passages) - len(rows)
			return !slices.ContainsFunc(rows, func(row Passage) bool { return s.view.Err() != nil || !yield(row) })
		}, model.Kept)
	}
}

// rows returns the passages that are given on a page.
func (s *Passages) rows(e edition, when era) (rows []Passage) {
	if len(e.passages) == 0 {
		return nil
	}
	page := metadataOf(e.page, e.doc)
	if page.Lang == "" { // Detected in the whole text, it could change with any edit, and all passages with it.
		page.Lang = language.Of(e.passages[max(slices.IndexFunc(e.passages, isLong), 0)].Words)
	}
	seen := map[string]int{}
	for _, p := range e.passages {
		identity := strings.Join(slices.Concat([]string{page.URL, p.Text}, p.Headings), "\x00")
		seen[identity]++
		row := Passage{
			ID: hashOf(fmt.Sprint(identity, "\x00", seen[identity])), URL: page.URL, Anchor: p.Anchor, Page: p.Page,
			Title: page.Title, Headings: append([]string{}, p.Headings...),
			Text: p.Text, ContentHash: sha256Of(p.Text), AlsoAt: []string{},
			Lang: page.Lang, Description: page.Description, Author: page.Author, Published: page.Published,
			Canonical: page.Canonical, ContentType: page.ContentType, Fields: page.Fields,
		}
		if home, isShared := s.repeats.home(p, when); isShared && home != e.page.URLID {
			continue
		} else if isShared {
			row.AlsoAt = s.repeats.alsoAt(p, home, when)
		}
		rows = append(rows, row)
	}
	return rows
}

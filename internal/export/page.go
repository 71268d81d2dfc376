package export

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"time"

	"github.com/thresh/thresh/internal/model"
	"github.com/thresh/thresh/internal/model/document"
	"github.com/thresh/thresh/internal/model/language"
	"github.com/thresh/thresh/internal/protocol/weburl"
	"github.com/thresh/thresh/internal/read"
)

// Page is a kept page with its main text.
type Page struct {
	URL       string    `json:"url"`
	Title     string    `json:"title"`
	Text      string    `json:"text"`
	Lang      string    `json:"lang"`
	FetchedAt time.Time `json:"fetched_at"`
	Aliases   []string  `json:"aliases"` // its duplicates

	Description string                     `json:"description"`
	Author      string                     `json:"author"`
	Published   string                     `json:"published"`
	Canonical   string                     `json:"canonical"`
	ContentHash string                     `json:"content_hash"` // the SHA-256 of its plain text
	Fields      map[string]json.RawMessage `json:"fields"`
	ContentType string                     `json:"content_type"`
	Modified    string                     `json:"modified"`
	ID          string                     `json:"id"` // a hash of URL, which may be too long for an engine's id

	Markdown string `json:"-"` // if it was asked for
}

// NewPage returns a page as it is exported, less its aliases and Markdown.
func NewPage(p *model.Page, doc *document.Document) Page {
	page := metadataOf(p, doc)
	page.Text = doc.Text()
	page.ContentHash = sha256Of(page.Text)
	if page.Lang == "" {
		page.Lang = language.Of(page.Text)
	}
	return page
}

// metadataOf leaves out all that follows from the text.
func metadataOf(p *model.Page, doc *document.Document) Page {
	return Page{
		ID: idOf(p.URL), URL: p.URL, Title: p.Title, Lang: doc.Lang, FetchedAt: model.TimeOf(p.FetchedAt),
		Description: doc.Description, Author: doc.Author, Published: doc.Published, Canonical: p.Canonical,
		Fields: fieldsOf(doc), ContentType: read.MediaType(p), Modified: doc.Modified,
	}
}

func sha256Of(text string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(text))) }

// fieldsOf lets the user's selectors beat a record's keys of the same name.
func fieldsOf(doc *document.Document) map[string]json.RawMessage {
	fields := map[string]json.RawMessage{}
	for _, object := range []string{doc.RecordFields, doc.Fields} {
		_ = json.Unmarshal([]byte(object), &fields) // It was valid when it was stored, or is empty.
	}
	return fields
}

func idOf(url string) string { return fmt.Sprintf("%x", weburl.KeyOf(url)) }

package query

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"maps"
	"net/http"
	"slices"
	"time"

	"github.com/thresh/thresh/internal/model"
	"github.com/thresh/thresh/internal/model/document"
	"github.com/thresh/thresh/internal/model/language"
	"github.com/thresh/thresh/internal/store"
)

// KeptPage is a kept page with its main text.
type KeptPage struct {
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

	Markdown string `json:"-"` // if it was asked for
}

// KeptPages yields the kept pages, by URL.
func (v View) KeptPages(ctx context.Context, withMarkdown bool) iter.Seq[KeptPage] {
	return func(yield func(KeptPage) bool) {
		v.Tx.EachPage(func(p *model.Page) bool {
			page, err := v.KeptPage(ctx, p, withMarkdown)
			return err == nil && yield(page) // The snapshot has the error.
		}, model.Kept)
	}
}

// KeptPage returns a page as it is exported.
func (v View) KeptPage(ctx context.Context, p *model.Page, withMarkdown bool) (KeptPage, error) {
	doc, err := v.Tx.Document(p.ID)
	if err != nil {
		return KeptPage{}, err
	}
	text := doc.Text()
	hash := sha256.Sum256([]byte(text))
	page := KeptPage{
		URL: p.URL, Title: p.Title, Text: text, Lang: doc.Lang, FetchedAt: timeOf(p.FetchedAt),
		Aliases:     append([]string{}, v.Tx.Aliases(p)...),
		Description: doc.Description, Author: doc.Author, Published: doc.Published, Canonical: p.Canonical,
		ContentHash: hex.EncodeToString(hash[:]),
		Fields:      fieldsOf(doc),
	}
	if page.Lang == "" {
		page.Lang = language.Of(text)
	}
	if withMarkdown {
		res := &model.Response{URL: p.URL, Header: http.Header{"Content-Type": {p.ContentType}}, Body: v.Tx.Body(p), Format: p.Format}
		page.Markdown = v.files.Markdown(ctx, res, doc)
	}
	return page, v.Tx.Err()
}

// fieldsOf lets the user's selectors beat a record's keys of the same name.
func fieldsOf(doc *document.Document) map[string]json.RawMessage {
	fields := map[string]json.RawMessage{}
	for _, object := range []string{doc.RecordFields, doc.Fields} {
		_ = json.Unmarshal([]byte(object), &fields) // It was valid when it was stored, or is empty.
	}
	return fields
}

// ErrFutureSeq means that changes were asked for from a point that the store has not reached.
var ErrFutureSeq = errors.New("the store has no such change")

// The operations of a [Update].
const (
	Upsert = "upsert"
	Delete = "delete"
)

// Update is a URL whose row in the export has come, changed or gone.
type Update struct {
	Op        string `json:"op"`
	Seq       int64  `json:"seq"`
	URL       string `json:"url"`
	*KeptPage        // nil for a deletion
}

// Updates yields each URL whose row is not what it was after the change since, once, oldest first.
// The last has the number of the store's newest change, from which the next call goes on.
func (v View) Updates(ctx context.Context, since int64, withMarkdown bool) (iter.Seq[Update], error) {
	last := v.Tx.LastChange()
	if since > last || since < 0 {
		return nil, fmt.Errorf("%w: %d is not between 0 and %d. If the store was made anew, start again from 0", ErrFutureSeq, since, last)
	}
	seqs := v.changedRows(since)
	ids := slices.SortedFunc(maps.Keys(seqs), func(a, b int64) int { return cmp.Or(cmp.Compare(seqs[a], seqs[b]), cmp.Compare(a, b)) })
	if len(ids) > 0 {
		seqs[ids[len(ids)-1]] = last
	}
	return func(yield func(Update) bool) {
		for _, id := range ids {
			change, err := v.updateOf(ctx, id, withMarkdown)
			change.Seq = seqs[id]
			if err != nil || !yield(change) { // The snapshot has the error.
				return
			}
		}
	}, v.Tx.Err()
}

// changedRows returns the number of the last change to each row, by the id of its URL.
func (v View) changedRows(since int64) map[int64]int64 {
	seqs := map[int64]int64{}
	differences := v.Tx.DifferencesSince(since)
	for _, d := range differences {
		if d.Before.Content != d.Now.Content {
			seqs[d.URLID] = d.Seq
		}
	}
	for _, d := range differences {
		for _, original := range []int64{d.Before.Original, d.Now.Original} {
			if original != 0 && (seqs[original] != 0 || store.StandingOf(v.Tx.PageOf(original)).Content != 0) {
				seqs[original] = max(seqs[original], d.Seq) // It has gained or lost an alias.
			}
		}
	}
	return seqs
}

func (v View) updateOf(ctx context.Context, urlID int64, withMarkdown bool) (Update, error) {
	p := v.Tx.PageOf(urlID)
	if p == nil || store.StateOf(p) != model.Kept {
		return Update{Op: Delete, URL: v.Tx.Listed(urlID).URL.URL}, v.Tx.Err()
	}
	page, err := v.KeptPage(ctx, p, withMarkdown)
	return Update{Op: Upsert, URL: p.URL, KeptPage: &page}, err
}

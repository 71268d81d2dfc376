package store

import (
	"fmt"
	"slices"

	"github.com/thresh/thresh/internal/model"
)

// StateOf returns the state of a page's URL.
func StateOf(p *model.Page) model.State {
	switch {
	case p.Words == 0:
		return model.Empty
	case p.Duplicate:
		return model.Duplicate
	}
	return model.Kept
}

// fixed scans a blob into an array.
type fixed []byte

func (f fixed) Scan(value any) error {
	b, ok := value.([]byte)
	if !ok || len(b) != len(f) {
		return fmt.Errorf("a stored hash is not %d bytes long", len(f))
	}
	copy(f, b)
	return nil
}

const selectPages = `SELECT p.id, url_id, url, fetched_at, body, format, content_type, pinned, rendered,
	title, canonical, words, digest, sketch, extractor, recipe, locale, archive, site, other_titles, text_hash, facts_hash,
	duplicate, other, other_url, other_url_id, method, p.reason, look_alike, contested, similarity, jaccard, fuzzy_hamming, candidates
	FROM pages p JOIN urls u ON u.id = url_id WHERE `

func pageFields(p *model.Page) []any {
	return []any{
		&p.ID, &p.URLID, &p.URL, &p.FetchedAt, fixed(p.BodyHash[:]), &p.Format, &p.ContentType, &p.Pinned, &p.Rendered,
		&p.Title, &p.Canonical, &p.Words, fixed(p.Digest[:]), fixed(p.Sketch[:]), &p.Extractor, &p.Recipe,
		&p.Locale, &p.IsArchive, &p.Site, &p.OtherTitles, &p.TextHash, &p.FactsHash,
		&p.Duplicate, &p.Other, &p.OtherURL, &p.OtherURLID, &p.Method, &p.Reason, &p.LookAlike, &p.Stale,
		&p.Similarity, &p.Jaccard, &p.FuzzyHamming, &p.Candidates,
	}
}

// The columns that reading a page again changes, and those that settling does.
const (
	readingColumns = `title, canonical, words, digest, sketch, extractor, recipe, locale, archive, site, lot, other_titles, text_hash, facts_hash`
	verdictColumns = `duplicate, other, other_url, other_url_id, method, reason, look_alike, contested, similarity, jaccard, fuzzy_hamming, candidates`
)

var (
	insertPage    = insertInto("pages", `id, url_id, body, format, content_type, pinned, rendered, `+readingColumns+`, `+verdictColumns)
	updatePage    = updateByID("pages", readingColumns+`, `+verdictColumns)
	updateVerdict = updateByID("pages", verdictColumns)
)

func readingValues(p *model.Page) []any {
	return []any{
		text(p.Title), p.Canonical, p.Words, p.Digest[:], p.Sketch[:], p.Extractor, p.Recipe,
		text(p.Locale), p.IsArchive, p.Site, lotOf(p.URL), p.OtherTitles, p.TextHash, p.FactsHash,
	}
}

func verdictValues(v model.Verdict) []any {
	return []any{
		v.Duplicate, v.Other, v.OtherURL, v.OtherURLID, v.Method, text(v.Reason), v.LookAlike, v.Stale,
		v.Similarity, v.Jaccard, v.FuzzyHamming, v.Candidates,
	}
}

func (t *Tx) pages(where string, args ...any) []*model.Page {
	return all(t, pageFields, selectPages+where, args...)
}

// PageOf returns a URL's page, or nil.
func (t *Tx) PageOf(url int64) *model.Page { return first(t.pages(`url_id = ?`, url)) }

// Pages returns those of the pages that exist, in the order of ids.
func (t *Tx) Pages(ids ...int64) []*model.Page {
	var pages []*model.Page
	for chunk := range slices.Chunk(ids, chunkSize) {
		found := map[int64]*model.Page{}
		for _, p := range t.pages(`p.id`+t.dialect.inIDs, chunk) {
			found[p.ID] = p
		}
		for _, id := range chunk {
			if found[id] != nil {
				pages = append(pages, found[id])
			}
		}
	}
	return pages
}

// PagesAfter returns up to limit pages that follow an id.
func (t *Tx) PagesAfter(id int64, limit int) []*model.Page {
	return t.pages(`p.id > ? ORDER BY p.id LIMIT ?`, id, limit)
}

// NewPageID returns the id for the next page.
func (t *Tx) NewPageID() int64 { return t.newID(pageIDs) }

// LastPage returns the id of the newest page.
func (t *Tx) LastPage() int64 { return t.number("last.page") }

// AddPage stores a page with its content, and indexes it if it is kept.
func (t *Tx) AddPage(p *model.Page, c Content) {
	identity := []any{p.ID, p.URLID, p.BodyHash[:], string(p.Format), text(p.ContentType), p.Pinned, p.Rendered}
	t.exec(insertPage, slices.Concat(identity, readingValues(p), verdictValues(p.Verdict))...)
	t.exec(`INSERT INTO texts VALUES (?, ?)`, p.ID, []byte(c.Text))
	t.putLinks(p.ID, c.Links)
	t.addBody(p.BodyHash, c.Body)
	if StateOf(p) == model.Kept {
		t.Index(p.ID, c.Terms)
	}
	t.noteChange(nil, p)
}

// RemovePage removes a page and all that only it needs, and marks the pages around it unsettled.
func (t *Tx) RemovePage(p *model.Page) {
	t.noteChange(p, nil)
	t.exec(`DELETE FROM pages WHERE id = ?`, p.ID)
	t.exec(`DELETE FROM texts WHERE id = ?`, p.ID)
	t.exec(`DELETE FROM links WHERE id = ?`, p.ID)
	t.dropBody(p.BodyHash)
	t.retire(p)
}

// Renumber gives a page a new id, as its text is about to change, so that all verdicts on the old
// text are made again. [Tx.ReplacePage] must follow.
func (t *Tx) Renumber(p *model.Page) {
	t.retire(p)
	old := p.ID
	p.ID = t.NewPageID()
	for _, table := range []string{"pages", "texts", "links"} {
		t.exec(`UPDATE `+table+` SET id = ? WHERE id = ?`, p.ID, old)
	}
}

// retire takes a page's id out of use.
func (t *Tx) retire(p *model.Page) {
	t.add(upsetsKey, 1)
	if StateOf(p) == model.Kept {
		t.Unindex(p.ID)
	}
	if p.Words > 0 {
		t.exec(`INSERT INTO unsettled VALUES (?, ?, ?)`, p.ID, p.Sketch[:], p.Site)
	}
}

// SaveOtherTitles stores which titles the search index holds with a page.
func (t *Tx) SaveOtherTitles(p *model.Page) {
	t.exec(`UPDATE pages SET other_titles = ? WHERE id = ?`, p.OtherTitles, p.ID)
}

// ReplacePage gives a page the content and fingerprint that reading it again has made.
func (t *Tx) ReplacePage(old, p *model.Page, c Content) {
	t.exec(updatePage, slices.Concat(readingValues(p), verdictValues(p.Verdict), []any{p.ID})...)
	t.exec(`UPDATE texts SET blocks = ? WHERE id = ?`, []byte(c.Text), p.ID)
	t.putLinks(p.ID, c.Links)
	if StateOf(old) == model.Kept {
		t.Unindex(p.ID)
	}
	if StateOf(p) == model.Kept {
		t.Index(p.ID, c.Terms)
	}
	t.moveURL(p.URLID, StateOf(old), StateOf(p))
	t.noteChange(old, p)
}

// SaveVerdict stores a page's new verdict, and the state that follows from it. The caller keeps the
// search index in step.
func (t *Tx) SaveVerdict(p *model.Page, before model.Verdict) {
	old := *p
	old.Verdict = before
	t.exec(updateVerdict, append(verdictValues(p.Verdict), p.ID)...)
	t.moveURL(p.URLID, StateOf(&old), StateOf(p))
	t.noteChange(&old, p)
}

func (t *Tx) moveURL(id int64, from, to model.State) {
	if from != to {
		t.exec(`UPDATE urls SET state = ? WHERE id = ?`, string(to), id)
		t.recount(from, to)
	}
}

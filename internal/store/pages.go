package store

import (
	"fmt"
	"slices"

	"github.com/thresh/thresh/internal/model"
)

// Pages holds the pages, kept or not, with their texts and bodies.
type Pages struct{ tx *Tx }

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

const selectPages = `SELECT p.id, url_id, url, fetched_at, CASE WHEN unreadable THEN misses + 1 ELSE 0 END,
	body, format, content_type, pinned, rendered, record,
	title, canonical, words, digest, sketch, extractor, recipe, locale, archive, site, other_titles, stemmer, text_hash, facts_hash, markup_hash,
	duplicate, other, other_url, other_url_id, method, p.reason, look_alike, thin, stale, similarity, jaccard, fuzzy_hamming, candidates
	FROM pages p JOIN urls u ON u.id = url_id WHERE `

func pageFields(p *model.Page) []any {
	return []any{
		&p.ID, &p.URLID, &p.URL, &p.FetchedAt, &p.Unreadable, fixed(p.BodyHash[:]), &p.Format, &p.ContentType, &p.Pinned, &p.Rendered, &p.IsRecord,
		&p.Title, &p.Canonical, &p.Words, fixed(p.Digest[:]), fixed(p.Sketch[:]), &p.Extractor, &p.Recipe,
		&p.Locale, &p.IsArchive, &p.Site, &p.OtherTitles, &p.Stemmer, &p.TextHash, &p.FactsHash, &p.MarkupHash,
		&p.Duplicate, &p.Other, &p.OtherURL, &p.OtherURLID, &p.Method, &p.Reason, &p.LookAlike, &p.IsThin, &p.Stale,
		&p.Similarity, &p.Jaccard, &p.FuzzyHamming, &p.Candidates,
	}
}

// The columns that reading a page again changes, and those that settling does.
const (
	readingColumns = `format, title, canonical, words, digest, sketch, extractor, recipe, locale, archive, site, sample_key, other_titles, stemmer, text_hash, facts_hash, markup_hash`
	verdictColumns = `duplicate, other, other_url, other_url_id, method, reason, look_alike, thin, stale, similarity, jaccard, fuzzy_hamming, candidates`
)

var (
	insertPage    = insertInto("pages", `id, url_id, body, content_type, pinned, rendered, record, `+readingColumns+`, `+verdictColumns)
	updatePage    = updateByID("pages", readingColumns+`, `+verdictColumns)
	updateVerdict = updateByID("pages", verdictColumns)
)

func readingValues(p *model.Page) []any {
	return []any{
		string(p.Format), text(p.Title), p.Canonical, p.Words, p.Digest[:], p.Sketch[:], p.Extractor, p.Recipe,
		text(p.Locale), p.IsArchive, p.Site, sampleKey(p.URL), p.OtherTitles, p.Stemmer, p.TextHash, p.FactsHash, p.MarkupHash,
	}
}

func verdictValues(v model.Verdict) []any {
	return []any{
		v.Duplicate, v.Other, v.OtherURL, v.OtherURLID, v.Method, text(v.Reason), v.LookAlike, v.IsThin, v.Stale,
		v.Similarity, v.Jaccard, v.FuzzyHamming, v.Candidates,
	}
}

func (s Pages) where(where string, args ...any) []*model.Page {
	return all(s.tx, pageFields, selectPages+where, args...)
}

// OfURL returns a URL's page, or nil.
func (s Pages) OfURL(url int64) *model.Page { return first(s.where(`url_id = ?`, url)) }

// Get returns those of the pages that exist, in the order of ids.
func (s Pages) Get(ids ...int64) []*model.Page {
	var pages []*model.Page
	for chunk := range slices.Chunk(ids, chunkSize) {
		found := map[int64]*model.Page{}
		for _, p := range s.where(`p.id`+s.tx.dialect.inIDs, chunk) {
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

// After returns up to limit pages that follow an id.
func (s Pages) After(id int64, limit int) []*model.Page {
	return s.where(`p.id > ? ORDER BY p.id LIMIT ?`, id, limit)
}

// NewID returns the id for the next page.
func (s Pages) NewID() int64 { return s.tx.newID(pageIDs) }

// Last returns the id of the newest page.
func (s Pages) Last() int64 { return s.tx.number("last.page") }

// Add stores a page with its content, and indexes it if it is kept.
func (s Pages) Add(p *model.Page, c Content) {
	identity := []any{p.ID, p.URLID, p.BodyHash[:], text(p.ContentType), p.Pinned, p.Rendered, p.IsRecord}
	s.tx.exec(insertPage, slices.Concat(identity, readingValues(p), verdictValues(p.Verdict))...)
	s.tx.exec(`INSERT INTO texts VALUES (?, ?)`, p.ID, []byte(c.Text))
	s.tx.Links.put(p.ID, c.Links)
	s.addBody(p.BodyHash, c.Body)
	if StateOf(p) == model.Kept {
		s.tx.Index.Add(p.ID, c.Terms)
	}
	s.tx.Changes.note(nil, p)
}

// Remove removes a page and all that only it needs, and marks the pages around it unsettled.
func (s Pages) Remove(p *model.Page) {
	s.tx.Changes.note(p, nil)
	s.tx.exec(`DELETE FROM pages WHERE id = ?`, p.ID)
	s.tx.exec(`DELETE FROM texts WHERE id = ?`, p.ID)
	s.tx.exec(`DELETE FROM links WHERE id = ?`, p.ID)
	s.dropBody(p.BodyHash)
	s.retire(p)
}

// Renumber gives a page a new id, as its text is about to change, so that all verdicts on the old
// text are made again. [Pages.Replace] must follow.
func (s Pages) Renumber(p *model.Page) {
	s.retire(p)
	old := p.ID
	p.ID = s.NewID()
	for _, table := range []string{"pages", "texts", "links"} {
		s.tx.exec(`UPDATE `+table+` SET id = ? WHERE id = ?`, p.ID, old)
	}
}

// retire takes a page's id out of use.
func (s Pages) retire(p *model.Page) {
	s.tx.add(upsetsKey, 1)
	if StateOf(p) == model.Kept {
		s.tx.Index.Remove(p.ID)
	}
	if p.Words > 0 {
		s.tx.exec(`INSERT INTO unsettled VALUES (?, ?, ?) ON CONFLICT DO NOTHING`, p.ID, p.Sketch[:], p.Site)
	}
}

// SaveOtherTitles stores which titles the search index holds with a page.
func (s Pages) SaveOtherTitles(p *model.Page) {
	s.tx.exec(`UPDATE pages SET other_titles = ? WHERE id = ?`, p.OtherTitles, p.ID)
}

// Replace gives a page the content and fingerprint that reading it again has made.
func (s Pages) Replace(old, p *model.Page, c Content) {
	s.tx.Changes.note(old, p)
	s.tx.exec(updatePage, slices.Concat(readingValues(p), verdictValues(p.Verdict), []any{p.ID})...)
	s.tx.exec(`UPDATE texts SET blocks = ? WHERE id = ?`, []byte(c.Text), p.ID)
	s.tx.Links.put(p.ID, c.Links)
	if StateOf(old) == model.Kept {
		s.tx.Index.Remove(p.ID)
	}
	if StateOf(p) == model.Kept {
		s.tx.Index.Add(p.ID, c.Terms)
	}
	s.moveURL(p.URLID, StateOf(old), StateOf(p))
}

// SaveVerdict stores a page's new verdict, and the state that follows from it. The caller keeps the
// search index in step.
func (s Pages) SaveVerdict(p *model.Page, before model.Verdict) {
	old := *p
	old.Verdict = before
	s.tx.exec(updateVerdict, append(verdictValues(p.Verdict), p.ID)...)
	s.moveURL(p.URLID, StateOf(&old), StateOf(p))
	s.tx.Changes.note(&old, p)
}

func (s Pages) moveURL(id int64, from, to model.State) {
	if from != to {
		s.tx.exec(`UPDATE urls SET state = ? WHERE id = ?`, string(to), id)
		s.tx.URLs.recount(from, to)
	}
}

// Each calls fn with the pages in these states, by URL, until it returns false. fn may use
// the transaction.
func (s Pages) Each(fn func(*model.Page) bool, states ...model.State) {
	var names [3]any // as many states have pages, so the statement can be the same for any of them
	for i := range names {
		names[i] = string(states[i%len(states)])
	}
	ids := column[int64](s.tx, `SELECT p.id FROM pages p JOIN urls u ON u.id = url_id WHERE state IN (?, ?, ?) ORDER BY url`, names[:]...)
	for chunk := range slices.Chunk(ids, chunkSize) {
		for _, p := range s.Get(chunk...) {
			if s.tx.Err() != nil || !fn(p) {
				return
			}
		}
	}
}

package store

import (
	"fmt"
	"iter"
	"slices"
	"sync"

	"github.com/klauspost/compress/zstd"

	"github.com/thresh/thresh/internal/document"
	"github.com/thresh/thresh/internal/judge"
	"github.com/thresh/thresh/internal/lsh"
)

// Page is one version of a URL's content. Ids are never used twice.
type Page struct {
	judge.Page
	URLID       int64
	Body        [32]byte // the SHA-256 of the body, whether or not that is stored
	Format      document.Format
	ContentType string
	Title       string
	Words       int
	FetchedAt   int64
}

// State returns the state of the page's URL.
func (p *Page) State() State {
	switch {
	case p.Words == 0:
		return Empty
	case p.Duplicate:
		return Duplicate
	}
	return Kept
}

// fixed scans a blob into an array.
type fixed []byte

func (f fixed) Scan(value any) error {
	if b, ok := value.([]byte); !ok || copy(f, b) != len(f) {
		return fmt.Errorf("a stored hash is not %d bytes long", len(f))
	}
	return nil
}

const (
	verdictColumns = `duplicate, other, other_url, method, reason, contested, similarity, jaccard, fuzzy_hamming`
	selectPages    = `SELECT p.id, url_id, url, fetched_at, body, format, format = 'html', content_type, pinned, title, canonical,
		words, digest, sketch, duplicate, other, other_url, method, p.reason, contested, similarity, jaccard, fuzzy_hamming
		FROM pages p JOIN urls u ON u.id = url_id WHERE `
)

func (p *Page) fields() []any {
	return []any{
		&p.ID, &p.URLID, &p.URL, &p.FetchedAt, fixed(p.Body[:]), &p.Format, &p.HTML, &p.ContentType, &p.Pinned, &p.Title, &p.Canonical,
		&p.Words, fixed(p.Digest[:]), fixed(p.Sketch[:]), &p.Duplicate, &p.Other, &p.OtherURL, &p.Method, &p.Reason, &p.Contested,
		&p.Similarity, &p.Jaccard, &p.FuzzyHamming,
	}
}

func verdictValues(d judge.Decision) []any {
	return []any{d.Duplicate, d.Other, d.OtherURL, d.Method, d.Reason, d.Contested, d.Similarity, d.Jaccard, d.FuzzyHamming}
}

func (t *Tx) pages(where string, args ...any) []*Page {
	return all(t, (*Page).fields, selectPages+where, args...)
}

// PageOf returns a URL's page, or nil.
func (t *Tx) PageOf(url int64) *Page { return first(t.pages(`url_id = ?`, url)) }

// PagesByID returns those of the pages that exist, in the order of ids.
func (t *Tx) PagesByID(ids ...int64) (pages []*Page) {
	for chunk := range slices.Chunk(ids, 1000) {
		found := map[int64]*Page{}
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

// Pages implements [judge.Corpus].
func (t *Tx) Pages(ids []int64) ([]*judge.Page, error) {
	var pages []*judge.Page
	for _, p := range t.PagesByID(ids...) {
		pages = append(pages, &p.Page)
	}
	return pages, t.Err()
}

// Document returns the text of a page.
func (t *Tx) Document(id int64) (*document.Document, error) {
	blocks, err := unpack(one[[]byte](t, `SELECT blocks FROM texts WHERE id = ?`, id))
	var doc *document.Document
	if err == nil {
		doc, err = document.Decode(blocks)
	}
	if err != nil {
		t.fail(fmt.Errorf("the text of page %d: %w", id, err))
	}
	return doc, t.Err()
}

// Body returns a page's body as received, or nil when it was not stored.
func (t *Tx) Body(p *Page) []byte {
	body, err := unpack(one[[]byte](t, `SELECT data FROM bodies WHERE hash = ?`, p.Body[:]))
	if err != nil {
		t.fail(fmt.Errorf("the body of %s: %w", p.URL, err))
	}
	return body
}

// Packed is a compressed body or text.
type Packed []byte

// Valid options give no error.
var (
	packer = sync.OnceValue(func() *zstd.Encoder {
		e, _ := zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithZeroFrames(true))
		return e
	})
	unpacker = sync.OnceValue(func() *zstd.Decoder {
		d, _ := zstd.NewReader(nil)
		return d
	})
)

// Pack compresses data. It is meant to be called outside a transaction.
func Pack(data []byte) Packed { return packer().EncodeAll(data, make([]byte, 0, len(data)/3+64)) }

func unpack(data []byte) ([]byte, error) { return unpacker().DecodeAll(data, nil) }

// NewPageID returns the id for the next page.
func (t *Tx) NewPageID() int64 { return t.add("last.page", 1) }

// AddPage stores a page with its text and, unless that is nil, its body.
func (t *Tx) AddPage(p *Page, blocks, body Packed) {
	t.exec(`INSERT INTO pages (`+verdictColumns+`, id, url_id, body, format, content_type, pinned, title, canonical, words, digest, sketch)
		VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`, append(verdictValues(p.Decision),
		p.ID, p.URLID, p.Body[:], string(p.Format), text(p.ContentType), p.Pinned, text(p.Title), p.Canonical, p.Words, p.Digest[:], p.Sketch[:])...)
	t.exec(`INSERT INTO texts VALUES (?, ?)`, p.ID, []byte(blocks))
	// A body that is not kept has a row too, so that its uses are counted if it is kept later.
	t.exec(`INSERT INTO bodies VALUES (?, 1, ?) ON CONFLICT (hash) DO UPDATE SET uses = bodies.uses + 1,
		data = CASE WHEN length(bodies.data) = 0 THEN excluded.data ELSE bodies.data END`, p.Body[:], append([]byte{}, body...))
	t.add("edition", 1)
}

// RemovePage removes a page and all that only it needs, and marks the pages around it unsettled.
func (t *Tx) RemovePage(p *Page) {
	t.exec(`DELETE FROM pages WHERE id = ?`, p.ID)
	t.exec(`DELETE FROM texts WHERE id = ?`, p.ID)
	t.exec(`UPDATE bodies SET uses = uses - 1 WHERE hash = ?`, p.Body[:])
	t.exec(`DELETE FROM bodies WHERE hash = ? AND uses = 0`, p.Body[:])
	if p.State() == Kept {
		t.Unindex(p.ID)
	}
	if p.Words > 0 {
		t.exec(`INSERT INTO unsettled VALUES (?, ?)`, p.ID, p.Sketch[:])
	}
	t.add("edition", 1)
}

// ReplaceText gives a page the text, fingerprint and terms that new settings make of it.
func (t *Tx) ReplaceText(old, p *Page, blocks Packed, terms string) {
	t.exec(`UPDATE pages SET (`+verdictColumns+`, title, words, digest, sketch) = (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) WHERE id = ?`,
		append(verdictValues(p.Decision), text(p.Title), p.Words, p.Digest[:], p.Sketch[:], p.ID)...)
	t.exec(`UPDATE texts SET blocks = ? WHERE id = ?`, []byte(blocks), p.ID)
	if old.State() == Kept {
		t.Unindex(p.ID)
	}
	if p.State() == Kept {
		t.Index(p.ID, terms)
	}
	t.move(p.ID, old.State(), p.State())
	t.add("edition", 1)
}

// Decide stores a page's new decision, and the state that follows from it.
func (t *Tx) Decide(p *judge.Page, before judge.Decision) {
	t.exec(`UPDATE pages SET (`+verdictColumns+`) = (?, ?, ?, ?, ?, ?, ?, ?, ?) WHERE id = ?`, append(verdictValues(p.Decision), p.ID)...)
	state := map[bool]State{false: Kept, true: Duplicate}
	t.move(p.ID, state[before.Duplicate], state[p.Duplicate])
}

func (t *Tx) move(page int64, from, to State) {
	if from != to {
		t.exec(`UPDATE urls SET state = ? WHERE id = (SELECT url_id FROM pages WHERE id = ?)`, string(to), page)
		t.recount(from, to)
		t.add("edition", 1)
	}
}

// Edition changes whenever the kept pages may have, and differs between stores.
func (t *Tx) Edition() string { return t.Get("id") + "-" + t.Get("edition") }

// Index adds a kept page's terms to the search index.
func (t *Tx) Index(id int64, terms string) { t.exec(t.dialect.indexInsert, id, terms) }

// Unindex removes a page from the search index.
func (t *Tx) Unindex(id int64) { t.exec(`DELETE FROM terms WHERE `+t.dialect.indexID+` = ?`, id) }

// LastPage returns the id of the newest page.
func (t *Tx) LastPage() int64 { return t.number("last.page") }

// Sketch is what the LSH index needs of a page.
type Sketch struct {
	lsh.Entry
	Duplicate bool
	Decided   bool // its decision names another page
}

// SketchesAfter yields the sketches of the pages after an id. The caller may use the transaction.
func (t *Tx) SketchesAfter(id int64) iter.Seq[*Sketch] {
	return func(yield func(*Sketch) bool) {
		for ; id < t.LastPage() && t.Err() == nil; id += sketchBatch {
			for _, s := range all(t, func(s *Sketch) []any { return []any{&s.ID, fixed(s.Sketch[:]), &s.Duplicate, &s.Decided} },
				`SELECT id, sketch, duplicate, other <> 0 FROM pages WHERE id > ? AND id <= ? AND words > 0 ORDER BY id`, id, id+sketchBatch) {
				if !yield(s) {
					return
				}
			}
		}
	}
}

const sketchBatch = 5000

// Unsettled returns the id up to which pages are settled, and the sketches of those removed since.
func (t *Tx) Unsettled() (settled int64, removed []*lsh.Sketch) {
	return t.number("settled"), all(t, func(s *lsh.Sketch) []any { return []any{fixed(s[:])} }, `SELECT sketch FROM unsettled`)
}

// IsSettled reports whether no page has come, changed or gone since the last settling.
func (t *Tx) IsSettled() bool {
	return t.number("settled") == t.LastPage() && one[int](t, `SELECT 1 FROM unsettled LIMIT 1`) == 0
}

// MarkSettled notes that all pages are settled.
func (t *Tx) MarkSettled() {
	t.add("settled", t.LastPage()-t.number("settled"))
	t.exec(`DELETE FROM unsettled`)
}

// UnsettleAll makes the next settling decide every page afresh.
func (t *Tx) UnsettleAll() {
	t.Set("settled", "0")
	t.exec(`UPDATE pages SET contested = TRUE WHERE other <> 0`)
}

package store

import (
	"fmt"

	"github.com/thresh/thresh/internal/model"
	"github.com/thresh/thresh/internal/model/document"
	"github.com/thresh/thresh/internal/model/reason"
)

// The table links has a packed list for each page, under the page's id. A sitemap and a noindex
// page are not stored as pages, and have theirs under the negated id of their URL.

// Links returns the links of a page. They are not known for a page of format 1 without its body.
func (t *Tx) Links(id int64) (links []document.Link, known bool) {
	packed := one[[]byte](t, `SELECT list FROM links WHERE id = ?`, id)
	return t.unpackLinks(id, packed), len(packed) > 0
}

func (t *Tx) unpackLinks(id int64, packed []byte) (links []document.Link) {
	data, err := unpacker().DecodeAll(packed, nil)
	if err == nil {
		links, err = document.DecodeLinks(data)
	}
	if err != nil {
		t.fail(fmt.Errorf("the links of page %d: %w", id, err))
	}
	return links
}

func (t *Tx) putLinks(id int64, links Packed) {
	if links != nil {
		t.exec(`INSERT INTO links VALUES (?, ?) ON CONFLICT (id) DO UPDATE SET list = excluded.list`, id, []byte(links))
	}
}

// SetLinksWithoutPage stores where a URL that has no page leads, or with nil that it leads nowhere.
func (t *Tx) SetLinksWithoutPage(url int64, links Packed) {
	if links == nil {
		t.exec(`DELETE FROM links WHERE id = ?`, -url)
	}
	t.putLinks(-url, links)
}

// LinkList is all that one URL leads to.
type LinkList struct {
	URLID     int64
	URL       string
	IsSitemap bool
	Links     []document.Link
}

// EachLinkList calls fn, which must not use the transaction, with every list of links.
func (t *Tx) EachLinkList(fn func(*LinkList)) {
	var list LinkList
	var why reason.Reason
	var packed []byte
	t.each([]any{&list.URLID, &list.URL, &why, &packed}, func() bool {
		list.IsSitemap = why == reason.Sitemap || why.Code() == reason.BrokenSitemap
		list.Links = t.unpackLinks(list.URLID, packed)
		fn(&list)
		return true
	}, `SELECT u.id, url, u.reason, list FROM links l JOIN pages p ON p.id = l.id JOIN urls u ON u.id = url_id
		UNION ALL SELECT u.id, url, u.reason, list FROM links l JOIN urls u ON u.id = -l.id WHERE l.id < 0`)
}

// LinksOf returns the links of a URL, with or without a page.
func (t *Tx) LinksOf(url int64) []document.Link {
	id := -url
	if p := t.PageOf(url); p != nil {
		id = p.ID
	}
	links, _ := t.Links(id)
	return links
}

// CountPagesWithoutLinks counts the web pages whose links are not known.
func (t *Tx) CountPagesWithoutLinks() int {
	return one[int](t, `SELECT count(*) FROM pages p WHERE format = 'html' AND NOT EXISTS (SELECT 1 FROM links l WHERE l.id = p.id)`)
}

// Outcome is what an audit needs of a URL that was fetched.
type Outcome struct {
	ID, FoundOn    int64
	URL, Target    string
	Kind           Kind
	State          model.State
	Reason         reason.Reason
	Canonical      string
	Page, Original int64 // the id of its page, and of the page that this repeats or else its own
	TextHash       int64
}

// Outcomes returns the URLs that were fetched or imported, by URL.
func (t *Tx) Outcomes() []*Outcome {
	fields := func(o *Outcome) []any {
		return []any{&o.ID, &o.FoundOn, &o.URL, &o.Target, &o.Kind, &o.State, &o.Reason, &o.Canonical, &o.Page, &o.Original, &o.TextHash}
	}
	return all(t, fields, `SELECT u.id, found_on, url, target, kind, state, u.reason, coalesce(canonical, ''), coalesce(p.id, 0),
		coalesce(CASE WHEN duplicate OR p.reason = ? THEN other ELSE p.id END, 0), coalesce(text_hash, 0)
		FROM urls u LEFT JOIN pages p ON url_id = u.id WHERE state <> 'queued' AND (state <> 'skipped' OR status <> 0) ORDER BY url`,
		string(reason.Protected))
}

package store

import (
	"fmt"

	"github.com/thresh/thresh/internal/model/document"
	"github.com/thresh/thresh/internal/model/reason"
)

// Links holds a packed list for each page, under the page's id. A sitemap, a redirect and a noindex page
// are not stored as pages, and have theirs under the negated id of their URL.
type Links struct{ tx *Tx }

// OfPage returns the links of a page. They are not known for one that the first release stored without its body.
func (s Links) OfPage(id int64) (links []document.Link, known bool) {
	packed := one[[]byte](s.tx, `SELECT list FROM links WHERE id = ?`, id)
	return s.unpack(id, packed).Links, len(packed) > 0
}

func (s Links) unpack(id int64, packed []byte) document.LinkList {
	links, err := Unpack(packed, document.DecodeLinkList)
	if err != nil {
		s.tx.fail(fmt.Errorf("the links of page %d: %w", id, err))
	}
	return links
}

func (s Links) put(id int64, links Packed) {
	if links != nil {
		s.tx.exec(`INSERT INTO links VALUES (?, ?) ON CONFLICT (id) DO UPDATE SET list = excluded.list`, id, []byte(links))
	}
}

// SetWithoutPage stores where a URL that has no page leads, or with nil that it leads nowhere.
func (s Links) SetWithoutPage(url int64, links Packed) {
	if links == nil {
		s.tx.exec(`DELETE FROM links WHERE id = ?`, -url)
	}
	s.put(-url, links)
}

// LinkList is all that one URL leads to.
type LinkList struct {
	URLID     int64
	URL       string
	IsSitemap bool
	document.LinkList
}

// Each calls fn, which must not use the transaction, with every list of links.
func (s Links) Each(fn func(*LinkList)) {
	var list LinkList
	var why reason.Reason
	var packed []byte
	s.tx.each([]any{&list.URLID, &list.URL, &why, &packed}, func() bool {
		list.IsSitemap = why == reason.Sitemap || why.Code() == reason.BrokenSitemap
		list.LinkList = s.unpack(list.URLID, packed)
		fn(&list)
		return true
	}, `SELECT u.id, url, u.reason, list FROM links l JOIN pages p ON p.id = l.id JOIN urls u ON u.id = url_id
		UNION ALL SELECT u.id, url, u.reason, list FROM links l JOIN urls u ON u.id = -l.id WHERE l.id < 0`)
}

// OfURL returns the links of a URL, with or without a page.
func (s Links) OfURL(url int64) document.LinkList {
	id := -url
	if p := s.tx.Pages.OfURL(url); p != nil {
		id = p.ID
	}
	return s.unpack(id, one[[]byte](s.tx, `SELECT list FROM links WHERE id = ?`, id))
}

// CountUnknown counts the web pages whose links are not known.
func (s Links) CountUnknown() int {
	return one[int](s.tx, `SELECT count(*) FROM pages p WHERE format = 'html' AND NOT EXISTS (SELECT 1 FROM links l WHERE l.id = p.id)`)
}

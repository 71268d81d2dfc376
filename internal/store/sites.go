package store

import (
	"math/bits"

	"github.com/zeebo/xxh3"
)

// lotOf gives each URL a fixed place in a random order. A site's sample is its pages with the least
// lots, so it does not depend on the order of arrival, and changes less the larger the site gets.
//
// Only the leading bits are kept. Most pages then share a few high lots, so new ones join the index in
// a few places, and a commit need not write a block of it for each.
func lotOf(url string) int64 {
	const keptBits = 3
	lot := xxh3.HashString(url) >> 33
	dropped := max(bits.Len64(lot)-keptBits, 0)
	return int64(lot >> dropped << dropped)
}

// UnsettledSites returns the sites on which a page has come, changed or gone since the last
// settling, if they have a template or at least some number of pages.
func (t *Tx) UnsettledSites(fewest int) []int64 {
	return column[int64](t, `SELECT site FROM (SELECT site FROM pages WHERE id > ? UNION SELECT site FROM unsettled) touched
		WHERE site IN (SELECT id FROM templates)
		OR EXISTS (SELECT 1 FROM pages p WHERE p.site = touched.site AND words > 0 LIMIT 1 OFFSET ?) ORDER BY site`,
		t.Settled(), fewest-1)
}

// Sample returns the ids of up to size pages of a site.
func (t *Tx) Sample(site int64, size int) []int64 {
	return column[int64](t, `SELECT id FROM pages WHERE site = ? AND words > 0 ORDER BY lot, digest LIMIT ?`, site, size)
}

// PagesOfSite returns the ids of a site's pages with text that follow an id.
func (t *Tx) PagesOfSite(site, after int64) []int64 {
	return column[int64](t, `SELECT id FROM pages WHERE site = ? AND words > 0 AND id > ? ORDER BY id`, site, after)
}

// Template returns what a site is known to repeat, and whether it ever had a template.
func (t *Tx) Template(site int64) (template []byte, known bool) {
	rows := column[[]byte](t, `SELECT blocks FROM templates WHERE id = ?`, site)
	if len(rows) == 0 {
		return nil, false
	}
	return rows[0], true
}

// SetTemplate stores what a site repeats.
func (t *Tx) SetTemplate(site int64, template []byte) {
	t.exec(`INSERT INTO templates VALUES (?, ?) ON CONFLICT (id) DO UPDATE SET blocks = excluded.blocks`, site, template)
}

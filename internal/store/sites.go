package store

import (
	"math/bits"
	"strings"

	"github.com/zeebo/xxh3"

	"github.com/thresh/thresh/internal/protocol/weburl"
)

// Sites holds what each site repeats on its pages, and picks the sample that this is learned from.
type Sites struct{ tx *Tx }

// sampleKey gives each URL a fixed place in a random order. A site's sample is its pages with the least
// keys, so it does not depend on the order of arrival, and changes less the larger the site gets. The host
// plays no part, so a mirror learns the same template.
//
// Only the leading bits are kept. Most pages then share a few high keys, so new ones join the index in
// a few places, and a commit need not write a block of it for each.
func sampleKey(url string) int64 {
	const keptBits = 3
	key := xxh3.HashString(strings.TrimPrefix(url, weburl.Origin(url))) >> 33
	dropped := max(bits.Len64(key)-keptBits, 0)
	return int64(key >> dropped << dropped)
}

// Unsettled returns the sites on which a page has come, changed or gone since the last
// settling, if they have a template or at least some number of pages.
func (s Sites) Unsettled(fewest int) []int64 {
	return column[int64](s.tx, `SELECT site FROM (SELECT site FROM pages WHERE id > ? UNION SELECT site FROM unsettled) touched
		WHERE site IN (SELECT id FROM templates)
		OR EXISTS (SELECT 1 FROM pages p WHERE p.site = touched.site AND words > 0 LIMIT 1 OFFSET ?) ORDER BY site`,
		s.tx.Settling.Point(), fewest-1)
}

// Sample returns the ids of up to size pages of a site.
func (s Sites) Sample(site int64, size int) []int64 {
	return column[int64](s.tx, `SELECT id FROM pages WHERE site = ? AND words > 0 ORDER BY sample_key, digest LIMIT ?`, site, size)
}

// Pages returns the ids of a site's pages with text that follow an id.
func (s Sites) Pages(site, after int64) []int64 {
	return column[int64](s.tx, `SELECT id FROM pages WHERE site = ? AND words > 0 AND id > ? ORDER BY id`, site, after)
}

// Template is what a site is known to repeat.
type Template struct {
	Blocks   []byte
	IsKnown  bool // the site has had a template
	IsMarked bool // in all its settled pages
}

// Template returns that of a site.
func (s Sites) Template(site int64) (t Template) {
	s.tx.each([]any{&t.Blocks, &t.IsKnown, &t.IsMarked}, func() bool { return false }, `SELECT blocks, TRUE, marked FROM templates WHERE id = ?`, site)
	return t
}

// SetTemplate stores what a site repeats, and whether that is marked in its pages.
func (s Sites) SetTemplate(site int64, blocks []byte, isMarked bool) {
	s.tx.exec(`INSERT INTO templates VALUES (?, ?, ?) ON CONFLICT (id) DO UPDATE SET blocks = excluded.blocks, marked = excluded.marked`,
		site, blocks, isMarked)
}

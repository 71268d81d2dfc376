package store

import "github.com/thresh/thresh/internal/model"

// Verdicts answers questions about the duplicate log and the look-alikes.
type Verdicts struct{ tx *Tx }

// Copies returns some of a page's duplicates, by URL.
func (s Verdicts) Copies(id int64, offset, limit int) []*model.Page {
	return s.tx.Pages.where(`duplicate AND other = ? ORDER BY url LIMIT ? OFFSET ?`, id, limit, offset)
}

// CountCopies returns the number of a page's duplicates.
func (s Verdicts) CountCopies(p *model.Page) int {
	return one[int](s.tx, `SELECT count(*) FROM pages WHERE duplicate AND other = ?`, p.ID)
}

// Aliases returns the URLs of a kept page's copies, in order. It goes by the page's URL, so that
// a page which has just been fetched again has them too.
func (s Verdicts) Aliases(p *model.Page) []string {
	return column[string](s.tx, `SELECT url FROM pages JOIN urls u ON u.id = url_id WHERE duplicate AND other_url_id = ? ORDER BY url`, p.URLID)
}

// HasAliases reports whether [Verdicts.Aliases] has any.
func (s Verdicts) HasAliases(p *model.Page) bool {
	return one[bool](s.tx, `SELECT TRUE FROM pages WHERE duplicate AND other_url_id = ? LIMIT 1`, p.URLID)
}

// CountGroups returns the number of pages that have copies.
func (s Verdicts) CountGroups() int {
	return one[int](s.tx, `SELECT count(DISTINCT other) FROM pages WHERE duplicate`)
}

// Histogram counts the decisions by state and by similarity in whole percent.
func (s Verdicts) Histogram() []*Tally {
	return s.tx.tallies(`SELECT CAST(floor(similarity * 100 + 1e-6) AS BIGINT), '', CASE WHEN duplicate THEN 'duplicate' ELSE 'kept' END, count(*)
		FROM pages WHERE other <> 0 GROUP BY 1, 3`)
}

// LeastSimilar returns the duplicates that came closest to being kept.
func (s Verdicts) LeastSimilar(limit int) []*model.Page {
	return s.tx.Pages.where(`duplicate AND method <> 'exact' ORDER BY similarity, url LIMIT ?`, limit)
}

// JustUnder returns the kept pages whose similarity to another comes closest to a limit from below.
func (s Verdicts) JustUnder(similarity float64, limit int) []*model.Page {
	return s.tx.Pages.where(`NOT duplicate AND other <> 0 AND similarity < ? ORDER BY similarity DESC, url LIMIT ?`, similarity, limit)
}

// Copy is a line of the duplicate log.
type Copy struct {
	URL, Original, Method string
	Other                 int64
	Similarity            float64
	IsCrawled             bool // and is no seed, so the scope decides whether it is fetched
}

// AllCopies returns the duplicate log, by URL.
func (s Verdicts) AllCopies() []*Copy {
	fields := func(c *Copy) []any {
		return []any{&c.URL, &c.Original, &c.Method, &c.Other, &c.Similarity, &c.IsCrawled}
	}
	return all(s.tx, fields, `SELECT url, other_url, method, other, similarity, host <> 0 AND kind <> ?
		FROM pages JOIN urls u ON u.id = url_id WHERE duplicate ORDER BY url`, int(Seed))
}

// lookAlikes selects the ids of the pages that resemble another. The verdict on such a pair is
// stored with the page that ranks lower. An id may repeat, since SQLite would read all pages for a plain UNION.
const lookAlikes = `SELECT id FROM pages WHERE look_alike UNION ALL SELECT other FROM pages WHERE look_alike`

// CountLookAlikes returns the number of kept pages that pass the gates with another.
func (s Verdicts) CountLookAlikes() int {
	return one[int](s.tx, `SELECT count(DISTINCT id) FROM (`+lookAlikes+`) alike`)
}

// LookAlikes returns the ids of the kept pages that pass the gates with another, by URL.
func (s Verdicts) LookAlikes() []int64 {
	return column[int64](s.tx, `SELECT p.id FROM pages p JOIN urls u ON u.id = url_id WHERE p.id IN (`+lookAlikes+`) ORDER BY url`)
}

// Resembling returns the look-alikes whose verdicts name a page, the most similar first.
func (s Verdicts) Resembling(id int64, limit int) []*model.Page {
	return s.tx.Pages.where(`look_alike AND other = ? ORDER BY similarity DESC, url LIMIT ?`, id, limit)
}

package store

import (
	"slices"

	"github.com/thresh/thresh/internal/model"
	"github.com/thresh/thresh/internal/model/reason"
)

// Listed is a URL with the page that it was found on and, if its host is paused, why.
type Listed struct {
	URL
	Source string
	Paused reason.Reason
}

// EachURL calls fn, which must not use the transaction, with the URLs in a state or, with "", all
// of them, in order, until it returns false.
func (t *Tx) EachURL(state model.State, fn func(*Listed) bool) {
	t.listed(fn, `? IN ('', u.state) ORDER BY u.url`, string(state))
}

func (t *Tx) listed(fn func(*Listed) bool, where string, args ...any) {
	var l Listed
	t.each(append(l.fields(), &l.Source, &l.Paused), func() bool { return fn(&l) },
		`SELECT `+urlColumns+`, coalesce(f.url, ''), coalesce(h.reason, '') FROM urls u LEFT JOIN urls f ON f.id = u.found_on
		LEFT JOIN hosts h ON u.due AND h.id = u.host WHERE `+where, args...)
}

// Listed returns one URL.
func (t *Tx) Listed(id int64) (row Listed) {
	t.listed(func(l *Listed) bool {
		row = *l
		return false
	}, `u.id = ?`, id)
	return row
}

// WithReason returns one screen of the URLs that have a state and a reason.
func (t *Tx) WithReason(state model.State, why reason.Reason, offset, limit int) (rows []Listed) {
	t.listed(func(l *Listed) bool {
		rows = append(rows, *l)
		return true
	}, `u.state = ? AND u.reason = ? ORDER BY u.id LIMIT ? OFFSET ?`, string(state), string(why), limit, offset)
	return rows
}

// EachPage calls fn with the pages in these states, by URL, until it returns false. fn may use
// the transaction.
func (t *Tx) EachPage(fn func(*model.Page) bool, states ...model.State) {
	var names [3]any // as many states have pages, so the statement can be the same for any of them
	for i := range names {
		names[i] = string(states[i%len(states)])
	}
	ids := column[int64](t, `SELECT p.id FROM pages p JOIN urls u ON u.id = url_id WHERE state IN (?, ?, ?) ORDER BY url`, names[:]...)
	for chunk := range slices.Chunk(ids, chunkSize) {
		for _, p := range t.Pages(chunk...) {
			if t.Err() != nil || !fn(p) {
				return
			}
		}
	}
}

// Copies returns some of a page's duplicates, by URL.
func (t *Tx) Copies(id int64, offset, limit int) []*model.Page {
	return t.pages(`duplicate AND other = ? ORDER BY url LIMIT ? OFFSET ?`, id, limit, offset)
}

// CountCopies returns the number of a page's duplicates, and whether one names it as canonical.
func (t *Tx) CountCopies(p *model.Page) (n int, claimed bool) {
	t.each([]any{&n, &claimed}, func() bool { return false },
		`SELECT count(*), count(CASE WHEN canonical = ? THEN 1 END) > 0 FROM pages WHERE duplicate AND other = ?`, p.URL, p.ID)
	return n, claimed
}

// Tally is a number of rows under a key or a name.
type Tally struct {
	Key   int64
	Name  string
	State model.State
	N     int
}

func (t *Tx) tallies(query string, args ...any) []*Tally {
	return all(t, func(c *Tally) []any { return []any{&c.Key, &c.Name, &c.State, &c.N} }, query, args...)
}

// Groups returns the ids of pages with their numbers of copies, largest first.
func (t *Tx) Groups(offset, limit int) []*Tally {
	return t.tallies(`SELECT other, '', '', count(*) FROM pages WHERE duplicate GROUP BY other ORDER BY 4 DESC, 1 LIMIT ? OFFSET ?`, limit, offset)
}

// CountGroups returns the number of pages that have copies.
func (t *Tx) CountGroups() int {
	return one[int](t, `SELECT count(DISTINCT other) FROM pages WHERE duplicate`)
}

// ReasonTally is the number of URLs that have a state and a reason.
type ReasonTally struct {
	Reason  reason.Reason
	State   model.State
	N       int
	Example int64 // the id of one of them
}

func (c *ReasonTally) fields() []any { return []any{&c.Example, &c.Reason, &c.State, &c.N} }

// Reasons counts the skipped and failed URLs by state and reason, commonest first.
func (t *Tx) Reasons(limit int) []*ReasonTally {
	return all(t, (*ReasonTally).fields, `SELECT min(id), reason, state, count(*) FROM urls WHERE state IN ('skipped', 'failed')
		GROUP BY state, reason ORDER BY state, 4 DESC, 2 LIMIT ?`, limit)
}

// SkippedByLearning counts a host's URLs that learned rules skipped, by reason.
func (t *Tx) SkippedByLearning(host int64) []*ReasonTally {
	tallies := all(t, (*ReasonTally).fields, `SELECT min(id), reason, state, count(*) FROM urls
		WHERE rule > 0 AND rule = ? AND host = ? GROUP BY state, reason`, int(model.ByLearning), host)
	if t.format() == 1 {
		for _, tally := range tallies {
			tally.Reason = reason.FromFormat1(string(tally.Reason))
		}
	}
	return tallies
}

// HostStates counts the URLs by the name of their host and their state. Those of no crawled host have no name.
func (t *Tx) HostStates() []*Tally {
	return t.tallies(`SELECT 0, coalesce(name, ''), state, CAST(sum(n) AS BIGINT)
		FROM (SELECT host, state, count(*) AS n FROM urls GROUP BY host, state) c LEFT JOIN hosts ON id = host GROUP BY 2, 3`)
}

// Timeline counts the pages by state and by the step, of about steps, in which they were fetched.
// A key is the time at which its step starts.
func (t *Tx) Timeline(steps int64) []*Tally {
	const fetched = ` FROM urls WHERE state IN ('kept', 'duplicate')`
	var from, to int64
	t.each([]any{&from, &to}, func() bool { return false }, `SELECT coalesce(min(fetched_at), 0), coalesce(max(fetched_at), 0)`+fetched)
	step := (to-from)/steps + 1
	rows := t.tallies(`SELECT (fetched_at - ?) / ?, '', state, count(*)`+fetched+` GROUP BY 1, 3 ORDER BY 1`, from, step)
	for _, row := range rows {
		row.Key = from + row.Key*step
	}
	return rows
}

// Histogram counts the decisions by state and by similarity in whole percent.
func (t *Tx) Histogram() []*Tally {
	return t.tallies(`SELECT CAST(floor(similarity * 100 + 1e-6) AS BIGINT), '', CASE WHEN duplicate THEN 'duplicate' ELSE 'kept' END, count(*)
		FROM pages WHERE other <> 0 GROUP BY 1, 3`)
}

// LeastSimilar returns the duplicates that came closest to being kept.
func (t *Tx) LeastSimilar(limit int) []*model.Page {
	return t.pages(`duplicate AND method <> 'exact' ORDER BY similarity, url LIMIT ?`, limit)
}

// JustUnder returns the kept pages whose similarity to another comes closest to a limit from below.
func (t *Tx) JustUnder(similarity float64, limit int) []*model.Page {
	return t.pages(`NOT duplicate AND other <> 0 AND similarity < ? ORDER BY similarity DESC, url LIMIT ?`, similarity, limit)
}

// Copy is a line of the duplicate log.
type Copy struct {
	URL, Original, Method string
	Other                 int64
	Similarity            float64
	IsCrawled             bool // and is no seed, so the scope decides whether it is fetched
}

// AllCopies returns the duplicate log, by URL.
func (t *Tx) AllCopies() []*Copy {
	fields := func(c *Copy) []any {
		return []any{&c.URL, &c.Original, &c.Method, &c.Other, &c.Similarity, &c.IsCrawled}
	}
	return all(t, fields, `SELECT url, other_url, method, other, similarity, host <> 0 AND kind <> ?
		FROM pages JOIN urls u ON u.id = url_id WHERE duplicate ORDER BY url`, int(Seed))
}

// KeptURLs returns the URLs of the kept pages that are no seeds.
func (t *Tx) KeptURLs() []string {
	return column[string](t, `SELECT url FROM urls WHERE state = 'kept' AND kind <> ?`, int(Seed))
}

// lookAlikes selects the ids of the pages that resemble another. The verdict on such a pair is
// stored with the page that ranks lower. An id may repeat, since SQLite would read all pages for a plain UNION.
const lookAlikes = `SELECT id FROM pages WHERE look_alike UNION ALL SELECT other FROM pages WHERE look_alike`

// CountLookAlikes returns the number of kept pages that pass the gates with another.
func (t *Tx) CountLookAlikes() int {
	return one[int](t, `SELECT count(DISTINCT id) FROM (`+lookAlikes+`) alike`)
}

// LookAlikes returns the ids of the kept pages that pass the gates with another, by URL.
func (t *Tx) LookAlikes() []int64 {
	return column[int64](t, `SELECT p.id FROM pages p JOIN urls u ON u.id = url_id WHERE p.id IN (`+lookAlikes+`) ORDER BY url`)
}

// Resembling returns the look-alikes whose verdicts name a page, the most similar first.
func (t *Tx) Resembling(id int64, limit int) []*model.Page {
	return t.pages(`look_alike AND other = ? ORDER BY similarity DESC, url LIMIT ?`, id, limit)
}

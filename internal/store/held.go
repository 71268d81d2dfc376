package store

import (
	"iter"

	"github.com/thresh/thresh/internal/model/reason"
)

// Held keeps the answers that a run has not applied, because only its other answers can show what they
// mean. They stay until they are applied, their URL is answered anew, or the next refresh starts.
type Held struct{ tx *Tx }

// Harm is what a held answer would do to a stored page.
type Harm int

// The harms. Their values are stored.
const (
	Arrival     Harm = iota // none: its URL has no page with text
	Fault                   // none: the server or the way to it has failed
	Refusal                 // it leaves the page unreadable, as a 403 or a temporary redirect does
	Rewrite                 // it replaces the text
	Placeholder             // it replaces the text by none, or by one that is known to be no page
	Removal
)

// HeldAnswer describes one of them.
type HeldAnswer struct {
	URLID     int64
	Harm      Harm
	Reason    reason.Reason
	Target    string // of a redirect
	Signature int64  // equal for answers with one text or one target, or 0
	Original  int64  // equal for stored pages that are copies of each other, or 0 without a page
	Misses    int    // refreshes in a row without the page, this one included

	// These are only read.
	URL      string
	Host     int64
	IsSeed   bool
	OnTrial  bool // only a held redirect leads to its URL
	IsShared bool // different stored pages got its signature
}

const selectHeld = `SELECT url_id, harm, h.reason, h.target, signature, original, h.misses,
	url, host, kind >= ?, u.reason = ?, signature <> 0 AND coalesce(
		(SELECT min(original) FROM held WHERE signature = h.signature AND original > 0) <
		(SELECT max(original) FROM held WHERE signature = h.signature), FALSE)
	FROM held h JOIN urls u ON u.id = url_id `

func (a *HeldAnswer) fields() []any {
	return []any{
		&a.URLID, &a.Harm, &a.Reason, &a.Target, &a.Signature, &a.Original, &a.Misses,
		&a.URL, &a.Host, &a.IsSeed, &a.OnTrial, &a.IsShared,
	}
}

// Put holds an answer with its frozen draft.
func (s Held) Put(a *HeldAnswer, draft []byte) {
	s.Drop(a.URLID)
	s.tx.exec(`INSERT INTO held VALUES (?, ?, ?, ?, ?, ?, ?, '', ?)`,
		a.URLID, int(a.Harm), text(a.Reason), a.Target, a.Signature, a.Original, a.Misses, draft)
}

// Drop forgets the answer of a URL, if one is held.
func (s Held) Drop(url int64) { s.tx.exec(`DELETE FROM held WHERE url_id = ?`, url) }

// SetHeldBy notes the rule that holds a loss back, or that none does.
func (s Held) SetHeldBy(url int64, rule reason.Reason) {
	s.tx.exec(`UPDATE held SET held_by = ? WHERE url_id = ?`, string(rule), url)
}

// Get returns the held answer of a URL, or nil.
func (s Held) Get(url int64) *HeldAnswer {
	return first(all(s.tx, (*HeldAnswer).fields, selectHeld+`WHERE url_id = ?`, int(MovedSeed), string(reason.OnTrial), url))
}

// After returns a batch of answers, by the ids of their URLs.
func (s Held) After(url int64) []*HeldAnswer {
	return all(s.tx, (*HeldAnswer).fields, selectHeld+`WHERE url_id > ? ORDER BY url_id LIMIT ?`, int(MovedSeed), string(reason.OnTrial), url, BatchCount)
}

// All yields every answer. The loop must not use the transaction.
func (s Held) All() iter.Seq[*HeldAnswer] {
	return rows(s.tx, (*HeldAnswer).fields, selectHeld, int(MovedSeed), string(reason.OnTrial))
}

// Draft returns what [Held.Put] was given for a URL.
func (s Held) Draft(url int64) []byte {
	return one[[]byte](s.tx, `SELECT draft FROM held WHERE url_id = ?`, url)
}

// Has reports whether a stored page has had an answer with this signature.
func (s Held) Has(signature int64) bool {
	return one[int](s.tx, `SELECT 1 FROM held WHERE signature = ? AND original > 0 LIMIT 1`, signature) == 1
}

// HostPages counts the stored pages of a host that the run has had an answer for.
type HostPages struct {
	Host   int64
	Pages  int
	Served int // those whose answer is not held
}

const onHeldHosts = ` FROM urls u LEFT JOIN held h ON url_id = u.id WHERE state IN ('kept', 'duplicate', 'empty') AND NOT due
	AND host IN (SELECT host FROM held JOIN urls ON id = url_id) `

// Hosts counts the pages of each host that has a held answer.
func (s Held) Hosts() []*HostPages {
	return all(s.tx, func(h *HostPages) []any { return []any{&h.Host, &h.Pages, &h.Served} },
		`SELECT host, count(*), count(*) - count(url_id)`+onHeldHosts+`GROUP BY host`)
}

// ServedSeeds yields the seeds of those hosts that were served. The loop must not use the transaction.
func (s Held) ServedSeeds() iter.Seq[*string] {
	return rows(s.tx, func(url *string) []any { return []any{url} }, `SELECT url`+onHeldHosts+`AND kind >= ? AND url_id IS NULL`, int(MovedSeed))
}

// HeldCount counts the stored pages of one host that had one kind of answer.
type HeldCount struct {
	Host   string
	Reason reason.Reason
	HeldBy reason.Reason // "" for pages that are only stale
	Count  int
}

// Counts returns the largest counts first.
func (s Held) Counts() []*HeldCount {
	return all(s.tx, func(c *HeldCount) []any { return []any{&c.Host, &c.Reason, &c.HeldBy, &c.Count} },
		`SELECT name, h.reason, held_by, count(*) FROM held h JOIN urls u ON u.id = url_id JOIN hosts ON hosts.id = host
		WHERE harm <> ? GROUP BY name, h.reason, held_by ORDER BY 4 DESC, 1, 2, 3`, int(Arrival))
}

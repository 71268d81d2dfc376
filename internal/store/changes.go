package store

import (
	"math/rand/v2"
	"slices"

	"github.com/thresh/thresh/internal/model"
)

// Changes is the change log. It has a row each time that a transaction leaves a URL in another standing
// than it found it in. The row holds the standing before. So a URL's first row after some point tells
// how it stood at that point, and what was changed and changed back since is seen to be no change.
type Changes struct{ tx *Tx }

// Standing is what a URL is to an export. The zero value is nothing, as for an empty page.
type Standing struct {
	Content  int64 // of a kept page: a hash of its text, markup and metadata, never 0
	Original int64 // of a copy: the id of the URL whose alias it is
}

// StandingOf returns the standing of a page, which may be nil.
func StandingOf(p *model.Page) Standing {
	switch {
	case p == nil || p.Words == 0:
		return Standing{}
	case p.Duplicate:
		return Standing{Original: p.OtherURLID}
	}
	return Standing{Content: p.TextHash ^ p.FactsHash ^ p.MarkupHash | 1}
}

// Change is what one transaction has done to a URL.
type Change struct {
	URL           string
	Before, After Standing
	OriginalURL   string // if it is a copy now

	urlID int64
}

// changes gathers those of a transaction, in the order of their first steps.
type changes struct {
	list  []Change
	byURL map[int64]int
}

// note takes a URL's page before and after one step, whose text is yet to be stored. Either may be nil.
func (s Changes) note(before, after *model.Page) {
	s.tx.add("edition", 1)
	p := after
	if p == nil {
		p = before
	}
	place, isKnown := s.tx.changes.byURL[p.URLID]
	if !isKnown {
		place = len(s.tx.changes.list)
		s.tx.changes.byURL[p.URLID] = place
		s.tx.changes.list = append(s.tx.changes.list, Change{URL: p.URL, Before: StandingOf(before), urlID: p.URLID})
	}
	c := &s.tx.changes.list[place]
	was, now := StandingOf(before).Content, StandingOf(after).Content
	switch {
	case c.Before.Content == 0, was == now:
	case was == c.Before.Content:
		s.keepFormer(before)
	case now == c.Before.Content:
		s.dropFormer(after)
	}
	c.After, c.OriginalURL = StandingOf(after), p.OtherURL
}

// effective returns the changes that came to something.
func (c *changes) effective() []Change {
	return slices.DeleteFunc(c.list, func(c Change) bool { return c.Before == c.After })
}

// finish logs a transaction's changes and saves its named values.
func (t *Tx) finish(logged []Change) {
	if !t.IsAlone() {
		t.finishBeside(logged)
		return
	}
	for _, c := range logged {
		t.exec(`INSERT INTO changes VALUES (?, ?, ?, ?)`, t.add("last.change", seqStep()), c.urlID, c.Before.Content, c.Before.Original)
	}
	t.advanceSequences()
	t.saveMeta()
}

// seqStep returns how far the number of a change lies beyond the one before. Since it is random, a
// number from another store, or from a future that restoring a backup has undone, is in this log only
// by a chance of about one in a million. There is room for 8 billion changes below 2^53, up to which
// JSON tools read numbers exactly.
func seqStep() int64 {
	const mean = 1 << 20
	return mean/2 + rand.Int64N(mean)
}

// lastCounted names the newest change from before format 3. Up to it, changes were numbered 1, 2, 3.
const lastCounted = "last.counted change"

// Has reports whether seq is a point in this store's history. 0 is the start.
func (s Changes) Has(seq int64) bool {
	return 0 <= seq && seq <= s.tx.number(lastCounted) || one[int](s.tx, `SELECT count(*) FROM changes WHERE seq = ?`, seq) > 0
}

// Last returns the number of the newest change.
func (s Changes) Last() int64 { return s.tx.number("last.change") }

// Difference is how a URL stood at some point, and how it stands now.
type Difference struct {
	URLID       int64
	Seq         int64 // of its last change
	Before, Now Standing
}

// Since returns the URLs that stand otherwise than they did after the change seq.
func (s Changes) Since(seq int64) []*Difference {
	var d Difference
	var p model.Page
	var found []*Difference
	into := []any{&d.URLID, &d.Seq, &d.Before.Content, &d.Before.Original, &p.Words, &p.Duplicate, &p.OtherURLID, &p.TextHash, &p.FactsHash, &p.MarkupHash}
	s.tx.each(into, func() bool {
		d.Now = StandingOf(&p)
		if d.Now != d.Before {
			found = append(found, new(d))
		}
		return true
	}, `SELECT c.url_id, latest, content, original, coalesce(words, 0), coalesce(duplicate, FALSE),
		coalesce(other_url_id, 0), coalesce(text_hash, 0), coalesce(facts_hash, 0), coalesce(markup_hash, 0)
		FROM (SELECT min(seq) AS earliest, max(seq) AS latest FROM changes WHERE seq > ? GROUP BY url_id) touched
		JOIN changes c ON c.seq = earliest LEFT JOIN pages p ON p.url_id = c.url_id`, seq)
	return found
}

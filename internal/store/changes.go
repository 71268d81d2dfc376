package store

import (
	"slices"

	"github.com/thresh/thresh/internal/model"
)

// The change log has a row each time that a transaction leaves a URL in another standing than it
// found it in. The row holds the standing before. So a URL's first row after some point tells how
// it stood at that point, and what was changed and changed back since is seen to be no change.

// Standing is what a URL is to an export. The zero value is nothing, as for an empty page.
type Standing struct {
	Content  int64 // of a kept page: a hash of its text and metadata, never 0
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
	return Standing{Content: p.TextHash ^ p.FactsHash | 1}
}

// Change is what one transaction has done to a URL.
type Change struct {
	Seq           int64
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

// noteChange takes a URL's page before and after one step. Either may be nil.
func (t *Tx) noteChange(before, after *model.Page) {
	t.add("edition", 1)
	p := after
	if p == nil {
		p = before
	}
	place, isKnown := t.changes.byURL[p.URLID]
	if !isKnown {
		place = len(t.changes.list)
		t.changes.byURL[p.URLID] = place
		t.changes.list = append(t.changes.list, Change{URL: p.URL, Before: StandingOf(before), urlID: p.URLID})
	}
	t.changes.list[place].After = StandingOf(after)
	t.changes.list[place].OriginalURL = p.OtherURL
}

// effective returns the changes that came to something.
func (c *changes) effective() []Change {
	return slices.DeleteFunc(c.list, func(c Change) bool { return c.Before == c.After })
}

// finish logs a transaction's changes and saves its named values. By the time of the commit, seqBefore
// is the number of the change before its first.
func (t *Tx) finish(logged []Change, seqBefore *int64) {
	if !t.IsAlone() {
		t.finishBeside(logged, seqBefore)
		return
	}
	*seqBefore = t.LastChange()
	for _, c := range logged {
		t.exec(`INSERT INTO changes VALUES (?, ?, ?, ?)`, t.add("last.change", 1), c.urlID, c.Before.Content, c.Before.Original)
	}
	t.advanceSequences()
	t.saveMeta()
}

// LastChange returns the number of the newest change.
func (t *Tx) LastChange() int64 {
	if t.format() == 1 {
		return t.LastPage()
	}
	return t.number("last.change")
}

// Difference is how a URL stood at some point, and how it stands now.
type Difference struct {
	URLID       int64
	Seq         int64 // of its last change
	Before, Now Standing
}

// DifferencesSince returns the URLs that stand otherwise than they did after the change seq.
func (t *Tx) DifferencesSince(seq int64) []*Difference {
	var d Difference
	var p model.Page
	var found []*Difference
	into := []any{&d.URLID, &d.Seq, &d.Before.Content, &d.Before.Original, &p.Words, &p.Duplicate, &p.OtherURLID, &p.TextHash, &p.FactsHash}
	t.each(into, func() bool {
		d.Now = StandingOf(&p)
		if d.Now != d.Before {
			found = append(found, new(d))
		}
		return true
	}, `SELECT c.url_id, latest, content, original, coalesce(words, 0), coalesce(duplicate, FALSE),
		coalesce(other_url_id, 0), coalesce(text_hash, 0), coalesce(facts_hash, 0)
		FROM (SELECT min(seq) AS earliest, max(seq) AS latest FROM changes WHERE seq > ? GROUP BY url_id) touched
		JOIN changes c ON c.seq = earliest LEFT JOIN pages p ON p.url_id = c.url_id`, seq)
	return found
}

// Aliases returns the URLs of a kept page's copies, in order. It goes by the page's URL, so that
// a page which has just been fetched again has them too.
func (t *Tx) Aliases(p *model.Page) []string {
	const copies = `SELECT url FROM pages JOIN urls u ON u.id = url_id WHERE duplicate AND `
	if t.format() == 1 {
		return column[string](t, copies+`other = ? ORDER BY url`, p.ID)
	}
	return column[string](t, copies+`other_url_id = ? ORDER BY url`, p.URLID)
}

// ID differs between stores.
func (t *Tx) ID() string { return t.Get("id") }

// Edition changes whenever the pages may have, and differs between stores.
func (t *Tx) Edition() string { return t.ID() + "-" + t.Get("edition") }

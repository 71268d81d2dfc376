package store

import "github.com/thresh/thresh/internal/stored"

// The change log has a row each time that the kept set changes at a URL: its page comes, goes or
// gets another text, or gains or loses a copy.

// exportedIn returns the id of the kept page in whose row a page appears: its own, its original's,
// or 0 for an empty page.
func exportedIn(p *stored.Page) int64 {
	switch StateOf(p) {
	case Kept:
		return p.ID
	case Duplicate:
		return p.Other
	}
	return 0
}

func (t *Tx) logChange(p *stored.Page) {
	t.add("edition", 1)
	id := exportedIn(p)
	if id == 0 || t.logged[id] {
		return
	}
	t.logged[id] = true
	url := p.URLID
	if id != p.ID {
		url = one[int64](t, `SELECT url_id FROM pages WHERE id = ?`, id)
	}
	// One INSERT … SELECT would do, but any such statement makes FTS5 flush what it has buffered.
	if url != 0 {
		t.exec(`INSERT INTO changes VALUES (?, ?)`, t.add("last.change", 1), url)
	}
}

// Edition changes whenever the pages may have, and differs between stores.
func (t *Tx) Edition() string { return t.Get("id") + "-" + t.Get("edition") }

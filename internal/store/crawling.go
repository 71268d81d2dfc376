package store

import "github.com/thresh/thresh/internal/protocol/weburl"

// What a crawl keeps beside its queue: pages that killed it, variants of URLs, and the roots of its scope.

// Strike notes that a page is about to be read, and returns how often a process died doing that.
func (t *Tx) Strike(url int64) int {
	return one[int](t, `INSERT INTO strikes VALUES (?, 0) ON CONFLICT (url_id) DO UPDATE SET crashes = strikes.crashes + 1
		RETURNING crashes`, url)
}

// Unstrike notes that a page was read, or given up.
func (t *Tx) Unstrike(url int64) { t.exec(`DELETE FROM strikes WHERE url_id = ?`, url) }

// FirstVariant returns the first URL that was offered as a variant of plain and has not failed.
func (t *Tx) FirstVariant(plain string, u *URL) *URL {
	key := weburl.KeyOf(plain)
	if earlier := first(t.urls(`id = (SELECT url_id FROM variants v WHERE v.hash = ?)
		AND state IN ('queued', 'kept', 'duplicate', 'empty')`, key[:])); earlier != nil {
		return earlier
	}
	t.exec(`INSERT INTO variants VALUES (?, ?) ON CONFLICT (hash) DO UPDATE SET url_id = excluded.url_id`, key[:], u.ID)
	return u
}

// Root is a URL whose directory is in the default scope.
type Root struct {
	ID    int64
	URL   string
	Typed bool // by the user
}

// RootsAfter returns the roots after the given id.
func (t *Tx) RootsAfter(id int64) []*Root {
	if id >= t.number("last.root") {
		return nil
	}
	return all(t, func(r *Root) []any { return []any{&r.ID, &r.URL, &r.Typed} },
		`SELECT id, url, typed FROM roots WHERE id > ? ORDER BY id LIMIT 10000`, id)
}

// AddRoot adds a root and returns its id.
func (t *Tx) AddRoot(url string, typed bool) int64 {
	id := t.add("last.root", 1)
	t.exec(`INSERT INTO roots VALUES (?, ?, ?)`, id, url, typed)
	return id
}

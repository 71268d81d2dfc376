package store

// Roots holds the directories of the default scope.
type Roots struct{ tx *Tx }

// Root is a URL whose directory is in the default scope.
type Root struct {
	ID    int64
	URL   string
	Typed bool // by the user
}

// After returns the roots after the given id.
func (s Roots) After(id int64) []*Root {
	if id >= s.tx.number("last.root") {
		return nil
	}
	return all(s.tx, func(r *Root) []any { return []any{&r.ID, &r.URL, &r.Typed} },
		`SELECT id, url, typed FROM roots WHERE id > ? ORDER BY id LIMIT 10000`, id)
}

// Add adds a root and returns its id.
func (s Roots) Add(url string, typed bool) int64 {
	id := s.tx.add("last.root", 1)
	s.tx.exec(`INSERT INTO roots VALUES (?, ?, ?)`, id, url, typed)
	return id
}

// Untyped returns the roots that the crawl has added.
func (s Roots) Untyped() []*Root {
	return all(s.tx, func(r *Root) []any { return []any{&r.ID, &r.URL} }, `SELECT id, url FROM roots WHERE NOT typed ORDER BY id`)
}

// Remove removes a root. Other workers go on with it until their run ends.
func (s Roots) Remove(id int64) { s.tx.exec(`DELETE FROM roots WHERE id = ?`, id) }

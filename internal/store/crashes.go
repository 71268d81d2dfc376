package store

// Crashes counts how often a process has died while it read a page.
type Crashes struct{ tx *Tx }

// Mark notes that a page is about to be read, and returns how often a process died doing that.
func (s Crashes) Mark(url int64) int {
	return one[int](s.tx, `INSERT INTO crashes VALUES (?, 0) ON CONFLICT (url_id) DO UPDATE SET crashes = crashes.crashes + 1
		RETURNING crashes`, url)
}

// Unmark notes that a page was read, or given up.
func (s Crashes) Unmark(url int64) { s.tx.exec(`DELETE FROM crashes WHERE url_id = ?`, url) }

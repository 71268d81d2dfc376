package store

// CrawledPagesAfter returns up to limit URLs after the given id that have a page, less seeds and
// imported documents.
func (t *Tx) CrawledPagesAfter(id int64, limit int) []*URL {
	return t.urls(`id > ? AND host <> 0 AND kind <> ? AND state IN ('kept', 'duplicate', 'empty') ORDER BY id LIMIT ?`, id, int(Seed), limit)
}

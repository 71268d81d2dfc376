package store

// Ending is how the last crawl ended.
type Ending string

// The endings. Their values are stored.
const (
	NoEnding    Ending = ""         // none was recorded
	Unfinished  Ending = "crawling" // it is under way, or was killed
	Finished    Ending = "finished"
	Capped      Ending = "capped"
	HostsPaused Ending = "paused"
	Interrupted Ending = "interrupted"
	Broken      Ending = "failed"
)

// SetEnding records how a crawl has ended, or that one has begun.
func (s Meta) SetEnding(e Ending) {
	s.Set("ending", string(e))
	s.tx.setNumber("pulse", s.tx.Now())
}

// Ending returns what was last recorded.
func (s Meta) Ending() Ending { return Ending(s.Get("ending")) }

// silentTime is far longer than a live worker takes between two batches, in milliseconds.
const silentTime = 10_000

// HasWriter reports whether some process is writing. On PostgreSQL, a long settling looks like none.
func (s *Store) HasWriter(t *Tx) bool {
	if files, ok := s.engine.(*sqliteEngine); ok {
		return files.isLocked()
	}
	return t.Now()-t.number("pulse") < silentTime
}

package store

import "time"

// Workers holds the processes that crawl. A worker's id is its lease token: once its row is gone,
// [Workers.Renew] fails and it may write nothing more.
type Workers struct{ tx *Tx }

// Worker is a process that crawls.
type Worker struct {
	ID               int64
	Name             string
	Started, Expires int64
	Fetched, Hosts   int
}

// All returns the workers that have not left, dead or alive.
func (s Workers) All() []*Worker {
	return all(s.tx, func(w *Worker) []any { return []any{&w.ID, &w.Name, &w.Started, &w.Expires, &w.Fetched, &w.Hosts} },
		`SELECT id, name, started, expires, fetched, (SELECT count(*) FROM hosts WHERE pending AND owner = w.id) FROM workers w ORDER BY id`)
}

// Join adds a worker and returns its id.
func (s Workers) Join(name string) int64 {
	id := s.tx.add("last.worker", 1)
	s.tx.exec(`INSERT INTO workers VALUES (?, ?, ?, ?, 0)`, id, name, s.tx.Now(), s.tx.Now())
	return id
}

// Last returns the id of the worker that joined last.
func (s Workers) Last() int64 { return s.tx.number("last.worker") }

// Renew extends a worker's lease, and reports whether it still had one.
func (s Workers) Renew(worker int64, lease time.Duration, fetched int) bool {
	s.tx.setNumber("pulse", s.tx.Now())
	return one[int64](s.tx, `UPDATE workers SET expires = ?, fetched = fetched + ? WHERE id = ? RETURNING id`,
		s.tx.Now()+lease.Milliseconds(), fetched, worker) != 0
}

// Leave removes a worker, and frees its hosts for others after a wait.
func (s Workers) Leave(worker int64, wait time.Duration) {
	s.tx.exec(`UPDATE hosts SET owner = 0, resume_at = ? WHERE pending AND owner = ?`, s.tx.Now()+wait.Milliseconds(), worker)
	s.tx.exec(`DELETE FROM workers WHERE id = ?`, worker)
}

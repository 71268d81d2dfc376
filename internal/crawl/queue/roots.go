package queue

import "github.com/thresh/thresh/internal/store"

// A root is a URL whose directory is in the default scope: a seed, or where a seed redirects to.

// addRoot stores a root if it adds anything, and reports whether the scope in force grew.
func (q *Queue) addRoot(t *store.Tx, url string, typed bool) bool {
	typedBefore := q.typed.count()
	grew := q.useRoot(url, typed)
	if grew || q.typed.count() > typedBefore {
		q.lastRoot = t.AddRoot(url, typed)
	}
	return grew && len(q.config.Scope.Include) == 0
}

func (q *Queue) useRoot(url string, typed bool) bool {
	if typed {
		q.typed.add(url)
	}
	return q.scope.Add(url)
}

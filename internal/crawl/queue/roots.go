package queue

import "github.com/thresh/thresh/internal/store"

// A root is a URL whose directory is in the default scope: a seed, or where a seed redirects to.

// addRoot stores a root if it adds anything, and reports whether the scope in force grew.
func (r *Rules) addRoot(t *store.Tx, url string, typed bool) bool {
	typedBefore := r.typed.count()
	grew := r.useRoot(url, typed)
	if grew || r.typed.count() > typedBefore {
		r.lastRoot = t.Roots.Add(url, typed)
	}
	return grew && len(r.config.Scope.Include) == 0
}

func (r *Rules) useRoot(url string, typed bool) bool {
	if typed {
		r.typed.add(url)
	}
	return r.scope.Add(url)
}

package queue

import (
	"github.com/zeebo/xxh3"

	"github.com/thresh/thresh/internal/store"
	"github.com/thresh/thresh/internal/weburl"
)

// A root is a URL whose directory is in the default scope: a seed, or where a seed redirects to.

func hostKey(host string) uint64 { return xxh3.HashString(weburl.Hostname(host)) }

// addRoot stores a root if it adds anything, and reports whether the scope in force grew.
func (q *Queue) addRoot(t *store.Tx, url string, typed bool) bool {
	trustedBefore := len(q.trusted)
	grew := q.useRoot(url, typed)
	if grew || len(q.trusted) > trustedBefore {
		q.lastRoot = t.AddRoot(url, typed)
	}
	return grew && len(q.config.Scope.Include) == 0
}

func (q *Queue) useRoot(url string, typed bool) bool {
	if typed {
		q.trusted[hostKey(weburl.Host(url))] = struct{}{}
	}
	return q.scope.Add(url)
}

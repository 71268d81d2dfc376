package queue

import (
	"sync"

	"github.com/zeebo/xxh3"

	"github.com/thresh/thresh/internal/protocol/weburl"
)

// typedHosts holds the host names that the user typed, which alone may have private addresses. It
// is safe for concurrent use.
type typedHosts struct {
	mu   sync.RWMutex
	keys map[uint64]struct{}
}

func hostKey(host string) uint64 { return xxh3.HashString(weburl.Hostname(host)) }

// reset leaves only the hosts of some URL patterns.
func (t *typedHosts) reset(patterns []string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.keys = map[uint64]struct{}{}
	for _, pattern := range patterns {
		t.keys[hostKey(weburl.PatternHost(pattern))] = struct{}{}
	}
}

func (t *typedHosts) add(url string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.keys[hostKey(weburl.Host(url))] = struct{}{}
}

func (t *typedHosts) count() int {
	t.mu.RLock()
	defer t.mu.RUnlock()
	return len(t.keys)
}

// IsTyped reports whether the user named a canonical URL's host. Any goroutine may call it.
func (q *Queue) IsTyped(url string) bool {
	q.typed.mu.RLock()
	defer q.typed.mu.RUnlock()
	_, found := q.typed.keys[hostKey(weburl.Host(url))]
	return found
}

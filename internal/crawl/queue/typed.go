package queue

import (
	"strings"
	"sync"

	"github.com/zeebo/xxh3"

	"github.com/thresh/thresh/internal/protocol/weburl"
)

// typedHosts holds the host names that the user typed, which alone may have private addresses, and
// the origins of the http seeds, which may get credentials in the clear. It is safe for concurrent use.
type typedHosts struct {
	mu   sync.RWMutex
	keys map[uint64]struct{}
}

func hostKey(host string) uint64 { return xxh3.HashString(weburl.Hostname(host)) }

func originKey(url string) uint64 { return xxh3.HashString(weburl.Origin(url)) }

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
	if strings.HasPrefix(url, "http://") {
		t.keys[originKey(url)] = struct{}{}
	}
}

func (t *typedHosts) count() int {
	t.mu.RLock()
	defer t.mu.RUnlock()
	return len(t.keys)
}

func (t *typedHosts) has(key uint64) bool {
	t.mu.RLock()
	defer t.mu.RUnlock()
	_, found := t.keys[key]
	return found
}

// IsTyped reports whether the user named a canonical URL's host. Any goroutine may call it.
func (r *Rules) IsTyped(url string) bool { return r.typed.has(hostKey(weburl.Host(url))) }

// HasHTTPSeed reports whether a canonical URL is http, with the host and port of a seed that is
// too. Where a seed redirects to does not count. Any goroutine may call it.
func (r *Rules) HasHTTPSeed(url string) bool { return r.typed.has(originKey(url)) }

package robots

import (
	"math"
	"sync"
	"time"

	"github.com/hashicorp/golang-lru/v2/simplelru"
)

// Cache holds rules by origin, within a size and for a time. It is safe for concurrent use.
type Cache struct {
	mu          sync.Mutex
	entries     *simplelru.LRU[string, entry]
	size, limit int
	ttl         time.Duration
}

type entry struct {
	rules   *Rules
	expires time.Time
}

// NewCache returns a cache of about limit bytes.
func NewCache(limit int, ttl time.Duration) *Cache {
	c := &Cache{limit: limit, ttl: ttl}
	onEvict := func(_ string, e entry) { c.size -= e.rules.Size() }
	c.entries, _ = simplelru.NewLRU(math.MaxInt, onEvict) // It fails only for a size below 1.
	return c
}

// Get returns an origin's rules, or nil when they must be fetched.
func (c *Cache) Get(origin string, now time.Time) *Rules {
	c.mu.Lock()
	defer c.mu.Unlock()
	if e, ok := c.entries.Get(origin); ok && now.Before(e.expires) {
		return e.rules
	}
	return nil
}

// Put stores an origin's rules. They last long enough for one request after their own Crawl-delay.
func (c *Cache) Put(origin string, rules *Rules, now time.Time, delay time.Duration) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.entries.Remove(origin)
	lifetime := max(c.ttl, 2*max(delay, rules.Delay))
	c.entries.Add(origin, entry{rules: rules, expires: now.Add(lifetime)})
	c.size += rules.Size()
	for c.size > c.limit && c.entries.Len() > 1 {
		c.entries.RemoveOldest()
	}
}

package dedup

import (
	"math"
	"sync"

	"github.com/hashicorp/golang-lru/v2/simplelru"
)

// recent holds the values that were last used, by id, up to a weight in all. It is safe for concurrent use.
type recent[V any] struct {
	weigh func(V) int

	mu     sync.Mutex
	values *simplelru.LRU[int64, V]
	room   int
}

func newRecent[V any](most int, weigh func(V) int) *recent[V] {
	r := &recent[V]{weigh: weigh, room: most}
	r.values, _ = simplelru.NewLRU(math.MaxInt, func(_ int64, v V) { r.room += weigh(v) }) // Only a size below 1 is an error.
	return r
}

func (r *recent[V]) get(id int64) (V, bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.values.Get(id)
}

// add keeps the last two values whatever they weigh, since they may be a pair in comparison.
func (r *recent[V]) add(id int64, v V) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if old, ok := r.values.Peek(id); ok {
		r.room += r.weigh(old)
	}
	r.values.Add(id, v)
	r.room -= r.weigh(v)
	for r.room < 0 && r.values.Len() > 2 {
		r.values.RemoveOldest()
	}
}

package textproc

import (
	"encoding/binary"
	"math/bits"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/zeebo/xxh3"
)

// Looking words up is most of the time that a text takes, and most of that is waiting for memory. So a slot is
// small: it holds the number of an entry, beside some bits of its hash that spare a look at the wrong one.
const (
	numberBits = 18
	slots      = 1 << numberBits
	maxEntries = slots * 5 / 8
	numberMask = slots - 1
	slabSize   = 128
)

// cache holds the terms of the words that an analyzer has met. When it is full it starts afresh.
// All goroutines share it, and only those that add a word take the lock.
type cache struct {
	table atomic.Pointer[table]
	mu    sync.Mutex
}

// table is open-addressed. An entry is written before its slot, and never changes.
type table struct {
	slabs [slots / slabSize]*[slabSize]entry
	last  uint32 // the number of the newest entry; they count from 1
	slots [slots]atomic.Uint32
}

// entry fills one line of the processor's cache.
type entry struct {
	key key
	Term
}

// key is the bytes of a short word, or the hash of a long one. No word has a zero byte, so their number is plain too.
type key struct{ low, high uint64 }

const keySize = 16

func newCache() *cache {
	c := &cache{}
	c.table.Store(&table{})
	return c
}

func keyOf(word string) key {
	if len(word) > keySize {
		hash := xxh3.HashString128(word)
		return key{hash.Lo, hash.Hi}
	}
	var padded [keySize]byte
	copy(padded[:], word)
	return key{binary.LittleEndian.Uint64(padded[:]), binary.LittleEndian.Uint64(padded[8:])}
}

// keyMasks cut a key to a number of bytes.
var keyMasks = func() (masks [keySize + 1]key) {
	for size := range masks {
		masks[size] = keyOf(strings.Repeat("\xff", size))
	}
	return masks
}()

func (k key) hash() uint64 {
	hi, lo := bits.Mul64(k.low^0x9e3779b97f4a7c15, k.high^0xd6e8feb86659fd93)
	return hi ^ lo
}

// tagOf returns the bits of a hash that its slot holds.
func tagOf(hash uint64) uint32 { return uint32(hash) &^ numberMask }

func (t *table) entry(slot uint32) *entry {
	return &t.slabs[slot&numberMask/slabSize][slot%slabSize]
}

// find returns the entry of a key, or else nil and the slot where it belongs.
func (t *table) find(k key) (*entry, *atomic.Uint32) {
	hash := k.hash()
	for i := hash; ; i++ {
		place := &t.slots[i%slots]
		slot := place.Load()
		if slot == 0 {
			return nil, place
		}
		if slot&^numberMask == tagOf(hash) && t.entry(slot).key == k {
			return t.entry(slot), place
		}
	}
}

func (c *cache) add(k key, term Term) *entry {
	c.mu.Lock()
	defer c.mu.Unlock()
	t := c.table.Load()
	if t.last == maxEntries {
		t = &table{} // The old one is left to those that still read it.
		c.table.Store(t)
	}
	e, place := t.find(k)
	if e != nil { // Another goroutine was first.
		return e
	}
	if t.last++; t.slabs[t.last/slabSize] == nil {
		t.slabs[t.last/slabSize] = new([slabSize]entry)
	}
	e = t.entry(t.last)
	*e = entry{key: k, Term: term}
	place.Store(tagOf(k.hash()) | t.last)
	return e
}

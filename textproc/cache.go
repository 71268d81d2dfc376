package textproc

import (
	"encoding/binary"
	"math/bits"
	"strings"
)

// Looking words up is most of the time that a text takes, and most of that is waiting for memory.
// So a word of up to 16 bytes is held in its slot, where a map would point to it.
const (
	firstSlots = 1 << 10
	maxSlots   = 1 << 17
	slabSize   = 128
	maxLong    = 1 << 14
)

// cache holds the terms of the words that one goroutine has met. When it is full it starts afresh.
type cache struct {
	slots []slot // open-addressed, and at most three quarters full
	used  int
	long  map[string]*Term
	slab  []Term // where the next terms go, so that they lie close together

	batch   [batchSize]word
	fetched uint64 // only keeps some loads from being left out
}

type slot struct {
	key  key
	term *Term
}

// key is a short word's bytes. No word has a zero byte, so their number is plain too.
type key struct{ low, high uint64 }

const keySize = 16

func newCache() *cache { return &cache{slots: make([]slot, firstSlots), long: map[string]*Term{}} }

// keyOf returns the key of a word, or of the start of a long one.
func keyOf(word string) key {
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

// find returns the slot that has a key, or else the empty one where it belongs.
func (c *cache) find(k key) *slot {
	for i := k.hash(); ; i++ {
		s := &c.slots[i&uint64(len(c.slots)-1)]
		if s.key == k || s.term == nil {
			return s
		}
	}
}

func (c *cache) add(k key, term *Term) *Term {
	if 4*c.used >= 3*len(c.slots) {
		c.makeRoom()
	}
	if term != noWord {
		if len(c.slab) == cap(c.slab) {
			c.slab = make([]Term, 0, slabSize)
		}
		c.slab = append(c.slab, *term)
		term = &c.slab[len(c.slab)-1]
	}
	*c.find(k) = slot{key: k, term: term}
	c.used++
	return term
}

func (c *cache) makeRoom() {
	old := c.slots
	if len(old) == maxSlots {
		clear(old)
		c.used = 0
		return
	}
	c.slots = make([]slot, 2*len(old))
	for _, s := range old {
		if s.term != nil {
			*c.find(s.key) = s
		}
	}
}

func (c *cache) longTerm(a *Analyzer, word string) *Term {
	if term := c.long[word]; term != nil {
		return term
	}
	if len(c.long) >= maxLong {
		clear(c.long)
	}
	word = strings.Clone(word)
	term := a.term(word)
	if len(word) <= maxStem {
		c.long[word] = term
	}
	return term
}

package textproc

import (
	"math/bits"
	"strings"
)

// Looking words up is most of the time that a text takes, and most of that is waiting for memory.
// So a word of up to 16 bytes is held in its slot, where a map would point to it.
const (
	firstSlots = 1 << 10
	maxSlots   = 1 << 17
	slabSize   = 128
	batchSize  = 64
	maxLong    = 1 << 14
)

// cache holds the terms of the words that one goroutine has met. When it is full it starts afresh.
type cache struct {
	slots []slot // open-addressed, and at most three quarters full
	used  int
	long  map[string]*Term
	slab  []Term // where the next terms go, so that they lie close together

	batch [batchSize]word
}

type slot struct {
	key  key
	term *Term
}

// key is a short word's bytes. No word has a zero byte, so their number is plain too.
type key [2]uint64

const keySize = 16

func newCache() *cache { return &cache{slots: make([]slot, firstSlots), long: map[string]*Term{}} }

// keyAt returns the key of text[start:end]. Reading past the end and masking is faster than a loop.
func keyAt(text string, start, end int) key {
	rest := text[start:]
	if len(rest) < keySize {
		var padded [keySize]byte
		copy(padded[:], rest)
		rest = string(padded[:])
	}
	size := uint(end-start) * 8
	low := eightBytes(rest) & (1<<size - 1)
	if size <= 64 {
		return key{low}
	}
	return key{low, eightBytes(rest[8:]) & (1<<(size-64) - 1)}
}

func eightBytes(s string) uint64 {
	_ = s[7]
	return uint64(s[0]) | uint64(s[1])<<8 | uint64(s[2])<<16 | uint64(s[3])<<24 |
		uint64(s[4])<<32 | uint64(s[5])<<40 | uint64(s[6])<<48 | uint64(s[7])<<56
}

func (k key) hash() uint64 {
	hi, lo := bits.Mul64(k[0]^0x9e3779b97f4a7c15, k[1]^0xd6e8feb86659fd93)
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

// word is one of a text, with its term once that is looked up.
type word struct {
	start, end int
	key        key
	term       *Term
}

// nextWords returns some words of a text from a place on, or none at its end. They are valid until the next call.
func (c *cache) nextWords(a *Analyzer, text string, from int) []word {
	words := c.batch[:0]
	for len(words) < batchSize {
		start, end := nextWord(text, from)
		if start == len(text) {
			break
		}
		words = append(words, word{start: start, end: end, key: keyAt(text, start, end+len(signsAfter(text, start, end)))})
		from = end
	}
	// This loop only fetches. It has no branch to wait on, so the processor fetches many slots at once.
	for i := range words {
		words[i].term = c.slots[words[i].key.hash()&uint64(len(c.slots)-1)].term
	}
	for i := range words {
		w := &words[i]
		if w.end-w.start > keySize {
			w.term = c.longTerm(a, text[w.start:w.end])
		} else if w.term = c.find(w.key).term; w.term == nil {
			term := a.term(strings.Clone(text[w.start:w.end]))
			if signs := signsAfter(text, w.start, w.end); signs != "" {
				term.Word, term.Plain = term.Word+signs, false
			}
			w.term = c.add(w.key, term)
		}
	}
	return words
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

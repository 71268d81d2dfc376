package textproc

import (
	"encoding/binary"
	"math/bits"
	"strings"

	"github.com/thresh/thresh/internal/model/ascii"
)

// Words are found and looked up in batches, so that the processor need not wait for each in turn.
const batchSize = 128

// word is one of a text. It has no pointer, which the garbage collector would have to be told of.
type word struct {
	start, end int
	key        key
}

// nextWords returns some words of a text from a place on, or none at its end. They are valid until the next call.
func (c *cache) nextWords(text string, from int) []word {
	words := c.batch[:0]
	for from < len(text) && len(words) <= batchSize-ascii.Window/2 {
		var next int
		if words, next = appendPlainWords(words, text, from); next == from {
			start, end := nextWord(text, from)
			if next = end; start < end {
				words = append(words, word{start: start, end: end, key: keyOf(text[start : end+len(signsAfter(text, start, end))])})
			}
		}
		from = next
	}
	// This loop only fetches. It has no branch to wait on, so the processor fetches many slots at once.
	var fetched uint64
	for i := range words {
		fetched += c.slots[words[i].key.hash()&uint64(len(c.slots)-1)].key.low
	}
	c.fetched = fetched
	return words
}

// termOf looks up a word of a text.
func (c *cache) termOf(a *Analyzer, text string, w *word) *Term {
	if w.end-w.start > keySize {
		return c.longTerm(a, text[w.start:w.end])
	}
	if term := c.find(w.key).term; term != nil {
		return term
	}
	term := a.term(strings.Clone(text[w.start:w.end]))
	if signs := signsAfter(text, w.start, w.end); signs != "" {
		term.Word, term.Plain = term.Word+signs, false
	}
	return c.add(w.key, term)
}

// appendPlainWords is the quick way of [nextWord] for ASCII. It takes the words in the next window of a text from the
// bits of its letters, with no branch for a byte, and returns how far it came. That is never into a word.
func appendPlainWords(words []word, text string, from int) (_ []word, next int) {
	if text[from] >= 0x80 {
		return words, from
	}
	var window [ascii.Window + keySize]byte // A key may be read from its last byte.
	copy(window[:], text[from:])
	letters, foreign := ascii.Classify((*[ascii.Window]byte)(window[:]))
	plain := foreign&-foreign - 1 // the bytes before the first foreign one
	starts, ends := letters&^(letters<<1)&plain, letters<<1&^letters&plain
	for ; ends != 0; starts, ends = starts&(starts-1), ends&(ends-1) {
		start, end := bits.TrailingZeros64(starts)%ascii.Window, bits.TrailingZeros64(ends)%ascii.Window
		mask := &keyMasks[min(end-start, keySize)]
		k := key{binary.LittleEndian.Uint64(window[start:]) & mask.low, binary.LittleEndian.Uint64(window[start+8:]) & mask.high}
		if window[end] == '+' || window[end] == '#' {
			k = keyOf(text[from+start : from+end+len(signsAfter(text, from+start, from+end))])
		}
		words = words[:len(words)+1]
		w := &words[len(words)-1]
		w.start, w.end, w.key = from+start, from+end, k
	}
	return words, from + bits.TrailingZeros64(starts|foreign) // A word that is left may go on.
}

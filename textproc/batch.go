package textproc

import (
	"encoding/binary"
	"math/bits"
	"strings"

	"github.com/thresh/thresh/internal/model/ascii"
)

// Words are found and looked up in batches, so that the processor need not wait for each in turn.
const batchSize = 64

// word is one of a text.
type word struct {
	start, end int
	key        key
}

// batch is room for the words that are looked up together.
type batch [batchSize]word

// nextWords returns some words of a text from a place on, or none at its end. They are valid until the next call.
func (b *batch) nextWords(text string, from int) []word {
	words := b[:0]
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
	return words
}

// appendTerms appends the terms of some words of a text, less those that fold to nothing.
func (a *Analyzer) appendTerms(terms []*Term, text string, words []word) []*Term {
	known := a.cache.table.Load()
	// This loop has no branch to wait on, so the processor fetches many slots at once.
	var found [batchSize]uint32
	for i := range words {
		found[i] = known.slots[words[i].key.hash()%slots].Load()
	}
	for i := range words {
		w := &words[i]
		var e *entry
		if found[i] != 0 {
			e = known.entry(found[i])
		}
		if e == nil || e.key != w.key {
			e, _ = known.find(w.key)
		}
		if e == nil {
			e = a.learn(text, w)
		}
		if e.Stem != "" {
			terms = append(terms, &e.Term)
		}
	}
	return terms
}

// learn makes the entry of a word that the cache lacks.
func (a *Analyzer) learn(text string, w *word) *entry {
	term := a.term(strings.Clone(text[w.start:w.end]))
	if signs := signsAfter(text, w.start, w.end); signs != "" {
		term.Word, term.Plain = term.Word+signs, false
	}
	if w.end-w.start > maxStem {
		return &entry{Term: term}
	}
	return a.cache.add(w.key, term)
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
		if end-start > keySize || window[end] == '+' || window[end] == '#' {
			k = keyOf(text[from+start : from+end+len(signsAfter(text, from+start, from+end))])
		}
		words = words[:len(words)+1]
		w := &words[len(words)-1]
		w.start, w.end, w.key = from+start, from+end, k
	}
	return words, from + bits.TrailingZeros64(starts|foreign) // A word that is left may go on.
}

// Package worddiff lines up two texts word by word, or line by line. It is given their hashes.
//
// It is a patience diff: words that occur once on each side anchor the texts, and the stretches
// between anchors are lined up the same way, or when they are small, by their longest common
// subsequence.
package worddiff

import (
	"math/bits"
	"slices"
	"sync"
)

const (
	smallTable = 2_500 // the most cells in the table of a longest common subsequence
	maxDepth   = 20    // of stretches within stretches
	longestRun = 8     // the most words in an anchor
)

// Op is a run of words: a[AFrom:ATo] stands where b[BFrom:BTo] does.
type Op struct {
	Equal                  bool
	AFrom, ATo, BFrom, BTo int
}

// pair is a place in each text.
type pair struct{ a, b int }

func (p pair) plus(a, b int) pair { return pair{a: p.a + a, b: p.b + b} }

// differ gathers the runs of one diff. Its tables are used again for the next.
type differ struct {
	ops []Op
	at  pair // where the last run ends

	runs    []run
	slots   []int32 // of each run of a, in runs
	found   []pair
	piles   []int
	below   []int
	longest []int32
}

var differs = sync.Pool{New: func() any { return &differ{} }}

// Diff returns the runs that make up a and b, equal and unequal by turns.
func Diff(a, b []uint64) []Op {
	d := differs.Get().(*differ)
	defer differs.Put(d)
	d.ops, d.at = d.ops[:0], pair{}
	d.match(a, b, pair{}, 0)
	d.skipTo(pair{a: len(a), b: len(b)})
	return append([]Op(nil), d.ops...)
}

// skipTo notes that the words up to a place are unequal.
func (d *differ) skipTo(place pair) {
	if place != d.at {
		d.ops = append(d.ops, Op{AFrom: d.at.a, ATo: place.a, BFrom: d.at.b, BTo: place.b})
	}
}

// equal notes the next equal words.
func (d *differ) equal(from pair, words int) {
	if words == 0 {
		return
	}
	d.skipTo(from)
	if len(d.ops) == 0 || !d.ops[len(d.ops)-1].Equal {
		d.ops = append(d.ops, Op{Equal: true, AFrom: from.a, BFrom: from.b})
	}
	d.at = from.plus(words, words)
	last := &d.ops[len(d.ops)-1]
	last.ATo, last.BTo = d.at.a, d.at.b
}

// match notes the equal words, in order. The texts start at offset.
func (d *differ) match(a, b []uint64, offset pair, depth int) {
	head := 0
	for head < min(len(a), len(b)) && a[head] == b[head] {
		head++
	}
	d.equal(offset, head)
	a, b, offset = a[head:], b[head:], offset.plus(head, head)
	tail := 0
	for len(a) > 0 && len(b) > 0 && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
		tail++
	}
	switch cells := len(a) * len(b); {
	case cells == 0:
	case cells <= smallTable:
		d.commonSubsequence(a, b, offset)
	case depth < maxDepth:
		d.matchByAnchors(a, b, offset, depth)
	}
	d.equal(offset.plus(len(a), len(b)), tail)
}

// matchByAnchors cuts the texts before each anchor, and matches the stretches.
func (d *differ) matchByAnchors(a, b []uint64, offset pair, depth int) {
	cuts := d.anchors(a, b)
	if len(cuts) == 0 {
		return
	}
	var from pair
	for _, to := range append(cuts, pair{a: len(a), b: len(b)}) {
		d.match(a[from.a:to.a], b[from.b:to.b], offset.plus(from.a, from.b), depth+1)
		from = to
	}
}

// run is an entry of an open-addressed table, for a run of words that a has.
type run struct {
	hash     uint64
	inA, inB int32 // how often it occurs
	placeInB int
}

// anchors returns the longest rising sequence of places whose run of words is unique on each side.
// Runs grow until some are unique, as they must for a text of digits or letters.
func (d *differ) anchors(a, b []uint64) []pair {
	for _, length := range []int{1, 4, longestRun} {
		d.runs = zeroed(d.runs, 1<<bits.Len(uint(len(a)+len(a)/2)))
		d.slots, d.found = d.slots[:0], d.found[:0]
		for i := 0; i+length <= len(a); i++ {
			hash := hashOf(a[i : i+length])
			slot := d.slotOf(hash)
			d.runs[slot].hash = hash
			d.runs[slot].inA++
			d.slots = append(d.slots, int32(slot))
		}
		for j := 0; j+length <= len(b); j++ {
			r := &d.runs[d.slotOf(hashOf(b[j:j+length]))]
			r.inB++
			r.placeInB = j
		}
		for i, slot := range d.slots {
			if r := &d.runs[slot]; r.inA == 1 && r.inB == 1 {
				d.found = append(d.found, pair{a: i, b: r.placeInB})
			}
		}
		if len(d.found) > 0 {
			return d.longestRising(d.found)
		}
	}
	return nil
}

func hashOf(words []uint64) (hash uint64) {
	for _, word := range words {
		hash = bits.RotateLeft64(hash, 7) ^ word
	}
	return hash
}

// slotOf returns the slot that has a run, or else an empty one.
func (d *differ) slotOf(hash uint64) int {
	const goldenRatio = 0x9e3779b97f4a7c15
	for i := int(hash * goldenRatio >> 33); ; i++ {
		if slot := i & (len(d.runs) - 1); d.runs[slot].hash == hash || d.runs[slot].inA == 0 {
			return slot
		}
	}
}

// zeroed returns a slice of some size, in the room of an old one if that will do.
func zeroed[T any](old []T, size int) []T { return append(old[:0], make([]T, size)...) }

// longestRising returns the longest subsequence of pairs that rises in b, by patience sorting.
func (d *differ) longestRising(pairs []pair) []pair {
	piles := d.piles[:0] // the index of the pair on top of each
	d.below = zeroed(d.below, len(pairs))
	for i, p := range pairs {
		at := len(piles)
		if at > 0 && p.b < pairs[piles[at-1]].b {
			at, _ = slices.BinarySearchFunc(piles, p.b, func(top, b int) int { return pairs[top].b - b })
		}
		if at > 0 {
			d.below[i] = piles[at-1]
		}
		if at == len(piles) {
			piles = append(piles, i)
		} else {
			piles[at] = i
		}
	}
	d.piles = piles
	rising := make([]pair, len(piles), len(piles)+1) // The caller adds the end.
	for at, i := len(piles)-1, piles[len(piles)-1]; at >= 0; at, i = at-1, d.below[i] {
		rising[at] = pairs[i]
	}
	return rising
}

func (d *differ) commonSubsequence(a, b []uint64, offset pair) {
	// longest[i*width+j] is the length of the longest common subsequence of a[i:] and b[j:].
	width := len(b) + 1
	d.longest = zeroed(d.longest, (len(a)+1)*width)
	longest := d.longest
	for i := len(a) - 1; i >= 0; i-- {
		row, next := longest[i*width:][:width], longest[(i+1)*width:][:width]
		var length int32
		for j := len(b) - 1; j >= 0; j-- {
			length = max(length, next[j])
			if a[i] == b[j] {
				length = next[j+1] + 1
			}
			row[j] = length
		}
	}
	for i, j := 0, 0; i < len(a) && j < len(b); {
		switch {
		case a[i] == b[j]:
			d.equal(offset.plus(i, j), 1)
			i++
			j++
		case longest[(i+1)*width+j] >= longest[i*width+j+1]:
			i++
		default:
			j++
		}
	}
}

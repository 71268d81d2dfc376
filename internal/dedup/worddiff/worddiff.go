// Package worddiff lines up two texts word by word, or line by line. It is given their hashes.
//
// It is a patience diff: words that occur once on each side anchor the texts, and the stretches
// between anchors are lined up the same way, or when they are small, by their longest common
// subsequence.
package worddiff

import (
	"math/bits"
	"slices"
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

// Diff returns the runs that make up a and b, equal and unequal by turns.
func Diff(a, b []uint64) []Op {
	end := pair{a: len(a), b: len(b)}
	matches := match(nil, a, b, pair{}, 0)
	var ops []Op
	var at pair
	for _, m := range append(matches, end) {
		if m != at {
			ops = append(ops, Op{AFrom: at.a, ATo: m.a, BFrom: at.b, BTo: m.b})
		}
		if m == end {
			break
		}
		if len(ops) == 0 || !ops[len(ops)-1].Equal {
			ops = append(ops, Op{Equal: true, AFrom: m.a, BFrom: m.b})
		}
		at = m.plus(1, 1)
		last := &ops[len(ops)-1]
		last.ATo, last.BTo = at.a, at.b
	}
	return ops
}

// match appends the pairs of equal words, in order. The texts start at offset.
func match(pairs []pair, a, b []uint64, offset pair, depth int) []pair {
	for len(a) > 0 && len(b) > 0 && a[0] == b[0] {
		pairs = append(pairs, offset)
		a, b = a[1:], b[1:]
		offset = offset.plus(1, 1)
	}
	tail := 0
	for len(a) > 0 && len(b) > 0 && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
		tail++
	}
	if len(a)*len(b) <= smallTable {
		pairs = commonSubsequence(pairs, a, b, offset)
	} else if depth < maxDepth {
		pairs = matchByAnchors(pairs, a, b, offset, depth)
	}
	for i := range tail {
		pairs = append(pairs, offset.plus(len(a)+i, len(b)+i))
	}
	return pairs
}

// matchByAnchors cuts the texts before each anchor, and matches the stretches.
func matchByAnchors(pairs []pair, a, b []uint64, offset pair, depth int) []pair {
	cuts := anchors(a, b)
	if len(cuts) == 0 {
		return pairs
	}
	var from pair
	for _, to := range append(cuts, pair{a: len(a), b: len(b)}) {
		pairs = match(pairs, a[from.a:to.a], b[from.b:to.b], offset.plus(from.a, from.b), depth+1)
		from = to
	}
	return pairs
}

// anchors returns the longest rising sequence of places whose run of words is unique on each side.
// Runs grow until some are unique, as they must for a text of digits or letters.
func anchors(a, b []uint64) []pair {
	for _, length := range []int{1, 4, longestRun} {
		var found []pair
		inB := placesOfRuns(b, length)
		for run, i := range placesOfRuns(a, length) {
			j, ok := inB[run]
			if ok && i != repeated && j != repeated {
				found = append(found, pair{a: i, b: j})
			}
		}
		if len(found) > 0 {
			slices.SortFunc(found, func(x, y pair) int { return x.a - y.a })
			return longestRising(found)
		}
	}
	return nil
}

// repeated is the place of a run that occurs more than once.
const repeated = -1

func placesOfRuns(words []uint64, length int) map[uint64]int {
	places := make(map[uint64]int, len(words))
	for i := 0; i+length <= len(words); i++ {
		var run uint64
		for _, word := range words[i : i+length] {
			run = bits.RotateLeft64(run, 7) ^ word
		}
		if _, again := places[run]; again {
			places[run] = repeated
		} else {
			places[run] = i
		}
	}
	return places
}

// longestRising returns the longest subsequence of pairs that rises in b, by patience sorting.
func longestRising(pairs []pair) (rising []pair) {
	var piles []int // the index of the pair on top of each
	previous := make([]int, len(pairs))
	for i, p := range pairs {
		at, _ := slices.BinarySearchFunc(piles, p.b, func(top, b int) int { return pairs[top].b - b })
		previous[i] = -1
		if at > 0 {
			previous[i] = piles[at-1]
		}
		if at == len(piles) {
			piles = append(piles, i)
		} else {
			piles[at] = i
		}
	}
	for i := piles[len(piles)-1]; i >= 0; i = previous[i] {
		rising = append(rising, pairs[i])
	}
	slices.Reverse(rising)
	return rising
}

func commonSubsequence(pairs []pair, a, b []uint64, offset pair) []pair {
	// longest[i*width+j] is the length of the longest common subsequence of a[i:] and b[j:].
	width := len(b) + 1
	longest := make([]int32, (len(a)+1)*width)
	for i := len(a) - 1; i >= 0; i-- {
		for j := len(b) - 1; j >= 0; j-- {
			if a[i] == b[j] {
				longest[i*width+j] = longest[(i+1)*width+j+1] + 1
			} else {
				longest[i*width+j] = max(longest[(i+1)*width+j], longest[i*width+j+1])
			}
		}
	}
	for i, j := 0, 0; i < len(a) && j < len(b); {
		switch {
		case a[i] == b[j]:
			pairs = append(pairs, offset.plus(i, j))
			i++
			j++
		case longest[(i+1)*width+j] >= longest[i*width+j+1]:
			i++
		default:
			j++
		}
	}
	return pairs
}

// Package worddiff lines up two texts word by word.
//
// It is a patience diff: words that occur once on each side anchor the texts, and the stretches
// between anchors are lined up the same way, or when they are small, by their longest common
// subsequence.
package worddiff

import "slices"

const (
	smallTable = 40_000 // cells
	maxDepth   = 20
)

// Op is a run of words: a[AFrom:ATo] stands where b[BFrom:BTo] does.
type Op struct {
	Equal                  bool
	AFrom, ATo, BFrom, BTo int
}

type pair struct{ a, b int }

// Diff returns the runs that make up a and b, equal and unequal by turns.
func Diff(a, b []string) (ops []Op) {
	at := pair{}
	for _, m := range append(match(nil, a, b, pair{}, 0), pair{len(a), len(b)}) {
		if m != at {
			ops = append(ops, Op{false, at.a, m.a, at.b, m.b})
		}
		if m.a == len(a) {
			break
		}
		if len(ops) == 0 || !ops[len(ops)-1].Equal {
			ops = append(ops, Op{Equal: true, AFrom: m.a, BFrom: m.b})
		}
		at = pair{m.a + 1, m.b + 1}
		ops[len(ops)-1].ATo, ops[len(ops)-1].BTo = at.a, at.b
	}
	return ops
}

// match appends the pairs of equal words, in order. The texts start at offset.
func match(pairs []pair, a, b []string, offset pair, depth int) []pair {
	for len(a) > 0 && len(b) > 0 && a[0] == b[0] {
		pairs, a, b, offset = append(pairs, offset), a[1:], b[1:], pair{offset.a + 1, offset.b + 1}
	}
	tail := 0
	for ; len(a) > 0 && len(b) > 0 && a[len(a)-1] == b[len(b)-1]; tail++ {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	if len(a)*len(b) <= smallTable {
		pairs = commonSubsequence(pairs, a, b, offset)
	} else if anchors := anchors(a, b); len(anchors) > 0 && depth < maxDepth {
		from := pair{}
		for _, to := range append(anchors, pair{len(a), len(b)}) { // each stretch but the first starts with its anchor
			pairs = match(pairs, a[from.a:to.a], b[from.b:to.b], pair{offset.a + from.a, offset.b + from.b}, depth+1)
			from = to
		}
	}
	for i := range tail {
		pairs = append(pairs, pair{offset.a + len(a) + i, offset.b + len(b) + i})
	}
	return pairs
}

// anchors returns the longest rising sequence of places whose run of words is unique on each side.
// Runs grow until some are unique, as they must for a text of digits or letters.
func anchors(a, b []string) []pair {
	for _, length := range []int{1, 4, 8} {
		places := func(words []string) map[[8]string]int {
			unique := map[[8]string]int{}
			for i := 0; i+length <= len(words); i++ {
				var run [8]string
				copy(run[:], words[i:i+length])
				if _, again := unique[run]; again {
					unique[run] = -1
				} else {
					unique[run] = i
				}
			}
			return unique
		}
		var found []pair
		inB := places(b)
		for run, i := range places(a) {
			if j, ok := inB[run]; ok && i >= 0 && j >= 0 {
				found = append(found, pair{i, j})
			}
		}
		if slices.SortFunc(found, func(x, y pair) int { return x.a - y.a }); len(found) > 0 {
			return longestRising(found)
		}
	}
	return nil
}

func longestRising(pairs []pair) (rising []pair) {
	var piles []int
	previous := make([]int, len(pairs))
	for i, p := range pairs {
		at, _ := slices.BinarySearchFunc(piles, p.b, func(top, b int) int { return pairs[top].b - b })
		if previous[i] = -1; at > 0 {
			previous[i] = piles[at-1]
		}
		piles = slices.Replace(piles, at, min(at+1, len(piles)), i)
	}
	for i := piles[len(piles)-1]; i >= 0; i = previous[i] {
		rising = append(rising, pairs[i])
	}
	slices.Reverse(rising)
	return rising
}

func commonSubsequence(pairs []pair, a, b []string, offset pair) []pair {
	width := len(b) + 1
	longest := make([]int32, (len(a)+1)*width)
	for i := len(a) - 1; i >= 0; i-- {
		for j := len(b) - 1; j >= 0; j-- {
			if longest[i*width+j] = max(longest[(i+1)*width+j], longest[i*width+j+1]); a[i] == b[j] {
				longest[i*width+j] = longest[(i+1)*width+j+1] + 1
			}
		}
	}
	for i, j := 0, 0; i < len(a) && j < len(b); {
		switch {
		case a[i] == b[j]:
			pairs, i, j = append(pairs, pair{offset.a + i, offset.b + j}), i+1, j+1
		case longest[(i+1)*width+j] >= longest[i*width+j+1]:
			i++
		default:
			j++
		}
	}
	return pairs
}

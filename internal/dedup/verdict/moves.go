package verdict

import (
	"math/bits"
	"slices"
)

// alignWithMoves also tries b in a's order, if the edits are larger than the words that the texts do not
// share in any order. So a line that has moved is still compared with itself.
func alignWithMoves(a, b *tokenized, unshared int) []edit {
	edits := align(a, b)
	if len(edits) < 2 || size(edits) < unshared+sentence {
		return edits
	}
	places := placesIn(a, b)
	if slices.IsSorted(places) {
		return edits
	}
	if moved := align(a, b.sortedBy(places)); size(moved)+sentence <= size(edits) {
		return moved
	}
	return edits
}

// size counts the tokens of some edits.
func size(edits []edit) (n int) {
	for _, e := range edits {
		n += e.size()
	}
	return n
}

// placesIn returns, for each line of b, the token of a where it belongs: at an equal line, or among its runs
// of words, or else behind the line before it.
func placesIn(a, b *tokenized) []int {
	const run = 4
	s := scratches.Get().(*scratch)
	defer scratches.Put(s)
	hashOfRun := func(keys []uint64) uint64 {
		return keys[0] ^ bits.RotateLeft64(keys[1], 7) ^ bits.RotateLeft64(keys[2], 14) ^ bits.RotateLeft64(keys[3], 21)
	}
	lines, runs := make(map[uint64][]int, len(a.lines)), s.emptyCounts(len(a.tokens))
	for _, l := range a.lines {
		lines[l.hash] = append(lines[l.hash], l.from)
		for at := l.from; at+run <= l.to; at++ {
			runs.add(hashOfRun(a.keys[at:])).used = int32(at)
		}
	}
	places := make([]int, len(b.lines))
	place := -1
	var found []int
	for i, l := range b.lines {
		if equal := lines[l.hash]; len(equal) > 0 {
			place, lines[l.hash] = equal[0], equal[1:]
			places[i] = place
			continue
		}
		found = found[:0]
		for at := l.from; at+run <= l.to; at++ {
			if same := runs.at(hashOfRun(b.keys[at:])); same.n == 1 {
				found = append(found, int(same.used))
			}
		}
		if run*len(found) > l.to-l.from {
			place = found[len(found)/2]
		}
		places[i] = place
	}
	return places
}

// sortedBy returns the text with its lines in the order of their places.
func (t *tokenized) sortedBy(places []int) *tokenized {
	order := make([]int, len(t.lines))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(i, j int) int { return places[i] - places[j] })
	sorted := &tokenized{source: t.source, tokens: make([]token, 0, len(t.tokens)), keys: make([]uint64, 0, len(t.keys)), lines: make([]line, 0, len(t.lines))}
	for _, i := range order {
		l := t.lines[i]
		from := len(sorted.tokens)
		for _, token := range t.tokens[l.from:l.to] {
			token.line = int32(len(sorted.lines))
			sorted.tokens = append(sorted.tokens, token)
		}
		sorted.keys = append(sorted.keys, t.keys[l.from:l.to]...)
		l.from, l.to = from, len(sorted.tokens)
		sorted.lines = append(sorted.lines, l)
	}
	return sorted
}

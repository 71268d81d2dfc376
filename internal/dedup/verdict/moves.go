package verdict

import "slices"

// alignWithMoves also tries b in a's order, if the edits are larger than the words that the texts do not
// share in any order. So a line that has moved is still compared with itself.
func alignWithMoves(a, b *tokenized, unshared int) []edit {
	edits := align(a, b)
	if len(edits) < 2 || size(edits) < unshared+sentence {
		return edits
	}
	if moved := align(a, b.sortedBy(placesIn(a, b))); size(moved)+sentence <= size(edits) {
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
	lines, runs := map[uint64][]int{}, map[uint64][]int{}
	for _, l := range a.lines {
		whole := l.hash
		lines[whole] = append(lines[whole], l.from)
		for at := l.from; at+run <= l.to; at++ {
			hash := hashOf(a.tokens[at : at+run])
			runs[hash] = append(runs[hash], at)
		}
	}
	places := make([]int, len(b.lines))
	place := -1
	for i, l := range b.lines {
		var found []int
		for at := l.from; at+run <= l.to; at++ {
			if same := runs[hashOf(b.tokens[at:at+run])]; len(same) == 1 {
				found = append(found, same[0])
			}
		}
		if whole := l.hash; len(lines[whole]) > 0 {
			place, lines[whole] = lines[whole][0], lines[whole][1:]
		} else if run*len(found) > l.to-l.from {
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
	sorted := &tokenized{tokens: make([]token, 0, len(t.tokens))}
	for _, i := range order {
		l := t.lines[i]
		from := len(sorted.tokens)
		for _, token := range t.tokens[l.from:l.to] {
			token.line = int32(len(sorted.lines))
			sorted.tokens = append(sorted.tokens, token)
		}
		l.from, l.to = from, len(sorted.tokens)
		sorted.lines = append(sorted.lines, l)
	}
	return sorted
}

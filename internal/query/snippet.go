package query

import (
	"slices"
	"strings"

	"github.com/thresh/thresh/internal/store/spelling"
	"github.com/thresh/thresh/textproc"
)

// Run is a stretch of text, marked or not.
type Run struct {
	Text   string
	Marked bool
}

// positions returns the places of the words that match one of the index's phrases.
func positions(tokens []textproc.Token, speller *spelling.Speller, phrases []string) []int {
	var stems []string
	var places []int // of each stem's word
	for at, token := range tokens {
		for stem := range strings.FieldsSeq(speller.Phrase(token.Term)) {
			stems = append(stems, stem)
			places = append(places, at)
		}
	}
	matches := func(stem, wanted string) bool {
		prefix, isPrefix := strings.CutSuffix(wanted, "*")
		return stem == wanted || isPrefix && strings.HasPrefix(stem, prefix)
	}
	found := []int{}
	for _, phrase := range phrases {
		wanted := strings.Fields(phrase)
		for at := 0; at+len(wanted) <= len(stems); at++ {
			if slices.EqualFunc(stems[at:at+len(wanted)], wanted, matches) {
				found = append(found, places[at:at+len(wanted)]...)
			}
		}
	}
	slices.Sort(found)
	return slices.Compact(found)
}

// snippet returns the stretch of text with the most distinct matching words. Stop words only break a tie.
func snippet(text string, tokens []textproc.Token, positions []int) (runs []Run) {
	const before, length = 6, 28
	from, best := 0, 0
	for i, start := range positions {
		seen, worth := map[string]bool{}, 0
		for _, at := range positions[i:min(i+length, len(positions))] {
			if token := tokens[at]; at < start+length-before && !seen[token.Stem] {
				seen[token.Stem] = true
				if token.Stop {
					worth++
				} else {
					worth += length
				}
			}
		}
		if worth > best {
			from = max(0, start-before)
			best = worth
		}
	}
	if from > 0 {
		runs = append(runs, Run{Text: "… "})
	}
	to := min(from+length, len(tokens))
	for i := from; i < to; i++ {
		_, marked := slices.BinarySearch(positions, i)
		word := Run{Text: text[tokens[i].Start:tokens[i].End], Marked: marked}
		runs = append(runs, word, Run{Text: gapAfter(text, tokens, i)})
	}
	if to < len(tokens) {
		runs = append(runs, Run{Text: "…"})
	}
	return runs
}

// gapAfter returns the spaces and punctuation that follow token i.
func gapAfter(text string, tokens []textproc.Token, i int) string {
	if i+1 < len(tokens) {
		return text[tokens[i].End:tokens[i+1].Start]
	}
	return text[tokens[i].End:]
}

package main

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/thresh/thresh/internal/model/document"
)

// words splits a text as WCXB's measure does.
func words(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsNumber(r) && r != '_' })
}

// run is a stretch of words that the page and the gold text share.
type run struct{ page, gold, length int }

// align returns for each block the share of its words that the gold text has. Each gold word is
// given out once, to the longest run first, so a heading gets it and not the table of contents.
func align(blocks []document.Block, gold []string) []float32 {
	var text []string
	starts := make([]int, len(blocks)+1)
	for i, b := range blocks {
		text = append(text, words(b.Text)...)
		starts[i+1] = len(text)
	}
	found := make([]bool, len(text))
	given := make([]bool, len(gold))
	for _, r := range sharedRuns(text, gold) {
		for i := range r.length {
			if !found[r.page+i] && !given[r.gold+i] {
				found[r.page+i] = true
				given[r.gold+i] = true
			}
		}
	}
	labels := make([]float32, len(blocks))
	for i := range blocks {
		for _, isFound := range found[starts[i]:starts[i+1]] {
			if isFound {
				labels[i] += 1 / float32(starts[i+1]-starts[i])
			}
		}
	}
	return labels
}

// sharedRuns returns the runs of two words or more that cannot be made longer, longest first.
func sharedRuns(text, gold []string) []run {
	const mostPlaces = 30 // A pair of words that is more common starts no run after these.
	places := map[[2]string][]int{}
	for i := range len(gold) - 1 {
		if pair := [2]string(gold[i:]); len(places[pair]) < mostPlaces {
			places[pair] = append(places[pair], i)
		}
	}
	var runs []run
	for i := range len(text) - 1 {
		for _, j := range places[[2]string(text[i:])] {
			if i > 0 && j > 0 && text[i-1] == gold[j-1] {
				continue
			}
			r := run{page: i, gold: j}
			for i+r.length < len(text) && j+r.length < len(gold) && text[i+r.length] == gold[j+r.length] {
				r.length++
			}
			runs = append(runs, r)
		}
	}
	slices.SortStableFunc(runs, func(a, b run) int { return cmp.Compare(b.length, a.length) })
	return runs
}

// overlap returns the precision and recall of a bag of words.
func overlap(got, want []string) (precision, recall float64) {
	if len(got) == 0 && len(want) == 0 {
		return 1, 1
	}
	left := map[string]int{}
	for _, word := range want {
		left[word]++
	}
	shared := 0.0
	for _, word := range got {
		if left[word] > 0 {
			left[word]--
			shared++
		}
	}
	return shared / float64(max(len(got), 1)), shared / float64(max(len(want), 1))
}

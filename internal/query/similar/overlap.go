// Package similar ranks documents by their likeness to a query document.
package similar

import (
	"cmp"
	"iter"
	"math"
	"slices"

	"github.com/thresh/thresh/textproc"
)

// Corpus yields each document's id and words.
type Corpus = iter.Seq2[int64, []*textproc.Term]

// Score is a document's likeness to the query, at most 1.
type Score struct {
	ID    int64
	Value float64
}

// bigrams returns the sorted hashes of a text's pairs of stems, without stop words.
func bigrams(terms []*textproc.Term) []uint64 {
	hashes := textproc.Shingling{}.AppendShingles(nil, terms)
	slices.Sort(hashes)
	return hashes
}

func ranked(scores []Score) []Score {
	slices.SortStableFunc(scores, func(a, b Score) int { return cmp.Compare(b.Value, a.Value) })
	return scores
}

// ByOverlap ranks by shared bigrams, each weighed by its rarity in the corpus. The score is the
// geometric mean of the share of the query and the share of the document that they make up, so a
// reprinted part counts whichever text is the longer. Documents that share nothing are left out.
func ByOverlap(query []*textproc.Term, corpus Corpus) []Score {
	wanted := slices.Compact(bigrams(query))
	type hit struct {
		id     int64
		size   int
		shared []int32
	}
	var hits []hit
	frequency := make([]float64, len(wanted))
	documents := 0.0
	for id, terms := range corpus {
		own := slices.Compact(bigrams(terms))
		h := hit{id: id, size: len(own)}
		for _, bigram := range own {
			if i, ok := slices.BinarySearch(wanted, bigram); ok {
				h.shared = append(h.shared, int32(i))
				frequency[i]++
			}
		}
		documents++
		if len(h.shared) > 0 {
			hits = append(hits, h)
		}
	}
	rarity := func(n float64) float64 { return math.Log(1 + documents/max(n, 1)) }
	whole := 0.0
	for _, n := range frequency {
		whole += rarity(n)
	}
	scores := make([]Score, len(hits))
	for i, h := range hits {
		shared := 0.0
		for _, bigram := range h.shared {
			shared += rarity(frequency[bigram])
		}
		// Only the query's bigrams were counted, so the document's others are taken as unique.
		unshared := float64(h.size-len(h.shared)) * rarity(1)
		scores[i] = Score{ID: h.id, Value: shared / math.Sqrt(whole*(shared+unshared))}
	}
	return ranked(scores)
}

// Passages returns the longest stretches of a document, as token ranges, that the query has too.
func Passages(query []*textproc.Term, doc []textproc.Token, limit int) [][2]int {
	const run = 5 // the fewest words in a passage
	key := func(term func(int) *textproc.Term, at int) (k [run]uint64) {
		for i := range k {
			k[i] = term(at + i).Hash
		}
		return k
	}
	theirs := map[[run]uint64]bool{}
	for at := 0; at+run <= len(query); at++ {
		theirs[key(func(i int) *textproc.Term { return query[i] }, at)] = true
	}
	var passages [][2]int
	for at := 0; at+run <= len(doc); at++ {
		if !theirs[key(func(i int) *textproc.Term { return doc[i].Term }, at)] {
			continue
		}
		last := len(passages) - 1
		if last >= 0 && at <= passages[last][1] {
			passages[last][1] = at + run
		} else {
			passages = append(passages, [2]int{at, at + run})
		}
	}
	slices.SortStableFunc(passages, func(a, b [2]int) int { return (b[1] - b[0]) - (a[1] - a[0]) })
	return passages[:min(len(passages), limit)]
}

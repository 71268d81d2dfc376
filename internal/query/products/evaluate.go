package products

import (
	"math/rand/v2"
	"slices"
)

// Evaluation holds the measures of Hartveld and others.
type Evaluation struct {
	PairQuality      float64  `json:"pair_quality"`      // true pairs among the candidates / candidates
	PairCompleteness float64  `json:"pair_completeness"` // true pairs among the candidates / true pairs
	F1Star           float64  `json:"f1_star"`           // their harmonic mean
	Comparisons      float64  `json:"fraction_of_comparisons"`
	Precision        float64  `json:"precision"` // this and the next two are over the pairs within groups
	Recall           float64  `json:"recall"`
	F1               float64  `json:"f1"`
	LeftOutF1        *float64 `json:"f1_left_out"` // on the offers that each bootstrap lacks; nil without bootstraps
}

// pairsWithin counts the pairs among n items that have the same key.
func pairsWithin[K comparable](n int, key func(int) K) (pairs float64) {
	seen := map[K]float64{}
	for i := range n {
		pairs += seen[key(i)]
		seen[key(i)]++
	}
	return pairs
}

func harmonic(a, b float64) float64 {
	if a+b == 0 {
		return 0
	}
	return 2 * a * b / (a + b)
}

// add adds the measures of one result, times a weight. Gold gives each offer's true group.
func (e *Evaluation) add(r Result, gold []string, weight float64) {
	type both struct {
		gold  string
		found int
	}
	n := len(gold)
	nominated := 0.0
	for _, p := range r.Candidates {
		if gold[p.A] == gold[p.B] {
			nominated++
		}
	}
	truth := max(1, pairsWithin(n, func(i int) string { return gold[i] }))
	right := pairsWithin(n, func(i int) both { return both{gold: gold[i], found: r.Clusters[i]} })
	grouped := max(1, pairsWithin(n, func(i int) int { return r.Clusters[i] }))
	quality := nominated / float64(max(1, len(r.Candidates)))
	completeness := nominated / truth
	precision := right / grouped
	recall := right / truth
	e.PairQuality += weight * quality
	e.PairCompleteness += weight * completeness
	e.F1Star += weight * harmonic(quality, completeness)
	e.Comparisons += weight * float64(len(r.Candidates)) / float64(max(1, n*(n-1)/2))
	e.Precision += weight * precision
	e.Recall += weight * recall
	e.F1 += weight * harmonic(precision, recall)
}

// draws returns the places of each bootstrap's offers, in order. It draws as many as there are, with
// replacement, and keeps the distinct ones: about 63%.
func draws(offers, bootstraps int) (all [][]int) {
	random := rand.New(rand.NewPCG(1, 1))
	for range bootstraps {
		drawn := make([]int, offers)
		for i := range drawn {
			drawn[i] = random.IntN(offers)
		}
		all = append(all, set(drawn))
	}
	return all
}

func pick[T any](items []T, places []int) (picked []T) {
	for _, i := range places {
		picked = append(picked, items[i])
	}
	return picked
}

// Evaluate scores a method on all offers, or as the mean over bootstraps.
func Evaluate(match func([]Offer) Result, offers []Offer, gold []string, bootstraps int) (e Evaluation) {
	if bootstraps == 0 {
		e.add(match(offers), gold, 1)
		return e
	}
	var leftOut Evaluation
	for _, drawn := range draws(len(offers), bootstraps) {
		var rest []int
		for i := range offers {
			if _, isDrawn := slices.BinarySearch(drawn, i); !isDrawn {
				rest = append(rest, i)
			}
		}
		e.add(match(pick(offers, drawn)), pick(gold, drawn), 1/float64(bootstraps))
		leftOut.add(match(pick(offers, rest)), pick(gold, rest), 1/float64(bootstraps))
	}
	e.LeftOutF1 = &leftOut.F1
	return e
}

package products

import (
	"context"
	"math/rand/v2"
	"slices"
)

// Experiment scores methods against known products, on all offers or as the mean over bootstraps.
//
// A bootstrap draws as many products as there are, with replacement. That gives about 63% of them, each
// with all its offers, and leaves the others out. To draw single offers would split true pairs.
type Experiment struct {
	Offers     []Offer
	Gold       []string // each offer's true product
	Bootstraps int
	Progress   func(Progress) // may be nil, and is never called twice at once
}

// Measures are those of Hartveld and others.
type Measures struct {
	PairQuality      float64 `json:"pair_quality"`      // true pairs among the candidates / candidates
	PairCompleteness float64 `json:"pair_completeness"` // true pairs among the candidates / true pairs
	F1Star           float64 `json:"f1_star"`           // their harmonic mean
	Comparisons      float64 `json:"fraction_of_comparisons"`
	Precision        float64 `json:"precision"` // this and the next two are over the pairs within groups
	Recall           float64 `json:"recall"`
	F1               float64 `json:"f1"`
}

// Evaluation is how well a method did.
type Evaluation struct {
	Measures           // on all offers, or on those that the bootstraps drew
	LeftOut  *Measures // nil without bootstraps
}

// Evaluate scores a method, which must be safe for concurrent use.
func (e Experiment) Evaluate(ctx context.Context, match func([]Offer) Result) (Evaluation, error) {
	samples := e.samples()
	measures := make([]Measures, len(samples))
	err := e.inParallel(ctx, "matching", len(samples), func(i int) {
		result, gold := match(pick(e.Offers, samples[i])), pick(e.Gold, samples[i])
		measures[i] = measureCandidates(result.Candidates, gold).withGroups(result.Clusters, gold)
	})
	return e.summarize(measures), err
}

// samples returns the places of each sample's offers, in order: first what each bootstrap draws, and
// then what each leaves out. Without bootstraps, all offers are the one sample.
func (e Experiment) samples() [][]int {
	if e.Bootstraps == 0 {
		all := make([]int, len(e.Gold))
		for i := range all {
			all[i] = i
		}
		return [][]int{all}
	}
	products := set(slices.Clone(e.Gold))
	random := rand.New(rand.NewPCG(1, 1))
	drawn, leftOut := make([][]int, e.Bootstraps), make([][]int, e.Bootstraps)
	for b := range e.Bootstraps {
		isDrawn := map[string]bool{}
		for range products {
			isDrawn[products[random.IntN(len(products))]] = true
		}
		for i, product := range e.Gold {
			if isDrawn[product] {
				drawn[b] = append(drawn[b], i)
			} else {
				leftOut[b] = append(leftOut[b], i)
			}
		}
	}
	return append(drawn, leftOut...)
}

// summarize takes the measures of each of the samples.
func (e Experiment) summarize(measures []Measures) Evaluation {
	if e.Bootstraps == 0 {
		return Evaluation{Measures: measures[0]}
	}
	return Evaluation{Measures: meanOf(measures[:e.Bootstraps]), LeftOut: new(meanOf(measures[e.Bootstraps:]))}
}

func meanOf(all []Measures) Measures {
	mean := func(of func(Measures) float64) (sum float64) {
		for _, m := range all {
			sum += of(m)
		}
		return sum / float64(len(all))
	}
	return Measures{
		PairQuality:      mean(func(m Measures) float64 { return m.PairQuality }),
		PairCompleteness: mean(func(m Measures) float64 { return m.PairCompleteness }),
		F1Star:           mean(func(m Measures) float64 { return m.F1Star }),
		Comparisons:      mean(func(m Measures) float64 { return m.Comparisons }),
		Precision:        mean(func(m Measures) float64 { return m.Precision }),
		Recall:           mean(func(m Measures) float64 { return m.Recall }),
		F1:               mean(func(m Measures) float64 { return m.F1 }),
	}
}

// measureCandidates returns the measures that do not depend on the groups.
func measureCandidates(candidates []Pair, gold []string) (m Measures) {
	nominated := 0.0
	for _, p := range candidates {
		if gold[p.A] == gold[p.B] {
			nominated++
		}
	}
	m.PairQuality = nominated / float64(max(1, len(candidates)))
	m.PairCompleteness = nominated / max(1, equalPairs(gold))
	m.F1Star = harmonic(m.PairQuality, m.PairCompleteness)
	m.Comparisons = float64(len(candidates)) / float64(max(1, len(gold)*(len(gold)-1)/2))
	return m
}

// withGroups adds the other measures.
func (m Measures) withGroups(clusters []int, gold []string) Measures {
	type labels struct {
		gold  string
		found int
	}
	both := make([]labels, len(gold))
	for i := range both {
		both[i] = labels{gold: gold[i], found: clusters[i]}
	}
	right := equalPairs(both)
	m.Precision = right / max(1, equalPairs(clusters))
	m.Recall = right / max(1, equalPairs(gold))
	m.F1 = harmonic(m.Precision, m.Recall)
	return m
}

// equalPairs counts the pairs of items that are equal.
func equalPairs[T comparable](items []T) (pairs float64) {
	seen := map[T]float64{}
	for _, item := range items {
		pairs += seen[item]
		seen[item]++
	}
	return pairs
}

func harmonic(a, b float64) float64 {
	if a+b == 0 {
		return 0
	}
	return 2 * a * b / (a + b)
}

func pick[T any](items []T, places []int) []T {
	picked := make([]T, len(places))
	for i, place := range places {
		picked[i] = items[place]
	}
	return picked
}

package products

import (
	"context"
	"slices"
)

// A sweep runs MSMP+ on each sample at each LSH threshold. Each such trial gives what [MSMP.Match] would,
// but a pair's score depends on neither sample nor threshold, so each pair is scored once for all.

// Point is the outcome at one threshold.
type Point struct {
	Setting MSMP
	Evaluation
}

type sweep struct {
	Experiment
	base   MSMP
	gammas []float64  // at which pairs are scored
	trials [][]*trial // by threshold and sample. Thresholds that give the same bands share a trial.
	pairs  []sharedPair
}

// trial is one sample at one threshold. It knows offers by their places in the sample.
type trial struct {
	sample    []int
	gold      []string
	truePairs float64
	measures  Measures  // of its candidates
	partners  [][]int32 // for each offer, the later ones that it may merge with, sorted
}

// sharedPair is a pair that may merge in some trial, with the parts from which its score follows.
type sharedPair struct {
	Pair
	titles     titleLikeness
	attributes []msmScore // for each γ
}

// Sweep scores MSMP+ at each of the thresholds. With tune, which needs bootstraps, it also picks MSM's
// parameters from a grid.
func (e Experiment) Sweep(ctx context.Context, base MSMP, thresholds []float64, tune bool) ([]Point, error) {
	s := &sweep{Experiment: e, base: base, gammas: []float64{base.Gamma}}
	if tune {
		s.gammas = gridGamma
	}
	if err := s.nominate(ctx, thresholds); err != nil {
		return nil, err
	}
	if err := s.scorePairs(ctx); err != nil {
		return nil, err
	}
	settings := make([][]MSMP, len(thresholds)) // by threshold and sample
	for t := range settings {
		settings[t] = slices.Repeat([]MSMP{base}, len(s.trials[t]))
	}
	if tune {
		var err error
		if settings, err = s.tune(ctx); err != nil {
			return nil, err
		}
	}
	points := make([]Point, len(thresholds))
	err := s.inParallel(ctx, "grouping", len(points), func(t int) {
		var measures []Measures
		for i, tr := range s.trials[t] {
			measures = append(measures, s.measure(tr, settings[t][i]))
		}
		points[t] = Point{Setting: settings[t][0], Evaluation: s.summarize(measures)}
		points[t].Setting.Threshold = thresholds[t]
	})
	return points, err
}

// nominate makes the trials.
func (s *sweep) nominate(ctx context.Context, thresholds []float64) error {
	samples, words := s.samples(), s.base.lshWordsOf(s.Offers)
	for range thresholds {
		s.trials = append(s.trials, make([]*trial, len(samples)))
	}
	return s.inParallel(ctx, "hashing", len(samples), func(i int) {
		sample := samples[i]
		gold, origins := pick(s.Gold, sample), s.base.originsOf(pick(s.Offers, sample))
		bandings := s.base.bandings(pick(words, sample), thresholds...)
		for t, b := range bandings {
			if t > 0 && b.rows == bandings[t-1].rows {
				s.trials[t][i] = s.trials[t-1][i]
				continue
			}
			candidates := b.candidates()
			partners := make([][]int32, len(sample))
			for _, pair := range candidates {
				if !origins.blocked(pair) {
					partners[pair.A] = append(partners[pair.A], int32(pair.B))
				}
			}
			s.trials[t][i] = &trial{
				sample: sample, gold: gold, truePairs: equalPairs(gold),
				measures: measureCandidates(candidates, gold), partners: partners,
			}
		}
	})
}

func (tr *trial) blocked(p Pair) bool {
	_, mayMerge := slices.BinarySearch(tr.partners[p.A], int32(p.B))
	return !mayMerge
}

// pairs yields each pair that may merge, by its places in the sample and among all offers.
func (tr *trial) pairs(yield func(inSample, inAll Pair) bool) {
	for a, partners := range tr.partners {
		for _, b := range partners {
			if !yield(Pair{A: a, B: int(b)}, Pair{A: tr.sample[a], B: tr.sample[b]}) {
				return
			}
		}
	}
}

// scorePairs fills s.pairs, in sorted order.
func (s *sweep) scorePairs(ctx context.Context) error {
	seen := map[Pair]bool{}
	for _, tr := range slices.Concat(s.trials...) {
		for _, pair := range tr.pairs {
			if !seen[pair] {
				seen[pair] = true
				s.pairs = append(s.pairs, sharedPair{Pair: pair})
			}
		}
	}
	slices.SortFunc(s.pairs, func(a, b sharedPair) int { return a.compare(b.Pair) })
	const pairsInStep = 4096
	steps := slices.Collect(slices.Chunk(s.pairs, pairsInStep))
	all := newMSM(s.base, s.Offers)
	return s.inParallel(ctx, "scoring", len(steps), func(step int) {
		m := all.withOwnCache()
		for i := range steps[step] {
			pair := &steps[step][i]
			a, b := &m.offers[pair.A], &m.offers[pair.B]
			pair.titles = m.compareTitles(a, b)
			found := m.matchKeys(a, b, slices.Min(s.gammas))
			for _, gamma := range s.gammas {
				pair.attributes = append(pair.attributes, attributeScore(a, b, found, gamma))
			}
		}
	})
}

// placeOf returns a pair's place in s.pairs.
func (s *sweep) placeOf(pair Pair) int {
	place, _ := slices.BinarySearchFunc(s.pairs, pair, sharedPair.compare)
	return place
}

func (s *sweep) score(place int, p *MSMP) float64 {
	pair := &s.pairs[place]
	return p.addTitles(pair.attributes[slices.Index(s.gammas, p.Gamma)], pair.titles).total
}

func (s *sweep) measure(tr *trial, p MSMP) Measures {
	var links []Link
	for inSample, inAll := range tr.pairs {
		if score := s.score(s.placeOf(inAll), &p); 1-score <= p.Epsilon {
			links = append(links, Link{Pair: inSample, Score: score})
		}
	}
	g := singletons(len(tr.sample))
	g.link(links, tr.blocked)
	return tr.measures.withGroups(g.of, tr.gold)
}

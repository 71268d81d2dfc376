package products

import (
	"cmp"
	"context"
	"slices"
)

// The grid from which tuning picks. The paper does not give its own.
var (
	gridAlpha   = []float64{0.5, 0.6, 0.7, 0.8, 0.9}
	gridBeta    = []float64{0, 0.5, 0.6, 0.7}
	gridGamma   = []float64{0.6, 0.75, 0.9}
	gridMu      = []float64{0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9}
	gridEpsilon = []float64{0.1, 0.15, 0.2, 0.25, 0.3, 0.35, 0.4, 0.45, 0.5, 0.55, 0.6, 0.65, 0.7, 0.75, 0.8} // rising
)

// gridOf returns all settings of the grid. Those that differ only in ε follow each other, as a run.
func gridOf(p MSMP) (grid []MSMP) {
	for _, p.Alpha = range gridAlpha {
		for _, p.Beta = range gridBeta {
			for _, p.Gamma = range gridGamma {
				for _, p.Mu = range gridMu {
					for _, p.Epsilon = range gridEpsilon {
						grid = append(grid, p)
					}
				}
			}
		}
	}
	return grid
}

// tune returns a setting for each threshold and sample. The drawn samples all get the one with their best
// mean F1, as the paper picks it. What a bootstrap leaves out gets the best of that bootstrap alone,
// since the other bootstraps have drawn its products and seen their labels.
func (s *sweep) tune(ctx context.Context) (settings [][]MSMP, err error) {
	var drawn []*trial
	for i := range s.Bootstraps {
		for _, trials := range s.trials {
			drawn = append(drawn, trials[i])
		}
	}
	grid := gridOf(s.base)
	f1s, err := s.tryGrid(ctx, grid, slices.Compact(drawn))
	if err != nil {
		return nil, err
	}
	best := func(scores []float64) MSMP { return grid[slices.Index(scores, slices.Max(scores))] }
	for _, trials := range s.trials {
		var forLeftOut []MSMP
		sums := make([]float64, len(grid))
		for _, tr := range trials[:s.Bootstraps] {
			forLeftOut = append(forLeftOut, best(f1s[tr]))
			for i, f1 := range f1s[tr] {
				sums[i] += f1
			}
		}
		settings = append(settings, append(slices.Repeat([]MSMP{best(sums)}, s.Bootstraps), forLeftOut...))
	}
	return settings, nil
}

// smallPair is a [Pair] in half the memory.
type smallPair struct{ a, b int32 }

// tryGrid returns the F1 of each trial at each setting. Pairs are ranked once for each run of the grid,
// and dealt out to the trials that have them.
func (s *sweep) tryGrid(ctx context.Context, grid []MSMP, trials []*trial) (map[*trial][]float64, error) {
	type use struct {
		trial int32
		pair  smallPair
	}
	uses := make([][]use, len(s.pairs))
	f1s := map[*trial][]float64{}
	for t, tr := range trials {
		f1s[tr] = make([]float64, len(grid))
		for inSample, inAll := range tr.pairs {
			place := s.placeOf(inAll)
			uses[place] = append(uses[place], use{trial: int32(t), pair: smallPair{a: int32(inSample.A), b: int32(inSample.B)}})
		}
	}
	return f1s, s.inParallel(ctx, "tuning", len(grid)/len(gridEpsilon), func(run int) {
		growths, dealt := make([]growth, len(trials)), make([][]smallPair, len(trials))
		for t, tr := range trials {
			growths[t] = growth{trial: tr, groups: singletons(len(tr.sample))}
		}
		first := run * len(gridEpsilon)
		ranking := s.rank(&grid[first])
		for i, epsilon := range gridEpsilon {
			for ; len(ranking) > 0 && 1-ranking[0].score <= epsilon; ranking = ranking[1:] {
				for _, u := range uses[ranking[0].place] {
					dealt[u.trial] = append(dealt[u.trial], u.pair)
				}
			}
			for t, tr := range trials { // One trial at a time stays in the processor's cache.
				f1s[tr][first+i] = growths[t].grow(dealt[t])
				dealt[t] = dealt[t][:0]
			}
		}
	})
}

type rankedPair struct {
	place int // in sweep.pairs
	score float64
}

// rank returns the pairs that some ε of the grid lets merge, strongest first and then in input order.
func (s *sweep) rank(p *MSMP) (ranking []rankedPair) {
	for place := range s.pairs {
		if score := s.score(place, p); 1-score <= gridEpsilon[len(gridEpsilon)-1] {
			ranking = append(ranking, rankedPair{place: place, score: score})
		}
	}
	slices.SortFunc(ranking, func(a, b rankedPair) int { return cmp.Or(cmp.Compare(b.score, a.score), a.place-b.place) })
	return ranking
}

// growth is a trial's groups as ε rises. The groups of one ε grow from those of the one before.
type growth struct {
	trial          *trial
	groups         *groups
	grouped, right float64 // pairs within groups, and the true ones among them
}

// grow merges what it may of the pairs, and returns the F1.
func (g *growth) grow(pairs []smallPair) float64 {
	for _, p := range pairs {
		g.merge(Pair{A: int(p.a), B: int(p.b)})
	}
	return 2 * g.right / max(1, g.grouped+g.trial.truePairs)
}

func (g *growth) merge(p Pair) {
	ours, theirs := g.groups.members[g.groups.of[p.A]], g.groups.members[g.groups.of[p.B]]
	if !g.groups.merge(p, g.trial.blocked) {
		return
	}
	for _, a := range ours {
		for _, b := range theirs {
			g.grouped++
			if g.trial.gold[a] == g.trial.gold[b] {
				g.right++
			}
		}
	}
}

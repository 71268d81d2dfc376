package products

import (
	"cmp"
	"slices"
)

// The grid from which [MSMP.Tune] picks. The paper does not give its own.
var (
	gridAlpha   = []float64{0.5, 0.6, 0.7, 0.8, 0.9}
	gridBeta    = []float64{0, 0.5, 0.6, 0.7}
	gridGamma   = []float64{0.6, 0.75, 0.9}
	gridMu      = []float64{0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9}
	gridEpsilon = []float64{0.1, 0.15, 0.2, 0.25, 0.3, 0.35, 0.4, 0.45, 0.5, 0.55, 0.6, 0.65, 0.7, 0.75, 0.8} // rising
)

// Tuner picks MSM's parameters for labelled offers. It remembers the pairs that it has scored, so
// that a further LSH threshold costs little.
type Tuner struct {
	offers []Offer
	gold   []string
	draws  [][]int
	msm    *msm
	parts  map[Pair]*pairParts
}

// pairParts are the parts of a pair's similarity, from which it follows for any point of the grid.
type pairParts struct {
	attributes []float64 // for each γ
	cosine     float64
	title      float64 // without the shortcut of α; 0 where it does not count
}

// NewTuner returns a tuner over some bootstraps. Base gives the parameters that are not tuned.
func NewTuner(base MSMP, offers []Offer, gold []string, bootstraps int) *Tuner {
	base.Alpha = 2 // No cosine is above this.
	base.Beta = 0
	return &Tuner{offers: offers, gold: gold, draws: draws(len(offers), bootstraps), msm: newMSM(base, offers), parts: map[Pair]*pairParts{}}
}

func (t *Tuner) partsOf(p Pair) *pairParts {
	if t.parts[p] == nil {
		a, b := &t.msm.offers[p.A], &t.msm.offers[p.B]
		parts := &pairParts{cosine: wordCosine(a.words, b.words)}
		parts.title, _ = t.msm.titleScore(a, b)
		for _, gamma := range gridGamma {
			t.msm.Gamma = gamma
			parts.attributes = append(parts.attributes, t.msm.attributeScore(a, b).total)
		}
		t.parts[p] = parts
	}
	return t.parts[p]
}

// trial is one bootstrap at one threshold. Its pairs are those that may merge, by their places in it.
type trial struct {
	gold  []string
	pairs []Pair
	parts []*pairParts
}

func (t *Tuner) newTrial(p MSMP, drawn []int) trial {
	tr := trial{gold: pick(t.gold, drawn)}
	for _, pair := range p.candidates(pick(t.offers, drawn)) {
		if whole := (Pair{A: drawn[pair.A], B: drawn[pair.B]}); !t.msm.blocked(whole) {
			tr.pairs = append(tr.pairs, pair)
			tr.parts = append(tr.parts, t.partsOf(whole))
		}
	}
	return tr
}

// Tune returns p with the parameters that give the best mean F1 over the bootstraps, as the paper
// picks them. That F1 is flattered, since the same labels have chosen them.
func (t *Tuner) Tune(p MSMP) MSMP {
	var trials []trial
	for _, drawn := range t.draws {
		trials = append(trials, t.newTrial(p, drawn))
	}
	best, bestSum := p, -1.0
	for _, point := range gridPoints(p) {
		sums := make([]float64, len(gridEpsilon))
		for _, tr := range trials {
			tr.addScores(sums, point)
		}
		if sum := slices.Max(sums); sum > bestSum {
			best, bestSum = point, sum
			best.Epsilon = gridEpsilon[slices.Index(sums, sum)]
		}
	}
	return best
}

func gridPoints(p MSMP) (points []MSMP) {
	for _, p.Alpha = range gridAlpha {
		for _, p.Beta = range gridBeta {
			for _, p.Gamma = range gridGamma {
				for _, p.Mu = range gridMu {
					points = append(points, p)
				}
			}
		}
	}
	return points
}

// addScores adds the F1 at each ε. The groups of one ε grow from those of the one before.
func (tr trial) addScores(sums []float64, p MSMP) {
	gamma := slices.Index(gridGamma, p.Gamma)
	var links []Link
	for i, parts := range tr.parts {
		score, title := parts.attributes[gamma], parts.title
		if parts.cosine > p.Alpha {
			title = 1
		}
		if title > p.Beta {
			score = (1-p.Mu)*score + p.Mu*title
		}
		if 1-score <= gridEpsilon[len(gridEpsilon)-1] {
			links = append(links, Link{Pair: tr.pairs[i], Score: score})
		}
	}
	slices.SortFunc(links, func(a, b Link) int { return cmp.Or(cmp.Compare(b.Score, a.Score), a.compare(b.Pair)) })
	blocked := func(pair Pair) bool {
		_, mayMerge := slices.BinarySearchFunc(tr.pairs, pair, Pair.compare)
		return !mayMerge
	}
	g := singletons(len(tr.gold))
	truth := pairsWithin(len(tr.gold), func(i int) string { return tr.gold[i] })
	grouped, right := 0.0, 0.0
	for i, epsilon := range gridEpsilon {
		for ; len(links) > 0 && 1-links[0].Score <= epsilon; links = links[1:] {
			ours, theirs := g.members[g.of[links[0].A]], g.members[g.of[links[0].B]]
			if g.merge(links[0].Pair, blocked) {
				grouped += float64(len(ours) * len(theirs))
				right += tr.truePairs(ours, theirs)
			}
		}
		sums[i] += 2 * right / max(1, grouped+truth)
	}
}

func (tr trial) truePairs(ours, theirs []int) (pairs float64) {
	for _, a := range ours {
		for _, b := range theirs {
			if tr.gold[a] == tr.gold[b] {
				pairs++
			}
		}
	}
	return pairs
}

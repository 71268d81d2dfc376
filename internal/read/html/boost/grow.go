package boost

import (
	"math"
	"math/rand/v2"
)

// Example is a row with the answer that trees should give for it.
type Example struct {
	Row    Row
	Label  float32 // from 0 to 1
	Weight float32
	Score  Score // what earlier trees gave it
}

// Options say how trees are grown.
type Options struct {
	Rate     float64 // the share of its best step that each tree takes
	Damping  float64 // weight added to each leaf, so that one with few examples says little
	Features float64 // the share of the features that each tree may use
}

// slope sums the first and second derivatives of the logistic loss.
type slope struct{ first, second float64 }

func (s *slope) add(other slope) {
	s.first += other.first
	s.second += other.second
}

func (s slope) minus(other slope) slope {
	return slope{first: s.first - other.first, second: s.second - other.second}
}

// gain is how much the loss falls when examples with this slope get a leaf of their own.
func (s slope) gain(damping float64) float64 { return s.first * s.first / (s.second + damping) }

// point is an example as one tree sees it.
type point struct {
	row   *Row
	slope slope
}

type grower struct {
	options    Options
	features   []uint8
	histograms [Width][256]slope
}

// Grow fills trees so that they correct the examples' scores, which it updates. The same input
// gives the same trees.
func Grow(trees []Tree, examples []Example, options Options) {
	random := rand.New(rand.NewPCG(1, uint64(len(trees))))
	g := &grower{options: options}
	var points []point
	for i := range trees {
		g.features = g.features[:0]
		for _, feature := range random.Perm(Width)[:int(options.Features*Width)] {
			g.features = append(g.features, uint8(feature))
		}
		points = sample(points[:0], examples, random)
		g.grow(&trees[i], 1, points)
		for at := range examples {
			examples[at].Score += trees[i].score(&examples[at].Row)
		}
	}
}

// sample appends the examples that one tree learns from. Those that are already scored well are
// seldom taken, and then stand for the others too.
func sample(points []point, examples []Example, random *rand.Rand) []point {
	const leastShare = 0.04
	for i := range examples {
		e := &examples[i]
		chance := 1 / (1 + math.Exp(-float64(e.Score)/One))
		miss := chance - float64(e.Label)
		share := min(1, leastShare+math.Abs(miss))
		if random.Float64() < share {
			weight := float64(e.Weight) / share
			points = append(points, point{row: &e.Row, slope: slope{first: weight * miss, second: weight * chance * (1 - chance)}})
		}
	}
	return points
}

// grow builds the part of a tree from one node down.
func (g *grower) grow(t *Tree, node int, points []point) {
	var total slope
	for _, p := range points {
		total.add(p.slope)
	}
	if node >= leaves {
		const longestStep = 4
		step := min(max(-total.first/(total.second+g.options.Damping), -longestStep), longestStep)
		t.Leaves[node-leaves] = int16(math.Round(step * g.options.Rate * One))
		return
	}
	split := g.bestSplit(points, total)
	t.Splits[node] = split
	left := 0
	for i, p := range points {
		if p.row[split.Feature] <= split.Limit {
			points[left], points[i] = points[i], points[left]
			left++
		}
	}
	g.grow(t, 2*node, points[:left])
	g.grow(t, 2*node+1, points[left:])
}

// bestSplit returns the split that lowers the loss most. If none does, all rows go left.
func (g *grower) bestSplit(points []point, total slope) Split {
	for _, feature := range g.features {
		clear(g.histograms[feature][:])
	}
	for _, p := range points {
		for _, feature := range g.features {
			g.histograms[feature%Width][p.row[feature%Width]].add(p.slope)
		}
	}
	damping := g.options.Damping
	best := Split{Limit: math.MaxUint8}
	bestGain := total.gain(damping)
	for _, feature := range g.features {
		var left slope
		for limit, s := range g.histograms[feature][:math.MaxUint8] {
			left.add(s)
			right := total.minus(left)
			gain := left.gain(damping) + right.gain(damping)
			if gain > bestGain && min(left.second, right.second) > damping/4 {
				best = Split{Feature: feature, Limit: uint8(limit)}
				bestGain = gain
			}
		}
	}
	return best
}

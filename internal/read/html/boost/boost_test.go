package boost

import (
	"math/rand/v2"
	"testing"
)

// The label needs two features at once, which no single split can tell.
func TestTreesLearnAndRepeat(t *testing.T) {
	grow := func() (trees [7]Tree, examples []Example) {
		random := rand.New(rand.NewPCG(1, 2))
		for range 2000 {
			e := Example{Weight: 1}
			e.Row[3] = uint8(random.IntN(256))
			e.Row[Width-1] = uint8(random.IntN(256))
			if (e.Row[3] > 200) != (e.Row[Width-1] > 50) {
				e.Label = 1
			}
			examples = append(examples, e)
		}
		Grow(trees[:], examples, Options{Rate: 0.5, Damping: 1, Features: 1})
		return trees, examples
	}
	trees, examples := grow()
	wrong := 0
	for i, e := range examples {
		if got := Sum(trees[:], &e.Row); got != e.Score {
			t.Fatalf("example %d scores %d, and %d in training", i, got, e.Score)
		}
		if (e.Score > 0) != (e.Label == 1) {
			wrong++
		}
	}
	if wrong > 20 {
		t.Errorf("%d examples are on the wrong side", wrong)
	}
	if again, _ := grow(); again != trees {
		t.Error("a second run grew other trees")
	}
}

package lsh

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/thresh/thresh/internal/model"
)

// near returns a sketch that agrees with s in each byte with a chance.
func near(random *rand.Rand, s model.Sketch, chance float64) model.Sketch {
	for i := range s {
		if random.Float64() >= chance {
			s[i] = byte(random.Uint32())
		}
	}
	return s
}

func TestSimilarSketchesAreNominatedAmongMany(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	table, sketches := NewTable(BandingFor(0.35)), make([]model.Sketch, 5000)
	for id := range sketches {
		sketches[id] = near(random, model.Sketch{}, 0)
		table.Add(int64(id), &sketches[id])
	}
	for _, c := range []struct{ agreement, least, most float64 }{{1, 1, 1}, {0.55, 0.97, 1}, {0.1, 0, 0}} {
		found := 0.0
		for id, s := range sketches {
			if slices.Equal(table.Nearest(new(near(random, s, c.agreement)), 0.35, 3), []int64{int64(id)}) {
				found++
			}
		}
		if share := found / float64(len(sketches)); share < c.least || share > c.most {
			t.Errorf("at agreement %v, %.3f were found", c.agreement, share)
		}
	}
}

func TestNearestComeFirstAndTiesGoToTheLowerID(t *testing.T) {
	table := NewTable(3)
	for id, s := range []model.Sketch{{1, 1}, {1}, {}, {0, 1}, {1, 1, 1}} {
		table.Add(int64(id), &s)
	}
	if got := table.Nearest(&model.Sketch{}, 0.5, 4); !slices.Equal(got, []int64{2, 1, 3, 0}) {
		t.Errorf("got %v", got)
	}
	table.Clear()
	if got := table.Nearest(&model.Sketch{}, 0, 4); len(got) > 0 {
		t.Errorf("an empty table gave %v", got)
	}
}

func TestStrangersInEveryBucketHideNoPage(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	table, old := NewTable(2), near(random, model.Sketch{}, 0)
	table.Add(0, &old)
	for i := range 3 * Crowd * model.SketchSize / 2 {
		stranger, at := near(random, model.Sketch{}, 0), i*2%model.SketchSize
		copy(stranger[at:at+2], old[at:])
		table.Add(int64(i+1), &stranger)
	}
	if got := table.Nearest(&old, 0.2, 3); !slices.Equal(got, []int64{0}) {
		t.Errorf("got %v", got)
	}
}

func TestAgreementCountsEqualBytes(t *testing.T) {
	for a := range 256 {
		for b := range 256 {
			s, u := model.Sketch{7: byte(a), 8: 1}, model.Sketch{7: byte(b)}
			if want := model.SketchSize - 1 - min(a^b, 1); s.SameRows(&u) != want {
				t.Fatalf("%d and %d: got %d, want %d", a, b, s.SameRows(&u), want)
			}
		}
	}
}

func TestIsApart(t *testing.T) {
	table := NewTable(3)
	var sought, stranger model.Sketch
	for row := 3; row < model.SketchSize; row++ {
		stranger[row] = 1 // It shares the first bucket only.
	}
	for id := range int64(Crowd - 1) {
		table.Add(id, &stranger)
	}
	if !table.IsApart(&sought, 0.5) || table.IsApart(&stranger, 0.5) {
		t.Error("only a sketch that agrees with none is apart")
	}
	table.Add(Crowd, &stranger)
	if table.IsApart(&sought, 0.5) {
		t.Error("a sketch in a crowd is apart")
	}
}

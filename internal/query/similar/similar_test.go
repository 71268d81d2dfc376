package similar

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/mat"

	"github.com/thresh/thresh/internal/testkit"
	"github.com/thresh/thresh/textproc"
)

var analyzer, _ = textproc.New(textproc.Options{})

func terms(paragraphs ...string) []*textproc.Term {
	return analyzer.AppendTerms(nil, strings.Join(paragraphs, " "))
}

// topics yields documents on five topics, each with its own small vocabulary.
func topics(yield func(int64, []*textproc.Term) bool) {
	random := rand.New(rand.NewPCG(1, 1))
	for id := range 60 {
		vocabulary := strings.Fields(testkit.Prose(id%5, 50)[0])[:15+3*(id%5)]
		yield(int64(id), terms(testkit.ProseFrom(vocabulary, random, 200)...))
	}
}

func TestRandomizedSVDAgreesWithTheDenseOne(t *testing.T) {
	const rank = 5
	m, err := NewModel(topics, rank)
	if err != nil {
		t.Fatal(err)
	}
	dense := mat.NewDense(len(m.Bigrams), len(m.IDs), nil)
	for row := range m.Bigrams {
		for at := m.Starts[row]; at < m.Starts[row+1]; at++ {
			dense.Set(row, int(m.Columns[at]), float64(m.Weights[at]))
		}
	}
	var svd mat.SVD
	var v mat.Dense
	svd.Factorize(dense, mat.SVDThinV)
	svd.VTo(&v)
	for k, want := range svd.Values(nil)[:rank] {
		cosine := mat.Dot(v.ColView(k), mat.NewDense(len(m.IDs), rank, m.V).ColView(k))
		if math.Abs(m.Sigma[k]/want-1) > 1e-4 || math.Abs(cosine) < 0.999 {
			t.Errorf("dimension %d: σ is %v, want %v; cosine %v", k, m.Sigma[k], want, cosine)
		}
	}
	for _, s := range m.Rank(terms(testkit.Prose(3, 50)[0]))[:12] {
		if s.ID%5 != 3 {
			t.Errorf("document %d is on another topic", s.ID)
		}
	}
}

func TestWeight(t *testing.T) {
	if got := [3]float64{weight(4, 4, 1, 100), weight(2, 4, 10, 100), weight(4, 4, 100, 100)}; got != [3]float64{1, 0.625, 0.5} {
		t.Errorf("got %v", got)
	}
}

func TestOverlapRanksReuse(t *testing.T) {
	source, own := testkit.Prose("source", 400), testkit.Prose("own", 400)
	docs := [][]string{own, slices.Concat(source[:2], own[:6]), source, testkit.Edited(source, 10)}
	scores := ByOverlap(terms(source...), func(yield func(int64, []*textproc.Term) bool) {
		for id, doc := range docs {
			yield(int64(id), terms(doc...))
		}
	})
	if len(scores) != 3 || scores[0].ID != 2 || math.Abs(scores[0].Value-1) > 1e-9 || scores[1].ID != 3 || scores[2].ID != 1 {
		t.Errorf("got %v", scores)
	}
	if got := Passages(terms(source...), analyzer.Tokens("x y z "+source[1]+" x"), 3); !slices.Equal(got, [][2]int{{3, 53}}) {
		t.Errorf("got the passages %v", got)
	}
}

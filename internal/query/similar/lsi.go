package similar

import (
	"cmp"
	"errors"
	"iter"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/thresh/thresh/textproc"
)

// Model is a latent semantic index (Deerwester and others, 1990) over word bigrams.
//
// With A the bigram-by-document matrix and A ≈ UΣVᵀ, documents and the query q are compared by
// the cosine of their projections Uᵀq = Σ⁻¹Vᵀ(Aᵀq). So U, which has a row for each bigram, is never
// formed. V and Σ come from randomized subspace iteration on AᵀA (Halko, Martinsson and Tropp,
// "Finding structure with randomness", 2011), which only multiplies by the sparse A.
type Model struct {
	IDs []int64

	// A, by rows: Bigrams[i] has the cells from Starts[i] to Starts[i+1].
	Bigrams []uint64
	Starts  []int32
	Columns []int32
	Weights []float32

	Sigma []float64
	V     []float64 // documents by len(Sigma)
}

const (
	oversampling = 15 // the dimensions beyond the rank that the iteration carries
	iterations   = 12

	// Values below these are rounding errors.
	leastSquareShare = 1e-10 // of the largest squared singular value
	leastLengths     = 1e-12 // the product of two vectors' lengths
)

// weight is 1/2 + PF·log(N/DF) / (2·maxPF·log N), where PF counts a bigram in a document.
func weight(pf, maxPF, df, n int) float64 {
	return 0.5 + float64(pf)*math.Log(float64(n)/float64(df))/(2*float64(maxPF)*math.Log(float64(max(n, 2))))
}

// counted yields each distinct value of a sorted slice with its count.
func counted(sorted []uint64) iter.Seq2[uint64, int] {
	return func(yield func(uint64, int) bool) {
		for start, end := 0, 0; start < len(sorted); start = end {
			for end < len(sorted) && sorted[end] == sorted[start] {
				end++
			}
			if !yield(sorted[start], end-start) {
				return
			}
		}
	}
}

// cell is how often a document has a bigram.
type cell struct {
	bigram     uint64
	column, pf int32
}

func (c cell) compare(d cell) int {
	return cmp.Or(cmp.Compare(c.bigram, d.bigram), int(c.column-d.column))
}

// NewModel builds the index of a corpus, cut to at most rank dimensions.
func NewModel(corpus Corpus, rank int) (*Model, error) {
	m := &Model{}
	// Cells are held by their bigram's first byte: small slices grow and sort with little spare memory.
	var shards [256][]cell
	var maxPF []int
	total := 0
	for id, terms := range corpus {
		column := int32(len(m.IDs))
		most := 0
		for bigram, pf := range counted(bigrams(terms)) {
			shard := bigram >> 56
			shards[shard] = append(shards[shard], cell{bigram: bigram, column: column, pf: int32(pf)})
			most = max(most, pf)
			total++
		}
		m.IDs = append(m.IDs, id)
		maxPF = append(maxPF, most)
	}
	if total > math.MaxInt32 {
		return nil, errors.New("the corpus is too large for LSI: use the default method")
	}
	m.Columns = make([]int32, 0, total)
	m.Weights = make([]float32, 0, total)
	for i := range shards {
		m.addRows(shards[i], maxPF)
		shards[i] = nil
	}
	m.Starts = append(m.Starts, int32(total))
	if total == 0 {
		return m, nil
	}
	return m, m.decompose(rank)
}

// addRows adds a row to A for each bigram among the cells.
func (m *Model) addRows(cells []cell, maxPF []int) {
	slices.SortFunc(cells, cell.compare)
	for len(cells) > 0 {
		bigram := cells[0].bigram
		df := 1
		for df < len(cells) && cells[df].bigram == bigram {
			df++
		}
		m.Bigrams = append(m.Bigrams, bigram)
		m.Starts = append(m.Starts, int32(len(m.Columns)))
		for _, c := range cells[:df] {
			m.Columns = append(m.Columns, c.column)
			m.Weights = append(m.Weights, float32(weight(int(c.pf), maxPF[c.column], df, len(m.IDs))))
		}
		cells = cells[df:]
	}
}

// gram returns AᵀA·x. The bigrams of a single document, which are most, only add to the diagonal.
func (m *Model) gram(x *mat.Dense) *mat.Dense {
	n, width := x.Dims()
	y := mat.NewDense(n, width, nil)
	row := make([]float64, width)
	diagonal := make([]float64, n)
	for i := range m.Bigrams {
		from, to := m.Starts[i], m.Starts[i+1]
		if to-from == 1 {
			w := float64(m.Weights[from])
			diagonal[m.Columns[from]] += w * w
			continue
		}
		clear(row)
		for at := from; at < to; at++ {
			floats.AddScaled(row, float64(m.Weights[at]), x.RawRowView(int(m.Columns[at])))
		}
		for at := from; at < to; at++ {
			floats.AddScaled(y.RawRowView(int(m.Columns[at])), float64(m.Weights[at]), row)
		}
	}
	for i, d := range diagonal {
		floats.AddScaled(y.RawRowView(i), d, x.RawRowView(i))
	}
	return y
}

func (m *Model) decompose(rank int) error {
	n := len(m.IDs)
	random := rand.New(rand.NewPCG(1, 2))
	basis := mat.NewDense(n, min(rank+oversampling, n), nil)
	basis.Apply(func(int, int, float64) float64 { return random.NormFloat64() }, basis)
	// The thin SVD of AᵀA·basis gives the next orthonormal basis, and in the limit V and Σ².
	var svd mat.SVD
	for range iterations {
		if !svd.Factorize(m.gram(basis), mat.SVDThinU) {
			return errors.New("the SVD did not converge")
		}
		svd.UTo(basis)
	}
	squares := svd.Values(nil)
	for _, square := range squares[:min(rank, len(squares))] {
		if square > squares[0]*leastSquareShare {
			m.Sigma = append(m.Sigma, math.Sqrt(square))
		}
	}
	for i := range n {
		m.V = append(m.V, basis.RawRowView(i)[:len(m.Sigma)]...)
	}
	return nil
}

// Rank returns the documents by their cosine with the query, or none when it shares no bigram.
func (m *Model) Rank(query []*textproc.Term) []Score {
	q := m.project(query)
	doc := make([]float64, len(m.Sigma))
	var scores []Score
	for i, id := range m.IDs {
		floats.MulTo(doc, m.rowOfV(i), m.Sigma)
		lengths := floats.Norm(q, 2) * floats.Norm(doc, 2)
		if lengths > leastLengths {
			scores = append(scores, Score{ID: id, Value: floats.Dot(q, doc) / lengths})
		}
	}
	return ranked(scores)
}

// project returns Σ⁻¹Vᵀ(Aᵀq).
func (m *Model) project(query []*textproc.Term) []float64 {
	hashes := bigrams(query)
	maxPF := 0
	for _, pf := range counted(hashes) {
		maxPF = max(maxPF, pf)
	}
	q := make([]float64, len(m.Sigma))
	for bigram, pf := range counted(hashes) {
		i, ok := slices.BinarySearch(m.Bigrams, bigram)
		if !ok {
			continue
		}
		from, to := m.Starts[i], m.Starts[i+1]
		w := weight(pf, maxPF, int(to-from), len(m.IDs))
		for at := from; at < to; at++ {
			floats.AddScaled(q, w*float64(m.Weights[at]), m.rowOfV(int(m.Columns[at])))
		}
	}
	floats.Div(q, m.Sigma)
	return q
}

func (m *Model) rowOfV(document int) []float64 {
	k := len(m.Sigma)
	return m.V[document*k : (document+1)*k]
}

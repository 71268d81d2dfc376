package products

import (
	"maps"
	"math"
	"math/rand/v2"
	"slices"
)

// MSMP is MSMP+ with its parameters, from Hartveld and others, "An LSH-based model-words-driven
// product duplicate detection method" (2018): MinHash over model words nominates pairs, MSM scores
// them, and single linkage groups them.
type MSMP struct {
	Threshold    float64 // of LSH; 0 compares all pairs, which is plain MSM
	Alpha        float64 // the title cosine that counts as a full match
	Beta         float64 // the least title score that counts
	Gamma        float64 // the similarity above which two keys match
	Mu           float64 // the weight of the title
	Epsilon      float64 // the largest distance at which offers merge
	W, Delta     float64 // the mixing weights within the title score
	MaxSignature int
	DecimalsOnly bool     // take only numbers with a decimal point from values
	Brands       []string // empty takes them from the offers' brand attributes
}

// DefaultMSMP returns the published parameters.
func DefaultMSMP() MSMP {
	return MSMP{Threshold: 0.3, Alpha: 0.602, Gamma: 0.756, Mu: 0.65, Epsilon: 0.522, W: 0.5, Delta: 0.5, MaxSignature: 2000}
}

// Match groups the offers.
func (p MSMP) Match(offers []Offer) Result {
	m := newMSM(p, offers)
	candidates := p.candidates(offers)
	var links []Link
	for _, pair := range candidates {
		if m.blocked(pair) {
			continue
		}
		if s := m.score(pair); 1-s.total <= p.Epsilon {
			links = append(links, Link{Pair: pair, Score: s.total, Basis: Guess})
		}
	}
	g := singletons(len(offers))
	links = g.link(links, func(pair Pair) bool {
		_, nominated := slices.BinarySearchFunc(candidates, pair, Pair.compare)
		return !nominated || m.blocked(pair)
	})
	for i, l := range links {
		links[i].Score, links[i].Why = m.score(l.Pair).explain()
	}
	return Result{Clusters: g.of, Links: links, Candidates: candidates}
}

// wordSets returns each offer's model words, numbered in a seeded random order, and their number.
func (p MSMP) wordSets(offers []Offer, random *rand.Rand) (sets [][]uint64, size int) {
	words := make([][]string, len(offers))
	inTitles := map[string]bool{}
	numbers := map[string]uint64{}
	for i, o := range offers {
		words[i] = modelWords(normalize(cleanUnits(o.Title)))
		for _, word := range words[i] {
			inTitles[word] = true
		}
	}
	for i, o := range offers {
		for _, value := range o.Attributes {
			value = normalize(cleanUnits(value))
			for _, word := range modelWords(value) {
				if inTitles[word] {
					words[i] = append(words[i], word)
				}
			}
			words[i] = append(words[i], valueNumbers(value, p.DecimalsOnly)...)
		}
		for _, word := range words[i] {
			numbers[word] = 0
		}
	}
	order := random.Perm(len(numbers))
	for i, word := range slices.Sorted(maps.Keys(numbers)) {
		numbers[word] = uint64(order[i])
	}
	sets = make([][]uint64, len(offers))
	for i := range offers {
		for _, word := range set(words[i]) {
			sets[i] = append(sets[i], numbers[word])
		}
	}
	return sets, len(numbers)
}

// rowsPerBand returns the r for which (1/b)^(1/r) is nearest the threshold, with b = ⌊n/r⌋ bands.
func rowsPerBand(n int, threshold float64) (rows int) {
	best := math.Inf(1)
	for r := 1; r <= n; r++ {
		bands := n / r
		off := math.Abs(math.Pow(1/float64(bands), 1/float64(r)) - threshold)
		if off < best {
			best = off
			rows = r
		}
	}
	return rows
}

// bandKeys returns, for each set, a hash of its next rows of MinHash values.
func bandKeys(sets [][]uint64, rows int, random *rand.Rand) []uint64 {
	const prime = 1<<31 - 1
	keys := make([]uint64, len(sets))
	for range rows {
		a := random.Uint64N(prime)
		b := 1 + random.Uint64N(prime-1)
		for i, words := range sets {
			least := uint64(prime)
			for _, x := range words {
				least = min(least, (a+b*x)%prime)
			}
			keys[i] = (keys[i] ^ least) * 0x9e3779b97f4a7c15
		}
	}
	return keys
}

// candidates returns the pairs that share a bucket in some band, sorted.
func (p MSMP) candidates(offers []Offer) (pairs []Pair) {
	random := rand.New(rand.NewPCG(2018, 1))
	sets, size := p.wordSets(offers, random)
	n := max(1, min(size/2, p.MaxSignature))
	rows := rowsPerBand(n, p.Threshold)
	bands := n / rows
	if p.Threshold == 0 {
		// One band without rows puts all offers in one bucket.
		bands = 1
		rows = 0
	}
	// An offer's partners are later offers. Bands repeat them, so a list is made a set again whenever
	// it has doubled.
	partners := make([][]int32, len(offers))
	distinct := make([]int, len(offers))
	for range bands {
		buckets := map[uint64][]int32{}
		for i, key := range slices.Backward(bandKeys(sets, rows, random)) {
			if len(sets[i]) == 0 && rows > 0 {
				continue
			}
			partners[i] = append(partners[i], buckets[key]...)
			if len(partners[i]) > 2*distinct[i]+64 {
				partners[i] = set(partners[i])
				distinct[i] = len(partners[i])
			}
			buckets[key] = append(buckets[key], int32(i))
		}
	}
	for a := range partners {
		for _, b := range set(partners[a]) {
			pairs = append(pairs, Pair{A: a, B: int(b)})
		}
	}
	return pairs
}

package products

import (
	"maps"
	"math"
	"math/rand/v2"
	"slices"
)

// MSMP+ compares only some pairs. Each offer is a set of model words, MinHash makes a signature of the
// set, and two offers are candidates when their signatures agree in all rows of some band.

// lshWords are the words of an offer that may go into its set.
type lshWords struct {
	title, numbers []string
	values         []string // count only if some offer has them in its title
}

func (p MSMP) lshWordsOf(offers []Offer) []lshWords {
	words := make([]lshWords, len(offers))
	for i, o := range offers {
		words[i].title = modelWords(normalize(cleanUnits(o.Title)))
		for _, value := range o.Attributes {
			value = normalize(cleanUnits(value))
			words[i].values = append(words[i].values, modelWords(value)...)
			words[i].numbers = append(words[i].numbers, valueNumbers(value, p.DecimalsOnly)...)
		}
	}
	return words
}

// wordSets returns each offer's model words, numbered in a seeded random order, and their number.
func wordSets(offers []lshWords, random *rand.Rand) (sets [][]uint64, size int) {
	inTitles := map[string]bool{}
	for _, o := range offers {
		for _, word := range o.title {
			inTitles[word] = true
		}
	}
	words := make([][]string, len(offers))
	numbers := map[string]uint64{}
	for i, o := range offers {
		values := slices.DeleteFunc(slices.Clone(o.values), func(word string) bool { return !inTitles[word] })
		words[i] = set(slices.Concat(o.title, values, o.numbers))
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
		for _, word := range words[i] {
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

// nextRow sets each set's MinHash value under a new hash function.
func nextRow(row []uint64, sets [][]uint64, random *rand.Rand) {
	const prime = 1<<31 - 1
	a := random.Uint64N(prime)
	b := 1 + random.Uint64N(prime-1)
	for i, words := range sets {
		least := uint64(prime)
		for _, x := range words {
			least = min(least, (a+b*x)%prime)
		}
		row[i] = least
	}
}

// banding cuts the signatures into the bands of one threshold, a row at a time.
type banding struct {
	rows  int       // in a band. With none, all pairs are candidates.
	keys  []uint64  // for each offer, a hash of its rows in the band that is not yet full
	bands [][]int32 // for each offer, the next one in its bucket, or 0
}

func (b *banding) add(row []uint64) {
	for i, least := range row {
		b.keys[i] = (b.keys[i] ^ least) * 0x9e3779b97f4a7c15
	}
}

// endBand puts the offers into buckets. One without words is in none.
func (b *banding) endBand(sets [][]uint64) {
	next := make([]int32, len(sets))
	first := make(map[uint64]int32, len(sets))
	for i, key := range slices.Backward(b.keys) {
		if len(sets[i]) > 0 || b.rows == 0 {
			next[i], first[key] = first[key], int32(i)
		}
	}
	b.bands = append(b.bands, next)
	clear(b.keys)
}

// candidates returns the pairs that share a bucket in some band, sorted.
func (b *banding) candidates() (pairs []Pair) {
	isPartner := make([]bool, len(b.keys))
	for offer := range b.keys {
		var partners []int32
		for _, next := range b.bands {
			for other := next[offer]; other != 0; other = next[other] {
				if !isPartner[other] {
					isPartner[other] = true
					partners = append(partners, other)
				}
			}
		}
		for _, other := range set(partners) {
			isPartner[other] = false
			pairs = append(pairs, Pair{A: offer, B: int(other)})
		}
	}
	return pairs
}

// bandings returns a banding for each threshold. They share the signatures, which are never held whole.
func (p MSMP) bandings(offers []lshWords, thresholds ...float64) []banding {
	random := rand.New(rand.NewPCG(2018, 1))
	sets, size := wordSets(offers, random)
	n := max(1, min(size/2, p.MaxSignature))
	all := make([]banding, len(thresholds))
	for i, threshold := range thresholds {
		all[i].keys = make([]uint64, len(offers))
		if threshold == 0 {
			all[i].endBand(sets) // One band without rows puts all offers in one bucket.
		} else {
			all[i].rows = rowsPerBand(n, threshold)
		}
	}
	row := make([]uint64, len(offers))
	for done := 1; done <= n; done++ {
		nextRow(row, sets, random)
		for i := range all {
			if b := &all[i]; b.rows > 0 {
				b.add(row)
				if done%b.rows == 0 {
					b.endBand(sets)
				}
			}
		}
	}
	return all
}

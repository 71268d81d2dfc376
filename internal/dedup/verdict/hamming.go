package verdict

import (
	"cmp"
	"encoding/binary"
	"math"
	"slices"
	"unicode/utf8"

	"github.com/thresh/thresh/textproc"
)

// vectorLength is how many of a page's most frequent stems the fuzzy Hamming distance compares.
const vectorLength = 100

// vocabulary counts a page's words.
type vocabulary struct {
	vector     []uint64 // the most frequent stems, sorted by hash
	collision  float64  // the chance that two words drawn from the page are the same
	letters    int
	isUnspaced bool // in some of its words
}

// rankOf puts frequent stems first, and then goes by their first letters, which spares most comparisons of strings.
func rankOf(t *textproc.Term, count int32) uint64 {
	var start [4]byte
	for i := range min(len(start), len(t.Stem)) {
		start[i] = t.Stem[i]
	}
	return uint64(^uint32(count))<<32 | uint64(binary.BigEndian.Uint32(start[:]))
}

func (p *Profile) words() *vocabulary {
	return p.vocabulary.get(func() *vocabulary { return vocabularyOf(p.terms) })
}

func vocabularyOf(terms []*textproc.Term) *vocabulary {
	s := scratches.Get().(*scratch)
	defer scratches.Put(s)
	v, all := &vocabulary{}, s.emptyCounts(len(terms))
	stems, pairs := s.terms[:0], 0
	for _, t := range terms {
		e := all.add(t.Hash)
		pairs += 2 * int(e.n-1)
		if e.used == 0 && !t.Stop {
			e.used = 1
			stems = append(stems, t)
		}
		if t.Letter {
			v.letters++
		}
		v.isUnspaced = v.isUnspaced || !t.Plain && isUnspaced(t)
	}
	s.terms = stems
	v.collision = float64(pairs) / float64(max(1, len(terms)*(len(terms)-1)))
	v.vector = mostFrequent(stems, all)
	slices.Sort(v.vector)
	return v
}

func isUnspaced(t *textproc.Term) bool {
	r, _ := utf8.DecodeRuneInString(t.Stem)
	return textproc.IsUnspaced(r)
}

// mostFrequent returns the hashes of at most [vectorLength] stems. Ties go by the alphabet. It sorts
// only the stems that tie for the last place.
func mostFrequent(stems []*textproc.Term, all counts) []uint64 {
	ranks := make([]uint64, len(stems))
	last := uint64(math.MaxUint64)
	if len(stems) > vectorLength {
		for i, t := range stems {
			ranks[i] = rankOf(t, all.at(t.Hash).n)
		}
		last = nthLeast(slices.Clone(ranks), vectorLength-1)
	}
	vector := make([]uint64, 0, min(len(stems), vectorLength))
	var tied []*textproc.Term
	for i, t := range stems {
		if ranks[i] < last {
			vector = append(vector, t.Hash)
		} else if ranks[i] == last {
			tied = append(tied, t)
		}
	}
	slices.SortFunc(tied, func(a, b *textproc.Term) int { return cmp.Compare(a.Stem, b.Stem) })
	for _, t := range tied[:cap(vector)-len(vector)] {
		vector = append(vector, t.Hash)
	}
	return vector
}

// nthLeast returns the value that sorting would put at place n, and destroys the others. It finds the
// value's bytes one by one, from the top (radix selection).
func nthLeast(values []uint64, n int) uint64 {
	for shift := 56; shift >= 0 && len(values) > 1; shift -= 8 {
		var sizes [256]int32
		for _, v := range values {
			sizes[byte(v>>shift)]++
		}
		var wanted byte
		for ; n >= int(sizes[wanted]); wanted++ {
			n -= int(sizes[wanted])
		}
		values = slices.DeleteFunc(values, func(v uint64) bool { return byte(v>>shift) != wanted })
	}
	return values[0]
}

// fuzzyHamming returns the larger of both directions of β = (K + |M − N| / N) / N, where N and M
// are the lengths of two sorted vectors, and K counts the terms of the first that the second lacks.
func fuzzyHamming(a, b []uint64) float64 {
	if len(a) == 0 || len(b) == 0 {
		return float64(min(1, len(a)+len(b)))
	}
	shared := 0.0
	for i, j := 0, 0; i < len(a) && j < len(b); {
		switch {
		case a[i] < b[j]:
			i++
		case a[i] > b[j]:
			j++
		default:
			shared++
			i++
		}
	}
	beta := func(n, m float64) float64 { return (n - shared + max(m-n, n-m)/n) / n }
	return max(beta(float64(len(a)), float64(len(b))), beta(float64(len(b)), float64(len(a))))
}

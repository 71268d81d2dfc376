package verdict

import (
	"cmp"
	"encoding/binary"
	"slices"

	"github.com/thresh/thresh/textproc"
)

// vectorLength is how many of a page's most frequent stems the fuzzy Hamming distance compares.
const vectorLength = 100

// vocabulary counts a page's words.
type vocabulary struct {
	counts    counts
	vector    []uint64 // the most frequent stems, sorted by hash
	collision float64  // the chance that two words drawn from the page are the same
	letters   int
}

type stem struct {
	*textproc.Term
	rank uint64
}

// rankOf puts frequent stems first, and then goes by their first letters, which spares most comparisons of strings.
func rankOf(t *textproc.Term, count int32) uint64 {
	var start [4]byte
	copy(start[:], t.Stem)
	return uint64(^uint32(count))<<32 | uint64(binary.BigEndian.Uint32(start[:]))
}

func (p *Profile) words() *vocabulary {
	if p.vocabulary != nil {
		return p.vocabulary
	}
	v := &vocabulary{counts: newCounts(len(p.terms))}
	stems := make([]stem, 0, len(p.terms)/2)
	for _, t := range p.terms {
		e := v.counts.add(t.Hash)
		v.collision += 2 * float64(e.n-1)
		if e.used == 0 && !t.Stop {
			e.used = 1
			stems = append(stems, stem{Term: t})
		}
		if t.Letter {
			v.letters++
		}
	}
	v.collision /= float64(max(1, len(p.terms)*(len(p.terms)-1)))
	for i := range stems {
		stems[i].rank = rankOf(stems[i].Term, v.counts.at(stems[i].Hash).n)
	}
	slices.SortFunc(stems, func(a, b stem) int {
		if a.rank != b.rank {
			return cmp.Compare(a.rank, b.rank)
		}
		return cmp.Compare(a.Stem, b.Stem)
	})
	for _, s := range stems[:min(len(stems), vectorLength)] {
		v.vector = append(v.vector, s.Hash)
	}
	slices.Sort(v.vector)
	p.vocabulary = v
	return v
}

// fuzzyHamming returns the larger of both directions of β = (K + |M − N| / N) / N, where N and M
// are the lengths of two sorted vectors, and K counts the terms of the first that the second lacks.
func fuzzyHamming(a, b []uint64) float64 {
	if len(a) == 0 || len(b) == 0 {
		return float64(min(1, len(a)+len(b)))
	}
	shared := 0.0
	for _, h := range a {
		if _, ok := slices.BinarySearch(b, h); ok {
			shared++
		}
	}
	beta := func(n, m float64) float64 { return (n - shared + max(m-n, n-m)/n) / n }
	return max(beta(float64(len(a)), float64(len(b))), beta(float64(len(b)), float64(len(a))))
}

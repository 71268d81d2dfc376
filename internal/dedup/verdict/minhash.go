package verdict

import (
	"math"
	"math/bits"
)

// bins is the length of a signature. The estimate's standard error is at most 0.044.
const bins = 128

// signature is a MinHash signature (Broder, 1997) made with one permutation: each shingle's hash
// picks a bin, and each bin keeps its least value. An empty bin borrows from the first full one in
// its own fixed order (Shrivastava, "Optimal Densification for Fast and Accurate Minwise Hashing").
type signature [bins]uint32

const emptyBin = math.MaxUint32

func minHash(shingles []uint64) (s signature) {
	for i := range s {
		s[i] = emptyBin
	}
	for _, h := range shingles {
		h = scramble(h)
		s[h%bins] = min(s[h%bins], uint32(h>>33))
	}
	own := s
	for i := range s {
		for try := uint64(1); s[i] == emptyBin && len(shingles) > 0; try++ {
			s[i] = own[scramble(try*bins+uint64(i))%bins]
		}
	}
	return s
}

func (s *signature) jaccard(t *signature) float64 {
	same := 0
	for i := range s {
		if s[i] == t[i] && s[i] != emptyBin {
			same++
		}
	}
	return float64(same) / bins
}

func scramble(x uint64) uint64 {
	hi, lo := bits.Mul64(x^0x2545f4914f6cdd1d, 0xd6e8feb86659fd93)
	hi, lo = bits.Mul64(hi^lo, 0x9e3779b97f4a7c15)
	return hi ^ lo
}

// Jaccard returns the exact Jaccard similarity of two pages' shingles, which verdicts estimate.
func (c *Checker) Jaccard(a, b *Profile) float64 {
	sides := map[uint64]int{}
	for side, p := range []*Profile{a, b} {
		for _, h := range c.shingling.AppendShingles(nil, p.terms) {
			sides[h] |= 1 << side
		}
	}
	both := 0
	for _, side := range sides {
		if side == 3 {
			both++
		}
	}
	return float64(both) / float64(max(1, len(sides)))
}

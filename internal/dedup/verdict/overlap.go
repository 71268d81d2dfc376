package verdict

import (
	"math"
	"math/bits"
	"slices"

	"github.com/thresh/thresh/textproc"
)

// Words match in runs. Three make a run in prose; a small vocabulary needs more, or runs would
// match by chance.
const (
	shortestRun = 3
	longestRun  = 8
)

// runLength returns the length at which a run is about as rare as three words of a text in which
// one pair of words in fifty is equal.
func runLength(a, b *Profile) int {
	length := shortestRun
	for _, p := range []*Profile{a, b} {
		v := p.words()
		if v.letters*2 > len(p.terms) {
			length = longestRun
		}
		length = max(length, int(math.Round(shortestRun*math.Log(0.02)/math.Log(min(v.collision, 0.5)))))
	}
	return max(1, min(length, longestRun, len(a.terms), len(b.terms)))
}

// runs calls visit with the hash of each run of words and the place where it starts.
func runs(terms []*textproc.Term, length int, visit func(at int, hash uint64)) {
	var window uint64
	for i, t := range terms {
		window = bits.RotateLeft64(window, 7) ^ t.Hash
		if i >= length {
			window ^= bits.RotateLeft64(terms[i-length].Hash, 7*length)
		}
		if i >= length-1 {
			visit(i-length+1, window)
		}
	}
}

// cover marks the words of p that lie in a run which other has too. A run that other has n times
// covers only n of its occurrences.
func cover(p, other *Profile, length int) []bool {
	theirs := newCounts(len(other.terms))
	runs(other.terms, length, func(_ int, hash uint64) { theirs.add(hash) })
	covered := make([]bool, len(p.terms))
	runs(p.terms, length, func(at int, hash uint64) {
		if e := theirs.at(hash); e.used < e.n {
			e.used++
			for i := range length {
				covered[at+i] = true
			}
		}
	})
	return covered
}

func count(marks []bool) (n int) {
	for _, m := range marks {
		if m {
			n++
		}
	}
	return n
}

// side is one page of a pair, with the words that the other page covers.
type side struct {
	*Profile
	covered []bool
	// These are set for a pair that comes close.
	label       string // its title and URL, unless names are ignored
	first, last int    // the blocks of its body
}

func sides(a, b *Profile) (side, side) {
	if a.text == b.text {
		return side{Profile: a, covered: slices.Repeat([]bool{true}, len(a.terms))}, side{Profile: b, covered: slices.Repeat([]bool{true}, len(b.terms))}
	}
	length := runLength(a, b)
	return side{Profile: a, covered: cover(a, b, length)}, side{Profile: b, covered: cover(b, a, length)}
}

// block returns the cover of the words in block i.
func (s side) block(i int) []bool { return s.covered[s.starts[i]:s.starts[i+1]] }

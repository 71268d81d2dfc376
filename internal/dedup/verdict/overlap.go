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

// appendRuns appends the hash of each run of words.
func appendRuns(hashes []uint64, terms []*textproc.Term, length int) []uint64 {
	var window uint64
	for i, t := range terms {
		window = bits.RotateLeft64(window, 7) ^ t.Hash
		if i >= length {
			window ^= bits.RotateLeft64(terms[i-length].Hash, 7*length)
		}
		if i >= length-1 {
			hashes = append(hashes, window)
		}
	}
	return hashes
}

// cover marks the words of each page that lie in a run which the other has too. A run that one has n times
// covers only the first n of its occurrences in the other.
func cover(a, b *Profile) (inA, inB []bool) {
	length := runLength(a, b)
	s := scratches.Get().(*scratch)
	defer scratches.Put(s)
	s.hashes = appendRuns(s.hashes[:0], a.terms, length)
	split := len(s.hashes)
	s.hashes = appendRuns(s.hashes, b.terms, length)
	ours, theirs := s.hashes[:split], s.hashes[split:]

	// First only the word that a run starts with is marked. Those that both open with need no table.
	inA, inB = make([]bool, len(a.terms)), make([]bool, len(b.terms))
	from := 0
	for ; from < min(len(ours), len(theirs)) && ours[from] == theirs[from]; from++ {
		inA[from], inB[from] = true, true
	}
	table := s.emptyCounts(len(theirs) - from)
	for _, run := range theirs[from:] {
		table.add(run)
	}
	for at := from; at < len(ours); at++ {
		if e := table.at(ours[at]); e.used < e.n {
			e.used++
			inA[at] = true
		}
	}
	for at := from; at < len(theirs); at++ {
		if e := table.at(theirs[at]); e.used > 0 {
			e.used--
			inB[at] = true
		}
	}
	return extend(inA, length), extend(inB, length)
}

// extend makes each mark as long as a run.
func extend(marks []bool, length int) []bool {
	end := 0
	for at, isStart := range marks {
		if isStart {
			end = at + length
		}
		marks[at] = at < end
	}
	return marks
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
	searches    int    // by [side.uses]
	tokenCounts counts
}

func sides(a, b *Profile) (side, side) {
	if a.textHash() == b.textHash() {
		return side{Profile: a, covered: slices.Repeat([]bool{true}, len(a.terms))}, side{Profile: b, covered: slices.Repeat([]bool{true}, len(b.terms))}
	}
	inA, inB := cover(a, b)
	return side{Profile: a, covered: inA}, side{Profile: b, covered: inB}
}

// block returns the cover of the words in block i.
func (s side) block(i int) []bool { return s.covered[s.starts[i]:s.starts[i+1]] }

package verdict

import (
	"math/bits"
	"slices"

	"github.com/thresh/thresh/textproc"
)

// counts is a multiset of hashes in an open-addressed table, several times faster than a map.
type counts []counted

type counted struct {
	hash uint64
	n    int32 // occurrences
	used int32 // free for the caller
}

func slotsFor(hashes int) int { return 1 << bits.Len(uint(hashes+hashes/2)) }

// emptyCounts returns a table for at most some hashes. It takes the place of the last that s has returned.
func (s *scratch) emptyCounts(most int) counts {
	s.counts = slices.Grow(s.counts[:0], slotsFor(most))[:slotsFor(most)]
	clear(s.counts)
	return s.counts
}

// stemCounts is [scratch.emptyCounts], filled with the stems of some words.
func (s *scratch) stemCounts(terms []*textproc.Term) counts {
	stems := s.emptyCounts(len(terms))
	for _, t := range terms {
		stems.add(t.Hash)
	}
	return stems
}

// at returns the entry of a hash. Its n is 0 when the hash was never added.
func (c counts) at(hash uint64) *counted {
	for i := hash ^ hash>>32; ; i++ {
		e := &c[i&uint64(len(c)-1)]
		if e.hash == hash || e.n == 0 {
			return e
		}
	}
}

func (c counts) add(hash uint64) *counted {
	e := c.at(hash)
	e.hash = hash
	e.n++
	return e
}

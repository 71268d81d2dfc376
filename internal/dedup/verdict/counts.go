package verdict

import "math/bits"

// counts is a multiset of hashes in an open-addressed table, several times faster than a map.
type counts []counted

type counted struct {
	hash uint64
	n    int32 // occurrences
	used int32 // free for the caller
}

func newCounts(most int) counts { return make(counts, 1<<bits.Len(uint(most+most/3))) }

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

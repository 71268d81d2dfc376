package frontier

import (
	"github.com/bits-and-blooms/bloom/v3"
)

// falsePositives is the Bloom filter's error rate when it holds as many URLs as expected.
const falsePositives = 0.01

// recentURLs is the size of each of the two generations of the cache.
const recentURLs = 1 << 16

// Seen stands in front of a store's unique key and saves most look-ups, in fixed memory.
//
// It never says that a URL is known unless it was told so exactly: the Bloom filter only tells
// "certainly new" from "ask the store". So an overfull filter costs time and loses nothing, as
// TestSeenNeverClaimsAnUnknownURL shows. It is not safe for concurrent use.
type Seen struct {
	filter        *bloom.BloomFilter
	recent, older map[[16]byte]int32 // depth by key
}

// Answer is what [Seen] knows of a URL.
type Answer int

// The answers of [Seen.Check].
const (
	New     Answer = iota // it was never added
	Unknown               // the store must be asked
	Known                 // it was added at this depth or a lesser one
)

// NewSeen returns an empty set that is sized for the expected number of URLs.
func NewSeen(expected int) *Seen {
	return &Seen{filter: bloom.NewWithEstimates(uint(max(expected, 1)), falsePositives), recent: map[[16]byte]int32{}}
}

// Check tells what is known of the URL with this 128-bit hash, now found at depth.
func (s *Seen) Check(key [16]byte, depth int) Answer {
	least, ok := s.recent[key]
	if !ok {
		least, ok = s.older[key]
		if ok {
			s.remember(key, least)
		}
	}
	switch {
	case ok && int(least) <= depth:
		return Known
	case ok || s.filter.Test(key[:]):
		return Unknown
	}
	return New
}

// Add records that the store holds a URL at depth.
func (s *Seen) Add(key [16]byte, depth int) {
	s.filter.Add(key[:])
	s.remember(key, int32(depth))
}

// Note records that the store holds a URL, which [Seen.Check] will then answer with [Unknown].
func (s *Seen) Note(key [16]byte) { s.filter.Add(key[:]) }

func (s *Seen) remember(key [16]byte, depth int32) {
	if len(s.recent) >= recentURLs {
		s.older = s.recent
		s.recent = make(map[[16]byte]int32, recentURLs)
	}
	s.recent[key] = depth
}

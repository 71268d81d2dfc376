package verdict

import "github.com/zeebo/xxh3"

// Features returns the distinct hashes of a page's title and of its pairs of tokens. Look-alikes differ in some.
func (p *Profile) Features() []uint64 {
	return p.features.get(func() []uint64 {
		tokens := p.tokenized().keys
		s := scratches.Get().(*scratch)
		defer scratches.Put(s)
		seen := s.emptyCounts(len(tokens) + 1)
		s.hashes = append(s.hashes[:0], xxh3.HashString(p.doc.Title))
		for i := range len(tokens) - 1 {
			if feature := hashOf(tokens[i : i+2]); seen.add(feature).n == 1 {
				s.hashes = append(s.hashes, feature)
			}
		}
		return append([]uint64{}, s.hashes...)
	})
}

// SharedFeatures reports of each of a page's features whether another page has it too.
func (p *Profile) SharedFeatures(other *Profile) []bool {
	ours, theirs := p.Features(), other.Features()
	s := scratches.Get().(*scratch)
	defer scratches.Put(s)
	known := s.emptyCounts(len(theirs))
	for _, feature := range theirs {
		known.add(feature)
	}
	shared := make([]bool, len(ours))
	for i, feature := range ours {
		shared[i] = known.at(feature).n > 0
	}
	return shared
}

package testset

import (
	"cmp"
	"iter"
	"slices"
)

const (
	pairSize     = oneWord * 3 / 2 // A word is found when it stands beside its neighbour.
	looseSize    = 8 * oneWord     // from which a record may lack a word
	tellingSize  = 8 * oneWord     // of rare words, which make the commoner ones needless
	seedsPerHit  = 8               // A place with fewer of a target's seeds is not looked at.
	wordsPerLoss = 4               // Past its first words, a record may lack one in so many.
	firstWords   = 6 * oneWord
)

// Match is a test record in a text.
type Match struct {
	ID    int64
	Share float64 // of the words of the record, or of the part that was found
	Text  string  // as the text has it
}

// hit is a seed in a text.
type hit struct {
	target *target
	run    span // in the text
	offset int  // from a place in the text to that in the set's words
}

// Find returns the test record that a text holds most fully, if it holds any.
func (s *Set) Find(text string) (best Match, isFound bool) {
	words := wordsOf(text)
	best, at := s.findExact(words)
	hits := s.hitsIn(words)
	for len(hits) > 0 && best.Share < 1 {
		t, size := hits[0].target, 1
		for size < len(hits) && hits[size].target == t && hits[size].offset-hits[0].offset <= t.len()/2 {
			size++
		}
		if size >= int(t.seeds)/seedsPerHit {
			margin := t.len()/2 + 1
			place := span{max(0, t.from-hits[size-1].offset-margin), min(len(words), t.to-hits[0].offset+margin)}
			if share := s.shareIn(words, place, hits[:size]); share > best.Share {
				best, at = Match{ID: t.id, Share: share}, s.extent(words, place, hits[:size])
			}
		}
		hits = hits[size:]
	}
	if best.Share == 0 {
		return best, false
	}
	tokens := analyzer.Tokens(text)
	best.Text = text[tokens[at.from].Start:tokens[at.to-1].End]
	return best, true
}

func (s *Set) findExact(words []word) (Match, span) {
	for place := range s.exactPlaces(words) {
		if id, ok := s.exact[hashOf(words[place.from:place.to])]; ok {
			return Match{ID: id, Share: 1}, place
		}
	}
	return Match{}, span{}
}

// exactPlaces yields where a text may have a record that is found only word for word.
func (s *Set) exactPlaces(words []word) iter.Seq[span] {
	return func(yield func(span) bool) {
		size := sizeOf(words)
		for from := 0; from < len(words) && size < 2*ShortWords*oneWord; from++ {
			for to := len(words); 2*sizeOf(words[from:to]) >= size; to-- {
				if !yield(span{from, to}) {
					return
				}
			}
		}
		if len(s.lengths) == 0 {
			return
		}
		for run, hash := range runs(words, seedSize) {
			for _, length := range s.lengths[hash] {
				if run.from+length <= len(words) && !yield(span{run.from, run.from + length}) {
					return
				}
			}
		}
	}
}

// hitsIn returns the seeds in a text. Those of one copy of a target come together, since their offsets are close.
func (s *Set) hitsIn(words []word) (hits []hit) {
	for run, hash := range runs(words, seedSize) {
		bucket := hash >> s.shift
		for _, seed := range s.seeds[s.buckets[bucket]:s.buckets[bucket+1]] {
			if seed.hash() != hash {
				continue
			}
			for _, targets := range [][]target{s.records, s.parts} {
				if t := targetAt(targets, seed.place()); t != nil {
					hits = append(hits, hit{target: t, run: run, offset: seed.place() - run.from})
				}
			}
		}
	}
	slices.SortFunc(hits, func(a, b hit) int {
		return cmp.Or(a.target.from-b.target.from, b.target.to-a.target.to, a.offset-b.offset, a.run.from-b.run.from)
	})
	return hits
}

// shareIn returns the share of the hits' target that a place in a text has, or 0 if that is no match.
func (s *Set) shareIn(words []word, place span, hits []hit) float64 {
	t := hits[0].target.span
	wanted := s.wordsIn(t)
	size := sizeOf(wanted)
	isFound := foundIn(words[place.from:place.to], wanted)
	mayLack := 0
	if size >= looseSize {
		mayLack = oneWord
		for i, w := range wanted { // The only neighbour of a word may be the one that was changed.
			isFound[i] = isFound[i] || standsAt(words, t.from+i-hits[0].offset, w) || standsAt(words, t.from+i-hits[len(hits)-1].offset, w)
		}
	}
	var tiers [32]struct{ found, lacking int }
	share := 0
	for i, w := range wanted {
		if tier := &tiers[s.tiers[t.from+i]]; isFound[i] {
			tier.found += w.size()
			share += w.size()
		} else {
			tier.lacking += w.size()
		}
	}
	found, lacking := 0, 0
	for i := 0; i < len(tiers) && found < tellingSize; i++ {
		found += tiers[i].found
		lacking += tiers[i].lacking
		if lacking > max(mayLack, (found+lacking-firstWords)/wordsPerLoss) {
			return 0
		}
	}
	return float64(share) / float64(size)
}

// foundIn says of each wanted word whether a place has it beside one of its neighbours.
func foundIn(place, wanted []word) []bool {
	pairs := make([]uint32, 0, len(place))
	for _, hash := range runs(place, pairSize) {
		pairs = append(pairs, hash)
	}
	slices.Sort(pairs)
	isFound := make([]bool, len(wanted))
	for pair, hash := range runs(wanted, pairSize) {
		if _, ok := slices.BinarySearch(pairs, hash); ok {
			for i := pair.from; i < pair.to; i++ {
				isFound[i] = true
			}
		}
	}
	return isFound
}

// standsAt reports whether a text has a word at a place, or next to it.
func standsAt(words []word, place int, wanted word) bool {
	return place >= -1 && place <= len(words) && slices.Contains(words[max(0, place-1):min(len(words), place+2)], wanted)
}

// extent returns the words from the first hit to the last, and on for as long as the target's words follow closely.
func (s *Set) extent(words []word, place span, hits []hit) span {
	const widestGap = 3
	at := hits[0].run
	for _, h := range hits {
		at = span{min(at.from, h.run.from), max(at.to, h.run.to)}
	}
	isShared := foundIn(s.wordsIn(hits[0].target.span), words[place.from:place.to])
	for i := at.from - 1; i >= max(place.from, at.from-1-widestGap); i-- {
		if isShared[i-place.from] {
			at.from = i
		}
	}
	for i := at.to; i < min(place.to, at.to+1+widestGap); i++ {
		if isShared[i-place.from] {
			at.to = i + 1
		}
	}
	return at
}

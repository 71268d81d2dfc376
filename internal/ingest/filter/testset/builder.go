package testset

import (
	"errors"
	"math"
	"math/bits"
	"slices"
)

// Builder gathers test records. The zero value has none.
type Builder struct {
	set  Set
	seen map[uint64]bool
}

// Add adds a record, and reports whether it has under [ShortWords]. Of records with the same words the first counts.
func (b *Builder) Add(id int64, parts []Part) (isShort bool, err error) {
	isShort, err = b.addForm(id, parts, wordsOf)
	if err == nil {
		_, err = b.addForm(id, parts, joinedWordsOf)
	}
	return isShort, err
}

func (b *Builder) addForm(id int64, parts []Part, wordsOf func(string) []word) (isShort bool, err error) {
	s := &b.set
	if b.seen == nil {
		b.seen, s.exact, s.lengths = map[uint64]bool{}, map[uint64]int64{}, map[uint32][]int{}
	}
	var words []word
	var own []target
	for _, part := range parts {
		from := len(s.words) + len(words)
		words = append(words, wordsOf(part.Text)...)
		if len(parts) > 1 && !part.IsStock {
			own = append(own, target{span: span{from, len(s.words) + len(words)}, id: id})
		}
	}
	hash := hashOf(words)
	isShort = sizeOf(words) < ShortWords*oneWord
	switch {
	case len(words) == 0, b.seen[hash]:
	case len(s.words)+len(words) > math.MaxInt32:
		return false, errors.New("the test records have over two billion words")
	case isShort:
		s.exact[hash] = id
	default:
		s.records = append(s.records, target{span: span{len(s.words), len(s.words) + len(words)}, id: id})
		s.parts = append(s.parts, own...)
		s.words = append(s.words, words...)
	}
	b.seen[hash] = true
	return isShort, nil
}

// Build ends the builder's use, and returns its records.
func (b *Builder) Build() *Set {
	s := b.set
	*b = Builder{}
	s.seeds = make([]seed, 0, len(s.words))
	for _, record := range s.records {
		for run, hash := range runs(s.wordsIn(record.span), seedSize) {
			s.seeds = append(s.seeds, seed(hash)<<32|seed(record.from+run.from))
		}
	}
	slices.Sort(s.seeds)
	isSeed := s.rankWords(s.rankRuns())
	s.parts = slices.DeleteFunc(s.parts, func(part target) bool { return s.sizeInTier(part.span, 0) < partSize })
	s.keepSeeds(isSeed)
	s.fillBuckets()
	return &s
}

// rankRuns returns the tier of the run that starts at each word. It leaves a record one seed for a run that it repeats.
func (s *Set) rankRuns() (tiers []uint8) {
	tiers = make([]uint8, len(s.words))
	firsts := s.seeds[:0]
	for rest := s.seeds; len(rest) > 0; {
		size := 1
		for size < len(rest) && rest[size].hash() == rest[0].hash() {
			size++
		}
		inRecords := s.countRecords(rest[:size])
		var last *target
		for _, run := range rest[:size] {
			tiers[run.place()] = uint8(bits.Len(uint(inRecords - 1)))
			if last == nil || run.place() >= last.to {
				last = targetAt(s.records, run.place())
				firsts = append(firsts, run)
			}
		}
		rest = rest[size:]
	}
	s.seeds = firsts
	return tiers
}

// countRecords counts the records that some sorted seeds lie in. The two forms of a record are one.
func (s *Set) countRecords(seeds []seed) int {
	count := 1
	for i := 1; i < len(seeds); i++ {
		if targetAt(s.records, seeds[i].place()).id != targetAt(s.records, seeds[i-1].place()).id {
			count++
		}
	}
	return count
}

// rankWords gives each word the tier of its commonest run. It returns which runs are seeds: the rare ones, or
// else a record's rarest.
func (s *Set) rankWords(runTiers []uint8) (isSeed []bool) {
	s.tiers = make([]uint8, len(s.words))
	isSeed = make([]bool, len(s.words))
	for _, record := range s.records {
		rarest := uint8(math.MaxUint8)
		for run := range runs(s.wordsIn(record.span), seedSize) {
			tier := runTiers[record.from+run.from]
			rarest = min(rarest, tier)
			for i := record.from + run.from; i < record.from+run.to; i++ {
				s.tiers[i] = max(s.tiers[i], tier)
			}
		}
		if rarest >= crowdedTier {
			s.fileExact(record)
			continue
		}
		for i := record.from; i < record.to; i++ {
			isSeed[i] = runTiers[i] <= max(rarest, rareTier)
		}
	}
	return isSeed
}

// fileExact files a record that is one of very many fillings of a form. With a word changed, it would be another of them.
func (s *Set) fileExact(record target) {
	words := s.wordsIn(record.span)
	s.exact[hashOf(words)] = record.id
	for _, first := range runs(words, seedSize) {
		if !slices.Contains(s.lengths[first], len(words)) {
			s.lengths[first] = append(s.lengths[first], len(words))
		}
		break
	}
}

func (s *Set) sizeInTier(at span, tier uint8) (size int) {
	for i := at.from; i < at.to; i++ {
		if s.tiers[i] == tier {
			size += s.words[i].size()
		}
	}
	return size
}

// keepSeeds drops the other runs, and tells each target how many seeds its rarest words have.
func (s *Set) keepSeeds(isSeed []bool) {
	s.seeds = slices.DeleteFunc(s.seeds, func(run seed) bool { return !isSeed[run.place()] })
	clear(isSeed)
	for _, run := range s.seeds {
		isSeed[run.place()] = true
	}
	for _, targets := range [][]target{s.records, s.parts} {
		for i, t := range targets {
			rarest := slices.Min(s.tiers[t.from:t.to])
			for place := t.from; place < t.to; place++ {
				if isSeed[place] && s.tiers[place] == rarest {
					targets[i].seeds++
				}
			}
		}
	}
}

func (s *Set) fillBuckets() {
	width := bits.Len(uint(len(s.seeds) / 4))
	s.shift = 32 - width
	s.buckets = make([]uint32, 1<<width+1)
	for _, run := range s.seeds {
		s.buckets[run.hash()>>s.shift+1]++
	}
	for i := range 1 << width {
		s.buckets[i+1] += s.buckets[i]
	}
}

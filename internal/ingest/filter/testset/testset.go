// Package testset finds test records inside other texts, whatever their case and punctuation, and with
// some words changed.
//
// It seeds and extends, as BLAST does. Each test record is filed under its rare runs of four words. Where
// a text has some of them, the record's words are looked for in that place, from the rarest to the
// commonest. A word is as common as the runs that it stands in are among the test records. So an
// instruction that they share is neither enough for a match, nor needed for one:
//
//	Answer in one line and show no work. | Which river runs through both Vienna and Budapest today?
//	       in 500 records: common        |                 in this one: rare
package testset

import "sort"

// The sizes were chosen on GSM8K, SVAMP, XQuAD and HumanEval, against web pages and abstracts.
const (
	seedSize = 4 * oneWord

	// ShortWords is the length under which a record would turn up anywhere by chance. It matches only a
	// text of which it is at least half.
	ShortWords = 5

	partSize    = 13 * oneWord // of its own, from which a field or turn is sought by itself too
	rareTier    = 3            // runs in up to 8 records are seeds
	crowdedTier = 8            // runs in over 128 records never are, so a text has few hits whatever the size of the set
)

// Part is a field or a chat turn of a test record.
type Part struct {
	Text    string
	IsStock bool // it is never sought by itself
}

// Set holds test records, in 15 to 30 bytes a word. It is safe for concurrent use.
type Set struct {
	words []word
	tiers []uint8 // of each word: 0 in one record, 1 in two, 2 in up to four, and so on

	records, parts []target // in the order of their words

	// A record that is short or has no seed is found only word for word.
	exact   map[uint64]int64 // the ids, by the hash of all words
	lengths map[uint32][]int // of those without a seed, by their first run

	seeds   []seed   // sorted
	buckets []uint32 // where the seeds with each start of a hash begin
	shift   int
}

// target is a form of a record, or a part of one.
type target struct {
	span
	id    int64
	seeds int32
}

// seed is a run's hash above its place in the set's words.
type seed uint64

func (s seed) hash() uint32 { return uint32(s >> 32) }
func (s seed) place() int   { return int(uint32(s)) }

func (s *Set) wordsIn(at span) []word { return s.words[at.from:at.to] }

// targetAt returns the target that has a place, or nil.
func targetAt(targets []target, place int) *target {
	i := sort.Search(len(targets), func(i int) bool { return targets[i].to > place })
	if i == len(targets) || targets[i].from > place {
		return nil
	}
	return &targets[i]
}

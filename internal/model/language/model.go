package language

import (
	_ "embed" // for the model
	"encoding/binary"
	"encoding/json"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// A model file is a line of JSON with the profiles, and then little-endian 16-bit numbers. Grams are hashed
// into buckets. The file has the number of entries in each bucket, and then the entries of one bucket
// after another. An entry is the number of a profile, followed by the bits of its weight for that gram.
const (
	bucketBits = 18
	weightBits = 7
	weightUnit = 1.0 / 16
)

// bench/languages makes this file.
//
//go:embed model.bin
var modelFile string

var embedded = sync.OnceValue(func() *model { return load(modelFile) })

// profile is one language in one script.
type profile struct {
	Code       string  // "" for a language that is known only so that it is not taken for another
	MeanWeight float64 // of a gram in its own texts
}

type model struct {
	profiles []profile
	starts   []uint32 // of each bucket, in entries
	entries  string
}

func load(file string) *model {
	header, numbers, _ := strings.Cut(file, "\n")
	m := &model{starts: make([]uint32, 1<<bucketBits+1), entries: numbers[2<<bucketBits:]}
	if err := json.Unmarshal([]byte(header), &m.profiles); err != nil {
		panic(err) // The file is part of the program.
	}
	for bucket := range uint32(1 << bucketBits) {
		m.starts[bucket+1] = m.starts[bucket] + uint32(numberAt(numbers, bucket))
	}
	return m
}

func numberAt(numbers string, place uint32) uint16 {
	return binary.LittleEndian.Uint16([]byte(numbers[2*place : 2*place+2]))
}

// score returns the sum of each profile's weights for the grams of some words, and the number of grams.
func (m *model) score(words []string) (scores []float64, grams float64) {
	scores = make([]float64, len(m.profiles))
	for _, word := range words {
		eachGram(word, func(bucket uint32) {
			grams++
			for i := m.starts[bucket]; i < m.starts[bucket+1]; i++ {
				entry := numberAt(m.entries, i)
				scores[entry>>weightBits] += float64(entry&(1<<weightBits-1)) * weightUnit
			}
		})
	}
	return scores, grams
}

// Words returns a text's runs of letters, as the model spells them.
func Words(text string) []string {
	return strings.FieldsFunc(norm.NFC.String(strings.ToLower(text)), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsMark(r) })
}

// eachGram hashes the runs of three and four characters in a word with a space at each end.
func eachGram(word string, use func(bucket uint32)) {
	const shortest, longest = 3, 4
	runes := []rune(" " + word + " ")
	for start := range runes {
		hash := uint32(2166136261)
		for i, r := range runes[start:min(start+longest, len(runes))] {
			hash = (hash ^ uint32(r)) * 0x9e3779b1
			hash ^= hash >> 15
			if i+1 >= shortest {
				use(hash * 0x85ebca6b >> (32 - bucketBits))
			}
		}
	}
}

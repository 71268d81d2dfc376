package language

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"unicode/utf8"
)

const (
	// A language needs this many characters of text for a profile, and more to be named. A profile
	// from little text fits the language's relatives as well as itself.
	minToKnow, minToName = 8_000, 40_000

	// rareShare stands for the share of every gram that a profile lacks. A weight is the log of a
	// gram's share over this, so that a rare gram weighs nothing and needs no entry.
	rareShare = 1e-4

	// A word counts as this power of its occurrences, so that the subject of the texts matters less.
	damping = 0.7
)

// Corpus is text in one language and script.
type Corpus struct {
	Code string // ISO 639-1, or "" if the language has none
	Text string
}

// Learn returns a model file.
func Learn(corpora []Corpus) ([]byte, error) {
	var known, named, unnamed []Corpus
	isNamed := map[string]bool{}
	for _, c := range corpora {
		_, words := byScript(c.Text)
		c.Text = strings.Join(words, " ")
		size := utf8.RuneCountInString(c.Text)
		if size >= minToKnow {
			known = append(known, c)
		}
		if size >= minToName && c.Code != "" {
			isNamed[c.Code] = true
		}
	}
	for _, c := range known {
		if isNamed[c.Code] { // So Swiss German spelling, of which there is little, is no rival to German.
			named = append(named, c)
		} else {
			unnamed = append(unnamed, Corpus{Text: c.Text})
		}
	}
	const most = 1 << (16 - weightBits)
	if len(named) < chanceRank || len(known) > most {
		return nil, fmt.Errorf("%d languages have enough text, and %d enough to be named: a model has %d to %d", len(known), len(named), chanceRank, most)
	}
	var profiles []profile
	buckets := make([][]uint16, 1<<bucketBits)
	for number, c := range slices.Concat(named, unnamed) {
		p := profile{Code: c.Code}
		for bucket, share := range gramShares(c.Text) {
			if share <= rareShare {
				continue
			}
			if units := min(math.Round(math.Log(share/rareShare)/weightUnit), 1<<weightBits-1); units > 0 {
				buckets[bucket] = append(buckets[bucket], uint16(number<<weightBits)|uint16(units))
				p.MeanWeight += share * units * weightUnit
			}
		}
		profiles = append(profiles, p)
	}
	return encode(profiles, buckets)
}

// gramShares returns each bucket's share of a text's grams.
func gramShares(text string) []float64 {
	occurrences := map[string]float64{}
	for word := range strings.FieldsSeq(text) {
		occurrences[word]++
	}
	shares, total := make([]float64, 1<<bucketBits), 0.0
	for _, word := range slices.Sorted(maps.Keys(occurrences)) {
		count := math.Pow(occurrences[word], damping)
		eachGram(word, func(bucket uint32) {
			shares[bucket] += count
			total += count
		})
	}
	for bucket := range shares {
		shares[bucket] /= total
	}
	return shares
}

func encode(profiles []profile, buckets [][]uint16) ([]byte, error) {
	header, err := json.Marshal(profiles)
	if err != nil {
		return nil, err
	}
	var sizes []uint16
	for _, entries := range buckets {
		sizes = append(sizes, uint16(len(entries)))
	}
	return binary.Append(append(header, '\n'), binary.LittleEndian, slices.Concat(sizes, slices.Concat(buckets...)))
}

package textproc

import (
	"fmt"
	"math/bits"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

type unit uint8

const (
	words unit = iota
	chars
	stopLed
)

// Shingling is a way to cut a text into overlapping pieces (Leskovec, Rajaraman and Ullman,
// "Mining of Massive Datasets", section 3.2). The zero value takes runs of two words.
type Shingling struct {
	size int
	unit unit
}

var shinglingForm = regexp.MustCompile(`^([1-9]\d?)(?:[ -]?(?:(words?)|(char(?:acter)?s?)|(stop[ _-]?words?)))?$`)

// ParseShingling reads one of three forms. "2 words" takes runs of stems with the stop words left
// out, "9 chars" takes runs of the characters of those stems, and "3 stop-words" takes runs of
// words that start at a stop word, which are dense in prose and rare in menus and advertisements.
func ParseShingling(s string) (Shingling, error) {
	m := shinglingForm.FindStringSubmatch(strings.ToLower(strings.TrimSpace(s)))
	if m == nil {
		return Shingling{}, fmt.Errorf(`%q is not like "2 words", "9 chars" or "3 stop-words"`, s)
	}
	size, err := strconv.Atoi(m[1])
	return Shingling{size, unit(max(0, slices.IndexFunc(m[2:], func(s string) bool { return s != "" })))}, err
}

// AppendShingles appends the hash of each shingle of tokens, in order and with repeats. A text
// that is shorter than one shingle gives one. The extra words lengthen shingles of words.
func (s Shingling) AppendShingles(shingles []uint64, tokens []Token, extra int) []uint64 {
	start, size := len(shingles), s.size
	if size == 0 {
		size = 2
	}
	if s.unit == stopLed {
		for i := 0; i+size <= len(tokens); i++ {
			if tokens[i].Stop {
				var h uint64
				for _, t := range tokens[i : i+size] {
					h = chain(h, t.Hash)
				}
				shingles = append(shingles, h)
			}
		}
		if len(shingles) > start {
			return shingles
		}
	}
	allStop := !slices.ContainsFunc(tokens, func(t Token) bool { return !t.Stop })
	for _, t := range tokens {
		switch {
		case t.Stop && !allStop:
		case s.unit == chars:
			for _, r := range t.Stem + " " {
				shingles = append(shingles, uint64(r))
			}
		default:
			shingles = append(shingles, t.Hash)
		}
	}
	if s.unit != chars {
		size += extra
	} else if len(shingles) > start {
		shingles = shingles[:len(shingles)-1] // the last space
	}
	items := shingles[start:]
	if len(items) == 0 {
		return shingles
	}
	size = min(size, len(items))
	for i := range len(items) - size + 1 {
		var h uint64
		for _, item := range items[i : i+size] {
			h = chain(h, item)
		}
		items[i] = h
	}
	return shingles[:len(shingles)-size+1]
}

// chain extends the hash of a sequence by one item.
func chain(h, item uint64) uint64 {
	hi, lo := bits.Mul64(h^item^0x9e3779b97f4a7c15, 0xd6e8feb86659fd93)
	return bits.RotateLeft64(hi^lo, 29)
}

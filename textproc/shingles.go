package textproc

import (
	"cmp"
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
	shingling := Shingling{size: size, unit: words}
	switch {
	case m[3] != "":
		shingling.unit = chars
	case m[4] != "":
		shingling.unit = stopLed
	}
	return shingling, err
}

// lettersPerWord is how many terms marked Letter count as one word in a shingle.
const lettersPerWord = 3

// AppendShingles appends the hash of each shingle of terms, in order and with repeats. A text that
// is shorter than one shingle gives one.
func (s Shingling) AppendShingles(shingles []uint64, terms []*Term) []uint64 {
	start := len(shingles)
	size := cmp.Or(s.size, 2)
	if s.unit == stopLed {
		for i := 0; i+size <= len(terms); i++ {
			if terms[i].Stop {
				shingles = append(shingles, hashOf(terms[i:i+size]))
			}
		}
	}
	if len(shingles) > start || len(terms) == 0 {
		return shingles
	}
	if s.unit != chars {
		if plain, ok := appendPlainShingles(shingles, terms, size); ok {
			return plain
		}
	}
	if content := slices.DeleteFunc(slices.Clone(terms), func(t *Term) bool { return t.Stop }); len(content) > 0 {
		terms = content
	}
	if s.unit == chars {
		terms = characters(terms)
	}
	for i := range terms {
		end := i
		missing := size * lettersPerWord
		for end < len(terms) && missing > 0 {
			if terms[end].Letter {
				missing--
			} else {
				missing -= lettersPerWord
			}
			end++
		}
		if missing > 0 && i > 0 {
			break
		}
		shingles = append(shingles, hashOf(terms[i:end]))
	}
	return shingles
}

// appendPlainShingles is the quick way for the usual text: one without letters, and long enough for
// a shingle. It works in place, and has no branch that would wait for each term in turn.
func appendPlainShingles(shingles []uint64, terms []*Term, size int) (_ []uint64, ok bool) {
	start := len(shingles)
	shingles = slices.Grow(shingles, len(terms))
	hashes := shingles[start : start+len(terms)]
	content, letters := 0, 0
	for _, t := range terms {
		hashes[content] = t.Hash
		content += oneIf(!t.Stop)
		letters += oneIf(t.Letter)
	}
	if letters > 0 || content < size {
		return nil, false
	}
	count := content - size + 1
	for i := range count {
		var h uint64
		for _, next := range hashes[i : i+size] {
			h = mix(h, next)
		}
		hashes[i] = h
	}
	return shingles[:start+count], true
}

func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}

// characters returns a term for each character of the stems and of the spaces between them.
func characters(terms []*Term) (spelled []*Term) {
	alphabet := map[rune]*Term{}
	for _, t := range terms {
		for _, r := range t.Stem + " " {
			if alphabet[r] == nil {
				alphabet[r] = &Term{Hash: uint64(r)}
			}
			spelled = append(spelled, alphabet[r])
		}
	}
	return spelled[:len(spelled)-1]
}

// hashOf mixes the terms' hashes in order. Stored signatures rest on it, so it must not change.
func hashOf(terms []*Term) (h uint64) {
	for _, t := range terms {
		h = mix(h, t.Hash)
	}
	return h
}

func mix(h, next uint64) uint64 {
	hi, lo := bits.Mul64(h^next^0x9e3779b97f4a7c15, 0xd6e8feb86659fd93)
	return bits.RotateLeft64(hi^lo, 29)
}

package products

import (
	"math"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
)

var (
	titleWord   = regexp.MustCompile(`[a-zA-Z0-9]*(([0-9]+[^0-9, ]+)|([^0-9, ]+[0-9]+))[a-zA-Z0-9]*`)
	valueWord   = regexp.MustCompile(`^(\d+(\.\d+)?)[a-zA-Z]*$`)
	inches      = regexp.MustCompile(`(\d)[ -]*(inches\b|inch\b|"|”|'')`)
	hertz       = regexp.MustCompile(`(\d)[ -]*(hertz|hz)\b`)
	punctuation = strings.NewReplacer(", ", " ", ". ", " ", "(", " ", ")", " ")
)

func collapse(s string) string { return strings.Join(strings.Fields(strings.ToLower(s)), " ") }

func normalize(s string) string {
	return collapse(punctuation.Replace(strings.TrimSuffix(collapse(s), ".")))
}

// cleanUnits gives inches and hertz one spelling. It is for finding candidates only: on cleaned
// titles MSM's conflict rule fires for half of the true pairs.
func cleanUnits(s string) string {
	return hertz.ReplaceAllString(inches.ReplaceAllString(collapse(s), "${1}inch"), "${1}hz")
}

func modelWords(s string) []string { return set(titleWord.FindAllString(s, -1)) }

// valueNumbers returns the numbers, with or without a unit, among a value's words.
func valueNumbers(value string, decimalsOnly bool) (numbers []string) {
	for word := range strings.FieldsSeq(value) {
		m := valueWord.FindStringSubmatch(word)
		if m == nil {
			continue
		}
		hasDecimals := m[2] != ""
		if hasDecimals || !decimalsOnly {
			numbers = append(numbers, m[1])
		}
	}
	return numbers
}

// qgrams is the sorted multiset of the three-character windows of a padded string.
type qgrams []uint64

func qgramsOf(s string) (grams qgrams) {
	const bitsPerRune = 21
	var window uint64
	for _, r := range "##" + s + "##" {
		window = (window<<bitsPerRune | uint64(r)) & (1<<(3*bitsPerRune) - 1)
		grams = append(grams, window)
	}
	grams = grams[2:] // The first two windows are not full.
	slices.Sort(grams)
	return grams
}

func (a qgrams) similarity(b qgrams) float64 {
	both := 0
	for i, j := 0, 0; i < len(a) && j < len(b); {
		switch {
		case a[i] < b[j]:
			i++
		case a[i] > b[j]:
			j++
		default:
			both++
			i++
			j++
		}
	}
	return 2 * float64(both) / float64(len(a)+len(b))
}

// distance is the Levenshtein distance as a share of the longer string.
func distance(a, b string) float64 {
	longer := max(1, utf8.RuneCountInString(a), utf8.RuneCountInString(b))
	return float64(levenshtein.ComputeDistance(a, b)) / float64(longer)
}

func keep(s string, wanted func(rune) bool) string {
	return strings.Map(func(r rune) rune {
		if wanted(r) {
			return r
		}
		return -1
	}, s)
}

func isDigit(r rune) bool { return '0' <= r && r <= '9' }

// modelWord is a title's model word with its parts.
type modelWord struct{ text, digits, others, letters string }

func modelWordOf(w string) modelWord {
	return modelWord{
		text:    w,
		digits:  keep(w, isDigit),
		others:  keep(w, func(r rune) bool { return !isDigit(r) }),
		letters: keep(w, func(r rune) bool { return 'a' <= r && r <= 'z' }),
	}
}

func wordCosine(a, b map[string]float64) float64 {
	var dot, lengthA, lengthB float64
	for word, n := range a {
		dot += n * b[word]
		lengthA += n * n
	}
	for _, n := range b {
		lengthB += n * n
	}
	return dot / math.Sqrt(max(1, lengthA*lengthB))
}

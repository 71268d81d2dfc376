package products

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode"
)

// The kinds of evidence.
const (
	byTitles = iota
	byGTIN
	bySharedCode
	byConflictingCodes
	byMeasurements
	byAttributes
	byCloseRival
	byOverlap
	kinds

	// FirstFitted is the first kind whose weight is fitted. The titles set the scale, and a GTIN decides.
	FirstFitted = bySharedCode
)

// Weights gives the points for each kind of evidence.
type Weights [kinds]float64

// Reasons names each kind of evidence.
var Reasons = [kinds]string{
	byTitles:           "titles",
	byGTIN:             "shared GTIN",
	bySharedCode:       "shared code",
	byConflictingCodes: "conflicting codes",
	byMeasurements:     "measurements",
	byAttributes:       "title words in the attributes",
	byCloseRival:       "a close rival",
	byOverlap:          "shops of one range",
}

// Fitted holds the weights that Match uses. They come from bench/weights, on the three sets in docs/products.md.
// Those of the attributes and the rival are smaller than it gives, which has the same mean F1 and a better one on Abt-Buy.
var Fitted = Weights{
	byTitles:           1,
	byGTIN:             2,
	bySharedCode:       0.4,
	byConflictingCodes: -0.4,
	byMeasurements:     0.8,
	byAttributes:       0.5,
	byCloseRival:       -0.45,
	byOverlap:          0.8,
}

// evidence says how much of each kind a pair has, mostly from 0 to 1.
type evidence [kinds]float32

func (e *evidence) score(w *Weights) (total float64) {
	for kind, amount := range e {
		if amount != 0 {
			total += rounded(w[kind] * float64(amount))
		}
	}
	return total
}

// rounded returns points as they are shown, so that the parts of a score add up.
func rounded(points float64) float64 { return math.Round(100*points) / 100 }

// scorecard adds up points, and words them.
type scorecard struct {
	total   float64
	reasons *[]string
}

func (s *scorecard) add(points float64, reason string) {
	if points = rounded(points); points != 0 {
		s.total += points
		*s.reasons = append(*s.reasons, fmt.Sprintf("%s %+.2f", reason, points))
	}
}

// explain words the parts of a score.
func (e *evidence) explain(w *Weights, a, b *listing) string {
	gtin, _ := shared(a.gtins, b.gtins)
	reasons := Reasons
	if _, ok := shared(a.codes, b.codes); !ok {
		reasons[bySharedCode] = "contained code"
	}
	reasons[byGTIN] += " " + gtin
	reasons[bySharedCode] += " " + commonCode(a, b)
	reasons[byConflictingCodes] += " " + strings.Join(a.codes, " ") + " against " + strings.Join(b.codes, " ")
	card := scorecard{reasons: new([]string)}
	for kind, reason := range reasons {
		card.add(w[kind]*float64(e[kind]), reason)
	}
	return strings.Join(*card.reasons, ", ")
}

// compare returns the evidence of a pair itself, and whether that is enough to consider the pair.
func compare(a, b *listing) (e evidence, ok bool) {
	const leastLikeness = 0.15 // of two titles without a code in common
	e[byTitles] = float32(a.words.cosine(b.words)+a.trigrams.cosine(b.trigrams)) / 2
	if _, ok := shared(a.gtins, b.gtins); ok {
		e[byGTIN] = 1
		return e, true
	}
	switch {
	case commonCode(a, b) != "":
		e[bySharedCode] = 1
	case e[byTitles] < leastLikeness:
		return e, false
	case conflict(a.codes, b.codes) && !isNear(a, b) && !isNear(b, a):
		e[byConflictingCodes] = 1
	}
	e[byAttributes] = float32(confirmed(a, b) + confirmed(b, a))
	e[byMeasurements] = float32(a.decimals.cosine(b.decimals))
	return e, true
}

// confirmed returns the share of a's title that b has in its attributes, and not in its title.
func confirmed(a, b *listing) (share float64) {
	for _, c := range a.words {
		if _, ok := slices.BinarySearch(b.described, c.feature); ok {
			share += float64(c.weight * c.weight)
		}
	}
	return share
}

// commonCode returns a code that both listings have, or else one's code that is part of the other's title or codes, or "".
func commonCode(a, b *listing) string {
	code, _ := shared(a.codes, b.codes)
	return cmp.Or(code, contained(a, b), contained(b, a))
}

func contained(a, b *listing) string {
	for _, code := range a.codes {
		if strings.Contains(b.text, code) {
			return code
		}
	}
	return ""
}

// isNear reports whether b contains a code of a without its final letters, which often name a colour.
func isNear(a, b *listing) bool {
	const shortest = 5
	for _, code := range a.codes {
		stem := strings.TrimRightFunc(code, unicode.IsLetter)
		if len(stem) >= shortest && isCode(stem) && strings.Contains(b.text, stem) {
			return true
		}
	}
	return false
}

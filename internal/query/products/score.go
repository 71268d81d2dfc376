package products

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode"
)

// These are the points that evidence adds to the likeness of two titles, which is from 0 to 1.
// They were fitted to the three labelled sets that docs/products.md names.
const (
	forSharedGTIN    = 2.0
	forSharedCode    = 0.7
	forContainedCode = 0.4
	forMeasurements  = 0.45 // times their cosine
	forAttributes    = 0.3  // times their cosine

	forConflictingCodes   = -0.35
	forConflictingNumbers = -0.1
	forConflictingSizes   = -0.2
	forConflictingBrands  = -0.25
	forTellingWord        = -0.1 // for each side that has one
	forOtherModel         = -0.5
	forOtherStart         = -0.1
	forPricesApart        = -0.35 // times how far the logarithm of their ratio exceeds that of usualSpread, up to 1
)

// usualSpread is how far the prices of one product differ between shops without saying anything.
const usualSpread = 1.2

// scorecard adds up points. Most pairs are never shown, so it words reasons only if it has a list.
type scorecard struct {
	total   float64
	reasons *[]string
}

// add counts points for a reason, which may name the items in question. They are rounded as they
// are shown, so that the parts add up.
func (s *scorecard) add(points float64, reason string, items ...string) {
	points = math.Round(100*points) / 100
	s.total += points
	if s.reasons != nil && points != 0 {
		*s.reasons = append(*s.reasons, fmt.Sprintf("%s %+.2f", strings.Join(append([]string{reason}, items...), " "), points))
	}
}

// addConflict counts points if two sets conflict.
func (s *scorecard) addConflict(points float64, reason string, a, b []string) {
	if !conflict(a, b) {
		return
	}
	if s.reasons != nil {
		reason += " " + strings.Join(a, " ") + " against " + strings.Join(b, " ")
	}
	s.add(points, reason)
}

// addPair counts how alike two listings are.
func (s *scorecard) addPair(a, b *listing) {
	s.add((a.words.cosine(b.words)+a.trigrams.cosine(b.trigrams))/2, "titles")
	if gtin, ok := shared(a.gtins, b.gtins); ok {
		s.add(forSharedGTIN, "shared GTIN", gtin)
		return
	}
	s.addCodes(a, b)
	s.addConflict(forConflictingNumbers, "conflicting numbers", a.numbers, b.numbers)
	s.addConflict(forConflictingBrands, "conflicting brands", a.brand, b.brand)
	s.addSizes(a, b)
	s.addWords(a, b)
	s.addWords(b, a)
	s.addPrices(a, b)
	s.add(forMeasurements*a.decimals.cosine(b.decimals), "measurements")
	s.add(forAttributes*a.everything.cosine(b.everything), "attributes")
}

// addCodes counts only the strongest evidence that the codes give.
func (s *scorecard) addCodes(a, b *listing) {
	if code, ok := shared(a.codes, b.codes); ok {
		s.add(forSharedCode, "shared code", code)
		return
	}
	if code := cmp.Or(contained(a, b), contained(b, a)); code != "" {
		s.add(forContainedCode, "contained code", code)
		return
	}
	if !isNear(a, b) && !isNear(b, a) {
		s.addConflict(forConflictingCodes, "conflicting codes", a.codes, b.codes)
	}
}

// addSizes counts the first unit of which the titles have different amounts, as in 128 GB and 512 GB.
func (s *scorecard) addSizes(a, b *listing) {
	for _, ours := range a.sizes {
		at := slices.IndexFunc(b.sizes, func(theirs size) bool { return theirs.unit == ours.unit })
		if at >= 0 && conflict(ours.amounts, b.sizes[at].amounts) {
			s.addConflict(forConflictingSizes, "conflicting sizes in "+ours.unit, ours.amounts, b.sizes[at].amounts)
			return
		}
	}
}

// addWords counts what a's title has and b's lacks. An accessory's starts with its own name or maker.
func (s *scorecard) addWords(a, b *listing) {
	lacks := func(word string) bool { return !b.says(word) }
	if at := slices.IndexFunc(a.telling, lacks); at >= 0 {
		s.add(forTellingWord, "only one says", a.telling[at])
	}
	if len(a.tokens) > 0 && lacks(a.tokens[0]) && !slices.Contains(b.brand, a.tokens[0]) {
		s.add(forOtherStart, "only one starts with", a.tokens[0])
	}
}

// addPrices counts prices far apart. They say more where one title is the other with a word added,
// as makers name their dearer and cheaper models so.
func (s *scorecard) addPrices(a, b *listing) {
	ours, theirs := a.price, b.price
	areComparable := ours.Currency == theirs.Currency || ours.Currency == "" || theirs.Currency == ""
	if ours.Amount == 0 || theirs.Amount == 0 || !areComparable {
		return
	}
	excess := math.Abs(math.Log(ours.Amount/theirs.Amount)) - math.Log(usualSpread)
	if excess <= 0 {
		return
	}
	s.add(forPricesApart*min(excess, 1), "prices far apart")
	if word := cmp.Or(addedWord(a, b), addedWord(b, a)); word != "" {
		s.add(forOtherModel, "another price with the word", word)
	}
}

// addedWord returns the one word that a's title has beyond all of b's, or "".
func addedWord(a, b *listing) string {
	added := slices.DeleteFunc(slices.Clone(a.tokens), b.says)
	hasAll := !slices.ContainsFunc(b.plainWords(), func(word string) bool { return !a.says(word) })
	if len(added) != 1 || !hasAll {
		return ""
	}
	return added[0]
}

func (l *listing) says(word string) bool { return strings.Contains(l.text, word) }

// contained returns a code of a that is part of b's title or codes, or "".
func contained(a, b *listing) string {
	const shortest = 4
	for _, code := range a.codes {
		if len(code) >= shortest && strings.Contains(b.text, code) {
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

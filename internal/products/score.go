package products

import (
	"cmp"
	"fmt"
	"strings"
	"unicode"
)

// These are the points that evidence adds to the likeness of two titles, which is from 0 to 1.
// They were developed on the two labelled sets that docs/products.md names.
const (
	forSharedGTIN    = 1
	forSharedCode    = 0.4
	forContainedCode = 0.25
	forNearCode      = 0.15
	forMeasurements  = 0.3 // times their cosine
	forAttributes    = 0.3 // times their cosine

	forConflictingCodes   = -0.2
	forConflictingGTINs   = -0.3
	forConflictingNumbers = -0.1
	forConflictingBrands  = -0.3
)

// scorecard adds up points. Most pairs are never shown, so it words reasons only if it has a list.
type scorecard struct {
	total   float64
	reasons *[]string
}

// add counts points for a reason, which may name the items in question.
func (s *scorecard) add(points float64, reason string, items ...string) {
	s.total += points
	if s.reasons == nil || points == 0 {
		return
	}
	for _, item := range items {
		reason += " " + item
	}
	*s.reasons = append(*s.reasons, fmt.Sprintf("%s %+.2f", reason, points))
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

// score returns how alike two listings are, and adds its reasons to a list if there is one.
func score(a, b *listing, reasons *[]string) float64 {
	s := scorecard{reasons: reasons}
	s.add((a.words.cosine(b.words)+a.trigrams.cosine(b.trigrams))/2, "titles")
	s.addCodes(a, b)
	s.addConflict(forConflictingGTINs, "conflicting GTINs", a.gtins, b.gtins)
	s.addConflict(forConflictingNumbers, "conflicting numbers", a.numbers, b.numbers)
	s.addConflict(forConflictingBrands, "conflicting brands", a.brand, b.brand)
	s.add(forMeasurements*a.decimals.cosine(b.decimals), "measurements")
	s.add(forAttributes*a.everything.cosine(b.everything), "attributes")
	return s.total
}

// addCodes counts only the strongest evidence that the codes give.
func (s *scorecard) addCodes(a, b *listing) {
	if gtin, ok := shared(a.gtins, b.gtins); ok {
		s.add(forSharedGTIN, "shared GTIN", gtin)
		return
	}
	if code, ok := shared(a.codes, b.codes); ok {
		s.add(forSharedCode, "shared code", code)
		return
	}
	if code := cmp.Or(contained(a, b), contained(b, a)); code != "" {
		s.add(forContainedCode, "contained code", code)
		return
	}
	if stem := cmp.Or(near(a, b), near(b, a)); stem != "" {
		s.add(forNearCode, "codes that start alike", stem)
		return
	}
	s.addConflict(forConflictingCodes, "conflicting codes", a.codes, b.codes)
}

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

// near is like contained for a code without its final letters, which often name a colour.
func near(a, b *listing) string {
	const shortest = 5
	for _, code := range a.codes {
		stem := strings.TrimRightFunc(code, unicode.IsLetter)
		if len(stem) >= shortest && isCode(stem) && strings.Contains(b.text, stem) {
			return stem
		}
	}
	return ""
}

package textproc

import (
	"strings"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"github.com/thresh/thresh/internal/model/ascii"
)

// Fold returns text in the form in which it is compared: NFKC, case-folded, and without soft
// hyphens, joiners and Arabic vowel signs.
func Fold(text string) string {
	if ascii.Is(text) {
		return strings.ToLower(text)
	}
	// No ASCII character combines with what is before it, so the stretches between them fold by themselves.
	folded := make([]byte, 0, len(text))
	for {
		plain := ascii.Prefix(text)
		if plain == len(text) {
			return string(ascii.AppendLower(folded, text))
		}
		start, end := max(plain-1, 0), endOfForeign(text, plain) // The last ASCII letter may have an accent after it.
		folded = append(ascii.AppendLower(folded, text[:start]), foldByTables(text[start:end])...)
		text = text[end:]
	}
}

// endOfForeign returns where ASCII begins again, for longer than between two words of another script.
func endOfForeign(text string, at int) (end int) {
	const longestGap = 8 // bytes
	for end = at; at < len(text) && at-end < longestGap; at++ {
		if text[at] >= utf8.RuneSelf {
			end = at + 1
		}
	}
	return end
}

var caseFolder = cases.Fold() // It has no state, so goroutines may share it.

func foldByTables(text string) string {
	text = strings.Map(func(r rune) rune {
		if invisible(r) {
			return -1
		}
		return r
	}, text)
	return caseFolder.String(norm.NFKC.String(text))
}

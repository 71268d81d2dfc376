package document

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// ScriptSigns returns what to write around raised or lowered text that follows the rune before, so that it
// does not run into another number: 10^6, 2^(n+1) and 101_2, but 1st and H2O.
func ScriptSigns(text string, before rune, isLowered bool) (opening, closing string) {
	first, _ := utf8.DecodeRuneInString(text)
	isNumberOrName := isWordRune(first) || strings.ContainsRune("-−–+", first) && strings.ContainsFunc(text, isWordRune)
	switch {
	case !isNumberOrName || unicode.IsSpace(before):
		return "", ""
	case isLowered && unicode.IsDigit(before) && unicode.IsDigit(first):
		return "_", ""
	case isLowered, isWordEnding(text, before), before == '[':
		return "", ""
	case strings.ContainsAny(strings.TrimLeft(text, "-−+"), "-−+*/ "):
		return "^(", ")"
	}
	return "^", ""
}

func isWordRune(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

// isWordEnding reports whether a superscript ends an ordinal or an abbreviation, as in 1st, 2e and Mme.
func isWordEnding(text string, before rune) bool {
	if strings.TrimFunc(text, unicode.IsLower) != "" {
		return false
	}
	if utf8.RuneCountInString(text) > 1 {
		return true
	}
	return !unicode.IsLetter(before) && strings.ContainsAny(text, "eoaºª")
}

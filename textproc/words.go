package textproc

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// unspaced holds the scripts that are written without spaces. Each of their characters is a word.
var unspaced = []*unicode.RangeTable{
	unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar, unicode.Tibetan,
}

type class uint8

const (
	other  class = iota
	letter       // or digit
	mark         // continues a word, and starts none
	single       // a word by itself
)

var asciiClass = func() (table [utf8.RuneSelf]class) {
	for c := range table {
		if unicode.IsLetter(rune(c)) || unicode.IsDigit(rune(c)) {
			table[c] = letter
		}
	}
	return table
}()

func classOf(r rune) class {
	switch {
	case r < utf8.RuneSelf:
		return asciiClass[r]
	case unicode.IsLetter(r):
		if r >= 0x0e00 && (r == 'ー' || unicode.In(r, unspaced...)) {
			return single
		}
		return letter
	case unicode.IsNumber(r):
		return letter
	case unicode.IsMark(r), invisible(r):
		return mark
	}
	return other
}

// invisible reports whether r only steers hyphenation, joining or the look of a word.
func invisible(r rune) bool {
	const tatweel, firstHaraka, lastHaraka = 0x0640, 0x064b, 0x0652
	return r == '\u00ad' || r == '\u200c' || r == '\u200d' || r == '\u2060' || r == '\ufe0f' ||
		r == tatweel || firstHaraka <= r && r <= lastHaraka
}

// nextWord returns the bounds of the first word at or after i. At the end, start is len(text).
func nextWord(text string, i int) (start, end int) {
	var first class
	for size := 0; i < len(text) && first != letter && first != single; i += size {
		if start, size = i, 1; text[i] < utf8.RuneSelf {
			first = asciiClass[text[i]]
		} else {
			var r rune
			r, size = utf8.DecodeRuneInString(text[i:])
			first = classOf(r)
		}
	}
	if first != letter && first != single {
		return len(text), len(text)
	}
	for i < len(text) {
		if text[i] < utf8.RuneSelf {
			if asciiClass[text[i]] != first {
				break
			}
			i++
			continue
		}
		r, size := utf8.DecodeRuneInString(text[i:])
		if c := classOf(r); c != mark && (c != letter || first == single) {
			break
		}
		i += size
	}
	return start, i
}

// Fold returns text in the form in which it is compared: NFKC, case-folded, and without soft
// hyphens, joiners and Arabic vowel signs.
func Fold(text string) string {
	if isASCII(text) {
		return strings.ToLower(text)
	}
	text = strings.Map(func(r rune) rune {
		if invisible(r) {
			return -1
		}
		return r
	}, text)
	return cases.Fold().String(norm.NFKC.String(text))
}

func isASCII(s string) bool {
	for i := range len(s) {
		if s[i] >= utf8.RuneSelf {
			return false
		}
	}
	return true
}

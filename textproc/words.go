package textproc

import (
	"strings"
	"unicode"
	"unicode/utf8"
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

func (c class) startsWord() bool { return c == letter || c == single }

// continues reports whether c belongs to a word whose first character has the class first.
func (c class) continues(first class) bool { return c == mark || (c == letter && first == letter) }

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
		if IsUnspaced(r) {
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

// IsUnspaced reports whether a letter belongs to a script that is written without spaces.
func IsUnspaced(r rune) bool {
	const firstThai = 0x0e00  // No such script comes before Thai, so most letters need no look-up.
	const longVowelMark = 'ー' // Both kana share it, so Unicode lists it under neither.
	return r >= firstThai && (r == longVowelMark || unicode.In(r, unspaced...))
}

// invisible reports whether r only steers hyphenation, joining or the look of a word.
func invisible(r rune) bool {
	const (
		softHyphen    = '\u00ad'
		nonJoiner     = '\u200c'
		joiner        = '\u200d'
		wordJoiner    = '\u2060'
		emojiSelector = '\ufe0f'
		tatweel       = '\u0640'
		firstHaraka   = '\u064b'
		lastHaraka    = '\u0652'
	)
	switch r {
	case softHyphen, nonJoiner, joiner, wordJoiner, emojiSelector, tatweel:
		return true
	}
	return firstHaraka <= r && r <= lastHaraka
}

// nextWord returns the bounds of the first word at or after i. At the end, start is len(text).
func nextWord(text string, i int) (start, end int) {
	var first class
	for i < len(text) && !first.startsWord() {
		start = i
		if text[i] < utf8.RuneSelf {
			first = asciiClass[text[i]]
			i++
			continue
		}
		r, size := utf8.DecodeRuneInString(text[i:])
		first = classOf(r)
		i += size
	}
	if !first.startsWord() {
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
		if !classOf(r).continues(first) {
			break
		}
		i += size
	}
	return start, i
}

// signsAfter returns the signs that make a name of a word of one letter, as in C++, C# and A+, but not in a+b.
func signsAfter(text string, start, end int) string {
	if end == len(text) || text[end] != '+' && text[end] != '#' {
		return ""
	}
	return signsOfName(text[start:end], text[end:])
}

func signsOfName(word, rest string) string {
	switch {
	case len(word) > 1 || unicode.IsDigit(rune(word[0])):
		return ""
	case strings.HasPrefix(rest, "++"):
		return "++"
	case len(rest) > 1 && rest[1] < utf8.RuneSelf && asciiClass[rest[1]] == letter:
		return ""
	}
	return rest[:1]
}

package verdict

import (
	"unicode/utf8"

	"github.com/zeebo/xxh3"
)

// Most tokens are plain ASCII words. This file gives them the same end, class and key as scan.go does, several times sooner.

// traits are those of a byte, or of all bytes of a word.
type traits uint8

const (
	lower traits = 1 << iota
	upper
	digit
	underscore
	ignored // is no token, and ends no sentence
)

var traitsOf = func() (table [256]traits) {
	for c := range rune(utf8.RuneSelf) {
		switch {
		case 'a' <= c && c <= 'z':
			table[c] = lower
		case 'A' <= c && c <= 'Z':
			table[c] = upper
		case '0' <= c && c <= '9':
			table[c] = digit
		case c == '_':
			table[c] = underscore
		case c <= ' ', c == ',', c == ':', c == ';', c == '"', c == '\'':
			table[c] = ignored
		}
	}
	return table
}()

// longestPlain is the most bytes of a plain word.
const longestPlain = 64

// plainWord returns the size, class and key of the plain word that a text starts with. The size is 0 if it has none.
func plainWord(text string, isInside, isCode bool) (size int, c class, key uint64) {
	var folded [longestPlain]byte
	var all, last, humps traits
	end := 0
	for ; end < len(text) && end < len(folded); end++ {
		next := traitsOf[text[end]]
		if next&^ignored == 0 {
			break
		}
		folded[end] = text[end] | byte(next&upper)*('a'-'A')/byte(upper)
		all, humps, last = all|next, humps|next&(last*upper)&upper, next
	}
	if end == 0 || end == len(folded) || end < len(text) && mayGoOn(text[end], last) {
		return 0, 0, 0
	}
	text, key = text[:end], xxh3.Hash(folded[:end])
	switch first := traitsOf[text[0]]; {
	case first == digit:
		c = number
	case mayBeListed[key%uint64(len(mayBeListed))]:
		c = classOfWord(text, isInside)
	case all&(digit|underscore)|humps != 0:
		c = identifier
	case isInside && first == upper:
		c = properName
	}
	if all&upper != 0 && (isCode || all&underscore != 0) {
		key = xxh3.HashString(text)
	}
	return end, c, key
}

// mayGoOn reports whether a byte that is no part of a plain word may be part of another kind.
func mayGoOn(c byte, last traits) bool {
	return c >= utf8.RuneSelf || c == '\'' || last == digit && (c == '.' || c == ',' || c == ':')
}

// mayBeListed marks the hashes of the words that the lexicon gives a class.
var mayBeListed = func() (marks [1 << 14]bool) {
	for _, list := range []map[string]bool{numberWords, negations} {
		for word := range list {
			marks[xxh3.HashString(word)%uint64(len(marks))] = true
		}
	}
	return marks
}()

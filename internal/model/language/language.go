// Package language tells which language a text is written in.
//
// The script decides where it belongs to one language. Otherwise whatlanggo ranks the text's letter
// trigrams against those of some eighty languages (Cavnar and Trenkle, "N-Gram-Based Text
// Categorization", 1994).
package language

import (
	"cmp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/abadojack/whatlanggo"
)

// A long text is judged by pieces from all over it, since its start may be a notice or a listing.
const (
	pieces    = 8
	pieceSize = 256 // bytes
)

// minLetters is how many bytes of letters tell a language: about ten English words.
const minLetters = 50

// minConfidence is the least lead over the second language that counts, on whatlanggo's scale.
const minConfidence = 0.5

// macrolanguages has the codes that whatlanggo lacks, as it names one variety of the language.
var macrolanguages = map[whatlanggo.Lang]string{whatlanggo.Pes: "fa", whatlanggo.Ydd: "yi"}

// Of returns the ISO 639-1 code of a text's language, or "" when the text is too short or leaves
// doubt. Its cost does not grow with the text.
func Of(text string) string {
	text = sample(text)
	count := countLetters(text)
	if count.latin+count.other < minLetters {
		return ""
	}
	// Texts in other scripts quote names and commands in Latin letters, and seldom the other way round.
	if 2*count.other > count.latin {
		if 10*count.kana > count.other {
			return "ja" // whatlanggo takes Japanese with more kanji than kana for Chinese.
		}
		text = strings.Map(blankLatin, text)
	}
	guess := whatlanggo.Detect(text)
	if guess.Confidence < minConfidence {
		return ""
	}
	return cmp.Or(macrolanguages[guess.Lang], guess.Lang.Iso6391())
}

func sample(text string) string {
	if len(text) <= pieces*pieceSize {
		return text
	}
	var taken strings.Builder
	for i := range pieces {
		stretch := len(text) / pieces
		start := stretch*i + (stretch-pieceSize)/2
		taken.WriteString(strings.ToValidUTF8(text[start:start+pieceSize], ""))
		taken.WriteByte(' ')
	}
	return taken.String()
}

// letters counts in bytes, which gives a Han character about the weight of the Latin letters that
// say as much. Kana are among the others too.
type letters struct{ latin, other, kana int }

func countLetters(text string) letters {
	var count letters
	for _, r := range text {
		switch {
		case unicode.Is(unicode.Latin, r):
			count.latin += utf8.RuneLen(r)
		case unicode.In(r, unicode.Hiragana, unicode.Katakana):
			count.kana += utf8.RuneLen(r)
			count.other += utf8.RuneLen(r)
		case unicode.IsLetter(r):
			count.other += utf8.RuneLen(r)
		}
	}
	return count
}

func blankLatin(r rune) rune {
	if unicode.Is(unicode.Latin, r) {
		return ' '
	}
	return r
}

// Package language tells which language a text is written in, or that it cannot tell.
//
// Chinese, Japanese and Korean are told by their script. Other text is scored by naive Bayes over the
// runs of three and four characters in its words. The best language is only the nearest of those that
// the model has, so it must also pass a test of fit, and lead all others clearly.
package language

import (
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A long text is judged by pieces from all over it, since its start may be a notice or a listing.
const (
	pieces    = 8
	pieceSize = 256 // bytes
)

// minLetters is how many bytes of letters tell a language: about ten English words.
const minLetters = 50

// These were chosen on Debian's message catalogues, and on the first half of each translation of the
// Universal Declaration of Human Rights.
const (
	// A lead is in log likelihood, over the root of the number of grams, as chance leads grow with that.
	minLead = 1.2
	// Few pages are in a language that the model cannot name, so less of a lead over it will do.
	minLeadOverUnnamed = 0.5

	// A fit is a text's mean weight for a gram, as a share of that of the language's own texts. Any text
	// fits any language of its script somewhat. That much is taken off: the fit of the language at
	// chanceRank, but at most maxChanceFit, since in a large family that one is still a relative.
	minFit       = 0.25
	chanceRank   = 10
	maxChanceFit = 0.3
)

// Of returns the ISO 639-1 code of a text's language, or "" when the text is too short, leaves doubt,
// or is in a language that the model cannot name. Its cost does not grow with the text.
func Of(text string) string {
	code, words := byScript(sample(text))
	if len(words) == 0 {
		return code
	}
	slices.Sort(words)
	return embedded().identify(slices.Compact(words)) // A word that a page repeats is no further evidence.
}

func (m *model) identify(words []string) string {
	scores, grams := m.score(words)
	best := 0 // Named profiles come first.
	for i, p := range m.profiles {
		if p.Code != "" && scores[i] > scores[best] {
			best = i
		}
	}
	winner, score := m.profiles[best], scores[best]
	for i, p := range m.profiles {
		lead := (score - scores[i]) / math.Sqrt(grams)
		if p.Code == "" && lead < minLeadOverUnnamed || p.Code != "" && p.Code != winner.Code && lead < minLead {
			return ""
		}
	}
	slices.Sort(scores)
	usual := grams * winner.MeanWeight
	if score/usual-min(scores[len(scores)-chanceRank]/usual, maxChanceFit) < minFit {
		return ""
	}
	return winner.Code
}

// Codes returns all that [Of] can answer, sorted.
func Codes() []string {
	codes := []string{"ja", "ko", "zh"}
	for _, p := range embedded().profiles {
		if p.Code != "" {
			codes = append(codes, p.Code)
		}
	}
	slices.Sort(codes)
	return slices.Compact(codes)
}

// Contradicts reports whether a language that [Of] found is not the one that a page claims.
func Contradicts(found, claimed string) bool {
	isNorwegian := claimed == "no" && (found == "nb" || found == "nn")
	return found != "" && found != claimed && !isNorwegian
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

// byScript returns the language if the script tells it, and else the words to tell it by. A text that
// is too short has neither.
func byScript(text string) (code string, words []string) {
	count := countLetters(text)
	switch {
	case count.latin+count.other < minLetters:
		return "", nil
	case 2*count.other <= count.latin: // Texts in other scripts quote names and commands in Latin letters, and seldom the other way round.
		return "", Words(text)
	case 10*count.kana > count.other:
		return "ja", nil
	case 3*count.hangul > count.other:
		return "ko", nil
	case 2*count.han > count.other:
		return "zh", nil
	}
	return "", Words(strings.Map(blankLatin, text))
}

// letters counts in bytes, which gives a Han character about the weight of the Latin letters that
// say as much. Kana, Hangul and Han are among the others too.
type letters struct{ latin, other, kana, hangul, han int }

func countLetters(text string) letters {
	var count letters
	for _, r := range text {
		size := utf8.RuneLen(r)
		switch {
		case !unicode.IsLetter(r):
			continue
		case unicode.Is(unicode.Latin, r):
			count.latin += size
			continue
		case unicode.In(r, unicode.Hiragana, unicode.Katakana):
			count.kana += size
		case unicode.Is(unicode.Hangul, r):
			count.hangul += size
		case unicode.Is(unicode.Han, r):
			count.han += size
		}
		count.other += size
	}
	return count
}

func blankLatin(r rune) rune {
	if unicode.Is(unicode.Latin, r) {
		return ' '
	}
	return r
}

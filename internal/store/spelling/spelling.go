// Package spelling gives words the form in which the search index holds them.
//
// A word loses its accents, is cut into parts, and each part is stemmed in the language of its page:
//
//	Häuser → haus    v2.14 → v 2 14    출장비는 → 출 장 비 는    C++ → c＋＋
//
// A query is spelled in the same way, once for each language in the store, and the parts of a word
// are asked for as a phrase. So whatever a page has is found, even if its language was mistaken.
package spelling

import (
	"cmp"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/thresh/thresh/internal/model/stemming"
	"github.com/thresh/thresh/textproc"
)

const (
	maxWord   = 256     // bytes. A longer word is data, and stays in one piece.
	maxCached = 1 << 16 // words, for each language and goroutine
)

// Speller spells the words of one language. It is safe for concurrent use.
type Speller struct {
	language  stemming.Language
	endings   []ending
	isVerdict bool      // a word of the letters a to z has the stem that the verdict gave it
	isEarlier bool      // every word has, as earlier releases indexed the verdict's stems
	caches    sync.Pool // of map[string]string, from word to spelling
}

// Append appends the stems of words to those for the index, with a space after each.
func (s *Speller) Append(stems []byte, words []*textproc.Term) []byte {
	cache, ok := s.caches.Get().(map[string]string)
	if !ok {
		cache = map[string]string{}
	}
	defer s.caches.Put(cache)
	for _, t := range words {
		spelled := t.Stem
		if !s.keepsStem(t) {
			if spelled, ok = cache[t.Word]; !ok {
				if len(cache) == maxCached {
					clear(cache)
				}
				spelled = cmp.Or(s.spell(t.Word), t.Stem)
				cache[t.Word] = spelled
			}
		}
		stems = append(append(stems, spelled...), ' ')
	}
	return stems
}

func (s *Speller) keepsStem(t *textproc.Term) bool {
	return s.isVerdict && t.Plain || s.isEarlier || len(t.Word) > maxWord
}

func isPlain(word string) bool {
	for i := range len(word) {
		if word[i]-'a' > 'z'-'a' {
			return false
		}
	}
	return true
}

// Phrase returns the stems of words, parted by spaces.
func (s *Speller) Phrase(words ...*textproc.Term) string {
	return strings.TrimSuffix(string(s.Append(nil, words)), " ")
}

func (s *Speller) spell(word string) string {
	parts := Parts(bare(word))
	for i, part := range parts {
		parts[i] = s.stem(part)
	}
	return strings.Join(parts, " ")
}

func (s *Speller) stem(part string) string {
	first, size := utf8.DecodeRuneInString(part)
	if s.language.Stem == nil || len(part) <= max(2, size) || unicode.IsNumber(first) {
		return part
	}
	return cmp.Or(bare(strings.ToLower(s.language.Stem(accented(part, s.endings)))), part)
}

// Prefixes returns the phrases that find words whose last is cut short. A star ends a prefix.
//
// A stem may be shorter than what was typed: configurat* is to find "configur". Such stems come to
// light when the word is completed in all ways with a few of the letters that endings are made of.
func (s *Speller) Prefixes(words ...*textproc.Term) []string {
	const longestEnding = 3
	last := words[len(words)-1].Word
	parts := []string{last}
	if !s.isEarlier {
		parts = Parts(bare(last))
	}
	if len(parts) == 0 || len(last) > maxWord {
		return []string{s.Phrase(words...)}
	}
	start := string(s.Append(nil, words[:len(words)-1]))
	for _, part := range parts[:len(parts)-1] {
		start += s.stem(part) + " "
	}
	prefix := parts[len(parts)-1]
	letters := "aeginorst"
	if first, _ := utf8.DecodeRuneInString(prefix); unicode.Is(unicode.Cyrillic, first) {
		letters = "аеийотья"
	}
	phrases := []string{start + prefix + "*"}
	var complete func(word string, more int)
	complete = func(word string, more int) {
		if stem := s.stem(word); !strings.HasPrefix(stem, prefix) && !slices.Contains(phrases, start+stem) {
			phrases = append(phrases, start+stem)
		}
		for _, letter := range letters {
			if more > 0 {
				complete(word+string(letter), more-1)
			}
		}
	}
	complete(prefix, longestEnding)
	return phrases
}

// IsSyllable reports whether a letter is of a script in which spaces do not tell where a word ends.
// Korean has spaces, but joins particles to its words.
func IsSyllable(r rune) bool { return textproc.IsUnspaced(r) || unicode.Is(unicode.Hangul, r) }

// Parts cuts a word between letters and digits, and around each syllable.
func Parts(word string) (parts []string) {
	start := 0
	var last rune
	for i, r := range word {
		if unicode.IsMark(r) {
			continue
		}
		if last != 0 && (unicode.IsNumber(r) != unicode.IsNumber(last) || IsSyllable(r) || IsSyllable(last)) {
			parts = append(parts, word[start:i])
			start = i
		}
		last = r
	}
	if start < len(word) {
		parts = append(parts, word[start:])
	}
	return parts
}

// plainLetters has the letters that Unicode does not take apart. Signs become wide ones, since the
// index would cut a word at those of ASCII.
var plainLetters = strings.NewReplacer("ø", "o", "ł", "l", "đ", "d", "ð", "d", "ħ", "h", "ı", "i", "æ", "ae", "œ", "oe", "þ", "th", "+", "＋", "#", "＃")

// bare takes the accents off a word, and Hebrew's vowel points. The marks of other scripts make
// other letters, as does that of й.
func bare(word string) string {
	if isPlain(word) {
		return word
	}
	var last rune
	word = strings.Map(func(r rune) rune {
		isAccent := '\u0300' <= r && r <= '\u036f' || unicode.Is(unicode.Hebrew, r) && unicode.IsMark(r)
		if isAccent && (last != 'и' || r != '\u0306') {
			return -1
		}
		last = r
		return r
	}, norm.NFD.String(word))
	return plainLetters.Replace(norm.NFC.String(word))
}

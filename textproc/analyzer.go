// Package textproc turns text into words, stems and shingles. It does no I/O.
//
// A word is a run of letters and digits with their combining marks, or one character in a script
// without spaces. Words are folded (see [Fold]) and then stemmed: English by Porter's algorithm
// ("An algorithm for suffix stripping", 1980), other languages by Snowball.
package textproc

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/zeebo/xxh3"

	"github.com/thresh/thresh/internal/model/stemming"
)

// maxStem is the longest stem in bytes. A longer word ends in a hash of the whole.
const maxStem = 64

// Options select how words are treated. The zero value is English.
type Options struct {
	Language  string     // a name such as "german" or a code such as "de"; it picks stop words and stemmer
	StopWords []string   // nil is the language's list; empty is no stop words
	Stemmer   string     // "none", or a language whose stemmer replaces Language's
	Synonyms  [][]string // groups of words that compare as one
}

// Term is what a word means for comparing and searching.
type Term struct {
	Stem string // at most 64 bytes; its only ASCII characters are a to z and digits
	Hash uint64 // of the stem, or of its synonym group's first stem
	Stop bool

	// Letter marks one letter of a small alphabet that is written without spaces, such as Thai.
	// It takes several to say as much as a word.
	Letter bool

	// Plain says that Word has only the letters a to z.
	Plain bool

	// Word is the folded word before stemming. A letter has the signs that make it a name, as in "c++" and "f#".
	Word string
}

// Token is a word in a text.
type Token struct {
	*Term
	Start, End int // byte offsets
}

// Analyzer turns text into tokens. It is safe for concurrent use.
type Analyzer struct {
	stem     func(string) string
	stop     map[string]bool
	synonyms map[string]string
	cache    *cache
}

// New returns an analyzer, or an error that names the option at fault.
func New(o Options) (*Analyzer, error) {
	lang, err := stemming.Find(o.Language)
	if err != nil {
		return nil, err
	}
	a := &Analyzer{stem: lang.Stem, stop: map[string]bool{}, synonyms: map[string]string{}, cache: newCache()}
	if o.Stemmer != "" {
		other, err := stemming.Find(o.Stemmer)
		if err != nil {
			return nil, err
		}
		a.stem = other.Stem
	}
	if o.StopWords == nil {
		o.StopWords = lang.StopWords()
	}
	for _, word := range o.StopWords {
		a.stop[Fold(word)] = true
	}
	for _, group := range o.Synonyms {
		for _, word := range group {
			if !isOneWord(word) {
				return nil, fmt.Errorf("the synonym %q is not one word", word)
			}
			a.synonyms[a.term(word).Stem] = a.term(group[0]).Stem
		}
	}
	return a, nil
}

func isOneWord(text string) bool {
	start, end := nextWord(text, 0)
	return text != "" && start == 0 && end == len(text)
}

// Tokens returns the words of text with their places, stop words included.
func (a *Analyzer) Tokens(text string) (tokens []Token) {
	var b batch
	var terms []*Term
	for words := b.nextWords(text, 0); len(words) > 0; words = b.nextWords(text, words[len(words)-1].end) {
		for i, w := range words {
			if terms = a.appendTerms(terms[:0], text, words[i:i+1]); len(terms) > 0 {
				tokens = append(tokens, Token{Term: terms[0], Start: w.start, End: w.end})
			}
		}
	}
	return tokens
}

// AppendTerms appends the words of text to terms, stop words included.
func (a *Analyzer) AppendTerms(terms []*Term, text string) []*Term {
	var b batch
	for words := b.nextWords(text, 0); len(words) > 0; words = b.nextWords(text, words[len(words)-1].end) {
		terms = a.appendTerms(terms, text, words)
	}
	return terms
}

// term returns no stem for a word that folds to nothing.
func (a *Analyzer) term(word string) Term {
	// Folding can bring punctuation into a word, as when ⑴ becomes (1).
	word = strings.Map(func(r rune) rune {
		if classOf(r) == other {
			return -1
		}
		return r
	}, Fold(word))
	stem := a.stemOf(word)
	if stem == "" {
		return Term{}
	}
	compared, ok := a.synonyms[stem]
	if !ok {
		compared = stem
	}
	first, _ := utf8.DecodeRuneInString(word)
	letter := classOf(first) == single && !unicode.Is(unicode.Han, first)
	plain := !strings.ContainsFunc(word, func(r rune) bool { return r < 'a' || r > 'z' })
	return Term{Stem: stem, Hash: xxh3.HashString(compared), Stop: a.stop[word], Letter: letter, Plain: plain, Word: word}
}

// stemOf returns the stem of a folded word, in at most maxStem bytes.
func (a *Analyzer) stemOf(word string) string {
	if len(word) > maxStem {
		const hashDigits = 16
		start := strings.ToValidUTF8(word[:maxStem-hashDigits], "")
		return fmt.Sprintf("%s%016x", start, xxh3.HashString(word))
	}
	if a.stem == nil || len(word) <= 2 || strings.ContainsFunc(word, unicode.IsDigit) {
		return word
	}
	stem := strings.ToLower(a.stem(word))
	if stem == "" || len(stem) > maxStem {
		return word
	}
	return stem
}

package testset

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/thresh/thresh/textproc"
)

// word is the hash of a folded word. Its lowest bits hold its size.
type word uint32

// Sizes say how much a word tells. In scripts without spaces each character counts as a word, and tells less.
const (
	oneWord   = 6
	oneHan    = 3
	oneLetter = 2 // of Thai, kana and the like
	sizeBits  = 7
)

func (w word) size() int { return int(w & sizeBits) }

func sizeOf(words []word) (size int) {
	for _, w := range words {
		size += w.size()
	}
	return size
}

// The settings for duplicates have no say in what a test record is.
var analyzer, _ = textproc.New(textproc.Options{Stemmer: "none"}) // Valid options give no error.

func wordsOf(text string) []word {
	terms := analyzer.AppendTerms(make([]*textproc.Term, 0, len(text)/5), text)
	words := make([]word, len(terms))
	for i, term := range terms {
		size := word(oneWord)
		if term.Letter {
			size = oneLetter
		} else if first, _ := utf8.DecodeRuneInString(term.Stem); textproc.IsUnspaced(first) {
			size = oneHan
		}
		words[i] = word(term.Hash)&^sizeBits | size
	}
	return words
}

// joinedWordsOf returns the words of a text that has lost its punctuation, where "don't" and "1,000" are one word each.
func joinedWordsOf(text string) []word {
	return wordsOf(strings.Map(func(r rune) rune {
		if r != '_' && (unicode.IsPunct(r) || unicode.IsSymbol(r)) {
			return -1
		}
		return r
	}, text))
}

// span is the words from one place up to another.
type span struct{ from, to int }

func (s span) len() int { return s.to - s.from }

func hashOf(words []word) (hash uint64) {
	const goldenRatio = 0x9e3779b97f4a7c15
	for _, w := range words {
		hash = (hash ^ hash>>32 ^ uint64(w)) * goldenRatio
	}
	return hash
}

// runs yields the shortest run of at least a size that starts at each word, with its hash.
func runs(words []word, least int) iter.Seq2[span, uint32] {
	return func(yield func(span, uint32) bool) {
		to, size := 0, 0
		for from, first := range words {
			for ; to < len(words) && size < least; to++ {
				size += words[to].size()
			}
			if size < least || !yield(span{from, to}, uint32(hashOf(words[from:to])>>32)) {
				return
			}
			size -= first.size()
		}
	}
}

package spelling

import (
	"cmp"
	"sync"

	"github.com/thresh/thresh/config"
	"github.com/thresh/thresh/internal/model/stemming"
	"github.com/thresh/thresh/textproc"
)

// Spellers has a speller for each language. It is safe for concurrent use.
type Spellers struct {
	named   map[string]*Speller
	usual   string // the code of the store's stemmer
	isFixed bool   // the settings ask for that one on all pages
}

// New returns the spellers of a store, whose settings must be valid.
func New(text config.Text) *Spellers {
	usual, _ := stemming.Find(cmp.Or(text.Stemmer, text.Language))
	s := &Spellers{
		named:   map[string]*Speller{"": {language: usual, isEarlier: true}},
		usual:   usual.Code,
		isFixed: text.Stemmer != "" || usual.Code == "none",
	}
	for _, l := range stemming.Languages {
		endings := endingsOf(l.Code)
		s.named[l.Code] = &Speller{language: l, endings: endings, isVerdict: l.Code == usual.Code && endings == nil}
	}
	return s
}

// Named returns the speller that [Spellers.Choose] has named. That of "" is the one of earlier releases.
func (s *Spellers) Named(stemmer string) *Speller { return cmp.Or(s.named[stemmer], s.named[""]) }

// A page's language is told by the stop words among a sample of its words, which costs next to nothing.
const (
	sampleSize  = 128
	leastStops  = 4  // so that a few names decide nothing
	leastShare  = 10 // percent of the sample. Prose has 20 to 50.
	leastFactor = 2  // by which they outnumber those of the language that the page declares
)

// Choose names the stemmer for a page: that of the language which it declares, or else the store's,
// unless its words are clearly of another.
func (s *Spellers) Choose(declared string, words []*textproc.Term) string {
	if s.isFixed {
		return s.usual
	}
	presumed := s.usual
	if l, err := stemming.Find(declared); declared != "" && err == nil && l.Stem != nil {
		presumed = l.Code
	}
	counts := make([]int, len(stemming.Languages))
	sampled := min(len(words), sampleSize)
	languagesOf := stopWords()
	for i := range sampled {
		// A letter alone is as often a variable or an option.
		if word := words[i*len(words)/sampled].Word; len(word) > 1 {
			for _, l := range languagesOf[word] {
				counts[l]++
			}
		}
	}
	best, most, ofPresumed := presumed, 0, 0
	for i, l := range stemming.Languages {
		if l.Code == presumed {
			ofPresumed = counts[i]
		}
		if l.Stem != nil && counts[i] > most {
			best, most = l.Code, counts[i]
		}
	}
	if most < leastStops || 100*most < leastShare*sampled || most < leastFactor*ofPresumed {
		return presumed
	}
	return best
}

// stopWords gives the places in [stemming.Languages] of those that have a stop word.
var stopWords = sync.OnceValue(func() map[string][]int {
	languagesOf := map[string][]int{}
	for i, l := range stemming.Languages {
		for _, word := range l.StopWords() {
			word = textproc.Fold(word)
			languagesOf[word] = append(languagesOf[word], i)
		}
	}
	return languagesOf
})

// StopWordsOf returns the stop words among those of a question. They are the store's, unless the
// language of one of the stemmers has more of them.
func StopWordsOf(words []*textproc.Term, stemmers []string) map[string]bool {
	most := map[string]bool{}
	for _, t := range words {
		if t.Stop {
			most[t.Word] = true
		}
	}
	for _, stemmer := range stemmers {
		l, _ := stemming.Find(cmp.Or(stemmer, "none")) // an unknown one has no stop words
		known, found := map[string]bool{}, map[string]bool{}
		for _, word := range l.StopWords() {
			known[bare(textproc.Fold(word))] = true
		}
		for _, t := range words {
			if known[bare(t.Word)] {
				found[t.Word] = true
			}
		}
		if len(found) > len(most) {
			most = found
		}
	}
	return most
}

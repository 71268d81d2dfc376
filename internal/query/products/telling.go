package products

import (
	"slices"

	"github.com/zeebo/xxh3"
)

// A shop does not list one product twice under two titles. So where two of its titles differ in a
// single word, as in "Phone 15" and "Phone 15 Pro", that word tells products apart.

// minTellingTitle is the fewest words, codes aside, with which a title can show that.
const minTellingTitle = 3

// findTelling gives each listing its telling words: those that part some shop's titles, often
// enough for how common they are.
func findTelling(listings []listing) {
	const oneIn = 8
	type gap struct {
		shop string
		rest uint64 // a hash of a title's other words
	}
	fillers := map[gap][]string{} // "" where the other words are a whole title
	uses := map[string]int{}
	for _, l := range listings {
		words := l.plainWords()
		var all uint64
		for _, word := range words {
			all += xxh3.HashString(word)
			uses[word]++
		}
		if len(words) < minTellingTitle {
			continue
		}
		fillers[gap{l.shop, all}] = append(fillers[gap{l.shop, all}], "")
		for _, word := range words {
			g := gap{l.shop, all - xxh3.HashString(word)}
			fillers[g] = append(fillers[g], word)
		}
	}
	parts := map[string]int{}
	for _, words := range fillers {
		if slices.Min(words) != slices.Max(words) {
			for _, word := range words {
				parts[word]++
			}
		}
	}
	for i := range listings {
		listings[i].telling = slices.DeleteFunc(listings[i].plainWords(), func(word string) bool { return oneIn*parts[word] < uses[word] })
	}
}

func (l *listing) plainWords() []string {
	return set(slices.DeleteFunc(slices.Clone(l.tokens), isCode))
}

package verdict

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/thresh/thresh/textproc"
)

// Each quick way is held against the plain one, on random input from a fixed seed.

func soup(random *rand.Rand, parts []string, most int) string {
	var text strings.Builder
	for range 1 + random.IntN(most) {
		text.WriteString(parts[random.IntN(len(parts))])
	}
	return text.String()
}

func TestPlainWordsAreCutAndClassedAsOthersAre(t *testing.T) {
	parts := append(strings.Fields("a Z rye Oats NOT never Two n't 1 07 _ . , : ' ’ · é \u0301 ² 中 - ("), " ", strings.Repeat("x", 31))
	random, plain := rand.New(rand.NewPCG(1, 1)), 0
	for range 50_000 {
		text, isInside, isCode := soup(random, parts, 5), random.IntN(2) == 0, random.IntN(2) == 0
		size, c, key := plainWord(text, isInside, isCode)
		if size == 0 {
			continue
		}
		plain++
		word := text[:endOfWord(text, 0)]
		if size != len(word) || c != classOfWord(word, isInside) || key != keyOf(word, isCode || strings.Contains(word, "_")) {
			t.Fatalf("%q starts with %q, but plainWord gives %d bytes, class %d and key %x", text, word, size, c, key)
		}
	}
	if plain < 10_000 {
		t.Errorf("only %d words were plain", plain)
	}
}

func TestReplacerMissesNothing(t *testing.T) {
	parts := strings.Fields("a d e degree micro , ' + / - = > < ≥ × – − — α é")
	random := rand.New(rand.NewPCG(2, 2))
	for range 20_000 {
		text := soup(random, parts, 4)
		for _, r := range []*replacer{dashes, longSymbols, spellings} {
			if got, want := r.Replace(text), r.all.Replace(text); got != want {
				t.Fatalf("%q gives %q, want %q", text, got, want)
			}
		}
	}
}

func TestTheVectorHasTheStemsThatSortFirst(t *testing.T) {
	analyzer, err := textproc.New(textproc.Options{StopWords: []string{}})
	if err != nil {
		t.Fatal(err)
	}
	random := rand.New(rand.NewPCG(3, 3))
	for range 300 {
		terms := analyzer.AppendTerms(nil, soup(random, []string{"b", "c", "k", "bbb", " "}, 4000))
		uses := map[uint64]int{}
		for _, term := range terms {
			uses[term.Hash]++
		}
		sorted := slices.SortedFunc(slices.Values(terms), func(a, b *textproc.Term) int {
			return cmp.Or(uses[b.Hash]-uses[a.Hash], cmp.Compare(a.Stem, b.Stem))
		})
		var want []uint64
		for _, term := range sorted {
			want = append(want, term.Hash)
		}
		want = slices.Compact(want)
		want = want[:min(len(want), vectorLength)]
		slices.Sort(want)
		if got := vocabularyOf(terms).vector; !slices.Equal(got, want) {
			t.Fatalf("of %d words the vector has %d stems, and not the %d most frequent", len(terms), len(got), len(want))
		}
	}
}

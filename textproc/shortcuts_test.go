package textproc

import (
	"math/rand/v2"
	"strings"
	"testing"
)

// mixedTexts returns random texts in which ASCII meets all that changes where a word ends, or how it folds.
func mixedTexts() (texts []string) {
	parts := append(strings.Fields("a C Rye oats 42 + ++ # . - é É ß ﬁ Σ ς İ ™ \u0301 \u0338 \u00ad \u200d < 中 한 \u1161 \xff"),
		" ", " ", " ", "\n", "\x00", "and then some more words ", strings.Repeat("x", 15), strings.Repeat("y", 63), strings.Repeat(" ", 70))
	random := rand.New(rand.NewPCG(1, 1))
	for range 10_000 {
		var text strings.Builder
		for range random.IntN(60) {
			text.WriteString(parts[random.IntN(len(parts))])
		}
		texts = append(texts, text.String())
	}
	return append(texts, strings.Repeat("a ", 1000))
}

func TestFoldingInStretchesEqualsFoldingTheWhole(t *testing.T) {
	for _, text := range mixedTexts() {
		if got, want := Fold(text), foldByTables(text); got != want {
			t.Fatalf("Fold(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestWindowsGiveTheWordsThatSingleBytesDo(t *testing.T) {
	a, err := New(Options{})
	if err != nil {
		t.Fatal(err)
	}
	for _, text := range mixedTexts() {
		tokens := a.Tokens(text)
		for start, end := nextWord(text, 0); start < end; start, end = nextWord(text, end) {
			want := a.term(text[start:end]).Word + signsAfter(text, start, end)
			if len(tokens) == 0 || tokens[0].Start != start || tokens[0].End != end || tokens[0].Word != want {
				t.Fatalf("%q has %q at %d, but the tokens go on with %v", text, want, start, tokens)
			}
			tokens = tokens[1:]
		}
		if len(tokens) > 0 {
			t.Fatalf("%q has tokens left over: %v", text, tokens)
		}
	}
}

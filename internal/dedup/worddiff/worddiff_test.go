package worddiff

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/zeebo/xxh3"
)

func TestDiff(t *testing.T) {
	got := Diff(hashes(strings.Fields("the red fox ran")), hashes(strings.Fields("the grey fox ran off")))
	if want := []Op{{true, 0, 1, 0, 1}, {false, 1, 2, 1, 2}, {true, 2, 4, 2, 4}, {false, 4, 4, 4, 5}}; !slices.Equal(got, want) {
		t.Errorf("got %v", got)
	}
}

func TestRunsCoverBothTextsAndFindTheEdits(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, vocabulary := range []int{10, 100, 10_000} {
		a := make([]string, 3000)
		for i := range a {
			a[i] = fmt.Sprint(random.IntN(vocabulary))
		}
		b := slices.Clone(a)
		for range 30 {
			b = slices.Insert(b, random.IntN(len(b)), "new")
		}
		var atA, atB, changed int
		for _, op := range Diff(hashes(a), hashes(b)) {
			if op.AFrom != atA || op.BFrom != atB || op.Equal != slices.Equal(a[op.AFrom:op.ATo], b[op.BFrom:op.BTo]) {
				t.Fatalf("%+v after %d and %d", op, atA, atB)
			}
			atA, atB = op.ATo, op.BTo
			if !op.Equal {
				changed += op.BTo - op.BFrom
			}
		}
		if atA != len(a) || atB != len(b) || changed != 30 {
			t.Errorf("with %d words: %d changed, up to %d and %d", vocabulary, changed, atA, atB)
		}
	}
}

func hashes(words []string) (keys []uint64) {
	for _, word := range words {
		keys = append(keys, xxh3.HashString(word))
	}
	return keys
}

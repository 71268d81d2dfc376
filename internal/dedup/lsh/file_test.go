package lsh

import (
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"testing"

	"github.com/thresh/thresh/internal/model"
)

func TestAFileHasTheBucketsOfATable(t *testing.T) {
	for _, banding := range []Banding{2, 3, 4} {
		random := rand.New(rand.NewPCG(4, 4))
		inMemory, onDisk := NewTable(banding), NewTable(banding)
		var entries []Entry
		for step, count := range []int{0, 1, 300, 147} {
			for range count {
				e := Entry{ID: int64(len(entries)), Sketch: near(random, model.Sketch{}, random.Float64())}
				entries = append(entries, e)
				inMemory.Add(e.ID, &e.Sketch)
			}
			path := filepath.Join(t.TempDir(), fmt.Sprint(step))
			if err := WriteFile(path, banding, onDisk.Older, entries[len(entries)-count:]); err != nil {
				t.Fatal(err)
			}
			file, err := OpenFile(path, banding)
			if err != nil {
				t.Fatal(err)
			}
			defer file.Close()
			onDisk.Older = file
		}
		for _, e := range entries[:40] {
			for band := range banding.Bands() {
				got, want := slices.Collect(onDisk.Members(&e.Sketch, band)), slices.Collect(inMemory.Members(&e.Sketch, band))
				if !slices.EqualFunc(got, want, func(a, b *Entry) bool { return *a == *b }) {
					t.Fatalf("%d rows, band %d: got %d members, want %d", banding, band, len(got), len(want))
				}
			}
		}
	}
}

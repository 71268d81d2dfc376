package lsh

import (
	"fmt"
	"math/rand/v2"
	"os"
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

func TestDamageAnywhereShows(t *testing.T) {
	const banding Banding = 4
	random := rand.New(rand.NewPCG(5, 5))
	entries := make([]Entry, 70)
	for i := range entries {
		entries[i] = Entry{ID: int64(i), Sketch: near(random, model.Sketch{}, 0)}
	}
	path := filepath.Join(t.TempDir(), "file")
	if err := WriteFile(path, banding, nil, entries); err != nil {
		t.Fatal(err)
	}
	whole, _ := os.ReadFile(path)
	// showsIn reports whether reading all of a file fails, or of one that was made from it.
	showsIn := func(path string, extend bool) bool {
		file, err := OpenFile(path, banding)
		if err == nil && extend {
			defer file.Close()
			if err = WriteFile(path+"2", banding, file, nil); err == nil {
				file, err = OpenFile(path+"2", banding)
			}
		}
		if err != nil {
			return true
		}
		defer file.Close()
		for _, e := range entries {
			for band := range banding.Bands() {
				file.members(&e.Sketch, band, func(*Entry) bool { return true })
			}
		}
		return file.Err() != nil
	}
	if showsIn(path, false) || showsIn(path, true) {
		t.Fatal("a whole file is refused")
	}
	for at := len(whole) - 1; at >= 0; at -= 61 {
		damaged := slices.Clone(whole)
		damaged[at] ^= 1
		if err := os.WriteFile(path, damaged, 0o600); err != nil {
			t.Fatal(err)
		}
		if !showsIn(path, false) || at%8 == 0 && !showsIn(path, true) {
			t.Errorf("damage at byte %d of %d does not show", at, len(whole))
		}
	}
}

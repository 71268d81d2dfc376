package main

import (
	"slices"
	"strings"
	"testing"

	"github.com/thresh/thresh/internal/model/document"
)

func TestAlign(t *testing.T) {
	for _, c := range []struct {
		blocks, gold string
		want         []float32
	}{
		{"Home|Otters|They float.|Legal", "Otters. They float", []float32{0, 1, 1, 0}},
		{"Sea otters|Menu|Sea otters|They float", "Sea otters they float", []float32{0, 0, 1, 1}},
		{"They float. Share this", "They float", []float32{0.5}},
		{"They float", "", []float32{0}},
	} {
		doc := document.Plain(strings.ReplaceAll(c.blocks, "|", "\n\n"))
		if got := align(doc.Blocks, words(c.gold)); !slices.Equal(got, c.want) {
			t.Errorf("%s: got %v, want %v", c.blocks, got, c.want)
		}
	}
}

// Package testkit makes what tests and benchmarks need: text, loopback sites and a PostgreSQL server.
package testkit

import (
	"fmt"
	"html"
	"math/rand/v2"
	"strings"

	"github.com/zeebo/xxh3"
)

var glue = strings.Fields("the of and to in is that for with on")

// Prose returns paragraphs of about 50 words, shaped like English, with a vocabulary of the seed's own.
func Prose[Seed int | string](seed Seed, words int) []string {
	random := rand.New(rand.NewPCG(xxh3.HashString(fmt.Sprint(seed)), 0))
	const consonants, vowels = "bdfgklmnprtv", "aiou"
	vocabulary := make([]string, words)
	for i := range vocabulary {
		for range 4 {
			consonant := consonants[random.IntN(len(consonants))]
			vowel := vowels[random.IntN(len(vowels))]
			vocabulary[i] += string(consonant) + string(vowel)
		}
	}
	return ProseFrom(vocabulary, random, words)
}

// ProseFrom is [Prose] with a given vocabulary.
func ProseFrom(vocabulary []string, random *rand.Rand, words int) []string {
	const length = 50
	paragraphs := make([]string, max(1, words/length))
	for i := range paragraphs {
		var text []byte
		for n := range length {
			from := vocabulary
			if n%3 == 0 {
				from = glue
			}
			word := from[random.IntN(len(from))]
			text = append(text, word...)
			text = append(text, ' ')
		}
		paragraphs[i] = string(text[:len(text)-1]) + "."
	}
	return paragraphs
}

// Edited replaces every nth word.
func Edited(paragraphs []string, n int) (edited []string) {
	for p, paragraph := range paragraphs {
		words := strings.Fields(paragraph)
		for i := n - 1; i < len(words); i += n {
			words[i] = fmt.Sprintf("edit%dx%d", p, i)
		}
		edited = append(edited, strings.Join(words, " "))
	}
	return edited
}

// Page returns an article in a small template.
func Page(paragraphs []string, links ...string) string {
	var page strings.Builder
	page.WriteString("<!doctype html><title>Notes</title><nav>")
	for _, link := range links {
		fmt.Fprintf(&page, `<a href="%s">more</a> `, html.EscapeString(link))
	}
	page.WriteString("</nav><main><p>" + strings.Join(paragraphs, "</p><p>") + "</p></main><footer>A small press</footer>")
	return page.String()
}

// Story returns a [Page] of 200 words from a seed.
func Story[Seed int | string](seed Seed, links ...string) string {
	return Page(Prose(seed, 200), links...)
}

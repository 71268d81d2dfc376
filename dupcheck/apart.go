package dupcheck

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/thresh/thresh/textproc"
)

// Pages can pass every gate and still be different pages. The rules here look at what each has
// that the other lacks. All are symmetric.

// Words of its own that a page needs to be told apart by its headline, or without one.
const (
	ownUnderHeadline = 15
	ownBesideShared  = 40
)

func (c *Checker) tellApart(v *Verdict, a, b side, neighbours []*Profile) {
	own := min(a.ownProse(), b.ownProse())
	differ := c.headlinesDiffer(a.Profile, b.Profile)
	if c.titles {
		if v.Reason = c.subjects(a.Profile, b.Profile); v.Reason == "" {
			v.Reason = c.missedText(a.Profile, b.Profile)
		}
	}
	oneStory := !differ && a.page.Headline != "" && b.page.Headline != "" && a.opensAlike() && b.opensAlike()
	switch {
	case v.Reason != "":
	case differInNumbers(a, b):
		v.Reason = "their tables differ in their numbers"
	case c.titles && differ && own >= ownUnderHeadline && (own >= ownBesideShared || !a.opensAlike() && !b.opensAlike()):
		v.Reason, v.Shared = "each has its own headline and its own prose", a.sharedBlocks()
	case own >= ownBesideShared && !oneStory:
		v.Contested, v.Shared = true, a.sharedBlocks()
		if slices.ContainsFunc(neighbours, func(n *Profile) bool { return recursBeside(a, n) && recursBeside(b, n) }) {
			v.Reason = "what they share is a template that other pages have too"
		}
	}
}

// recursBeside reports whether a third page has the shared text too, beside prose of its own.
func recursBeside(s side, third *Profile) bool {
	x, y := sides(s.Profile, third)
	both := 0
	for i, shared := range s.covered {
		if shared && x.covered[i] {
			both++
		}
	}
	return both*10 >= count(s.covered)*8 && min(x.ownProse(), y.ownProse()) >= ownBesideShared
}

func (s side) sharedBlocks() (blocks []string) {
	for i, text := range s.page.Blocks {
		if b := s.block(i); count(b)*2 > len(b) {
			blocks = append(blocks, text)
		}
	}
	return blocks
}

func has(terms []*textproc.Term, t *textproc.Term) bool {
	return slices.ContainsFunc(terms, func(u *textproc.Term) bool { return u.Hash == t.Hash })
}

// label returns the first words of a title or headline.
func (c *Checker) label(text string) []*textproc.Term {
	return c.analyzer.AppendTerms(nil, text[:min(len(text), 1000)])
}

var titleParts = regexp.MustCompile(`\s[|–—·•»:-]+\s`)

// headlinesDiffer reports whether each page's name is in good part missing from the other's title
// and headline. A page without a headline goes by the first part of its title, or if both start
// alike, as with a site's name, by the rest.
func (c *Checker) headlinesDiffer(a, b *Profile) bool {
	missing := func(p, other *Profile) bool {
		name := p.page.Headline
		if name == "" {
			parts, theirs := titleParts.Split(p.page.Title, 2), titleParts.Split(other.page.Title, 2)
			if name = parts[0]; name == theirs[0] && len(parts) == 2 && len(parts[1]) > len(name) {
				name = parts[1]
			}
		}
		words, theirs := c.label(name), c.label(other.page.Headline+" "+other.page.Title)
		all := len(words)
		return all > 0 && len(theirs) > 0 && 3*len(slices.DeleteFunc(words, func(t *textproc.Term) bool { return has(theirs, t) })) >= all
	}
	return missing(a, b) && missing(b, a)
}

// subjects tells look-alikes such as COMMIT PREPARED and ROLLBACK PREPARED apart. Each title must
// have a word that the other lacks, and that its own body uses at least three times and twice as
// often as the other's; or one must have a number that its own body uses more often.
func (c *Checker) subjects(a, b *Profile) string {
	subject := func(p, other *Profile) (word, number string) {
		theirs := c.label(other.page.Title + " " + other.page.Headline)
		for _, t := range c.label(p.page.Title + " " + p.page.Headline) {
			switch ours, others := p.words().counts.at(t.Hash).n, other.words().counts.at(t.Hash).n; {
			case t.Stop || has(theirs, t):
			case isNumber(t) && ours > others && len(theirs) > 0:
				number = t.Stem
			case ours >= 3 && ours >= 2*others:
				word = t.Stem
			}
		}
		return word, number
	}
	wordA, numberA := subject(a, b)
	wordB, numberB := subject(b, a)
	switch {
	case wordA != "" && wordB != "":
		return fmt.Sprintf("their titles name different things: %q and %q", min(wordA, wordB), max(wordA, wordB))
	case numberA != "" || numberB != "":
		return fmt.Sprintf("their titles differ in the number %s", max(numberA, numberB))
	}
	return ""
}

// missedText guards against a main text that is only template: the headlines differ, and each page
// has more prose of its own outside the main text than the main text holds.
func (c *Checker) missedText(a, b *Profile) string {
	outweighs := func(p, other *Profile) bool {
		const paragraph = 80 // bytes
		theirs := map[string]bool{}
		for _, text := range other.page.Rest {
			theirs[text] = true
		}
		size := 0
		for _, text := range p.page.Blocks {
			size -= len(text)
		}
		for _, text := range p.page.Rest {
			if len(text) >= paragraph && !theirs[text] {
				size += len(text)
			}
		}
		return size > 0
	}
	if c.headlinesDiffer(a, b) && outweighs(a, b) && outweighs(b, a) {
		return "each has its own headline and its own prose outside the main text"
	}
	return ""
}

func isNumber(t *textproc.Term) bool {
	return !strings.ContainsFunc(t.Stem, func(r rune) bool { return !unicode.IsDigit(r) })
}

// differInNumbers reports whether the pages hold other data: they differ mostly in numbers, in
// two rows of a table, or elsewhere in more places than dates and counters take.
func differInNumbers(a, b side) bool {
	changed := func(s, other side) bool {
		const rowsNeeded, numbersNeeded, linesNeeded = 2, 12, 4
		var rows, lines, numbers, words int
		for i, text := range s.page.Blocks {
			before := numbers
			for j, covered := range s.block(i) {
				switch t := s.terms[s.starts[i]+j]; {
				case covered:
				case isNumber(t):
					numbers++
				case other.words().counts.at(t.Hash).n == 0:
					words++
				}
			}
			if numbers > before {
				if lines += min(numbers-before, 1+strings.Count(text, "\n")); strings.Contains(text, "\t") {
					rows++
				}
			}
		}
		return numbers > words && (rows >= rowsNeeded || numbers >= numbersNeeded && lines >= linesNeeded || numbers >= 3*numbersNeeded)
	}
	return changed(a, b) && changed(b, a)
}

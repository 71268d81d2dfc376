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

// paragraph is the size in bytes from which a block outside the main text counts as prose.
const paragraph = 80

func (c *Checker) tellApart(v *Verdict, a, b side, neighbours []*Profile) {
	own := min(a.ownProse(), b.ownProse())
	ample := own >= max(ownBesideShared, min(len(a.terms), len(b.terms))/20)
	differ := c.headlinesDiffer(a.Profile, b.Profile)
	if c.titles {
		if v.Reason = c.subjects(a.Profile, b.Profile); v.Reason == "" {
			v.Reason = c.missedText(a.Profile, b.Profile)
		}
	}
	named := a.page.Headline != "" || b.page.Headline != "" || c.sharesTitle(a) && c.sharesTitle(b)
	oneStory := !differ && named && (a.opensAlike() || b.opensAlike())
	switch {
	case v.Reason != "":
	case differInNumbers(a, b):
		v.Reason = "their tables differ in their numbers"
	case c.titles && differ && (ample || own >= ownUnderHeadline && !a.opensAlike() && !b.opensAlike()):
		v.Reason, v.Shared = "each has its own headline and its own prose", a.sharedBlocks()
	case !oneStory && (ample || own >= ownBesideShared && !a.opensAlike() && !b.opensAlike()):
		v.Contested, v.Shared = true, a.sharedBlocks()
		if slices.ContainsFunc(neighbours, func(n *Profile) bool { return recursBeside(a, n) && recursBeside(b, n) }) {
			v.Reason = "what they share is a template that other pages have too"
		}
	}
}

// sharesTitle reports whether a page's title is about the text that both pages have.
func (c *Checker) sharesTitle(s side) bool {
	const needed = 3
	title := slices.DeleteFunc(c.label(s.page.Title), func(t *textproc.Term) bool { return t.Stop })
	all := len(title)
	for i, t := range s.terms {
		if s.covered[i] {
			title = slices.DeleteFunc(title, func(u *textproc.Term) bool { return u.Hash == t.Hash })
		}
	}
	return all-len(title) >= max(needed, all/2)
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

var (
	titleParts = regexp.MustCompile(`\s[|–—·•»:-]+\s`)
	digits     = regexp.MustCompile(`\d+`)
)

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
// often as the other's. Or one must have a number that its own body uses more often; three times against never,
// unless the number is all that tells the titles apart, as with release notes.
func (c *Checker) subjects(a, b *Profile) string {
	oneHeadline := a.page.Headline != "" && a.page.Headline == b.page.Headline
	subject := func(p, other *Profile) (word, number string) {
		theirs := c.label(other.page.Title + " " + other.page.Headline)
		own := c.label(p.page.Title + " " + p.page.Headline)
		all, words := len(own), 0
		own = slices.DeleteFunc(own, func(t *textproc.Term) bool { return t.Stop || has(theirs, t) })
		for _, t := range own {
			if !isNumber(t) {
				words++
			}
		}
		alike := words*3 < all && !oneHeadline && len(theirs) > 0
		for _, t := range own {
			switch ours, others := p.words().counts.at(t.Hash).n, other.words().counts.at(t.Hash).n; {
			case isNumber(t) && slices.Contains(digits.FindAllString(other.page.Title, -1), t.Stem): // there with a suffix
			case isNumber(t) && ours > others && (alike || ours >= 3 && others == 0):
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

// missedText guards against a main text that is only template or introduction. Each page has far
// more prose of its own outside the main text than in it, and either the headlines differ or the
// pages are on one template, which then cannot account for that prose.
func (c *Checker) missedText(a, b *Profile) string {
	differ := c.headlinesDiffer(a, b)
	outweighs := func(p, other *Profile) bool {
		theirs := make(map[string]bool, len(other.page.Rest))
		for _, text := range other.page.Rest {
			start, end := ends(text)
			theirs[start], theirs[end] = true, true
		}
		var size, shared int
		for _, text := range p.page.Blocks {
			size -= 2 * len(text)
		}
		for _, text := range p.page.Rest {
			if start, end := ends(text); theirs[start] || theirs[end] {
				shared++
			} else if len(text) >= paragraph {
				size += len(text)
			}
		}
		return size > 0 && (differ || shared*3 >= len(p.page.Rest))
	}
	if outweighs(a, b) && outweighs(b, a) {
		return "each has much prose of its own outside the main text"
	}
	return ""
}

// ends returns a paragraph's first and last words, of which a light edit leaves one as it was.
func ends(text string) (start, end string) {
	n := min(len(text), paragraph/2)
	return text[:n], text[len(text)-n:]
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
			before, row := numbers, strings.Contains(text, "\t")
			for j, covered := range s.block(i) {
				switch t := s.terms[s.starts[i]+j]; {
				case covered:
				case isNumber(t) && (row || s.words().counts.at(t.Hash).n > other.words().counts.at(t.Hash).n):
					numbers++ // outside a table, numbers that only moved are a matter of layout
				case other.words().counts.at(t.Hash).n == 0:
					words++
				}
			}
			if numbers > before {
				if lines += min(numbers-before, 1+strings.Count(text, "\n")); row {
					rows++
				}
			}
		}
		return numbers > words && (rows >= rowsNeeded || numbers >= numbersNeeded && lines >= linesNeeded || numbers >= 3*numbersNeeded)
	}
	return changed(a, b) && changed(b, a)
}

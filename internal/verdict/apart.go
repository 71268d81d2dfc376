package verdict

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/thresh/thresh/internal/reason"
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

func (c *Checker) tellApart(v *Evidence, a, b side, neighbours []*Profile) {
	if c.titles {
		v.Reason = cmp.Or(c.subjects(a.Profile, b.Profile), c.missedText(a.Profile, b.Profile))
	}
	own, differ := min(a.ownProse(), b.ownProse()), c.headlinesDiffer(a.Profile, b.Profile)
	slotted, opening := a.fillsSlot() && b.fillsSlot(), 50
	if slotted {
		opening = ownUnderHeadline
	}
	opensOwn := own >= ownUnderHeadline && a.opensOwn(opening) && b.opensOwn(opening)
	ample := own >= ownBesideShared && (opensOwn || own >= min(len(a.terms), len(b.terms))/20 || slotted)
	switch {
	case v.Reason != "":
	case differInNumbers(a, b):
		v.Reason = reason.OtherFigures
	case c.titles && differ && (ample || opensOwn):
		v.Reason = reason.OwnHeadline
		v.Shared = a.sharedBlocks()
	case ample && (differ || !c.namesShared(a) && !c.namesShared(b)):
		v.Contested, v.Shared = true, a.sharedBlocks()
		if slices.ContainsFunc(neighbours, func(n *Profile) bool { return recursBeside(a, n) && recursBeside(b, n) }) {
			v.Reason = reason.SharedTemplate
		}
	}
}

// namesShared reports whether a page's headline or title is about the text that both pages have,
// which makes that text a story. A site's name over its template is not.
func (c *Checker) namesShared(s side) bool {
	const needed = 3
	var name []*textproc.Term
	for _, t := range c.label(s.doc.Headline + " " + s.doc.Title) {
		if !t.Stop && !has(name, t) {
			name = append(name, t)
		}
	}
	all := len(name)
	for i := range s.blocks {
		if b := s.block(i); i != s.headline && count(b)*2 > len(b) {
			name = slices.DeleteFunc(name, func(t *textproc.Term) bool { return has(s.terms[s.starts[i]:s.starts[i+1]], t) })
		}
	}
	return all-len(name) >= max(needed, all/3)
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
	for i, text := range s.blocks {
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
	return c.Analyzer.AppendTerms(nil, text[:min(len(text), 1000)])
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
		name := p.doc.Headline
		if name == "" {
			parts, theirs := titleParts.Split(p.doc.Title, 2), titleParts.Split(other.doc.Title, 2)
			if name = parts[0]; name == theirs[0] && len(parts) == 2 && len(parts[1]) > len(name) {
				name = parts[1]
			}
		}
		words, theirs := c.label(name), c.label(other.doc.Headline+" "+other.doc.Title)
		all := len(words)
		return all > 0 && len(theirs) > 0 && 3*len(slices.DeleteFunc(words, func(t *textproc.Term) bool { return has(theirs, t) })) >= all
	}
	return missing(a, b) && missing(b, a)
}

// subjects tells look-alikes such as COMMIT PREPARED and ROLLBACK PREPARED apart. Each title must
// have a word that the other lacks, and that its own body uses at least three times and twice as
// often as the other's. Or one must have a number that its own body uses more often; three times against never,
// unless the number is all that tells the titles apart, as with release notes.
func (c *Checker) subjects(a, b *Profile) reason.Reason {
	subject := func(p, other *Profile) (word, number string) {
		theirs := c.label(other.doc.Title + " " + other.doc.Headline)
		numbered := c.onlyNumbersDiffer(p, other)
		for _, t := range c.label(p.doc.Title + " " + p.doc.Headline) {
			switch ours, others := p.words().counts.at(t.Hash).n, other.words().counts.at(t.Hash).n; {
			case t.Stop || has(theirs, t):
			case isNumber(t) && slices.Contains(digits.FindAllString(other.doc.Title, -1), t.Stem): // there with a suffix
			case isNumber(t) && ours > others && (numbered || ours >= 3 && others == 0):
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
		return reason.OtherSubjects.With(min(wordA, wordB), max(wordA, wordB))
	case numberA != "" || numberB != "":
		return reason.OtherNumber.With(max(numberA, numberB))
	}
	return ""
}

// onlyNumbersDiffer reports whether two pages' names are equal but for their numbers.
// Equal headlines, such as a site's name, leave that to the titles.
func (c *Checker) onlyNumbersDiffer(a, b *Profile) bool {
	x, y := a.doc.Headline, b.doc.Headline
	if x == "" || y == "" || x == y {
		x, y = a.doc.Title, b.doc.Title
	}
	first, second := c.label(x), c.label(y)
	own := slices.DeleteFunc(slices.Concat(first, second), func(t *textproc.Term) bool {
		return t.Stop || isNumber(t) || has(first, t) && has(second, t)
	})
	// Where each has its own number, a word such as a month's name may change with it.
	return x != "" && y != "" && (len(own) == 0 || len(own)*3 <= len(first)+len(second) && ownNumber(first, second) && ownNumber(second, first))
}

func ownNumber(terms, other []*textproc.Term) bool {
	return slices.ContainsFunc(terms, func(t *textproc.Term) bool { return isNumber(t) && !has(other, t) })
}

// missedText guards against a main text that is only template or introduction. Each page has far
// more prose of its own outside the main text than in it, and either the headlines differ or the
// pages are on one template, which then cannot account for that prose.
func (c *Checker) missedText(a, b *Profile) reason.Reason {
	differ := c.headlinesDiffer(a, b)
	outweighs := func(p, other *Profile) bool {
		theirs := make(map[string]bool, len(other.rest))
		for _, text := range other.rest {
			start, end := ends(text)
			theirs[start], theirs[end] = true, true
		}
		var size, shared int
		for _, text := range p.blocks {
			size -= 2 * len(text)
		}
		for _, text := range p.rest {
			if start, end := ends(text); theirs[start] || theirs[end] {
				shared++
			} else if len(text) >= paragraph {
				size += len(text)
			}
		}
		return size > 0 && (differ || shared*3 >= len(p.rest))
	}
	if outweighs(a, b) && outweighs(b, a) {
		return reason.TextOutside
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
		for i, text := range s.blocks {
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

package products

import (
	"slices"
	"strings"
)

// side is one title of a pair.
type side struct {
	*listing
	own  []int // the places of the terms that the other title lacks
	name int   // the place where its first run of terms in common with the other title ends
}

// ownTerms finds what a's title says and b's does not, in any order.
func ownTerms(a, b *listing) side {
	s := side{listing: a}
	used := make([]bool, len(b.terms))
	for i, t := range a.terms {
		// A number or a qualifier counts each time: Book Pro with an M3 Pro. Other words are only said again.
		isCounted := t.code == "" && (t.isNumber() || a.at(i-1).isNumber())
		at := -1
		for j := range b.terms {
			if t.equals(&b.terms[j]) && (at < 0 || used[at]) && (!isCounted || !used[j]) {
				at = j
			}
		}
		if at >= 0 {
			used[at] = used[at] || t.code == ""
		} else if !slices.Contains(b.brand, t.text) && !slices.Contains(b.codes, t.code) {
			s.own = append(s.own, i)
		}
	}
	s.name = nameEnd(a, b)
	return s
}

// nameEnd returns the end of the run that starts at the first of a's terms that b has too, or -1.
func nameEnd(a, b *listing) int {
	for i, t := range a.terms {
		if j := b.find(t.text); j >= 0 {
			for i < len(a.terms) && a.at(i).text == b.at(j).text {
				i, j = i+1, j+1
			}
			return i
		}
	}
	return -1
}

// unlike returns the side without the terms that the other only spells differently.
func (s side) unlike(other side) side {
	s.own = slices.DeleteFunc(slices.Clone(s.own), func(i int) bool {
		return slices.ContainsFunc(other.own, func(j int) bool { return s.spells(i, other.listing, j) || other.spells(j, s.listing, i) })
	})
	return s
}

// spells reports whether the term at i is another way to write the other title's term at j: "wi fi"
// for "wifi", "tv" for "television", or "1 l" for "1000 ml".
func (l *listing) spells(i int, other *listing, j int) bool {
	const shortestInFull = 4 // bytes, so that XL is not short for XXL
	ours, theirs := l.at(i), other.at(j)
	if ours.isNumber() || theirs.isNumber() {
		return ours.isLargerUnitFor(theirs)
	}
	return isJoined(theirs.text, l.at(i-1).text, ours.text) || isJoined(theirs.text, ours.text, l.at(i+1).text) ||
		len(theirs.text) >= shortestInFull && isShortFor(ours.text, theirs.text) || l.at(i-1).isLargerUnitFor(other.at(j-1))
}

func isJoined(word, first, second string) bool {
	return len(word) == len(first)+len(second) && word == first+second
}

// isShortFor reports whether a word starts as a longer one does, and has its letters in their order.
func isShortFor(short, long string) bool {
	for i, r := range short {
		at := strings.IndexRune(long, r)
		if at < 0 || i == 0 && at > 0 {
			return false
		}
		long = long[at+len(string(r)):]
	}
	return true
}

func (l *listing) find(text string) int {
	return slices.IndexFunc(l.terms, func(t titleTerm) bool { return t.text == text })
}

func (l *listing) has(text string) bool { return l.find(text) >= 0 }

var noTerm titleTerm

// at returns the term at a place, which is empty beyond the title's ends.
func (l *listing) at(place int) *titleTerm {
	if place < 0 || place >= len(l.terms) {
		return &noTerm
	}
	return &l.terms[place]
}

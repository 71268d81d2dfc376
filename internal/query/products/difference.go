package products

import (
	"html"
	"maps"
	"slices"
	"strings"
)

// Variants have nearly the same title, so no score can tell them apart. We ask what differs between
// two offers, and whether that is a fact: another price or brand, one term in place of another, or a
// term added to the name. Order, spelling and a description that only one shop gives are harmless.
// One fact keeps two offers apart, whatever their score.
//
// These numbers were chosen on the labelled sets of docs/products.md and on this file's tests.
const (
	fewTerms         = 3 // by which two titles may differ and still be nearly the same
	nameTerms        = 6 // at the start of a title, which name the product
	longestQualifier = 5 // letters; Pro and Ultra are short, and words that describe are mostly longer
	longestRangeCode = 5 // characters; a code such as T14s names a range, and a longer one a product

	samePrice, otherPrice, farPrice = 1.1, 1.15, 3.0 // as ratios
)

// difference is what two offers do not have in common.
type difference struct {
	a, b   side
	size   int     // the terms that only one of them has
	code   string  // that both have, or ""; where there is one, their words count for less
	prices float64 // the ratio of the higher to the lower, or 0 if that is not known
}

// differ reports whether a fact tells two listings apart.
func differ(a, b *listing) bool {
	// One shop writes its prices and attributes one way, so there any change is a fact.
	if a.shop == b.shop && (a.priceText != b.priceText || !maps.EqualFunc(a.attributes, b.attributes, sameValue)) {
		return true
	}
	if a.shop != b.shop && len(a.gtins) > 0 && len(b.gtins) > 0 {
		return conflict(a.gtins, b.gtins)
	}
	d := difference{a: ownTerms(a, b), b: ownTerms(b, a), code: commonCode(a, b), prices: priceRatio(a.price, b.price)}
	d.a, d.b = d.a.unlike(d.b), d.b.unlike(d.a)
	d.size = len(d.a.own) + len(d.b.own)
	return d.hasOtherPrice() || d.hasOtherBrand() || d.hasSwap() || d.hasAddition(d.a, d.b) || d.hasAddition(d.b, d.a)
}

// sameValue reports whether two values of an attribute say the same. A description may be cut short.
func sameValue(a, b string) bool {
	if len(a) > len(b) {
		a, b = b, a
	}
	if len(b) <= longestOption || a == b {
		return strings.EqualFold(a, b)
	}
	part, whole := wordsIn(termsOf(html.UnescapeString(a))), wordsIn(termsOf(html.UnescapeString(b)))
	return len(set(slices.Concat(part, whole))) == len(set(whole))
}

func priceRatio(a, b Money) float64 {
	if a.Amount == 0 || b.Amount == 0 || a.Currency != b.Currency && a.Currency != "" && b.Currency != "" {
		return 0
	}
	return max(a.Amount/b.Amount, b.Amount/a.Amount)
}

// hasOtherPrice reports whether the prices are as far apart as those of a phone and its case, or
// are apart at all where a shop sells one title at several prices.
func (d difference) hasOtherPrice() bool {
	return d.prices > farPrice || d.prices > otherPrice && (d.a.variesInPrice || d.b.variesInPrice)
}

func (d difference) hasOtherBrand() bool {
	isNamed := slices.ContainsFunc(d.a.brand, d.b.has) || slices.ContainsFunc(d.b.brand, d.a.has)
	return d.code == "" && conflict(d.a.brand, d.b.brand) && !isNamed
}

func (d difference) hasSwap() bool {
	return slices.ContainsFunc(d.a.own, func(i int) bool {
		return slices.ContainsFunc(d.b.own, func(j int) bool { return d.isSwap(i, j) })
	})
}

// isSwap reports whether b's term at j is a fact in place of a's term at i.
func (d difference) isSwap(i, j int) bool {
	ours, theirs := d.a.at(i), d.b.at(j)
	sameBefore, sameAfter := d.a.at(i-1).text == d.b.at(j-1).text, d.a.at(i+1).text == d.b.at(j+1).text
	isNear, hasPartNumber := d.size <= fewTerms, len(d.code) > longestRangeCode
	switch {
	case ours.option != "" && ours.option == theirs.option: // color: red, color: blue
		return true
	case ours.isNumber() != theirs.isNumber():
		return false
	case ours.code != "" || theirs.code != "": // XM4, XM5; other codes may be a shop's own, and the score judges them
		return isNear && sameBefore && d.a.at(i-1).code != "" && d.b.at(j-1).code != ""
	case ours.measures(theirs): // 256 GB, 1 TB
		isMoreExact := hasPartNumber && d.sharesAmount(ours) || !isNear && ours.isAbout(theirs)
		return !isMoreExact || !strings.Contains(ours.text+theirs.text, ".")
	case ours.isNumber(): // volume 2, volume 3; but any number may follow a brand
		isOnePlace := isNear || ours.text == theirs.text || sameBefore && (sameAfter || i > 1)
		return isOnePlace && (!hasPartNumber || d.size == 2)
	case d.code == "" && (d.size == 2 || sameBefore && d.a.qualifies(i) && d.b.qualifies(j)): // Play OLED, Play Lite
		return true
	default: // headphones in black, headphones in silver
		return isNear && sameAfter && (sameBefore || d.a.at(i+1).text == "")
	}
}

// sharesAmount reports whether the titles agree on another amount of t's kind, as in "55 inch (54.6 inch)".
func (d difference) sharesAmount(t *titleTerm) bool {
	return slices.ContainsFunc(slices.Concat(d.a.terms, d.b.terms), func(u titleTerm) bool { return u.measures(t) && d.a.has(u.text) && d.b.has(u.text) })
}

// hasAddition reports whether a term that only s has is a fact.
func (d difference) hasAddition(s, other side) bool {
	return slices.ContainsFunc(s.own, func(i int) bool {
		switch {
		case s.qualifies(i) && s.at(i-1).isNumber(): // 15 Pro, S24+
			return d.code == "" || d.size == 1
		case d.code != "" || d.size > fewTerms || s.at(i).code != "":
			return false
		case s.qualifies(i) || d.prices > otherPrice: // Cola Zero; Digital Edition, for less
			return true
		default: // Dune Messiah, 6 x 330 ml; unless the prices agree
			next := s.at(i + d.size).text
			isInserted := i == s.name && len(other.own) == 0 && next != "" && next == other.at(other.name).text
			return isInserted && !s.isParticle(i) && (d.prices == 0 || d.prices > samePrice)
		}
	})
}

// qualifies reports whether the term at i is a short word that goes on from a name which both titles have.
func (s side) qualifies(i int) bool {
	t, before := s.at(i), s.at(i-1)
	isShort := !t.isNumber() && t.endsWord && len([]rune(t.text)) <= longestQualifier
	isAfterAmount := s.at(i-2).unit != "" && (len(before.text) <= 2 || before.text == inch)
	return isShort && i == s.name && !isAfterAmount && (before.isNumber() || i < nameTerms && !s.isParticle(i))
}

// isParticle reports whether the term at i is like "for" or "de": very short, and written small among capitals.
func (l *listing) isParticle(i int) bool {
	const longest = 3
	t := l.at(i)
	return !t.isNumber() && len(t.text) <= longest && strings.Contains(l.title, " "+t.text+" ") && l.title != strings.ToLower(l.title)
}

package verdict

import (
	"strings"

	"github.com/thresh/thresh/internal/model/document"
)

// kind is what a difference amounts to. docs/duplicates.md has a line on each.
type kind int

const (
	harmless kind = iota // text that only one side has, or that lies outside the body
	ordinary             // a typo, or a change of ordinary words in a long text
	doubtful             // such a change in a shorter text, or where no capital would show a name: it is otherWord too

	otherWord   // a change of words where they count: see [pair.isWeighty]
	ownSentence // each side has its own, in one place
	ownContent  // prose or rows of each page's own, on one template
	swapped     // one word for another throughout
	otherValue  // a number, identifier or operator in place of another; a sign or negation added
	otherName   // the pages' names are different things
)

const (
	shortText  = 60  // words below which every one counts
	mediumText = 130 // words below which one or two changes are not taken for scattered edits
	shortLine  = 20  // words up to which a line is a label or item, and an edit is to words and not to sentences
	sentence   = 8   // words from which a line is prose
	phrase     = 3   // the most words of a term
)

func (p *pair) kindOf(whole edit) kind {
	e := p.inBody(whole)
	switch {
	case e.size() == 0:
		if p.oneTemplate && isOtherValue(whole) && p.a.statesFact(whole.a) && p.b.statesFact(whole.b) {
			return otherValue
		}
		return harmless
	case !e.isSwap() && !e.a.isInsideLine() && !e.b.isInsideLine():
		if !p.a.isExtracted() && p.words < shortText && e.words() >= ownRun {
			return otherWord
		}
		return harmless
	case isOtherValue(e) && !isSlip(e), addsSign(e), addsSign(e.flipped()):
		return otherValue
	case p.timesThroughout(e) > 2:
		return swapped
	case p.isEchoed(e), p.timesThroughout(e) > 1:
		return otherWord
	case isTypo(e):
		return ordinary
	case p.isWeighty(e):
		return otherWord
	case e.isSwap() && (p.words < mediumText || e.words() == 1 && e.has(caseless, character)):
		return doubtful
	case e.words() == 1 && (e.isSwap() || e.has(word, caseless, character)):
		return ordinary
	}
	return harmless
}

// isWeighty reports whether a change of words is likely to change what is said.
func (p *pair) isWeighty(e edit) bool {
	switch {
	case p.words < shortText, isOtherValue(e), negates(e), negates(e.flipped()):
		return true
	case e.words() > shortLine, !e.isSwap() && e.a.isAtEdge():
		return false
	case e.a.has(properName, identifier) && e.b.has(properName, identifier), isOtherUnit(e):
		return true
	}
	return (p.oneTemplate || !p.a.isExtracted()) && (p.a.isTerse(e.a, e.isSwap()) || p.b.isTerse(e.b, e.isSwap()))
}

// isOtherValue reports whether a number, identifier or operator stands in place of another.
func isOtherValue(e edit) bool {
	differIn := func(c class) bool { return e.a.has(c) && e.b.has(c) && e.a.squashOnly(c) != e.b.squashOnly(c) }
	return e.words() <= shortLine/2 && (differIn(number) || differIn(identifier) || differIn(operator) || isOtherCase(e))
}

func isOtherUnit(e edit) bool {
	return e.a.len() == 1 && e.b.len() == 1 && e.a.line().from < e.a.from && e.a.text.tokens[e.a.from-1].class == number
}

// addsSign reports whether a has a sign where b has nothing, and it is no bullet or hyphen.
func addsSign(e edit) bool {
	if e.size() != 1 || !e.a.has(operator) {
		return false
	}
	tokens, at := e.a.text.tokens, e.a.from
	isFirst, isLast := at == e.a.line().from, at+1 == e.a.line().to
	switch {
	case isFirst && !isLast && tokens[at+1].spaced:
		return false
	case e.a.first() == "-":
		return isFirst || tokens[at].spaced || tokens[at-1].class == bracket
	}
	return signs[e.a.first()] || !isFirst && !isLast && tokens[at-1].class == number && tokens[at+1].class == number
}

// negates reports whether a is hardly more than b with a negation.
func negates(e edit) bool {
	if e.words() > phrase {
		return false
	}
	b := e.b.squash()
	prefix, isLonger := strings.CutSuffix(e.a.squash(), b)
	return e.a.has(negation) && !e.b.has(negation) || isLonger && len(b) > phrase && negatingPrefixes[prefix]
}

// isTerse reports whether a stretch lies where a word is seldom changed for style: in a question, a row,
// code, a short line that stands alone, or the last sentence of a file or record. An extractor often adds words to a
// short line, and a label is often put before a line or sentence, so those do not count.
func (s side) isTerse(at stretch, isSwap bool) bool {
	if at.len() == 0 {
		return false
	}
	l := at.line()
	shape := s.blocks[l.block].Kind
	isShort := l.isAlone && stretch{at.text, l.from, l.to}.words() <= shortLine
	isLast := !s.isExtracted() && l.to == len(at.text.tokens)
	mayBeAdded := !isSwap && (s.isExtracted() || at.opensLine())
	return (isShort || isLast) && !mayBeAdded || l.isQuestion || shape == document.Row || shape == document.Code
}

// swap returns the spellings of both sides of a small swap, or else none.
func (e edit) swap() [2]string {
	if !e.isSwap() || e.words() > phrase {
		return [2]string{}
	}
	return [2]string{e.a.squash(), e.b.squash()}
}

// timesThroughout returns how often a swap is made, if that is in most of the places where it could be.
func (p *pair) timesThroughout(e edit) int {
	times := p.swaps[e.swap()]
	if times < 2 || 2*times <= max(p.a.uses(e.a), p.b.uses(e.b)) {
		return 0
	}
	return times
}

// uses returns how often a side has the first token of a stretch.
func (s *side) uses(at stretch) int {
	// Most pairs ask for a few tokens, and to look for each is quicker than to count all.
	const mostSearches = 16
	wanted := at.keys()[0]
	if s.searches++; s.searches <= mostSearches {
		n := 0
		for _, key := range at.text.keys {
			if key == wanted {
				n++
			}
		}
		return n
	}
	if s.tokenCounts == nil {
		s.tokenCounts = make(counts, slotsFor(len(at.text.keys)))
		for _, key := range at.text.keys {
			s.tokenCounts.add(key)
		}
	}
	return int(s.tokenCounts.at(wanted).n)
}

// isEchoed reports whether a swap also sets the pages' titles or URLs apart.
func (p *pair) isEchoed(e edit) bool {
	isOwn := func(word string, s, other side) bool {
		const shortest = 3 // bytes; shorter words come about by chance
		return len(word) >= shortest && strings.Contains(s.label, word) && !strings.Contains(other.label, word)
	}
	swap := e.swap()
	return isOwn(swap[0], p.a, p.b) && isOwn(swap[1], p.b, p.a)
}

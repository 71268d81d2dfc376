package verdict

import (
	"regexp"
	"strings"

	"github.com/thresh/thresh/internal/model/document"
	"github.com/thresh/thresh/internal/model/reason"
)

// The second question: does a page say something of its own? On one template, what differs is
// content, whatever the extractor made of it.

const (
	// OwnWords is how much prose makes a page one of its own. It was chosen on the two labelled sets.
	OwnWords = 30

	sentence = 8 // words from which a block is prose

	// It takes two rows of facts on each page to tell them apart, or four on one. Lines that differ
	// only in numbers count half, as a few of those are a page's counters.
	factsNeeded = 8
	rowOfFacts  = 2
	numberLine  = 1
)

// ownContent returns why the pages say different things, or "".
func (c *Checker) ownContent(p *pair) reason.Reason {
	if !p.oneTemplate || p.otherLanguage || p.otherVersion {
		return "" // editions of a page differ as a matter of course, and the gates say by how much
	}
	switch {
	case min(p.a.ownProse(p.b), p.b.ownProse(p.a)) >= OwnWords:
		return reason.OwnProse
	case min(c.proseOutside(p.a, p.b), c.proseOutside(p.b, p.a)) >= OwnWords:
		return reason.TextOutside
	case c.ownFacts(p.a, p.b)+c.ownFacts(p.b, p.a) >= factsNeeded:
		return reason.OtherFacts
	}
	return ""
}

// ownProse counts the words of the compared text in paragraphs that the other page lacks.
func (s side) ownProse(other side) (words int) {
	for i, b := range s.blocks {
		cover := s.block(i)
		if len(cover) >= sentence && isOwn(cover) && b.Text != s.doc.Headline && !other.shows(b.Text) {
			words += len(cover)
		}
	}
	return words
}

// isOwn tells a block that the other page lacks from one that it has with some edits.
func isOwn(cover []bool) bool { return count(cover)*3 < len(cover) }

// proseOutside counts the words of prose outside the compared text that the other page lacks. A
// teaser is no prose of the page's own: it follows the link to its story.
func (c *Checker) proseOutside(s, other side) int {
	var ours, theirs []document.Block
	for i, b := range s.rest {
		isTeaser := b.Link || i > 0 && s.rest[i-1].Link && len(s.rest[i-1].Text) > shortBlock/2
		if len(b.Text) > shortBlock && !isTeaser && !other.shows(b.Text) {
			ours = append(ours, b)
		}
	}
	if len(ours) == 0 {
		return 0
	}
	for _, b := range other.doc.Blocks {
		if !s.shows(b.Text) {
			theirs = append(theirs, b)
		}
	}
	outside, _ := sides(c.profileOf(ours), c.profileOf(theirs))
	return outside.ownProse(other)
}

func (c *Checker) profileOf(blocks []document.Block) *Profile {
	p := &Profile{doc: &document.Document{}, blocks: blocks}
	c.analyze(p)
	return p
}

var (
	labelled = regexp.MustCompile(`^[^:.]{2,30}:\s`)
	moment   = regexp.MustCompile(`\b(?:19|20)\d\d\b|\b\d\d?:\d\d\b`) // a year, or a time of day
)

// ownFacts weighs the rows and short lines that the other page lacks. It gives 0 when the prose
// differs more than they do, as then the page was edited all over.
func (c *Checker) ownFacts(s, other side) (weight int) {
	inFacts, inProse := 0, 0
	for i, b := range s.blocks {
		cover := s.block(i)
		own := len(cover) - count(cover)
		if fact := c.weighFact(b, other); fact > 0 {
			weight += fact
			inFacts += own
		} else if len(cover) >= sentence {
			inProse += own
		}
	}
	for _, b := range s.rest {
		if fact := c.weighFact(b, other); fact == rowOfFacts {
			weight += fact
		}
	}
	if inProse > max(inFacts, sentence) {
		return 0
	}
	return weight
}

func (c *Checker) weighFact(b document.Block, other side) int {
	isRow := b.Kind == document.Row || strings.Contains(b.Text, "\t")
	if !isRow && (len(b.Text) > shortBlock || b.Link || b.Kind == document.Heading) || other.shows(b.Text) {
		return 0
	}
	var newWords, newNumbers bool
	for _, t := range c.Analyzer.AppendTerms(nil, b.Text) {
		if other.words().counts.at(t.Hash).n == 0 {
			newNumbers = newNumbers || isNumber(t.Stem)
			newWords = newWords || !isNumber(t.Stem)
		}
	}
	switch {
	case len(b.Text) <= shortBlock && moment.MatchString(b.Text):
		return 0
	case isRow && (newWords || newNumbers), labelled.MatchString(b.Text) && newWords:
		return rowOfFacts
	case newNumbers:
		return numberLine
	}
	return 0
}

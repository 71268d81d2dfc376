package verdict

import (
	"regexp"
	"strings"

	"github.com/thresh/thresh/internal/model/document"
)

// An extractor guesses where a web page's text begins and ends, and often takes in a stamp, a teaser or a
// footer. So a page's body runs from its first to its last paragraph that the other page mostly has.
// A file or record is all body. The headline is left to the names.

func (p *Profile) isExtracted() bool { return p.doc.Format == document.HTML }

// findBody notes the places of a side's first and last block of body.
func (s *side) findBody(oneTemplate bool) {
	isBody := func(i int) bool {
		b, cover := s.blocks[i], s.block(i)
		isParagraph := (len(cover) >= sentence || len(cover) >= ownRun && strings.HasSuffix(b.Text, ".")) && !isOwn(cover)
		isItem := b.Kind == document.ListItem || strings.HasSuffix(b.Text, "?")
		isContent := b.Kind == document.Code || b.Kind == document.Row || isItem && !b.Link // if the template is the same
		return (isParagraph && !b.Link || isContent && oneTemplate && !b.Frame) && b.Text != s.doc.Headline && !isStamp(b.Text)
	}
	s.first, s.last = 0, len(s.blocks)-1
	for s.isExtracted() && s.last >= 0 && !isBody(s.last) {
		s.last--
	}
	for s.isExtracted() && s.first < s.last && !isBody(s.first) {
		s.first++
	}
	if s.last < 0 {
		s.last = len(s.blocks) - 1
	}
	if s.first < s.last && s.blocks[s.first].Text == s.doc.Headline {
		s.first++
	}
}

// isOwn tells a block that the other page lacks from one that it has with some edits.
func isOwn(cover []bool) bool { return count(cover)*3 < len(cover) }

// bodyWords counts two characters of a script without spaces as one word.
func (s side) bodyWords() int {
	body := s.terms[s.starts[s.first]:s.starts[s.last+1]]
	if !s.words().isUnspaced {
		return len(body)
	}
	characters := 0
	for _, t := range body {
		if isUnspaced(t) {
			characters++
		}
	}
	return len(body) - characters/2
}

// inBody returns an edit less the tokens at its ends that are no part of the bodies.
func (p *pair) inBody(e edit) edit { return edit{p.trim(p.a, e.a), p.trim(p.b, e.b)} }

func (p *pair) trim(s side, at stretch) stretch {
	isOutside := func(l line) bool {
		return l.block < s.first || l.block > s.last || s.blocks[l.block].Link && !p.oneTemplate
	}
	for at.len() > 0 && isOutside(at.line()) {
		at.from = min(at.line().to, at.to)
	}
	for at.len() > 0 && isOutside(at.lastLine()) {
		at.to = max(at.lastLine().from, at.from)
	}
	return at
}

// statesFact reports whether a stretch outside the body is more than a stamp, a link or the headline.
func (s side) statesFact(at stretch) bool {
	b := s.blocks[at.line().block]
	return !b.Link && b.Text != s.doc.Headline && !isStamp(b.Text)
}

const longestStamp = 120 // bytes

func mayBeStamp(text string) bool { return len(text) <= longestStamp && hasDigit(text) }

func hasDigit(text string) bool { return strings.ContainsAny(text, "0123456789") }

// isCounter reports whether a line says how often or how lately a page was read or written.
func isCounter(text string) bool {
	return mayBeStamp(text) && !isSentence(text) && counters.MatchString(text)
}

// isSentence takes more than a full stop, which a label such as "41 views." may have too.
func isSentence(text string) bool {
	return strings.HasSuffix(text, ".") && strings.Count(text, " ") >= phrase
}

// isStamp also takes any line with a date or a time, unless it is a sentence, or a label such as
// "Deadline:" says what of.
func isStamp(text string) bool {
	if !mayBeStamp(text) || !moments.MatchString(text) {
		return isCounter(text)
	}
	return counters.MatchString(text) || !labelled.MatchString(text) && !strings.HasSuffix(text, ".")
}

var (
	moments  = regexp.MustCompile(`\d{4}[-/.年]\d|\d[./]\d\d?[./]\d\d|\d\.? \pL{3,}\.?,? \d{4}|\pL{3}\.? \d\d?,? \d{4}|\d:\d\d\b|©`)
	labelled = regexp.MustCompile(`^[^:.\d]{2,30}:\s`)
)

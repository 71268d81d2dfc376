package htmltree

import (
	"bytes"

	"golang.org/x/net/html/atom"
)

// withoutScripts empties a page's scripts and style sheets, so that the markup which they quote does
// not count toward its cost. From where only a parser could tell markup from text, it changes nothing.
func withoutScripts(page []byte) []byte {
	s := scriptCutter{page: page}
	for rest := fromNextBracket(page); rest != nil; {
		rest = fromNextBracket(s.pass(rest))
	}
	return append(s.out, page[s.copied:]...)
}

type scriptCutter struct {
	page, out []byte
	copied    int // The page before this byte is in out, or was cut.
	foreign   int // how many <svg> and <math> are open
	tag       tag
}

// pass goes over the markup that rest starts with. It returns what follows, or nil to stop.
func (s *scriptCutter) pass(rest []byte) []byte {
	t := &s.tag
	if !t.read(rest) {
		return afterNonTag(rest)
	}
	after := rest[len(t.source):]
	isForeign := t.atom == atom.Svg || t.atom == atom.Math
	switch {
	case t.isEnd && isForeign:
		s.foreign = max(s.foreign-1, 0)
	case t.isEnd:
	case isForeign && !t.isSelfClosed:
		s.foreign++
	case t.traits.has(rawText):
		return s.passRawText(after)
	}
	return after
}

// afterNonTag returns what follows a comment, a doctype or a stray <, or nil if that is in doubt.
func afterNonTag(rest []byte) []byte {
	if !startsComment(rest) {
		return rest[1:]
	}
	after, ok := afterComment(rest)
	if !ok || bytes.HasPrefix(rest, []byte("<![CDATA[")) {
		return nil
	}
	return after
}

// passRawText goes over the content of the last tag, which rest starts with.
func (s *scriptCutter) passRawText(rest []byte) []byte {
	text, ok := rawTextOf(&s.tag, rest)
	mayBeMarkup := s.foreign > 0 && bytes.Contains(text, []byte("<"))
	if !ok || mayBeMarkup {
		return nil
	}
	if s.tag.atom == atom.Script || s.tag.atom == atom.Style {
		from := len(s.page) - len(rest)
		s.out = append(s.out, s.page[s.copied:from]...)
		s.copied = from + len(text)
	}
	return rest[len(text):]
}

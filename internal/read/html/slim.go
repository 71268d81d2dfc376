package html

import (
	"bytes"

	"golang.org/x/net/html/atom"
)

// stubSize is how many bytes stay of what is never shown. It is more than shortText takes for a
// label, so the elements nearby are read as they would be beside the whole.
const stubSize = 256

// slim cuts scripts, style sheets and SVG paths short, which spares the parser much of a typical
// page. Every element stays, and so do JSON-LD and TeX. From where only a parser could tell markup
// from text, the page is left as it is.
func slim(page []byte) []byte {
	s := slimmer{page: page}
	for rest := fromNextBracket(page); rest != nil; {
		rest = fromNextBracket(s.pass(rest))
	}
	if s.copied == 0 {
		return page
	}
	return append(s.out, page[s.copied:]...)
}

type slimmer struct {
	page, out []byte
	copied    int // The page before this byte is in out, or was cut.
	foreign   int // how many <svg> and <math> are open
}

// pass goes over the markup that rest starts with. It returns what follows, or nil to stop.
func (s *slimmer) pass(rest []byte) []byte {
	var t tag
	if !t.read(rest) {
		return afterNonTag(rest)
	}
	after := rest[len(t.source):]
	isForeign := t.atom == atom.Svg || t.atom == atom.Math
	switch {
	case t.isEnd && isForeign:
		s.foreign = max(s.foreign-1, 0)
	case t.isEnd:
	case isForeign && !t.isSelfClosed():
		s.foreign++
	case holdsRawText(t.atom):
		return s.passRawText(&t, after)
	case s.foreign > 0 && string(t.name) == "path":
		s.shorten(rest[t.longestFrom:], t.longestTo-t.longestFrom)
	}
	return after
}

// afterNonTag returns what follows a comment, a doctype or a stray <, or nil if that is in doubt.
func afterNonTag(rest []byte) []byte {
	switch {
	case bytes.HasPrefix(rest, []byte("<!--")):
		comment, after, _ := bytes.Cut(rest[len("<!"):], []byte("-->"))
		if bytes.Contains(comment, []byte("--!>")) {
			return nil
		}
		return after
	case bytes.HasPrefix(rest, []byte("<![CDATA[")):
		return nil
	case len(rest) > 1 && (rest[1] == '!' || rest[1] == '?' || rest[1] == '/'):
		_, after, _ := bytes.Cut(rest, []byte(">"))
		return after
	}
	return rest[1:]
}

// passRawText goes over the content of t, which rest starts with.
func (s *slimmer) passRawText(t *tag, rest []byte) []byte {
	end := fromNextBracket(rest)
	for end != nil && !startsWithEndTag(end, t.name) {
		end = fromNextBracket(end[1:])
	}
	text := rest[:len(rest)-len(end)]
	mayBeMarkup := s.foreign > 0 && bytes.Contains(text, []byte("<"))
	if end == nil || mayBeMarkup || t.atom == atom.Plaintext || t.atom == atom.Script && mayHideEndTag(text) {
		return nil
	}
	isRead := bytes.Contains(t.source, []byte("json")) && bytes.Contains(t.source, []byte("application/ld")) ||
		bytes.Contains(t.source, []byte("math"))
	if t.atom == atom.Style || t.atom == atom.Script && !isRead {
		s.shorten(rest, len(text))
	}
	return end
}

// mayHideEndTag reports whether a script may go on past its first end tag, as it does after "<!-- <script>".
func mayHideEndTag(script []byte) bool {
	_, escaped, found := bytes.Cut(script, []byte("<!--"))
	return found && bytes.Contains(bytes.ToLower(escaped), []byte("<script"))
}

// shorten leaves a stub of the first size bytes of rest, which is an end of the page.
func (s *slimmer) shorten(rest []byte, size int) {
	if size <= 2*stubSize {
		return
	}
	if s.out == nil {
		s.out = make([]byte, 0, len(s.page)-size+stubSize)
	}
	from := len(s.page) - len(rest)
	s.out = append(s.out, s.page[s.copied:from+stubSize]...)
	s.copied = from + size
}

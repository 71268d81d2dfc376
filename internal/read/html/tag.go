package html

import (
	"bytes"

	"golang.org/x/net/html/atom"
)

// tag is a start or end tag as it stands in a page's source. Finding one allocates nothing, so a
// pass over all of them costs a small part of a parse.
type tag struct {
	source     []byte // from < to >, or to the end of the page
	name       []byte
	atom       atom.Atom
	isEnd      bool
	attributes int

	longestFrom, longestTo int // where in source the longest quoted value is
}

func isSpace(c byte) bool { return c == ' ' || c == '\n' || c == '\t' || c == '\r' || c == '\f' }

func endsName(c byte) bool { return c <= '>' && (c == '>' || c == '/' || isSpace(c)) }

func skipSpaces(s []byte, i int) int {
	for i < len(s) && isSpace(s[i]) {
		i++
	}
	return i
}

// read takes the tag that s starts with, as section 13.2.5 of the HTML Standard does. The first byte
// of s is a <. It reports false if that starts no tag.
func (t *tag) read(s []byte) bool {
	*t = tag{isEnd: len(s) > 1 && s[1] == '/'}
	from := len("<")
	if t.isEnd {
		from = len("</")
	}
	if from == len(s) || !isLower(s[from]|lowerCaseBit) {
		return false
	}
	i := from
	for i < len(s) && !endsName(s[i]) {
		i++
	}
	t.name = s[from:i]
	t.atom = atomOf(t.name)
	for i < len(s) && s[i] != '>' {
		if endsName(s[i]) {
			i++
		} else {
			i = t.readAttribute(s, i)
		}
	}
	t.source = s[:min(i+1, len(s))]
	return true
}

// readAttribute returns the end of the attribute that starts at s[i].
func (t *tag) readAttribute(s []byte, i int) int {
	t.attributes++
	i++ // A name may start with =.
	for i < len(s) && !endsName(s[i]) && s[i] != '=' {
		i++
	}
	i = skipSpaces(s, i)
	if i == len(s) || s[i] != '=' {
		return i
	}
	i = skipSpaces(s, i+1)
	if i == len(s) || s[i] != '"' && s[i] != '\'' {
		for i < len(s) && s[i] != '>' && !isSpace(s[i]) {
			i++
		}
		return i
	}
	from := i + 1
	size := bytes.IndexByte(s[from:], s[i])
	if size < 0 {
		return len(s)
	}
	if size > t.longestTo-t.longestFrom {
		t.longestFrom = from
		t.longestTo = from + size
	}
	return from + size + 1
}

func (t *tag) isSelfClosed() bool { return bytes.HasSuffix(t.source, []byte("/>")) }

// atomOf looks up a tag's name in any case.
func atomOf(name []byte) atom.Atom {
	var lower [len("foreignobject")]byte // No element has a longer name.
	if len(name) > len(lower) {
		return 0
	}
	for i, c := range name {
		if isUpper(c) {
			c |= lowerCaseBit
		}
		lower[i] = c
	}
	return atom.Lookup(lower[:len(name)])
}

// holdsRawText reports whether, outside SVG and MathML, an element's content is not read as markup.
func holdsRawText(a atom.Atom) bool {
	switch a {
	case atom.Script, atom.Style, atom.Title, atom.Textarea, atom.Iframe, atom.Noembed, atom.Noframes, atom.Xmp, atom.Plaintext:
		return true
	}
	return false
}

// startsWithEndTag reports whether s starts with the end tag of the element with this name.
func startsWithEndTag(s, name []byte) bool {
	end := len("</") + len(name)
	return len(s) > end && s[0] == '<' && s[1] == '/' && bytes.EqualFold(s[len("</"):end], name) && endsName(s[end])
}

// fromNextBracket returns s from its first <, or nil.
func fromNextBracket(s []byte) []byte {
	i := bytes.IndexByte(s, '<')
	if i < 0 {
		return nil
	}
	return s[i:]
}

package htmltree

import (
	"bytes"

	"golang.org/x/net/html/atom"
)

// tag is a start or end tag as it stands in a page's source. Reading one after another into the same
// value allocates next to nothing.
type tag struct {
	source     []byte // from < to >, or to the end of the page
	name       []byte
	atom       atom.Atom
	traits     trait
	attributes []attribute

	isEnd        bool
	isSelfClosed bool
	isCutOff     bool // by the end of the page
}

// attribute says where a name and its value are in a tag's source.
type attribute struct{ name, value span }

type span struct{ from, to int }

func isSpace(c byte) bool { return c == ' ' || c == '\n' || c == '\t' || c == '\r' || c == '\f' }

func endsName(c byte) bool { return c <= '>' && (c == '>' || c == '/' || isSpace(c)) }

func isLetter(c byte) bool { return 'a' <= toLower(c) && toLower(c) <= 'z' }

func toLower(c byte) byte {
	if 'A' <= c && c <= 'Z' {
		return c + 'a' - 'A'
	}
	return c
}

func skipSpaces(s []byte, i int) int {
	for i < len(s) && isSpace(s[i]) {
		i++
	}
	return i
}

// read takes the tag that s starts with, as section 13.2.5 of the HTML Standard does. The first byte
// of s is a <. It reports false if that starts no tag. It notes one attribute more than maxAttributes at most.
func (t *tag) read(s []byte) bool {
	t.isEnd = len(s) > 1 && s[1] == '/'
	from := len("<")
	if t.isEnd {
		from = len("</")
	}
	if from == len(s) || !isLetter(s[from]) {
		return false
	}
	i := from
	for i < len(s) && !endsName(s[i]) {
		i++
	}
	t.name = s[from:i]
	t.atom = atomOf(t.name)
	t.traits = traitsOf[t.atom]
	t.attributes = t.attributes[:0]
	t.isSelfClosed = false
	for i < len(s) && s[i] != '>' {
		t.isSelfClosed = s[i] == '/'
		if endsName(s[i]) {
			i++
			continue
		}
		var a attribute
		a, i = readAttribute(s, i)
		if len(t.attributes) <= maxAttributes {
			t.attributes = append(t.attributes, a)
		}
	}
	t.isCutOff = i == len(s)
	t.source = s[:min(i+1, len(s))]
	return true
}

// readAttribute returns the attribute that starts at s[i], and its end.
func readAttribute(s []byte, i int) (a attribute, end int) {
	a.name.from = i
	i++ // A name may start with =.
	for i < len(s) && !endsName(s[i]) && s[i] != '=' {
		i++
	}
	a.name.to = i
	i = skipSpaces(s, i)
	if i == len(s) || s[i] != '=' {
		return a, i
	}
	i = skipSpaces(s, i+1)
	if i == len(s) || s[i] != '"' && s[i] != '\'' {
		a.value.from = i
		for i < len(s) && s[i] != '>' && !isSpace(s[i]) {
			i++
		}
		a.value.to = i
		return a, i
	}
	size := bytes.IndexByte(s[i+1:], s[i])
	if size < 0 {
		return a, len(s)
	}
	a.value = span{from: i + 1, to: i + 1 + size}
	return a, a.value.to + 1
}

// atomOf looks up a tag's name in any case.
func atomOf(name []byte) atom.Atom {
	var lower [len("onsecuritypolicyviolation")]byte // No atom is longer.
	if len(name) > len(lower) {
		return 0
	}
	for i, c := range name {
		lower[i] = toLower(c)
	}
	return atom.Lookup(lower[:len(name)])
}

// rawTextOf returns the content of an element with raw text, which rest starts with. It reports false
// if there is no end tag, or if that is in doubt: a script goes on past it after "<!-- <script>".
func rawTextOf(t *tag, rest []byte) ([]byte, bool) {
	end := fromNextBracket(rest)
	for end != nil && !startsWithEndTag(end, t.name) {
		end = fromNextBracket(end[1:])
	}
	if end == nil || t.atom == atom.Plaintext {
		return nil, false
	}
	text := rest[:len(rest)-len(end)]
	_, escaped, isEscaped := bytes.Cut(text, []byte("<!--"))
	mayGoOn := t.atom == atom.Script && isEscaped && bytes.Contains(bytes.ToLower(escaped), []byte("<script"))
	return text, !mayGoOn
}

// startsWithEndTag reports whether s starts with the end tag of the element with this name.
func startsWithEndTag(s, name []byte) bool {
	end := len("</") + len(name)
	return len(s) > end && s[0] == '<' && s[1] == '/' && bytes.EqualFold(s[len("</"):end], name) && endsName(s[end])
}

// startsComment reports whether s, which starts with a < but no tag, starts a comment, a doctype or the like.
func startsComment(s []byte) bool { return len(s) > 1 && (s[1] == '!' || s[1] == '?' || s[1] == '/') }

// afterComment returns what follows the comment, doctype or the like that s starts with. It reports
// false if that has no end, or an unusual one.
func afterComment(s []byte) ([]byte, bool) {
	if !bytes.HasPrefix(s, []byte("<!--")) {
		_, after, found := bytes.Cut(s, []byte(">"))
		return after, found
	}
	comment, after, found := bytes.Cut(s[len("<!"):], []byte("-->"))
	return after, found && !bytes.Contains(comment, []byte("--!>"))
}

// fromNextBracket returns s from its first <, or nil.
func fromNextBracket(s []byte) []byte {
	if len(s) > 0 && s[0] == '<' { // One tag often follows another, and a search is slow to start.
		return s
	}
	i := bytes.IndexByte(s, '<')
	if i < 0 {
		return nil
	}
	return s[i:]
}

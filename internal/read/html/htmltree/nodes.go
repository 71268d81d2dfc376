package htmltree

import (
	"strings"
	"sync"
	"unicode/utf8"

	"golang.org/x/net/html"
)

// How much is allocated at once. A string that outlives its tree keeps its whole window alive, so that is small.
const (
	nodesAtOnce = 128
	windowSize  = 2048
)

// mostAttributes is for one element, since each is compared with those before it. They must fit in one slab.
const mostAttributes = 100

// nodes makes the nodes of one page, with few allocations.
type nodes struct {
	page       []byte
	window     string // a copy of a part of the page, from which strings are cut
	windowFrom int

	spare           []html.Node
	spareAttributes []html.Attribute

	nodeSlabs      slabs[html.Node]
	attributeSlabs slabs[html.Attribute]
}

// slabs are the arrays that one tree has taken from a pool.
type slabs[T any] []*[nodesAtOnce]T

var freeNodes, freeAttributes sync.Pool

func (s *slabs[T]) take(free *sync.Pool) []T {
	slab, ok := free.Get().(*[nodesAtOnce]T)
	if !ok {
		slab = new([nodesAtOnce]T)
	}
	*s = append(*s, slab)
	return slab[:]
}

func (s *slabs[T]) giveBack(free *sync.Pool) {
	for _, slab := range *s {
		clear(slab[:])
		free.Put(slab)
	}
	*s = nil
}

func (s *nodes) release() {
	s.nodeSlabs.giveBack(&freeNodes)
	s.attributeSlabs.giveBack(&freeAttributes)
}

// source returns a part of the page that starts no earlier than the last.
func (s *nodes) source(from, size int) string {
	if from+size > s.windowFrom+len(s.window) {
		s.windowFrom = from
		s.window = string(s.page[from:min(from+max(size, windowSize), len(s.page))])
	}
	return s.window[from-s.windowFrom:][:size]
}

func (s *nodes) leaf(kind html.NodeType, data string) *html.Node {
	if len(s.spare) == 0 {
		s.spare = s.nodeSlabs.take(&freeNodes)
	}
	n := &s.spare[0]
	s.spare = s.spare[1:]
	n.Type = kind
	n.Data = data
	return n
}

// element returns the node of a start tag, which stands at the byte from.
func (s *nodes) element(t *tag, from int) *html.Node {
	source := s.source(from, len(t.source))
	n := s.leaf(html.ElementNode, t.atom.String())
	n.DataAtom = t.atom
	if t.atom == 0 {
		n.Data = lowerCase(source[len("<"):][:len(t.name)])
	}
	count := len(t.attributes)
	if count == 0 {
		return n
	}
	if len(s.spareAttributes) < count {
		s.spareAttributes = s.attributeSlabs.take(&freeAttributes)
	}
	n.Attr = s.spareAttributes[:0:count]
	s.spareAttributes = s.spareAttributes[count:]
	for _, a := range t.attributes {
		key := lowerCase(source[a.name.from:a.name.to])
		if !hasAttribute(n.Attr, key) {
			n.Attr = append(n.Attr, html.Attribute{Key: key, Val: unescapeValue(source[a.value.from:a.value.to])})
		}
	}
	return n
}

// lowerCase changes only ASCII letters.
func lowerCase(name string) string {
	for i := range len(name) {
		if name[i] == toLower(name[i]) {
			continue
		}
		lower := []byte(name)
		for j, c := range lower {
			lower[j] = toLower(c)
		}
		return string(lower)
	}
	return name
}

// unescapeValue decodes the character references in an attribute's value. Unlike in text, a name
// must match whole, and not come before an =, so that "?a&copy=1" stays a query.
func unescapeValue(value string) string {
	if strings.IndexByte(value, '&') < 0 {
		return value
	}
	var out strings.Builder
	for {
		text, rest, found := strings.Cut(value, "&")
		out.WriteString(text)
		if !found {
			return out.String()
		}
		isNumber := strings.HasPrefix(rest, "#")
		after := strings.TrimLeftFunc(strings.TrimPrefix(rest, "#"), isLetterOrDigit)
		after, isEnded := strings.CutPrefix(after, ";")
		reference := value[len(text) : len(value)-len(after)]
		decoded := html.UnescapeString(reference)
		size := utf8.RuneCountInString(decoded) // A few names stand for two characters.
		isWhole := size == 1 || size == 2 && isEnded
		isParameter := !isEnded && strings.HasPrefix(after, "=")
		if isNumber || isWhole && !isParameter {
			out.WriteString(decoded)
		} else {
			out.WriteString(reference)
		}
		value = after
	}
}

func isLetterOrDigit(r rune) bool {
	return r < utf8.RuneSelf && isLetter(byte(r)) || '0' <= r && r <= '9'
}

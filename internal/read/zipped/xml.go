package zipped

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/html/charset"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/thresh/thresh/internal/model/document"
)

// maxDepth is how deeply a part's elements may nest.
const maxDepth = 1000

// Tokens reads XML within the limits. Parts are read as streams, since a tree takes many times the memory of its XML.
type Tokens struct {
	decoder *xml.Decoder
	depth   int
}

// NewTokens returns the tokens of a part's content.
func NewTokens(in io.Reader) *Tokens {
	decoder := xml.NewDecoder(&attributeGuard{in: transform.NewReader(in, unicode.BOMOverride(transform.Nop))})
	decoder.Entity = xml.HTMLEntity
	decoder.CharsetReader = func(label string, in io.Reader) (io.Reader, error) {
		if strings.HasPrefix(strings.ToLower(label), "utf") {
			return in, nil // It is decoded, or its declaration could not have been read.
		}
		return charset.NewReaderLabel(label, in)
	}
	return &Tokens{decoder: decoder}
}

// Token is that of [xml.TokenReader].
func (t *Tokens) Token() (xml.Token, error) {
	token, err := t.decoder.Token()
	switch token.(type) {
	case xml.StartElement:
		if t.depth++; t.depth >= maxDepth {
			return nil, errors.New("nested too deeply")
		}
	case xml.EndElement:
		t.depth--
	}
	return token, err
}

// maxAttributes is far above what any tag has, and above the equals signs in any one run of text.
const maxAttributes = 100_000

// attributeGuard stops at a tag with too many attributes, which the decoder would hold all at once.
type attributeGuard struct {
	in     io.Reader
	equals int // since the last tag opened
}

func (g *attributeGuard) Read(p []byte) (int, error) {
	n, err := g.in.Read(p)
	lastTag := bytes.LastIndexByte(p[:n], '<')
	if lastTag >= 0 {
		g.equals = 0
	}
	g.equals += bytes.Count(p[lastTag+1:n], []byte("="))
	if g.equals > maxAttributes {
		return 0, fmt.Errorf("a tag has over %d attributes", maxAttributes)
	}
	return n, err
}

// Element is an element or a text in the stream of a part. Its content can be read once, before the
// element after it is. What is not read is passed over.
type Element struct {
	Name, Space string // both are empty for a text
	Data        string // of a text
	Attributes  []xml.Attr

	stream *stream
	depth  int
}

type stream struct {
	tokens *Tokens
	file   *File
	part   string
}

// XML returns a part as the parent of its root. A part that is missing is empty.
func (f *File) XML(name string) Element {
	part := f.Parts[Fold(name)]
	if part == nil {
		return Element{}
	}
	in, err := part.Open()
	f.failIn(name, err)
	return Element{stream: &stream{tokens: NewTokens(in), file: f, part: name}}
}

// Content yields the elements and texts directly inside.
func (e Element) Content() iter.Seq[Element] {
	return func(yield func(Element) bool) {
		for s, more := e.stream, true; more && s != nil && s.file.err == nil && s.tokens.depth >= e.depth; {
			isInside := s.tokens.depth == e.depth
			token, err := s.tokens.Token()
			if errors.Is(err, io.EOF) {
				return
			}
			s.file.failIn(s.part, err)
			if start, ok := token.(xml.StartElement); ok && isInside {
				more = yield(Element{Name: start.Name.Local, Space: start.Name.Space, Attributes: start.Attr, stream: s, depth: e.depth + 1})
			} else if text, ok := token.(xml.CharData); ok && isInside {
				more = yield(Element{Data: string(text)})
			}
		}
	}
}

// Find yields the outermost elements inside that have one of these names.
func (e Element) Find(names ...string) iter.Seq[Element] {
	return func(yield func(Element) bool) { e.find(names, yield) }
}

func (e Element) find(names []string, yield func(Element) bool) bool {
	for child := range e.Content() {
		if slices.Contains(names, child.Name) {
			if !yield(child) {
				return false
			}
		} else if !child.find(names, yield) {
			return false
		}
	}
	return true
}

// Text returns all the text inside, with its white space.
func (e Element) Text() string {
	var text strings.Builder
	for part := range e.Find("") {
		text.WriteString(part.Data)
	}
	return text.String()
}

// Fact returns the text inside as a line of metadata.
func (e Element) Fact() string { return document.Fact(e.Text()) }

// Get returns the attribute with a local name, or "". One with a prefix wins, as r:id does over id.
func (e Element) Get(name string) (value string) {
	for _, a := range e.Attributes {
		if a.Name.Local == name && (value == "" || a.Name.Space != "") {
			value = a.Value
		}
	}
	return value
}

// Number returns an attribute that is an integer of 32 bits, or else a default.
func (e Element) Number(name string, otherwise int) int {
	if text := e.Get(name); text != "" {
		if number, err := strconv.ParseInt(text, 10, 32); err == nil {
			return int(number)
		}
	}
	return otherwise
}

// Is reports whether an attribute is true.
func (e Element) Is(name string) bool { return e.Get(name) == "true" || e.Get(name) == "1" }

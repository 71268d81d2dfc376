package html

import (
	"cmp"
	"math"
	"regexp"
	"strconv"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/thresh/thresh/internal/model/document"
)

// openElement marks the start of what an element is to the document, and reports whether an end must follow.
func (w *walker) openElement(n *html.Node) bool {
	var e document.Element
	switch n.DataAtom {
	case atom.Em, atom.I, atom.Cite, atom.Dfn, atom.Var:
		e.Kind = document.Emphasis
	case atom.Strong, atom.B:
		e.Kind = document.Strong
	case atom.Del, atom.S, atom.Strike:
		e.Kind = document.Struck
	case atom.Code, atom.Kbd, atom.Samp, atom.Tt:
		e.Kind = document.InlineCode
	case atom.A:
		e = document.Element{Kind: document.Hyperlink, Ref: value(n, "href")}
	case atom.Img:
		w.markImage(n)
		return false
	case atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6:
		e = document.Element{Kind: document.Heading, Level: n.Data[1] - '0', Ref: anchorOf(n)}
	case atom.Ul, atom.Menu, atom.Ol:
		e.Kind = document.List
		w.state.numbering = numberingOf(n)
	case atom.Li:
		e = document.Element{Kind: document.ListItem, Label: w.state.numbering.next(n)}
	case atom.Blockquote:
		e.Kind = document.Quote
	case atom.Pre, atom.Listing, atom.Xmp, atom.Plaintext:
		e = document.Element{Kind: document.Code, Label: codeLanguage(n)}
	case atom.Table:
		e.Kind = document.Table
	case atom.Tr:
		e.Kind = document.Row
	case atom.Td, atom.Th:
		isHeader := n.DataAtom == atom.Th || n.Parent.Parent != nil && n.Parent.Parent.DataAtom == atom.Thead
		e = document.Element{Kind: document.Cell, IsHeader: isHeader, Columns: spanned(n, "colspan"), Rows: spanned(n, "rowspan")}
	default:
		return false
	}
	w.doc.Mark(len(w.text), e)
	return true
}

// number returns an attribute that is an integer, or else a default.
func number(n *html.Node, key string, otherwise int) int {
	text := strings.TrimSpace(value(n, key))
	if text == "" {
		return otherwise
	}
	if count, err := strconv.ParseInt(text, 10, 32); err == nil {
		return int(count)
	}
	return otherwise
}

func spanned(cell *html.Node, key string) uint16 {
	return uint16(min(max(number(cell, key, 1)-1, 0), math.MaxUint16))
}

// numbering counts the items of an ordered list (HTML Standard, section 4.4.8). It is nil in any other.
type numbering struct{ number, step int }

func numberingOf(list *html.Node) *numbering {
	if list.DataAtom != atom.Ol {
		return nil
	}
	if !hasAttribute(list, "reversed") {
		return &numbering{number: number(list, "start", 1), step: 1}
	}
	items := 0
	for child := range list.ChildNodes() {
		if child.DataAtom == atom.Li {
			items++
		}
	}
	return &numbering{number: number(list, "start", items), step: -1}
}

func (c *numbering) next(item *html.Node) (label string) {
	if c == nil {
		return ""
	}
	shown := number(item, "value", c.number)
	c.number = shown + c.step
	return strconv.Itoa(shown) + "."
}

// anchorOf returns the fragment that leads to a heading: its own, one inside it, or one that stands just before it.
func anchorOf(heading *html.Node) string {
	nameOf := func(n *html.Node) string {
		if n.DataAtom == atom.A {
			return cmp.Or(value(n, "id"), value(n, "name"))
		}
		return value(n, "id")
	}
	if name := nameOf(heading); name != "" {
		return name
	}
	for n := range heading.Descendants() {
		if isHeading(n) {
			break // or nested headings would take quadratic time
		}
		if name := nameOf(n); name != "" {
			return name
		}
	}
	n := heading
	for range 2 * maxWrappers {
		switch before := n.PrevSibling; {
		case before == nil && n.Parent != nil:
			n = n.Parent
		case before == nil, before.FirstChild != nil, before.Type == html.TextNode && strings.TrimSpace(before.Data) != "":
			return ""
		default:
			n = before
		}
		if name := nameOf(n); name != "" {
			return name
		}
	}
	return ""
}

// languageClass knows the ways of the HTML Standard, Sphinx, GitHub, Pandoc and SyntaxHighlighter.
var languageClass = regexp.MustCompile(`(?:^|\s)(?:language-|lang-|highlight-(?:source-)?|sourceCode\s+|brush:\s*)([\w+#-]+)`)

// codeLanguage looks at a <pre>, at the <code> in it and at its wrappers.
func codeLanguage(pre *html.Node) string {
	n := pre
	for child := range pre.ChildNodes() {
		if child.DataAtom == atom.Code {
			n = child
			break
		}
	}
	for i := 0; i < maxWrappers && n != nil; i++ {
		name := cmp.Or(value(n, "data-language"), value(n, "data-lang"))
		if m := languageClass.FindStringSubmatch(value(n, "class")); m != nil {
			name = m[1]
		}
		if name != "" && name != "default" && name != "none" {
			return strings.ToLower(name)
		}
		n = n.Parent
	}
	return ""
}

package html

import (
	"cmp"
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
		w.state.itemTag = len(w.doc.Tags) + 1
	case atom.Blockquote:
		e.Kind = document.Quote
	case atom.Pre, atom.Listing, atom.Xmp, atom.Plaintext:
		e = document.Element{Kind: document.Code, Label: codeLanguage(n)}
	case atom.Table:
		e.Kind = document.Table
		w.state.table = &table{}
	case atom.Tr:
		e.Kind = document.Row
		w.startRow(n)
	case atom.Td, atom.Th:
		e = w.startCell(n)
	default:
		return false
	}
	w.doc.Mark(len(w.text), e)
	return true
}

func (w *walker) closeElement() { w.doc.Mark(len(w.text), document.Element{Kind: document.End}) }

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

// numbering counts the items of an ordered list (HTML Standard, section 4.4.8). It is nil in any other.
type numbering struct {
	number, step int
	style        string
}

func numberingOf(list *html.Node) *numbering {
	if list.DataAtom != atom.Ol {
		return nil
	}
	if !hasAttribute(list, "reversed") {
		return &numbering{number: number(list, "start", 1), step: 1, style: value(list, "type")}
	}
	items := 0
	for child := range list.ChildNodes() {
		if child.DataAtom == atom.Li {
			items++
		}
	}
	return &numbering{number: number(list, "start", items), step: -1, style: value(list, "type")}
}

func (c *numbering) next(item *html.Node) (label string) {
	if c == nil {
		return ""
	}
	shown := number(item, "value", c.number)
	c.number = shown + c.step
	return document.Numeral(shown, c.style) + "."
}

// writeTick writes the box that opens the item of a task list, or that fills a cell. One that a form would send
// is a control, and no part of the text.
func (w *walker) writeTick(input *html.Node) {
	isControl := (value(input, "name") != "" || value(input, "id") != "") && !hasAttribute(input, "disabled")
	if value(input, "type") != "checkbox" || isControl {
		return
	}
	tick := "[ ]"
	if hasAttribute(input, "checked") {
		tick = "[x]"
	}
	switch {
	case w.state.kind == document.Row:
		w.write(tick + " ")
	case w.state.kind == document.ListItem && len(w.text) == 0:
		w.write(tick + " ")
		if at := w.state.itemTag - 1; at >= 0 && w.doc.Tags[at].Label == "" && int(w.doc.Tags[at].Block) == len(w.doc.Blocks) {
			w.doc.Tags[at].Label = tick
		}
	}
}

// isStruck reports whether an element's style draws a line through its text.
func isStruck(n *html.Node) bool {
	for _, a := range n.Attr {
		switch a.Key {
		case "style":
			if strings.Contains(a.Val, "line-through") {
				return true
			}
		case "class":
			if containsAny(a.Val, "strike", "through") && struckClass.MatchString(a.Val) {
				return true
			}
		}
	}
	return false
}

var struckClass = regexp.MustCompile(`(?:^|\s)(?:strike|strikeout|[\w-]*(?:line|strike)-?through)(?:\s|$)`)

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

package markdown

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/thresh/thresh/internal/model/tree"
)

// maxNesting bounds the indent of a line. Deeper lists and quotations are written as paragraphs.
const maxNesting = 16

// Write returns a tree as Markdown. Resolve makes a reference absolute, or returns "" to leave it out.
func Write(root *tree.Node, resolve func(ref string) string) string {
	w := writer{resolve: resolve}
	w.content(root, style{})
	return w.join()
}

// writer gathers the blocks of one container: the document, an item or a quotation.
type writer struct {
	resolve func(string) string
	nesting int

	blocks []block
	line   []run // of the open paragraph
}

type block struct {
	text   string
	marker string // of a list: its bullet, or the sign after its numbers
	tight  bool   // it may follow a paragraph without a blank line
}

func (w *writer) inner() *writer { return &writer{resolve: w.resolve, nesting: w.nesting + 1} }

func (w *writer) add(b block) {
	w.endParagraph()
	if b.text != "" {
		w.blocks = append(w.blocks, b)
	}
}

func (w *writer) endParagraph() {
	text := writeRuns(w.line, inParagraph)
	w.line = nil
	if text != "" {
		w.blocks = append(w.blocks, block{text: text})
	}
}

func (w *writer) join() string {
	w.endParagraph()
	var out strings.Builder
	for i, b := range w.blocks {
		switch {
		case i == 0:
		case i == 1 && b.tight && w.nesting > 0:
			out.WriteString("\n")
		default:
			out.WriteString("\n\n")
		}
		out.WriteString(b.text)
	}
	return out.String()
}

func (w *writer) content(n *tree.Node, s style) {
	for _, child := range n.Children {
		w.node(child, s)
	}
}

func (w *writer) node(n *tree.Node, s style) {
	mayNest := w.nesting < maxNesting
	switch {
	case n.Kind == tree.Text, n.Kind == tree.Image:
		w.line = w.appendRuns(w.line, n, s)
	case n.Kind < tree.Image:
		w.content(n, w.styleIn(n, s))
	case n.Kind == tree.Heading:
		w.heading(n, s)
	case n.Kind == tree.Code:
		w.add(block{text: fenced(n)})
	case n.Kind == tree.List && mayNest:
		w.list(n, s)
	case n.Kind == tree.Quote && mayNest:
		quoted := w.inner()
		quoted.content(n, s)
		w.add(block{text: prefixed(quoted.join(), "> ", "> ")})
	case n.Kind == tree.Table && isData(n):
		w.table(n, s)
	default:
		w.endParagraph()
		w.content(n, s)
		w.endParagraph()
	}
}

func (w *writer) heading(n *tree.Node, s style) {
	const deepest, unknown = 6, 2
	level := min(n.Level, deepest)
	if level < 1 {
		level = unknown
	}
	if text := writeRuns(w.appendRuns(nil, n, s), inHeading); text != "" {
		w.add(block{text: strings.Repeat("#", level) + " " + text})
	}
}

func (w *writer) list(n *tree.Node, s style) {
	const largestNumber = 99_999_999 // with the items after it, within the nine digits that Markdown allows
	w.endParagraph()
	marker, other := "-", "*"
	if n.Numbered {
		marker, other = ".", ")"
	}
	if len(w.blocks) > 0 && w.blocks[len(w.blocks)-1].marker == marker {
		marker = other // or the two lists would become one
	}
	start := min(max(n.Start, 0), largestNumber)
	var lines []string
	for _, item := range itemsOf(n) {
		inner := w.inner()
		inner.content(item, s)
		text := inner.join()
		if text == "" {
			continue
		}
		lead := marker + " "
		if n.Numbered {
			lead = strconv.Itoa(start+len(lines)) + lead
		}
		lines = append(lines, prefixed(text, lead, strings.Repeat(" ", len(lead))))
	}
	w.add(block{text: strings.Join(lines, "\n"), marker: marker, tight: !n.Numbered || start == 1})
}

// itemsOf returns a list's items. What stands between them, such as a list, goes with the one before.
func itemsOf(list *tree.Node) (items []*tree.Node) {
	for _, child := range list.Children {
		switch {
		case child.Kind == tree.Item:
			items = append(items, &tree.Node{Children: []*tree.Node{child}})
		case child.Kind == tree.Group && child.Last(tree.Item) != nil:
			items = append(items, itemsOf(child)...)
		case len(items) == 0:
			items = append(items, &tree.Node{Children: []*tree.Node{child}})
		default:
			items[len(items)-1].Add(child)
		}
	}
	return items
}

// prefixed puts first before the first line of a text, and rest before the others.
func prefixed(text, first, rest string) string {
	var out strings.Builder
	for line := range strings.Lines(text) {
		if line == "\n" {
			first = strings.TrimSpace(first)
		}
		out.WriteString(first + line)
		first = rest
	}
	return out.String()
}

var languageName = regexp.MustCompile(`^[\w+#.-]{1,30}$`)

func fenced(n *tree.Node) string {
	var code strings.Builder
	writeLiteral(&code, n)
	text := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(code.String())
	text = strings.TrimLeft(strings.TrimRight(text, " \t\n"), "\n")
	if text == "" {
		return ""
	}
	fence := strings.Repeat("`", max(3, mostBackticks(text)+1))
	return fence + languageName.FindString(n.Language) + "\n" + text + "\n" + fence
}

func writeLiteral(out *strings.Builder, n *tree.Node) {
	if n.Kind == tree.Text {
		out.WriteString(n.Text)
	}
	for _, child := range n.Children {
		writeLiteral(out, child)
	}
}

func mostBackticks(text string) (most int) {
	inARow := 0
	for i := range len(text) {
		inARow++
		if text[i] != '`' {
			inARow = 0
		}
		most = max(most, inARow)
	}
	return most
}

package markdown

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/thresh/thresh/internal/model/document"
)

// maxNesting bounds the indent of a line. Deeper lists and quotations are written as paragraphs.
const maxNesting = 16

// Write returns a tree as Markdown. Its references must be [Resolved].
func Write(root *document.Node) string {
	var w writer
	w.content(root, style{})
	return w.join()
}

// writer gathers the blocks of one container: the document, an item or a quotation.
type writer struct {
	nesting int

	blocks []block
	line   []run // of the open paragraph
}

type block struct {
	text   string
	marker string // of a list: its bullet, or the sign after its numbers
	tight  bool   // it may follow a paragraph without a blank line
}

func (w *writer) inner() *writer { return &writer{nesting: w.nesting + 1} }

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

func (w *writer) content(n *document.Node, s style) {
	for _, child := range n.Children {
		w.node(child, s)
	}
}

func (w *writer) node(n *document.Node, s style) {
	mayNest := w.nesting < maxNesting
	switch {
	case n.Kind == document.Run, n.Kind == document.Image:
		w.line = appendRuns(w.line, n, s)
	case n.Kind.IsInline():
		w.content(n, styleIn(n, s))
	case n.Kind == document.Heading:
		w.heading(n, s)
	case n.Kind == document.Code:
		w.add(block{text: fenced(n)})
	case n.Kind == document.List && mayNest:
		w.list(n, s)
	case n.Kind == document.Quote && mayNest:
		quoted := w.inner()
		quoted.content(n, s)
		w.add(block{text: prefixed(quoted.join(), "> ", "> ")})
	case n.Kind == document.Table && IsData(n):
		w.table(n, s)
	default:
		w.endParagraph()
		w.content(n, s)
		w.endParagraph()
	}
}

func (w *writer) heading(n *document.Node, s style) {
	const deepest, unknown = 6, 2
	level := min(int(n.Level), deepest)
	if level < 1 {
		level = unknown
	}
	if text := writeRuns(appendRuns(nil, n, s), inHeading); text != "" {
		w.add(block{text: strings.Repeat("#", level) + " " + text})
	}
}

// ordinal is a label that Markdown has a form for.
var ordinal = regexp.MustCompile(`^(\d{1,9})[.)]$`)

// list writes each run of items that count up by one, or that have no such number, as one list. A reader of Markdown
// numbers items by itself, so any other number needs a list of its own.
func (w *writer) list(n *document.Node, s style) {
	w.endParagraph()
	var run block
	var lines []string
	next := 0 // the number that goes on with the run; 0 is a bullet
	for _, item := range itemsOf(n) {
		text, digits := w.item(item, s)
		if text == "" {
			continue
		}
		number, _ := strconv.Atoi(digits) // a bullet has none
		if len(lines) == 0 || number != next || digits == "0" {
			run.text = strings.Join(lines, "\n")
			w.add(run)
			run, lines = block{marker: w.freeMarker(digits != ""), tight: digits == "" || number == 1}, nil
		}
		if next = 0; digits != "" {
			next = number + 1
		}
		lead := digits + run.marker + " "
		lines = append(lines, prefixed(text, lead, strings.Repeat(" ", len(lead))))
	}
	run.text = strings.Join(lines, "\n")
	w.add(run)
}

// freeMarker returns one that does not join a list to the one before.
func (w *writer) freeMarker(isNumbered bool) string {
	marker, other := "-", "*"
	if isNumbered {
		marker, other = ".", ")"
	}
	if len(w.blocks) > 0 && w.blocks[len(w.blocks)-1].marker == marker {
		return other
	}
	return marker
}

// item returns an item's content, and its number if that is to be the list's. Any other label stays in the text.
func (w *writer) item(item *document.Node, s style) (text, digits string) {
	label := item.Label
	isTick := label == "[x]" || label == "[ ]"
	if m := ordinal.FindStringSubmatch(label); m != nil {
		digits = m[1]
	}
	inner := w.inner()
	if digits == "" && !isTick && label != "" {
		inner.line = []run{{text: label + " "}}
	}
	inner.content(withoutLabel(item, label), s)
	if text = inner.join(); isTick && text != "" {
		text = label + " " + text
	}
	return text, digits
}

// withoutLabel returns a node less the label that its text may begin with.
func withoutLabel(n *document.Node, label string) *document.Node {
	if label == "" {
		return n
	}
	less := *n
	less.Text = strings.TrimPrefix(n.Text, label+" ")
	if len(n.Children) > 0 {
		less.Children = slices.Concat([]*document.Node{withoutLabel(n.Children[0], label)}, n.Children[1:])
	}
	return &less
}

// itemsOf returns a list's items. What stands between them, such as a list, goes with the one before.
func itemsOf(list *document.Node) (items []*document.Node) {
	for _, child := range list.Children {
		switch {
		case child.Kind == document.ListItem:
			items = append(items, &document.Node{Element: child.Element, Children: slices.Clip(child.Children)})
		case len(items) == 0:
			items = append(items, &document.Node{Children: []*document.Node{child}})
		default:
			last := items[len(items)-1]
			last.Children = append(last.Children, child)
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

func fenced(n *document.Node) string {
	var code strings.Builder
	writeLiteral(&code, n)
	text := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(code.String())
	text = strings.TrimLeft(strings.TrimRight(text, " \t\n"), "\n")
	if text == "" {
		return ""
	}
	fence := strings.Repeat("`", max(3, mostBackticks(text)+1))
	return fence + languageName.FindString(n.Label) + "\n" + text + "\n" + fence
}

func writeLiteral(out *strings.Builder, n *document.Node) {
	if n.Kind == document.Run {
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

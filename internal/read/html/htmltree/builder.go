package htmltree

import (
	"bytes"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// builder makes the tree of a page that only leaves out tags or has some too many. It gives up where
// the standard would move or copy a node, as for formatting that is left open, or text between the rows
// of a table.
//
// So the active formatting elements are the open ones, and the open elements tell the insertion mode.
// The builder needs neither the standard's list of the former nor its variable for the latter.
type builder struct {
	page []byte
	at   int // the start of what is being read
	tag  tag

	nodes    nodes
	open     []element   // the document first
	cutShort []atom.Atom // formatting elements that were closed with one around them

	root, head, body *html.Node // each nil until it is opened
	form             *html.Node // the last one opened, until its end tag
	templates        int        // how many are open
	commentsGoTo     *html.Node // after </body> and </html>
	doctype          []byte
	isQuirky         *bool // nil until a table asks

	rejoined   int // bytes of text that were copied to add more to them
	hasGivenUp bool
}

// element is an open one.
type element struct {
	*html.Node
	traits trait
}

// build returns the tree of a page, or false if that needs more than a [builder] can do.
func build(page []byte) (Tree, bool) {
	if bytes.IndexByte(page, 0) >= 0 {
		return Tree{}, false
	}
	if bytes.IndexByte(page, '\r') >= 0 {
		page = bytes.ReplaceAll(bytes.ReplaceAll(page, []byte("\r\n"), []byte("\n")), []byte("\r"), []byte("\n"))
	}
	document := &html.Node{Type: html.DocumentNode}
	b := builder{page: page, nodes: nodes{page: page}, open: []element{{Node: document, traits: special | boundary}}}
	for b.at < len(page) && !b.hasGivenUp {
		b.readNext()
	}
	return Tree{Root: document, nodes: b.nodes}, b.body != nil && !b.hasGivenUp
}

func (b *builder) giveUp() { b.hasGivenUp = true }

// readNext reads one text, tag or comment.
func (b *builder) readNext() {
	rest := b.page[b.at:]
	if len(b.cutShort) > 0 {
		b.readLateEndTag(rest)
		return
	}
	if b.startsWithExpectedEnd(rest) {
		b.at += len("</>") + len(b.top().Data)
		b.pop()
		return
	}
	if size := textSize(rest); size > 0 {
		b.text(html.UnescapeString(b.nodes.source(b.at, size)))
		b.at += size
		return
	}
	t := &b.tag
	if !t.read(rest) {
		b.readComment(rest)
		return
	}
	if t.isCutOff || len(t.attributes) > mostAttributes {
		b.giveUp()
		return
	}
	if t.atom != atom.Html {
		b.commentsGoTo = nil
	}
	if t.isEnd {
		b.end(t)
		b.at += len(t.source)
		return
	}
	n := b.nodes.element(t, b.at)
	b.at += len(t.source)
	b.start(element{Node: n, traits: t.traits})
}

// startsWithExpectedEnd reports whether s starts with an end tag that does no more than end the innermost
// element. Nearly every second tag is one, and need not be taken apart.
func (b *builder) startsWithExpectedEnd(s []byte) bool {
	top := b.top()
	end := len("</") + len(top.Data)
	if len(s) <= end || s[0] != '<' || s[1] != '/' || s[end] != '>' || string(s[len("</"):end]) != top.Data {
		return false
	}
	return b.body != nil && b.commentsGoTo == nil && top.Node != b.body && top.Node != b.form && top.DataAtom != atom.Template
}

// readLateEndTag takes the </i> of "<b><i></b></i>". After anything else, <i> would be opened again.
func (b *builder) readLateEndTag(rest []byte) {
	last := len(b.cutShort) - 1
	isEndTag := rest[0] == '<' && b.tag.read(rest) && b.tag.isEnd && !b.tag.isCutOff
	if !isEndTag || b.tag.atom != b.cutShort[last] || b.find(b.tag.atom, 0) > 0 || b.top().traits.has(tableFrame) {
		b.giveUp()
		return
	}
	b.cutShort = b.cutShort[:last]
	b.at += len(b.tag.source)
}

// textSize returns how many bytes of s come before the first tag or comment.
func textSize(s []byte) int {
	for rest := fromNextBracket(s); len(rest) > 1; rest = fromNextBracket(rest[1:]) {
		if isLetter(rest[1]) || startsComment(rest) {
			return len(s) - len(rest)
		}
	}
	return len(s)
}

func (b *builder) readComment(rest []byte) {
	after, ok := afterComment(rest)
	source := rest[:len(rest)-len(after)]
	isDoctype := bytes.EqualFold(source[:min(len(source), len("<!doctype"))], []byte("<!doctype"))
	mayBeText := b.top().traits.has(foreign) && bytes.HasPrefix(source, []byte("<![CDATA["))
	switch {
	case !ok, mayBeText, isDoctype && (b.commentsGoTo != nil || b.top().DataAtom == atom.Colgroup):
		b.giveUp()
	case isDoctype && b.root == nil && b.doctype == nil:
		b.doctype = source
	case isDoctype:
		// Only the first counts.
	case b.commentsGoTo != nil:
		b.commentsGoTo.AppendChild(b.nodes.leaf(html.CommentNode, ""))
	default:
		b.top().AppendChild(b.nodes.leaf(html.CommentNode, ""))
	}
	b.at += len(source)
}

// readRawText reads the content and the end tag of the element that was just opened.
func (b *builder) readRawText() {
	content, ok := rawTextOf(&b.tag, b.page[b.at:])
	if !ok {
		b.giveUp()
		return
	}
	text := b.nodes.source(b.at, len(content))
	switch b.top().DataAtom {
	case atom.Title:
		text = html.UnescapeString(text)
	case atom.Textarea:
		text = withoutFirstNewline(html.UnescapeString(text))
	}
	b.addText(text)
	b.pop()
	b.at += len(content)
	if !b.tag.read(b.page[b.at:]) || b.tag.isCutOff {
		b.giveUp()
	}
	b.at += len(b.tag.source)
}

const spaces = " \t\n\f\r"

func isBlank(text string) bool { return strings.TrimLeft(text, spaces) == "" }

func withoutFirstNewline(text string) string {
	return strings.TrimPrefix(strings.TrimPrefix(text, "\r"), "\n")
}

func (b *builder) text(text string) {
	if b.isBeforeBody() {
		text = b.textBeforeBody(text)
	}
	top := b.top()
	if b.commentsGoTo != nil && !isBlank(text) {
		b.commentsGoTo = nil
	}
	if top.traits.has(tableFrame) && !isBlank(text) {
		b.giveUp()
	}
	startsCode := (top.DataAtom == atom.Pre || top.DataAtom == atom.Listing) && top.FirstChild == nil
	if startsCode {
		text = withoutFirstNewline(text)
	}
	b.addText(text)
}

func (b *builder) addText(text string) {
	last := b.top().LastChild
	switch {
	case text == "":
	case last == nil || last.Type != html.TextNode:
		b.top().AppendChild(b.nodes.leaf(html.TextNode, text))
	case b.rejoined > len(b.page):
		b.giveUp()
	default: // A tag between the two was ignored.
		b.rejoined += len(last.Data)
		last.Data += text
	}
}

func (b *builder) top() element { return b.open[len(b.open)-1] }

func (b *builder) pop() { b.open = b.open[:len(b.open)-1] }

// push adds an element to the innermost open one, and opens it.
func (b *builder) push(e element) {
	b.top().AppendChild(e.Node)
	b.open = append(b.open, e)
	if len(b.open) > maxDepth {
		b.giveUp()
	}
}

// insert is push for an HTML element, which may be complete at once.
func (b *builder) insert(e element) {
	b.push(e)
	switch {
	case e.traits.has(void):
		b.pop()
	case e.traits.has(rawText):
		b.readRawText()
	case e.DataAtom == atom.Template:
		b.templates++
	}
}

// implied returns an element whose start tag was left out.
func (b *builder) implied(a atom.Atom) element {
	n := b.nodes.leaf(html.ElementNode, a.String())
	n.DataAtom = a
	return element{Node: n, traits: traitsOf[a]}
}

// find returns the place of the innermost open element of a kind, or 0. It looks past none with the traits.
func (b *builder) find(a atom.Atom, stop trait) int {
	for i := len(b.open) - 1; i > 0; i-- {
		if b.open[i].DataAtom == a {
			return i
		}
		if b.open[i].traits.has(stop) {
			break
		}
	}
	return 0
}

// findAny is find for any element that has one of the wanted traits.
func (b *builder) findAny(wanted, stop trait) int {
	for i := len(b.open) - 1; i > 0; i-- {
		if b.open[i].traits.has(wanted) {
			return i
		}
		if b.open[i].traits.has(stop) {
			break
		}
	}
	return 0
}

// close closes the element at a place, and those in it. Place 0 closes nothing.
func (b *builder) close(place int) {
	if place == 0 {
		return
	}
	if len(b.cutShort) > 0 {
		b.giveUp()
	}
	for _, inner := range b.open[place+1:] {
		if inner.traits.has(marker) {
			b.giveUp()
		}
		if inner.traits.has(formatting) {
			b.cutShort = append(b.cutShort, inner.DataAtom)
		}
	}
	b.open = b.open[:place]
}

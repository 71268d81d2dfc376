package html

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/thresh/thresh/internal/model/document"
	"github.com/thresh/thresh/internal/model/tree"
)

// A page's structure is not stored. For Markdown the page is walked again, with a recorder that
// files each piece of text under its elements. What did not end up in the main text is then cut away.

// Structure returns the main text of a page as a tree, and the <base> of its references. Where the
// stored blocks are those of the page, their marks say what the main text is.
func Structure(body []byte, contentType string, s Selectors, stored []document.Block) (root *tree.Node, base string, err error) {
	root = &tree.Node{Kind: tree.Group}
	r := &recorder{open: root, blockOf: map[*tree.Node]int{}}
	l, err := lay(body, contentType, s, r)
	if err != nil {
		return nil, "", err
	}
	if !slices.EqualFunc(stored, l.doc.Blocks, func(a, b document.Block) bool { return a.Text == b.Text }) {
		l.MarkMain(trained())
		stored = l.doc.Blocks
	}
	r.cut(root, stored)
	return root, l.doc.Base, nil
}

type recorder struct {
	open    *tree.Node
	blockOf map[*tree.Node]int // of each text and image; after one between blocks, the next
}

func (r *recorder) add(leaf *tree.Node, block int) { r.blockOf[r.open.Add(leaf)] = block }

// recordText notes text that has just gone into the open block.
func (w *walker) recordText(text []byte) {
	if w.recorder != nil && len(text) > 0 {
		w.recorder.add(&tree.Node{Text: string(text)}, len(w.spans))
	}
}

// recordGap notes the end of a block that no element's end explains.
func (w *walker) recordGap() {
	if w.recorder != nil {
		w.recorder.open.Add(&tree.Node{Kind: tree.Group})
	}
}

// recordElement opens the node of an element, if it has one, and returns what closes it.
func (w *walker) recordElement(n *html.Node, s shape) (leave func()) {
	r := w.recorder
	outer := r.open
	switch node := nodeFor(n, s); {
	case w.state.muted, s == unseen, node.Kind == tree.Text:
	case node.Kind == tree.Image:
		r.add(&node, len(w.spans))
	default:
		r.open = outer.Add(&node)
	}
	return func() { r.open = outer }
}

func isInFigure(n *html.Node) bool {
	for range maxWrappers {
		n = n.Parent
		if n == nil || n.DataAtom == atom.Figure {
			return n != nil
		}
	}
	return false
}

// nodeFor returns an empty text for an element that has no node.
func nodeFor(n *html.Node, s shape) tree.Node {
	switch n.DataAtom {
	case atom.Em, atom.I, atom.Cite, atom.Dfn, atom.Var:
		return tree.Node{Kind: tree.Emphasis}
	case atom.Strong, atom.B:
		return tree.Node{Kind: tree.Strong}
	case atom.Del, atom.S, atom.Strike:
		return tree.Node{Kind: tree.Struck}
	case atom.Code, atom.Kbd, atom.Samp, atom.Tt:
		return tree.Node{Kind: tree.InlineCode}
	case atom.Img:
		if value(n, "alt") != "" && !isDecoration(n) || isInFigure(n) {
			return tree.Node{Kind: tree.Image, Text: value(n, "alt"), URL: cmp.Or(value(n, "data-src"), value(n, "src"))}
		}
	case atom.A:
		return tree.Node{Kind: tree.Link, URL: value(n, "href")}
	case atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6:
		return tree.Node{Kind: tree.Heading, Level: int(n.Data[1] - '0')}
	case atom.Ul, atom.Menu, atom.Ol:
		return tree.Node{Kind: tree.List, Numbered: n.DataAtom == atom.Ol, Start: number(n, "start")}
	case atom.Li:
		return tree.Node{Kind: tree.Item}
	case atom.Blockquote:
		return tree.Node{Kind: tree.Quote}
	case atom.Pre, atom.Listing, atom.Xmp, atom.Plaintext:
		return tree.Node{Kind: tree.Code, Language: codeLanguage(n)}
	case atom.Table:
		return tree.Node{Kind: tree.Table}
	case atom.Tr:
		return tree.Node{Kind: tree.Row}
	case atom.Td, atom.Th:
		isHeader := n.DataAtom == atom.Th || n.Parent.Parent != nil && n.Parent.Parent.DataAtom == atom.Thead
		return tree.Node{Kind: tree.Cell, IsHeader: isHeader, Columns: number(n, "colspan") - 1, Rows: number(n, "rowspan") - 1}
	}
	if s == block {
		return tree.Node{Kind: tree.Group}
	}
	return tree.Node{}
}

// number returns an attribute that counts from 1 unless it says otherwise.
func number(n *html.Node, key string) int {
	if count, err := strconv.ParseInt(strings.TrimSpace(value(n, key)), 10, 32); err == nil {
		return int(count)
	}
	return 1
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

// holding says what text is below a node.
type holding struct{ main, other bool }

// cut removes all but the main text from a tree. An image stays if main text is on both sides of
// it, or is all that the nearest element with text has.
func (r *recorder) cut(n *tree.Node, blocks []document.Block) (h holding, images []*tree.Node) {
	isMain := func(i int) bool { return 0 <= i && i < len(blocks) && blocks[i].Main }
	switch n.Kind {
	case tree.Text:
		hasText := strings.TrimSpace(n.Text) != ""
		h = holding{main: hasText && isMain(r.blockOf[n]), other: hasText && !isMain(r.blockOf[n])}
		if h.other {
			n.Text = ""
		}
		return h, nil
	case tree.Image:
		return h, []*tree.Node{n}
	}
	for _, child := range n.Children {
		inner, undecided := r.cut(child, blocks)
		h = holding{main: h.main || inner.main, other: h.other || inner.other}
		images = append(images, undecided...)
	}
	if !h.main && !h.other {
		return h, images
	}
	for _, image := range images {
		if next := r.blockOf[image]; h.other && (!isMain(next-1) || !isMain(next)) {
			image.URL = ""
		}
	}
	return h, nil
}

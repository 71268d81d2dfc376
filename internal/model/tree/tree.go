// Package tree holds a document's structure, from which Markdown is written.
package tree

import (
	"slices"
	"strings"

	"github.com/thresh/thresh/internal/model/document"
)

// Kind is what a node stands for.
type Kind uint8

// The kinds up to Image are inline.
const (
	Text Kind = iota // a line feed in it is a line break
	Emphasis
	Strong
	Struck
	InlineCode
	Link
	Image

	Group // sets its content apart from that around it
	Heading
	List
	Item
	Quote
	Code
	Table
	Row
	Cell
)

// Node is a part of a document. As in HTML, any node may hold any other.
type Node struct {
	Kind     Kind
	Children []*Node

	Text          string // of Text; of an Image, its description
	URL           string // of a Link or Image
	Language      string // of Code
	Level         int    // of a Heading, from 1
	Numbered      bool   // a List
	Start         int    // the first number of such a List
	IsHeader      bool   // a Cell
	Columns, Rows int    // that a Cell spans beyond its own
}

// Add appends a child, and returns it.
func (n *Node) Add(child *Node) *Node {
	n.Children = append(n.Children, child)
	return child
}

// Last returns the last child if it is of a kind, or nil.
func (n *Node) Last(kind Kind) *Node {
	if len(n.Children) > 0 && n.Children[len(n.Children)-1].Kind == kind {
		return n.Children[len(n.Children)-1]
	}
	return nil
}

// Has reports whether a node below n passes a test.
func (n *Node) Has(test func(*Node) bool) bool {
	return slices.ContainsFunc(n.Children, func(child *Node) bool { return test(child) || child.Has(test) })
}

// FromBlocks returns as much structure as a document's main blocks tell by themselves.
func FromBlocks(blocks []document.Block) *Node {
	root := &Node{Kind: Group}
	for _, b := range blocks {
		if !b.Main {
			continue
		}
		switch b.Kind {
		case document.Heading:
			root.Add(&Node{Kind: Heading, Level: int(b.Level), Children: inlinesOf(b, 0, len(b.Text))})
		case document.Code:
			root.Add(&Node{Kind: Code, Children: inlinesOf(b, 0, len(b.Text))})
		case document.ListItem:
			listFor(root, b).Add(&Node{Kind: Item, Children: inlinesOf(b, 0, len(b.Text))})
		case document.Row:
			addRow(root, b)
		default:
			root.Add(&Node{Kind: Group, Children: inlinesOf(b, 0, len(b.Text))})
		}
	}
	return root
}

// listFor returns the list that an item goes on with, or starts one.
func listFor(parent *Node, item document.Block) *Node {
	for level := 1; level < int(item.Level) && parent.Last(List) != nil; level++ {
		parent = parent.Last(List).Last(Item)
	}
	numbered := item.Form != nil && item.Form.Numbered
	if list := parent.Last(List); list != nil && list.Numbered == numbered {
		return list
	}
	return parent.Add(&Node{Kind: List, Numbered: numbered, Start: 1})
}

func addRow(root *Node, b document.Block) {
	form := b.Form
	if form == nil {
		form = &document.Form{}
	}
	table := root.Last(Table)
	if table == nil || form.StartsTable {
		table = root.Add(&Node{Kind: Table})
	}
	isFirst := len(table.Children) == 0
	row := table.Add(&Node{Kind: Row})
	for range form.BlankCells {
		row.Add(&Node{Kind: Cell, IsHeader: isFirst})
	}
	from := 0
	for cell := range strings.SplitSeq(b.Text, "\t") {
		row.Add(&Node{Kind: Cell, IsHeader: isFirst, Children: inlinesOf(b, from, from+len(cell))})
		from += len(cell) + len("\t")
	}
}

// inlinesOf returns a part of a block's text with its styles.
func inlinesOf(b document.Block, from, to int) (nodes []*Node) {
	for _, span := range b.Form.SpansIn(from, to) {
		start, end := max(span.From, from), min(span.To, to)
		node := &Node{Text: b.Text[start:end]}
		if span.Italic {
			node = &Node{Kind: Emphasis, Children: []*Node{node}}
		}
		if span.Bold {
			node = &Node{Kind: Strong, Children: []*Node{node}}
		}
		if span.URL != "" {
			node = &Node{Kind: Link, URL: span.URL, Children: []*Node{node}}
		}
		nodes = append(nodes, &Node{Text: b.Text[from:start]}, node)
		from = end
	}
	return append(nodes, &Node{Text: b.Text[from:to]})
}

package document

import (
	"iter"
	"slices"
	"strings"
)

// Node is an element with its content. An empty paragraph ends each block.
type Node struct {
	Element
	Children []*Node

	Text string // of a Run; a line feed in it is a line break
	Page int    // of a Run, as in [Block]
}

// Add appends a child, and returns it.
func (n *Node) Add(e Element) *Node {
	child := &Node{Element: e}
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

// Descendants yields the nodes below n, in document order.
func (n *Node) Descendants() iter.Seq[*Node] {
	return func(yield func(*Node) bool) { n.Has(func(below *Node) bool { return !yield(below) }) }
}

// Words returns the text of a node as one line.
func (n *Node) Words() string {
	var text strings.Builder
	for below := range n.Descendants() {
		if !below.Kind.IsInline() {
			text.WriteByte(' ')
		}
		text.WriteString(below.Text)
	}
	return Clean(n.Text + text.String())
}

func (n *Node) addRun(b *Block, text string) {
	if b.Main && text != "" {
		run := n.Add(Element{Kind: Run})
		run.Text, run.Page = text, int(b.Page)
	}
}

// Tree returns the main text with its structure.
func (d *Document) Tree() *Node {
	open, tags := []*Node{{}}, d.Tags
	blocks := append(slices.Clip(d.Blocks), Block{}) // for the tags after the last
	for i := range blocks {
		b, at := &blocks[i], 0
		for ; len(tags) > 0 && int(tags[0].Block) == i; tags = tags[1:] {
			tag, parent := tags[0], open[len(open)-1]
			to := min(max(int(tag.At), at), len(b.Text))
			parent.addRun(b, b.Text[at:to])
			at = to
			switch {
			case tag.Kind == End:
				open = open[:max(len(open)-1, 1)]
			case tag.Kind != Image:
				open = append(open, parent.Add(tag.Element))
			case tag.StandsAlone && (b.Main || i > 0 && blocks[i-1].Main):
				parent.Add(Element{Kind: Paragraph}).Add(tag.Element)
			case b.Main:
				parent.Add(tag.Element)
			}
		}
		switch parent := open[len(open)-1]; {
		case !b.Main:
		case at == 0 && (len(open) == 1 && b.Kind != Paragraph || b.Kind == Row && parent.Kind == Table):
			parent.addByKind(b)
		default:
			parent.addRun(b, b.Text[at:])
			parent.Add(Element{Kind: Paragraph})
		}
	}
	return open[0]
}

// addByKind adds a block that has no tags, with as much structure as it tells by itself.
func (n *Node) addByKind(b *Block) {
	within := func(kind Kind) *Node {
		if n.Kind == kind {
			return n
		}
		if last := n.Last(kind); last != nil {
			return last
		}
		return n.Add(Element{Kind: kind})
	}
	switch b.Kind {
	case ListItem:
		for level := 1; level < int(b.Level) && n.Last(List) != nil; level++ {
			n = n.Last(List).Last(ListItem)
		}
		within(List).Add(Element{Kind: ListItem}).addRun(b, b.Text)
	case Row:
		table := within(Table)
		isFirst := len(table.Children) == 0
		row := table.Add(Element{Kind: Row})
		for cell := range strings.SplitSeq(b.Text, "\t") {
			row.Add(Element{Kind: Cell, IsHeader: isFirst}).addRun(b, cell)
		}
	default:
		n.Add(Element{Kind: b.Kind, Level: b.Level}).addRun(b, b.Text)
	}
}

package html

import (
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// isShadowRoot reports whether a <template> is shown, as the declarative shadow DOM of its parent
// (HTML Standard, section 4.12.3). Any other is inert: it has no text, links or directives.
func isShadowRoot(template *html.Node) bool {
	return hasAttribute(template, "shadowrootmode") || hasAttribute(template, "shadowroot")
}

// fillSlots moves the nodes after a shadow root into its slots, where a browser shows them. One that
// has no slot stays, since a script may add the slot.
func fillSlots(root *html.Node) {
	if followsShadowRoot(root) || isDeep(root) {
		return
	}
	slots := map[string]*html.Node{}
	findSlots(root, slots)
	filled := map[*html.Node]bool{}
	var next *html.Node
	for n := root.NextSibling; n != nil; n = next {
		next = n.NextSibling
		slot := slots[value(n, "slot")]
		if slot == nil || isBlank(n) && !filled[slot] || n.DataAtom == atom.Template {
			continue
		}
		for !filled[slot] && slot.FirstChild != nil {
			slot.RemoveChild(slot.FirstChild) // It is shown only while the slot is empty.
		}
		filled[slot] = true
		n.Parent.RemoveChild(n)
		slot.AppendChild(n)
	}
}

// followsShadowRoot reports whether the parent has an earlier shadow root. Only its first has slots.
func followsShadowRoot(root *html.Node) bool {
	for n := root.PrevSibling; n != nil; n = n.PrevSibling {
		if n.DataAtom == atom.Template && isShadowRoot(n) {
			return true
		}
	}
	return false
}

// isDeep bounds the nesting that filling slots adds to a tree, and with it the walker's stack.
func isDeep(n *html.Node) bool {
	const maxDepth = 256
	depth := 0
	for range n.Ancestors() {
		depth++
	}
	return depth > maxDepth
}

// findSlots notes the first slot of each name. A slot inside another is left out, as filling the
// outer one removes it.
func findSlots(parent *html.Node, slots map[string]*html.Node) {
	for n := range parent.ChildNodes() {
		switch {
		case n.DataAtom == atom.Slot && slots[value(n, "name")] == nil:
			slots[value(n, "name")] = n
		case n.DataAtom != atom.Slot && n.DataAtom != atom.Template:
			findSlots(n, slots)
		}
	}
}

package html

import (
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html"
)

// Most elements are asked these questions, so each looks at few nodes, whatever the element holds.

// maxWrappers is how many levels below an element its first text or its formula is looked for.
const maxWrappers = 4

// hasAttribute reports whether an element has an attribute, even one without a value.
func hasAttribute(n *html.Node, key string) bool {
	for i := range n.Attr {
		if n.Attr[i].Key == key {
			return true
		}
	}
	return false
}

func isBlank(n *html.Node) bool {
	if n.Type != html.TextNode {
		return n.Type == html.CommentNode
	}
	startsWithInk := n.Data != "" && ' ' < n.Data[0] && n.Data[0] < utf8.RuneSelf
	return !startsWithInk && strings.TrimSpace(n.Data) == ""
}

// skipBlanks returns the first of n and its later siblings that is no comment or white space, or nil.
func skipBlanks(n *html.Node) *html.Node {
	for n != nil && isBlank(n) {
		n = n.NextSibling
	}
	return n
}

// nodeAfter returns the next sibling that is not blank, or nil.
func nodeAfter(n *html.Node) *html.Node { return skipBlanks(n.NextSibling) }

// nodeBefore returns the previous sibling that is not blank, or nil.
func nodeBefore(n *html.Node) *html.Node {
	n = n.PrevSibling
	for n != nil && isBlank(n) {
		n = n.PrevSibling
	}
	return n
}

// onlyChild returns the one child that is not blank, or nil.
func onlyChild(n *html.Node) *html.Node {
	child := skipBlanks(n.FirstChild)
	if child == nil || nodeAfter(child) != nil {
		return nil
	}
	return child
}

// isOnlyChild reports whether all of an element's siblings are blank. It looks no further than its
// neighbours, so that it may be asked of each child.
func isOnlyChild(n *html.Node) bool { return nodeBefore(n) == nil && nodeAfter(n) == nil }

// leadingText returns the text node that an element starts with, trimmed, or "".
func leadingText(n *html.Node) string {
	for range maxWrappers {
		n = skipBlanks(n.FirstChild)
		if n == nil {
			break
		}
		if n.Type == html.TextNode {
			return strings.TrimSpace(n.Data)
		}
	}
	return ""
}

// soleText returns the trimmed text of an element that holds nothing but one text node, or "".
func soleText(n *html.Node) string {
	for range maxWrappers {
		n = onlyChild(n)
		if n == nil {
			break
		}
		if n.Type == html.TextNode {
			return strings.TrimSpace(n.Data)
		}
	}
	return ""
}

// shortText returns the trimmed text of an element, or "" if it holds more than a label would.
func shortText(n *html.Node) string {
	const maxNodes, maxSize = 24, 200
	text := ""
	nodes := 0
	for inner := range n.Descendants() {
		if inner.Type == html.TextNode {
			text += inner.Data
		}
		nodes++
		if nodes > maxNodes || len(text) > maxSize {
			return ""
		}
	}
	return strings.TrimSpace(text)
}

func containsAny(s string, parts ...string) bool {
	for _, part := range parts {
		if len(s) >= len(part) && strings.Contains(s, part) { // Most classes are too short, and are spared the call.
			return true
		}
	}
	return false
}

package html

import (
	"strconv"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// isGutter reports whether an element at the start of a line holds the line numbers of a listing.
// Highlighters wrap a program's own numbers too, so digits alone are not enough.
func isGutter(n *html.Node, inCode bool) bool {
	text := leadingText(n)
	if text == "" || text[0] < '0' || text[0] > '9' {
		return false
	}
	isAnchor := n.DataAtom == atom.A && inCode
	isMarked := isAnchor || isUnselectable(n) && inCode || namesLineNumbers(value(n, "class"))
	return (isMarked || n.DataAtom == atom.Pre && standsBesideCode(n)) && countsUp(n)
}

func isUnselectable(n *html.Node) bool {
	style := strings.ReplaceAll(value(n, "style"), " ", "")
	return strings.Contains(style, "user-select:none") || value(n, "aria-hidden") == "true"
}

// namesLineNumbers reads a class such as "lineno", "source-line-no" or "LineNr".
func namesLineNumbers(class string) bool {
	class = strings.ReplaceAll(strings.ToLower(class), "-", "")
	return class == "ln" || containsAny(class, "lineno", "linenum", "linesnum", "linenr", "gutter")
}

// standsBesideCode reports whether a <pre> fills the first cell of a row whose second and last holds another.
func standsBesideCode(pre *html.Node) bool {
	cell := pre
	for range maxWrappers {
		if cell.DataAtom == atom.Td || !isOnlyChild(cell) || cell.Parent.Parent == nil {
			break
		}
		cell = cell.Parent
	}
	code := nodeAfter(cell)
	if cell.DataAtom != atom.Td || nodeBefore(cell) != nil || code == nil || nodeAfter(code) != nil {
		return false
	}
	for i := 0; i < maxWrappers && code != nil && code.DataAtom != atom.Pre; i++ {
		code = skipBlanks(code.FirstChild)
	}
	return code != nil && code.DataAtom == atom.Pre
}

// countsUp reports whether an element's text is nothing but consecutive numbers.
func countsUp(n *html.Node) bool {
	last := -1
	return countsOn(n, &last, 2*maxWrappers)
}

// countsOn goes on from the last number. It looks only so many levels down, or nested elements would
// each read the same text.
func countsOn(n *html.Node, last *int, levels int) bool {
	if n.Type == html.TextNode {
		for word := range strings.FieldsSeq(n.Data) {
			number, err := strconv.Atoi(strings.TrimRight(word, ":."))
			if err != nil || *last >= 0 && number != *last+1 {
				return false
			}
			*last = number
		}
	}
	for child := range n.ChildNodes() {
		if levels == 0 || !countsOn(child, last, levels-1) {
			return false
		}
	}
	return true
}

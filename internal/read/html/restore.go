package html

import (
	"encoding/hex"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// restore turns an element that needs a style or a script to look right into the plain markup that it stands for.
func (w *walker) restore(n *html.Node) {
	if len(n.Attr) > 0 {
		revealAddress(n)
	}
	if w.state.isLiteral() {
		return
	}
	switch n.DataAtom {
	case atom.Table:
		makeListing(n, numberedLines(n))
	case atom.Div, atom.Code, atom.P:
		if isStyledAsCode(n) {
			n.DataAtom = atom.Pre
		}
		makeListing(n, boxedLines(n))
	}
}

// isStyledAsCode reports whether an element shows its text as a <pre> would. Editors give prose "pre-wrap" too.
func isStyledAsCode(n *html.Node) bool {
	style := strings.ReplaceAll(value(n, "style"), " ", "")
	_, mode, _ := strings.Cut(style, "white-space:")
	mode, _, _ = strings.Cut(mode, ";")
	if n.DataAtom != atom.Code {
		return mode == "pre" && n.DataAtom == atom.Div || mode == "pre-wrap" && strings.Contains(style, "monospace")
	}
	if mode == "pre" || mode == "pre-wrap" {
		return strings.Contains(style, "display:block") || hasSeveralLines(n)
	}
	return n.Parent.DataAtom == atom.Div && isOnlyChild(n) && hasSeveralLines(n)
}

func hasSeveralLines(n *html.Node) bool {
	for child := range n.ChildNodes() {
		text := child.Data
		if child == n.FirstChild {
			text = strings.TrimLeft(text, " \t\n")
		}
		if child == n.LastChild {
			text = strings.TrimRight(text, " \t\n")
		}
		if child.Type == html.TextNode && strings.Contains(text, "\n") {
			return true
		}
	}
	return false
}

// boxedLines returns the children of an element that holds each line of a listing in a box, or nil.
func boxedLines(n *html.Node) (lines []*html.Node) {
	isLine := func(box *html.Node) bool {
		first, _, _ := strings.Cut(value(box, "class"), " ")
		return box.DataAtom == atom.Div && (first == "line" || strings.HasSuffix(first, "-line"))
	}
	first := skipBlanks(n.FirstChild)
	if first == nil || !isLine(first) || n.DataAtom == atom.Div && !namesCode(n) && !namesCode(n.Parent) {
		return nil
	}
	for line := first; line != nil; line = nodeAfter(line) {
		if line.DataAtom != atom.Div {
			return nil
		}
		lines = append(lines, line)
	}
	return lines
}

func namesCode(n *html.Node) bool {
	return n.DataAtom == atom.Code || n.DataAtom == atom.Pre ||
		containsAny(strings.ToLower(value(n, "class")), "code", "highlight", "listing", "fragment")
}

// numberedLines returns the code of a table whose rows each have a line's number and then the line, or nil.
func numberedLines(table *html.Node) (lines []*html.Node) {
	body := onlyChild(table)
	if body == nil {
		return nil
	}
	last := -1
	for row := skipBlanks(body.FirstChild); row != nil; row = nodeAfter(row) {
		gutter := skipBlanks(row.FirstChild)
		if gutter == nil || gutter.DataAtom != atom.Td {
			return nil
		}
		line := nodeAfter(gutter)
		for line != nil && nodeAfter(line) != nil && skipBlanks(line.FirstChild) == nil {
			line = nodeAfter(line)
		}
		if line == nil || nodeAfter(line) != nil || !countsOn(gutter, &last, maxWrappers) {
			return nil
		}
		isMarked := namesLineNumbers(value(gutter, "class")) || hasAttribute(gutter, "data-line-number")
		if inner := onlyChild(line); inner != nil && inner.Type == html.ElementNode && namesCode(inner) {
			line, isMarked = inner, isMarked || inner.DataAtom == atom.Pre
		}
		if !isMarked || len(strings.Fields(shortText(gutter))) > 1 {
			return nil
		}
		lines = append(lines, line)
	}
	if len(lines) < 2 {
		return nil // It may be a whole listing beside all its numbers.
	}
	return lines
}

// makeListing turns an element into a <pre> of these lines, if there are any.
func makeListing(n *html.Node, lines []*html.Node) {
	if len(lines) == 0 {
		return
	}
	for _, line := range lines {
		line.Parent.RemoveChild(line)
	}
	n.DataAtom, n.FirstChild, n.LastChild = atom.Pre, nil, nil
	for _, line := range lines {
		line.DataAtom = atom.Div
		n.AppendChild(line)
	}
}

// revealAddress decodes what Cloudflare has taken for a mail address, in a text or a link.
func revealAddress(n *html.Node) {
	const decoder = "/cdn-cgi/l/email-protection"
	for i, a := range n.Attr {
		switch {
		case a.Key == "data-cfemail" && decodeAddress(a.Val) != "":
			n.FirstChild, n.LastChild = nil, nil
			n.AppendChild(&html.Node{Type: html.TextNode, Data: decodeAddress(a.Val)})
		case a.Key == "href" && strings.Contains(a.Val, decoder):
			_, code, _ := strings.Cut(a.Val, "#")
			if n.Attr[i].Val = decodeAddress(code); n.Attr[i].Val != "" {
				n.Attr[i].Val = "mailto:" + n.Attr[i].Val
			}
		}
	}
}

// decodeAddress reads hexadecimal bytes, of which the first is XORed with each of the others.
func decodeAddress(code string) string {
	data, err := hex.DecodeString(code)
	if err != nil || len(data) == 0 {
		return ""
	}
	for i := 1; i < len(data); i++ {
		data[i] ^= data[0]
	}
	return strings.ToValidUTF8(string(data[1:]), "\ufffd")
}

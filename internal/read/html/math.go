package html

import (
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/thresh/thresh/internal/model/document"
)

// Pages often give a formula twice: as MathML that is hidden from the eye, and as an image or a heap
// of glyphs that is hidden from screen readers. The MathML is read, and the other is not.

// mathIn returns the <math> element that n is or merely wraps, or nil.
func mathIn(n *html.Node) *html.Node {
	for range 2 {
		if n == nil || n.DataAtom == atom.Math {
			return n
		}
		n = onlyChild(n)
	}
	return nil
}

// isHiddenMath reports whether an element is there to hide the MathML in it.
func isHiddenMath(n *html.Node) bool { return mathIn(n) != nil && isDecoration(n) }

// isMathDouble reports whether an element draws the formula that stands beside it as MathML.
func isMathDouble(n *html.Node) bool {
	return value(n, "aria-hidden") == "true" && (mathIn(nodeBefore(n)) != nil || mathIn(nodeAfter(n)) != nil)
}

// isUndrawnTeX reports whether a script holds a formula for MathJax 2 that the page does not show yet.
func isUndrawnTeX(n *html.Node) bool {
	if n.DataAtom != atom.Script || !strings.HasPrefix(value(n, "type"), "math/tex") {
		return false
	}
	before := nodeBefore(n)
	isDrawn := before != nil && before.FirstChild != nil && containsAny(value(before, "class"), "MathJax", "mjx-")
	return !isDrawn
}

// formula returns the text of a <math> element: the TeX that its author wrote, where that is given.
func formula(math *html.Node) string {
	tex := value(math, "alttext")
	if semantics := onlyChild(math); semantics != nil {
		for n := range semantics.ChildNodes() {
			if n.DataAtom == atom.Annotation && strings.HasSuffix(strings.ToLower(value(n, "encoding")), "tex") {
				tex = leadingText(n)
			}
		}
	}
	if strings.TrimSpace(tex) == "" {
		var text strings.Builder
		spell(&text, math)
		tex = text.String()
	}
	return withoutStyle(document.Clean(tex))
}

// withoutStyle removes the group that MediaWiki puts around each formula to set its size.
func withoutStyle(tex string) string {
	for _, opening := range []string{`{\displaystyle `, `{\textstyle `} {
		if strings.HasPrefix(tex, opening) && strings.HasSuffix(tex, "}") {
			return strings.TrimSpace(tex[len(opening) : len(tex)-1])
		}
	}
	return tex
}

// operandSigns has the signs that stand before the operands of a MathML layout, one for each.
var operandSigns = map[string][]string{
	"mfrac": {"", "/"}, "mroot": {"", "^1/"},
	"msup": {"", "^"}, "msub": {"", "_"}, "msubsup": {"", "_", "^"},
	"mover": {"", "^"}, "munder": {"", "_"}, "munderover": {"", "_", "^"},
}

// spell writes MathML on one line, such as "(a+b)/2".
func spell(text *strings.Builder, n *html.Node) {
	if n.Type == html.TextNode {
		text.WriteString(strings.TrimSpace(n.Data))
		return
	}
	switch n.Data {
	case "annotation", "annotation-xml", "mphantom", "script", "style", "template":
		return
	case "mtd", "mspace", "mtext":
		text.WriteString(" ")
		defer text.WriteString(" ")
	case "mfrac": // or 1 and 3/4 would be 13/4
		if before := nodeBefore(n); before != nil && before.Data != "mo" && operandSigns[n.Parent.Data] == nil {
			text.WriteString(" ")
		}
		if after := nodeAfter(n); after != nil && after.Data != "mo" && operandSigns[n.Parent.Data] == nil {
			defer text.WriteString(" ")
		}
	case "msqrt":
		text.WriteString("√(")
		defer text.WriteString(")")
	}
	signs := operandSigns[n.Data]
	for child := skipBlanks(n.FirstChild); child != nil; child = nodeAfter(child) {
		if len(signs) == 0 {
			spell(text, child)
			continue
		}
		text.WriteString(signs[0])
		signs = signs[1:]
		if soleText(child) != "" {
			spell(text, child)
		} else {
			text.WriteString("(")
			spell(text, child)
			text.WriteString(")")
		}
	}
}

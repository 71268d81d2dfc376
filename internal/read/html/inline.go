package html

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/thresh/thresh/internal/model/document"
)

// isLiteral reports whether the text is code, in which every sign counts and markup only gives color.
func (c *context) isLiteral() bool { return c.kind == document.Code || c.inCode }

// inline walks an element whose text runs on with the text around it.
func (w *walker) inline(n *html.Node) {
	switch n.DataAtom {
	case atom.A:
		w.state.inLink = w.state.inLink || value(n, "href") != ""
	case atom.Code, atom.Kbd, atom.Samp, atom.Tt:
		w.state.inCode = true
	case atom.Input:
		w.writeTick(n)
	case atom.Sup, atom.Sub:
		opening, closing := scriptSigns(n, w.lastRune())
		w.write(opening)
		w.children(n)
		w.write(closing)
		return
	}
	if w.state.isLiteral() || !isBoxed(n) {
		w.children(n)
		return
	}
	w.gapDue = true
	w.children(n)
	w.gapDue = true
}

// lastRune returns the end of the open block, or a space if that is empty.
func (w *walker) lastRune() rune {
	if len(w.text) == 0 {
		return ' '
	}
	r, _ := utf8.DecodeLastRune(w.text)
	return r
}

// writeFormula writes a formula, apart from the words on either side.
func (w *walker) writeFormula(text string) {
	w.gapDue = true
	w.write(text)
	w.gapDue = true
}

// closeGap writes the space that is due before s, if two words would otherwise run together.
func (w *walker) closeGap(s string) {
	w.gapDue = false
	next, _ := utf8.DecodeRuneInString(s)
	if isWordRune(next) && isWordRune(w.lastRune()) {
		w.text = append(w.text, ' ')
	}
}

// scriptSigns returns what to write around a superscript or subscript. One that is a link is a footnote's [3].
func scriptSigns(n *html.Node, before rune) (opening, closing string) {
	opening, closing = document.ScriptSigns(shortText(n), before, n.DataAtom == atom.Sub)
	if opening != "" && n.DataAtom == atom.Sup && (skipBlanks(n.FirstChild).DataAtom == atom.A || n.Parent.DataAtom == atom.A && isOnlyChild(n)) {
		return "[", "]"
	}
	return opening, closing
}

// isBoxed reports whether a browser gives an inline element a box of its own.
func isBoxed(n *html.Node) bool {
	switch n.DataAtom {
	case atom.Button, atom.Img, atom.Input, atom.Label, atom.Time:
		return true
	}
	style := value(n, "style")
	return strings.Contains(style, "display") && containsAny(style, "block", "flex", "grid")
}

// startsNewWord reports whether an element stands apart from the element just before it. Style sheets
// are not read, so it goes by the text. Editors also cut words in two, with styled spans.
func (w *walker) startsNewWord(n *html.Node) bool {
	before := n.PrevSibling
	if before == nil || before.Type != html.ElementNode || w.state.isLiteral() {
		return false
	}
	last := w.lastRune()
	if !isWordRune(last) || n.DataAtom == atom.Sub || n.DataAtom == atom.Sup || before.DataAtom == atom.Wbr {
		return false
	}
	if n.DataAtom == atom.A && before.DataAtom == atom.A {
		return value(n, "href") != value(before, "href")
	}
	right := leadingText(n)
	if leadingText(before) == "" || right == "" {
		return false
	}
	first, _ := utf8.DecodeRuneInString(right)
	switch {
	case unicode.IsLower(last):
		return unicode.IsUpper(first) || unicode.IsDigit(first) || areLabels(before, n)
	case unicode.IsDigit(last):
		return len(right) > 2 && (unicode.IsUpper(first) || unicode.IsLower(first))
	}
	return false
}

// areLabels reports whether two neighbours each hold a word that a style sheet is likely to set apart:
// the second has a class, or they are bare spans, which are of no use otherwise.
func areLabels(first, second *html.Node) bool {
	const minSize = 3 // A shorter piece is more often the end of a word.
	word := soleText(second)
	if !isOneWord(soleText(first)) || !isOneWord(word) || len(word) < minSize {
		return false
	}
	return value(second, "class") != "" || isBareSpan(first) && isBareSpan(second)
}

func isBareSpan(n *html.Node) bool { return n.DataAtom == atom.Span && len(n.Attr) == 0 }

func isOneWord(s string) bool { return s != "" && !strings.Contains(s, " ") }

// isLabelButton reports whether a button holds the label of a tab or of an accordion's section. Other
// buttons name an action, which is no part of the text.
func isLabelButton(n *html.Node) bool {
	if n.DataAtom != atom.Button || hasAttribute(n, "aria-haspopup") {
		return false
	}
	isTitle := isHeading(n.Parent) || n.Parent.DataAtom == atom.Dt || n.Parent.DataAtom == atom.Summary
	if isTitle && isOnlyChild(n) || value(n, "role") == "tab" {
		return true
	}
	if hasAttribute(n, "aria-label") {
		return false // It needs a label since it shows only a picture.
	}
	opensSection := hasAttribute(n, "aria-expanded") || hasAttribute(n, "aria-controls")
	return opensSection || containsAny(value(n, "class"), "accordion", "collaps") || strings.HasSuffix(leadingText(n), "?")
}

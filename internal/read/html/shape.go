package html

import (
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

type shape uint8

const (
	inline shape = iota
	open         // may hold blocks, and starts none
	block
	unseen // its text is not shown
)

// shapeOfElement is shapeOf, for the elements whose attributes have a say too.
func shapeOfElement(n *html.Node) shape {
	isShown := isLabelButton(n) || n.DataAtom == atom.Template && isShadowRoot(n)
	if isShown {
		return inline
	}
	return shapeOf(n.DataAtom)
}

func shapeOf(a atom.Atom) shape {
	switch a {
	case atom.Address, atom.Article, atom.Aside, atom.Blockquote, atom.Body, atom.Caption, atom.Center, atom.Dd,
		atom.Details, atom.Dialog, atom.Div, atom.Dl, atom.Dt, atom.Fieldset, atom.Figcaption, atom.Figure, atom.Footer,
		atom.Form, atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6, atom.Header, atom.Hgroup, atom.Hr, atom.Legend,
		atom.Li, atom.Listing, atom.Main, atom.Menu, atom.Nav, atom.Noscript, atom.Ol, atom.P, atom.Plaintext, atom.Pre,
		atom.Section, atom.Summary, atom.Table, atom.Tr, atom.Ul, atom.Xmp:
		return block
	case atom.Td, atom.Th, 0: // 0 is a custom element
		return open
	case atom.Head, atom.Title, atom.Script, atom.Style, atom.Template, atom.Desc, atom.Canvas, atom.Iframe, atom.Noembed,
		atom.Noframes, atom.Object, atom.Audio, atom.Video, atom.Select, atom.Datalist, atom.Textarea, atom.Button,
		atom.Rp, atom.Rt, atom.Annotation:
		return unseen
	}
	return inline
}

func isHidden(style string) bool {
	style = strings.ToLower(strings.ReplaceAll(style, " ", ""))
	return containsAny(style, "display:none", "visibility:hidden", "mso-hide:all")
}

func isHiddenElement(n *html.Node) bool {
	return slices.ContainsFunc(n.Attr, func(a html.Attribute) bool {
		// Text that is hidden "until-found" is folded away, and opens when it is searched for.
		return a.Key == "hidden" && a.Val != "until-found" || a.Key == "style" && isHidden(a.Val)
	})
}

func isIconOrForScreenReaders(class string) bool {
	return containsAny(class, "material-icons", "sr-only", "screen-reader", "visually-hidden")
}

// isDecoration reports whether an inline element is an icon, a permalink sign or hidden.
func isDecoration(n *html.Node) bool {
	class := value(n, "class")
	return class == "headerlink" || isIconOrForScreenReaders(class) || isHiddenElement(n)
}

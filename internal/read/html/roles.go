package html

import (
	"bytes"
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// role is a set of hints: what an element's tag and attributes suggest about its text. A hint is
// only evidence, which the model weighs with the rest.
type role uint32

const plain role = 0

const (
	main role = 1 << iota
	article
	content // named as text, such as "entry-body"
	panel   // a tab or a fold of an accordion
	post    // of a forum
	hidden
	header
	form
	caption
	byline // also dates and tags
	advert // also calls to share or subscribe
	margin // a sidebar, or a note among the paragraphs
	comments
	related
	contents // a table of contents
	navigation
	footer
	dialog

	brand   // the site's name or logo
	chosen  // by the user's selector
	removed // by the user's selector, or as a hidden copy

	weighedHints = 18 // how many of the roles, from the first, the model sees

	// chrome is what a site puts around any page.
	chrome = navigation | footer | dialog

	// surroundings are the hints against being main text.
	surroundings = form | byline | advert | margin | comments | related | contents | chrome | brand | removed
)

func (r role) has(hints role) bool { return r&hints != 0 }

// classWords gives the role that a word in a class or id suggests.
var classWords = func() map[string]role {
	words := map[string]role{}
	for r, list := range map[role]string{
		content:    `article body content description entry markdown prose rich richtext rte story`,
		panel:      `accordion collapse faq faqs tab tabs`,
		post:       `answer answers forum message postbit question thread topic`,
		header:     `header hero`,
		caption:    `caption credit`,
		byline:     `author bio byline date meta metadata tags`,
		advert:     `ad ads advert advertisement banner cta newsletter promo share sharing signup social sponsored subscribe`,
		margin:     `aside rail sidebar widget`,
		comments:   `comment commentlist comments replies reply review reviews`,
		related:    `carousel popular recent recommendations recommended related teaser trending`,
		contents:   `toc`,
		navigation: `breadcrumb breadcrumbs dropdown menu navbar navheader navigation pager pagination skip submenu toolbar topbar`,
		footer:     `copyright disclaimer disclosure feedback`,
		dialog:     `consent cookie cookies gdpr login modal popup tooltip`,
		brand:      `brand branding logo masthead`,
	} {
		for word := range strings.FieldsSeq(list) {
			words[word] = r
		}
	}
	return words
}()

func roleOf(n *html.Node) role {
	if n.DataAtom == atom.Body || n.DataAtom == atom.Pre {
		return plain
	}
	r := roleOfTag(n.DataAtom)
	for _, a := range n.Attr {
		switch a.Key {
		case "role":
			r |= roleOfARIA(a.Val)
		case "itemprop":
			if a.Val == "articleBody" {
				r |= article | content
			}
		case "itemtype":
			if namesDiscussion(a.Val) {
				r |= post
			}
		case "hidden":
			r |= hidden
		case "style":
			if isHidden(a.Val) {
				r |= hidden
			}
		case "class":
			r |= roleOfNames(a.Val)
		case "id":
			if idNamesRole(n, a.Val) {
				r |= roleOfNames(a.Val)
			}
		}
	}
	if r.has(main) {
		return main
	}
	return r
}

// namesDiscussion reports whether a text names one of schema.org's types for forums.
func namesDiscussion(s string) bool {
	return strings.Contains(s, "DiscussionForumPosting") || strings.Contains(s, "QAPage")
}

func roleOfTag(tag atom.Atom) role {
	switch tag {
	case atom.Main:
		return main
	case atom.Article:
		return article
	case atom.Details:
		return panel
	case atom.Noscript:
		return hidden
	case atom.Header:
		return header
	case atom.Form:
		return form
	case atom.Figcaption:
		return caption
	case atom.Aside:
		return margin
	case atom.Nav:
		return navigation
	case atom.Footer:
		return footer
	case atom.Dialog:
		return dialog
	}
	return plain
}

func roleOfARIA(name string) role {
	switch name {
	case "main":
		return main
	case "article":
		return article
	case "tabpanel":
		return panel
	case "complementary":
		return margin
	case "navigation", "banner", "menu", "search":
		return navigation
	case "contentinfo":
		return footer
	case "dialog", "alertdialog":
		return dialog
	}
	return plain
}

// idNamesRole reports whether an element's id says what the element is for. The id of a section
// or heading is often its title, which may hold any word.
func idNamesRole(n *html.Node, id string) bool {
	const titleLength = 32 // An id this long is taken for a title.
	switch n.DataAtom {
	case atom.Div, atom.Ul, atom.Td, atom.Table:
		return len(id) < titleLength && !strings.Contains(value(n, "class"), "sect")
	}
	return false
}

// roleOfNames returns the roles that the names in a class or id suggest.
func roleOfNames(names string) role {
	r := plain
	isHidden := false
	for name := range strings.FieldsSeq(names) {
		r |= roleOfName(name)
		isHidden = isHidden || hidesElement(name)
	}
	if isHidden && !slices.ContainsFunc(strings.Fields(names), showsElement) {
		r |= hidden
	}
	return r
}

// roleOfName reads a name such as "post-comments" or "siteFooter" word by word.
func roleOfName(name string) role {
	r := plain
	var buffer [24]byte
	word := buffer[:0] // in lower case
	first := true
	for i := 0; i <= len(name); i++ {
		var c byte // The zero after the last byte ends the last word.
		if i < len(name) {
			c = name[i]
		}
		if c == '[' || c == ':' {
			break // Utility classes such as "nav:hidden" name a condition and a style.
		}
		isLetter := isLower(c) || isUpper(c)
		endsWord := len(word) > 0 && (!isLetter || isUpper(c) && isLower(name[i-1]))
		if endsWord {
			if describes(word, first) {
				break
			}
			r |= roleOfWord(word)
			word = word[:0]
			first = false
		}
		if isLetter {
			word = append(word, c|lowerCaseBit)
		}
	}
	return r
}

const lowerCaseBit = 'a' - 'A'

func isLower(c byte) bool { return 'a' <= c && c <= 'z' }
func isUpper(c byte) bool { return 'A' <= c && c <= 'Z' }

func roleOfWord(word []byte) role {
	if bytes.HasPrefix(word, []byte("footer")) || bytes.HasSuffix(word, []byte("footer")) {
		return footer
	}
	if bytes.HasSuffix(word, []byte("nav")) {
		return navigation
	}
	return classWords[string(word)]
}

// describes reports whether the words after this one name a feature or topic of the element and
// not the element, as in "has-sidebar" and "tag-cookies".
func describes(word []byte, first bool) bool {
	switch string(word) {
	case "has", "no", "with", "without", "is", "and":
		return true
	case "tag", "category", "elementor", "hs":
		return first
	}
	return false
}

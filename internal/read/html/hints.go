package html

import (
	"bytes"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// role is what an element's tag and attributes suggest about its text.
type role uint8

const (
	plain   role = iota
	main         // holds the page's content
	article      // holds one piece of content
	chosen       // by the user's selector

	trim    // small parts such as bylines, named by words that are also used for content
	margin  // a sidebar, or a note among the paragraphs
	aside   // comments, teasers and the like; it may yet turn out to be the content
	chrome  // navigation, dialogs and hidden text
	removed // by the user's selector
)

// classWords gives the role that a word in a class or id suggests.
var classWords = func() map[string]role {
	words := map[string]role{}
	for r, list := range map[role]string{
		trim: `ad ads author banner byline caption credit cta meta metadata overlay share sharing skip social sponsor
			sponsored subscription tags tooltip widget`,
		margin: `aside sidebar`,
		aside: `advert advertisement advertising bio carousel comment commentlist comments credits disclaimer
			disclosure disqus feedback kommentare newsletter outbrain popular promo rail recommended recommendations related
			relatedposts respond signup subscribe taboola teaser trending`,
		chrome: `breadcrumb breadcrumbs consent cookie cookies copyright dropdown footer gdpr login masthead megamenu menu modal
			nav navbar navfooter navheader navigation offcanvas pager pagination popup sharedaddy
			submenu subnav toolbar topbar`,
	} {
		for word := range strings.FieldsSeq(list) {
			words[word] = r
		}
	}
	return words
}()

func roleOf(n *html.Node) role {
	r := plain
	switch n.DataAtom {
	case atom.Body, atom.Pre:
		return plain
	case atom.Main:
		return main
	case atom.Article:
		r = article
	case atom.Aside:
		r = margin
	case atom.Figcaption, atom.Form, atom.Header, atom.Noscript:
		r = aside
	case atom.Nav, atom.Footer, atom.Dialog:
		return chrome
	}
	for _, a := range n.Attr {
		switch a.Key {
		case "role":
			switch a.Val {
			case "main":
				return main
			case "complementary":
				r = max(r, margin)
			case "navigation", "banner", "contentinfo", "dialog", "alertdialog", "menu", "search":
				return chrome
			}
		case "itemprop":
			if a.Val == "articleBody" {
				return article
			}
		case "hidden":
			r = max(r, trim)
		case "style":
			if isHidden(a.Val) {
				r = max(r, trim)
			}
		case "class":
			r = max(r, roleOfNames(a.Val))
		case "id":
			if idNamesRole(n, a.Val) {
				r = max(r, roleOfNames(a.Val))
			}
		}
	}
	return r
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

// roleOfNames returns the strongest role that any of the names in a class or id suggests.
func roleOfNames(names string) role {
	r := plain
	for name := range strings.FieldsSeq(names) {
		r = max(r, roleOfName(name))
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
			r = max(r, roleOfWord(word))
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
		return chrome
	}
	return classWords[string(word)]
}

// describes reports whether the words after this one name a feature or topic of the element and
// not the element, as in "has-sidebar" and "tag-cookies".
func describes(word []byte, first bool) bool {
	switch string(word) {
	case "has", "no", "with", "without", "is":
		return true
	case "tag", "category", "elementor", "hs":
		return first
	}
	return false
}

package html

import (
	"bytes"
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
			// The id of a section or heading is often its title, which may hold any word.
			if n.DataAtom == atom.Div || n.DataAtom == atom.Ul || n.DataAtom == atom.Td || n.DataAtom == atom.Table {
				if class := value(n, "class"); !strings.Contains(class, "sect") && len(a.Val) < 32 {
					r = max(r, roleOfNames(a.Val))
				}
			}
		}
	}
	return r
}

// roleOfNames reads names such as "post-comments" or "siteFooter" word by word.
func roleOfNames(names string) role {
	r := plain
	var buffer [24]byte
	for name := range strings.FieldsSeq(names) {
		word, first := buffer[:0], true
		for i := 0; i <= len(name) && !strings.ContainsAny(name[i:min(i+1, len(name))], "[:"); i++ {
			var c byte
			if i < len(name) {
				c = name[i]
			}
			isLetter := 'a' <= c|0x20 && c|0x20 <= 'z'
			if len(word) > 0 && (!isLetter || c < 'a' && name[i-1] >= 'a') {
				if describes(word, first) {
					break
				}
				if bytes.HasPrefix(word, []byte("footer")) || bytes.HasSuffix(word, []byte("footer")) {
					r = chrome
				}
				r, word, first = max(r, classWords[string(word)]), word[:0], false
			}
			if isLetter {
				word = append(word, c|0x20)
			}
		}
	}
	return r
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

func isHidden(style string) bool {
	style = strings.ReplaceAll(style, " ", "")
	return strings.Contains(style, "display:none") || strings.Contains(style, "visibility:hidden")
}

// isDecoration reports whether an inline element is an icon, a permalink sign or hidden.
func isDecoration(n *html.Node) bool {
	for _, a := range n.Attr {
		switch a.Key {
		case "style":
			if isHidden(a.Val) {
				return true
			}
		case "class":
			if a.Val == "headerlink" || strings.Contains(a.Val, "sr-only") || strings.Contains(a.Val, "screen-reader") ||
				strings.Contains(a.Val, "visually-hidden") || strings.Contains(a.Val, "material-icons") {
				return true
			}
		}
	}
	return false
}

package html

import (
	"regexp"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/thresh/thresh/internal/model/document"
	"github.com/thresh/thresh/internal/protocol/weburl"
)

// Nearly every page has scripts, and few need them. One that does has little text, and a hole: an
// empty element with a name by which a script can find it.

// Sizes in bytes. With these, under 1% of the pages of four static manuals seem to need a script.
const (
	littleText      = 150  // of main text: less than two sentences
	frameText       = 1000 // what a footer and a consent notice may add up to around an application
	longestNotice   = 400  // that asks for JavaScript
	longestWaitSign = 40   // such as "Loading…"
)

var (
	mountName = regexp.MustCompile(`^[_-]*(?:\w+-)?(?:app|application|root|next|nuxt|gatsby|svelte|redoc|swagger-ui)(?:-root)?$|^(?:router|ng|ui)-(?:view|outlet)$`)
	waitSign  = regexp.MustCompile(`(?i)^(?:loading|please wait)\W*$|^(?:\S+ ){0,2}\S* ?(?:…|\.\.\.)$`)

	// setsMarkup passes over a fixed label, such as that of a button which shows and hides.
	setsMarkup = regexp.MustCompile(`innerHTML\s*\+?=\s*(?:[^'"\s]|['"][^;\n]*[<+])`)
)

// clues are what a page's elements tell of its scripts.
type clues struct {
	script   bool
	writes   bool // a script adds markup to the page
	noscript bool // a <noscript> may ask for JavaScript
	routes   bool // a link leads to one

	hole  bool
	menu  bool // a hole is named as one
	mount bool // a hole is named as the place of an application
}

func (c *clues) note(n *html.Node) {
	switch n.DataAtom {
	case atom.Script:
		if isExecutable(value(n, "type")) {
			c.script = true
			c.writes = c.writes || n.FirstChild != nil && writesMarkup(n.FirstChild.Data)
		}
	case atom.Noscript:
		c.noscript = c.noscript || n.FirstChild == nil || asksForJavaScript(shortText(n)) || asksForJavaScript(leadingText(n))
	case atom.A:
		ref := value(n, "href")
		c.routes = c.routes || weburl.IsRoute(ref) && weburl.Route(ref) != ""
	case atom.Div, atom.Main, atom.Article, atom.Section, atom.Nav, atom.Aside, atom.Ul, atom.Tbody, 0:
		c.noteHole(n)
	}
}

func isExecutable(kind string) bool {
	kind = strings.ToLower(kind)
	return kind == "" || containsAny(kind, "module", "javascript", "ecmascript")
}

func writesMarkup(script string) bool {
	return strings.Contains(script, "document.write") || setsMarkup.MatchString(script)
}

func (c *clues) noteHole(n *html.Node) {
	name := value(n, "id")
	if name == "" && (n.DataAtom == atom.Main || n.DataAtom == 0) {
		name = n.Data
	}
	if name == "" || n.Namespace != "" || !isHollow(n) {
		return
	}
	name = strings.ToLower(name)
	c.hole = true
	c.menu = c.menu || containsAny(name, "nav", "menu", "toc", "sidebar")
	c.mount = c.mount || n.DataAtom == atom.Main || mountName.MatchString(name)
}

// isHollow reports whether an element holds no more than a spinner and a sign to wait.
func isHollow(n *html.Node) bool {
	const maxNodes = 12
	nodes := 0
	for inner := range n.Descendants() {
		nodes++
		isText := inner.Type == html.TextNode && !isBlank(inner) && !isWaitSign(inner.Data)
		if nodes > maxNodes || isText || inner.DataAtom == atom.A || inner.DataAtom == atom.Img {
			return false
		}
	}
	return true
}

func isWaitSign(text string) bool {
	text = strings.TrimSpace(text)
	if text == "" || len(text) > longestWaitSign {
		return false
	}
	mayBe := strings.IndexByte("LlPp", text[0]) >= 0 || strings.HasSuffix(text, "..") || strings.HasSuffix(text, "…")
	return mayBe && waitSign.MatchString(text) // Most texts are spared the pattern.
}

// markNeed says what the page needs of its scripts. A shell is left without main text, so that it
// is no copy of another.
func (l *Layout) markNeed() {
	c := l.clues
	l.doc.HasScript = c.script
	if !c.script {
		return
	}
	text, links := l.ownSizes()
	switch {
	case text == 0 && (links == 0 || c.mount):
		l.doc.Need = document.NeedsAll
		for i := range l.doc.Blocks {
			l.doc.Blocks[i].Main = false
		}
	case text+links < littleText && (c.hole || c.writes), text < frameText && c.mount, c.routes:
		l.doc.Need = document.NeedsText
	case c.menu:
		l.doc.Need = document.NeedsMenu
	case c.hole:
		l.doc.Need = document.NeedsBox
	}
}

// ownSizes returns the bytes of main text outside and inside links, less placeholders.
func (l *Layout) ownSizes() (text, links int) {
	for _, b := range l.doc.Blocks {
		switch {
		case text >= frameText:
			return text, links
		case !b.Main, isWaitSign(b.Text), l.clues.noscript && asksForJavaScript(b.Text):
		case b.Link:
			links += len(b.Text)
		default:
			text += len(b.Text)
		}
	}
	return text, links
}

// asksForJavaScript does not look at where the text stands, since the parser moves it out of a
// <noscript> in the head.
func asksForJavaScript(text string) bool {
	return len(text) <= longestNotice && strings.Contains(strings.ToLower(text), "javascript")
}

package html

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/thresh/thresh/internal/model/document"
)

// isMark reports whether an element is there to be clicked or looked at, and not to be read.
func (w *walker) isMark(n *html.Node) bool {
	if len(n.Attr) == 0 && n.DataAtom != atom.Pre && n.DataAtom != 0 {
		return false
	}
	startsLine := len(w.text) == 0 || w.text[len(w.text)-1] == '\n'
	if (startsLine || n.DataAtom == atom.Pre) && isGutter(n, w.state.kind == document.Code) {
		return true
	}
	if w.state.isLiteral() {
		return false
	}
	switch n.DataAtom {
	case atom.A:
		return isPermalink(n, w.state.kind == document.Row)
	case atom.Span, atom.Small:
		return isEditLink(n, w.state.kind == document.Heading) || isIcon(n) || isMathDouble(n)
	case atom.I, atom.Nobr, atom.Svg, 0:
		return isIcon(n) || isMathDouble(n)
	}
	return false
}

// isPermalink reports whether a link leads to a fragment and shows only a sign, such as ¶ or an emoji.
// An operator is no such sign, since manuals link to those. Nor is a picture in a table, such as a tick.
func isPermalink(link *html.Node, inTable bool) bool {
	text := leadingText(link)
	for _, r := range text {
		isPicture := r >= utf8.RuneSelf && unicode.In(r, unicode.So, unicode.Sk, unicode.Mn, unicode.Cf)
		isSign := strings.ContainsRune("#¶§↑", r) || isPicture && !inTable
		if !isSign {
			return false
		}
	}
	return text != "" && strings.Contains(value(link, "href"), "#") && shortText(link) == text
}

// isEditLink reports whether an element is a wiki's "[edit]", in any language: nothing but links to
// other pages, in brackets. It stands by a heading, or its address says that it edits.
func isEditLink(n *html.Node, inHeading bool) bool {
	before := nodeBefore(n)
	followsHeading := before != nil && isHeading(before)
	if !inHeading && !followsHeading && !strings.HasPrefix(leadingText(n), "[") {
		return false
	}
	target := onlyLinksTo(n)
	text := shortText(n)
	if !leavesPage(target) || text == "" {
		return false
	}
	edits := containsAny(target, "=edit", "/edit")
	if !strings.HasPrefix(text, "[") || !strings.HasSuffix(text, "]") {
		return edits && strings.Contains(target, "section=") // Skins for phones leave the brackets out.
	}
	isPartOfHeading := inHeading && !isOnlyChild(n)
	return edits || isPartOfHeading || followsHeading
}

// onlyLinksTo returns the address of the last link among an element's children, or "" if any of the
// others has a word.
func onlyLinksTo(n *html.Node) string {
	target := ""
	for child := range n.ChildNodes() {
		switch {
		case child.DataAtom == atom.A:
			target = value(child, "href")
		case child.Type == html.TextNode && hasWord(child.Data), hasWord(leadingText(child)):
			return ""
		}
	}
	return target
}

func isHeading(n *html.Node) bool {
	switch n.DataAtom {
	case atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6:
		return true
	}
	return false
}

func isWordRune(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

func hasWord(s string) bool { return strings.ContainsFunc(s, isWordRune) }

// isIcon reports whether an element holds a name, such as "arrow_back", that an icon font draws as a picture.
func isIcon(n *html.Node) bool {
	isNamed := namesIcon(n.Data) || namesIcon(value(n, "class"))
	if !isNamed && value(n, "aria-hidden") != "true" {
		return false
	}
	name := soleText(n)
	if name == "" || strings.Trim(name, "abcdefghijklmnopqrstuvwxyz0123456789_") != "" || name[0] < 'a' {
		return false
	}
	return isNamed || n.DataAtom == atom.I || strings.Contains(name, "_")
}

func namesIcon(names string) bool {
	return containsAny(names, "icon", "-symbols") && slices.ContainsFunc(strings.Fields(names), func(name string) bool {
		lastWord := name[strings.LastIndexAny(name, "-_")+1:]
		return lastWord == "icon" || lastWord == "icons" || strings.Contains(name, "-symbols")
	})
}

// invisibleAt returns the size of the character that s starts with if it adds nothing to the text
// before it, and else 0. Those are hints for line breaks, and the private characters of icon fonts.
func invisibleAt(s string, before []byte) int {
	r, size := utf8.DecodeRuneInString(s)
	switch {
	case r == '\u200b':
		// In these scripts the zero-width space is all that parts two words.
		last, _ := utf8.DecodeLastRune(before)
		if !unicode.In(last, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar) {
			return size
		}
	case r == '\u00ad', r == '\ufeff', '\u2060' <= r && r <= '\u2064', r >= '\ue000' && unicode.Is(unicode.Co, r):
		return size
	}
	return 0
}

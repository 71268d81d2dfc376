package html

import (
	"cmp"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/thresh/thresh/internal/model/document"
	"github.com/thresh/thresh/internal/protocol/weburl"
)

// maxLinkText is the size in bytes at which a link's text is cut, since a link may wrap a whole
// teaser. The rune that reaches it is kept whole.
const maxLinkText = 200

// leavesPage reports whether a reference names more than a place on the same page.
func leavesPage(ref string) bool { return ref != "" && (ref[0] != '#' || weburl.IsRoute(ref)) }

// addLink records a link that has no text, such as a frame's.
func addLink(d *document.Document, ref string) {
	if leavesPage(ref) {
		d.Links = append(d.Links, document.Link{URL: ref})
	}
}

func addEmbed(d *document.Document, ref, mediaType string) {
	if leavesPage(ref) {
		d.Embeds = append(d.Embeds, document.Embed{URL: ref, Type: mediaType})
	}
}

// addAnchor records the link of an <a>, <area> or <link>.
func addAnchor(d *document.Document, n *html.Node) {
	ref := value(n, "href")
	if leavesPage(ref) {
		d.Links = append(d.Links, document.Link{URL: ref, Text: linkText(n), NoFollow: isNoFollow(n)})
	}
}

// isNoFollow reads an anchor's rel. Commas part its words too, since pages write "ugc,nofollow".
func isNoFollow(anchor *html.Node) bool {
	isSeparator := func(r rune) bool { return r == ',' || unicode.IsSpace(r) }
	for word := range strings.FieldsFuncSeq(value(anchor, "rel"), isSeparator) {
		if strings.EqualFold(word, "nofollow") {
			return true
		}
	}
	return false
}

// linkText returns an anchor's visible text, or else the alt of its image, or else its own label.
func linkText(anchor *html.Node) string {
	var l label
	l.read(anchor)
	if l.size == 0 {
		l.write(cmp.Or(l.imageAlt, value(anchor, "alt"))) // An <area> has its own alt.
	}
	if l.size == 0 {
		l.write(value(anchor, "title"))
	}
	if l.size == 0 {
		l.write(value(anchor, "aria-label"))
	}
	return string(l.text[:l.size])
}

// label gathers a link's text and cleans it on the way. Its buffer is fixed, so that each of a
// page's hundred links costs one allocation.
type label struct {
	text     [maxLinkText + utf8.UTFMax]byte
	size     int
	spaceDue bool   // before the next character
	imageAlt string // of the first image that has one
}

func (l *label) isFull() bool { return l.size >= maxLinkText }

func (l *label) read(parent *html.Node) {
	for n := parent.FirstChild; n != nil && !l.isFull(); n = n.NextSibling {
		switch {
		case n.Type == html.TextNode:
			l.write(n.Data)
		case n.Type != html.ElementNode || !showsInLink(n):
			continue
		case n.DataAtom == atom.Img:
			l.imageAlt = cmp.Or(l.imageAlt, value(n, "alt"))
		case n.DataAtom == atom.Br || shapeOf(n.DataAtom) != inline:
			l.spaceDue = true
			l.read(n)
			l.spaceDue = true
		default:
			l.read(n)
		}
	}
}

// showsInLink reports whether an element's text is part of the text of the link around it.
func showsInLink(n *html.Node) bool {
	if n.DataAtom == atom.A {
		return false // A nested link has its own text, and so no node is read twice.
	}
	shown := shapeOfElement(n) != unseen || n.DataAtom == atom.Button
	return shown && !isDecoration(n) && !isIcon(n)
}

func (l *label) write(s string) {
	for i, r := range s {
		if l.isFull() {
			return
		}
		if r >= utf8.RuneSelf && invisibleAt(s[i:], l.text[:l.size]) > 0 {
			continue
		}
		if r <= ' ' || unicode.IsSpace(r) {
			l.spaceDue = true
			continue
		}
		if l.spaceDue && l.size > 0 {
			l.text[l.size] = ' '
			l.size++
		}
		l.spaceDue = false
		l.size += utf8.EncodeRune(l.text[l.size:], r)
	}
}

// encodeQuery escapes a link's query in the page's own encoding, as browsers send it.
func encodeQuery(ref, charset string) string {
	resource := weburl.Resource(ref) // A fragment is always in UTF-8.
	path, query, ok := strings.Cut(resource, "?")
	e, err := htmlindex.Get(charset)
	if !ok || err != nil {
		return ref
	}
	query, _ = encoding.HTMLEscapeUnsupported(e.NewEncoder()).String(query)
	out := []byte(path + "?")
	for _, c := range []byte(query) {
		if c < utf8.RuneSelf {
			out = append(out, c)
		} else {
			out = fmt.Appendf(out, "%%%02X", c)
		}
	}
	return string(out) + ref[len(resource):]
}

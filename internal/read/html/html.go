// Package html turns an HTML page into its links and its text, from one parse.
package html

import (
	"slices"
	"strings"

	"github.com/PuerkitoBio/goquery"
	"github.com/andybalholm/cascadia"
	"golang.org/x/net/html"

	"github.com/thresh/thresh/internal/files/textfile"
	"github.com/thresh/thresh/internal/model/document"
	"github.com/thresh/thresh/internal/protocol/selector"
	"github.com/thresh/thresh/internal/read/html/htmltree"
)

// Selectors override how the main text is found. The zero value overrides nothing.
type Selectors struct {
	content, remove goquery.Matcher
	fields          map[string]selector.Field
	isStatic        bool // No script can bring out what the page hides.
}

// WholeBody returns the selectors for a document that has no template and no scripts: all that it shows is main text.
func WholeBody() Selectors {
	return Selectors{content: cascadia.MustCompile("body"), isStatic: true}
}

// NewSelectors compiles the CSS selectors of the main text and of what is never main text.
// Either may be empty.
func NewSelectors(content, remove string) (Selectors, error) {
	var s Selectors
	var err error
	if content != "" {
		s.content, err = cascadia.Compile(content)
	}
	if remove != "" && err == nil {
		s.remove, err = cascadia.Compile(remove)
	}
	return s, err
}

// rolesIn returns the elements that the selectors match. Removal wins where both do.
func (s Selectors) rolesIn(page *goquery.Document) map[*html.Node]role {
	roles := map[*html.Node]role{}
	if s.content != nil {
		for _, n := range page.FindMatcher(s.content).Nodes {
			roles[n] = chosen
		}
	}
	if s.remove != nil {
		for _, n := range page.FindMatcher(s.remove).Nodes {
			roles[n] = removed
		}
	}
	return roles
}

// HasContent reports whether there is a selector of the main text.
func (s Selectors) HasContent() bool { return s.content != nil }

// Parse decodes and parses a page. It returns the page's encoding too.
func Parse(body []byte, contentType string) (page *goquery.Document, charset string, err error) {
	tree, charset, err := parse(body, contentType)
	if err != nil {
		return nil, "", err
	}
	return goquery.NewDocumentFromNode(tree.Root), charset, nil
}

func parse(body []byte, contentType string) (tree htmltree.Tree, charset string, err error) {
	body, charset = textfile.DecodePage(body, contentType)
	if isXHTML(body, contentType) {
		body = xhtmlToHTML(body)
	}
	tree, err = htmltree.Parse(body)
	return tree, charset, err
}

// Read returns what a page says.
func Read(body []byte, contentType string, s Selectors) (*document.Document, error) {
	room := scratches.Get().(*scratch)
	l, err := lay(body, contentType, s, room)
	if err != nil {
		return nil, err
	}
	l.MarkMain(trained())
	l.markNeed()
	l.dropStrayImages()
	l.doc.Prune()
	l.doc.Blocks, l.doc.Links = slices.Concat(l.doc.Blocks), slices.Concat(l.doc.Links) // copies, or nil
	room.release()
	return l.doc, nil
}

// Lay cuts a page into blocks and finds its headline. It leaves the main text to be marked.
func Lay(body []byte, contentType string, s Selectors) (*Layout, error) {
	return lay(body, contentType, s, &scratch{})
}

func lay(body []byte, contentType string, s Selectors, room *scratch) (*Layout, error) {
	tree, charset, err := parse(body, contentType)
	if err != nil {
		return nil, err
	}
	defer tree.Release()
	page := goquery.NewDocumentFromNode(tree.Root)
	anchors := findAnchors(tree.Root)
	if s.isStatic {
		page.FindMatcher(cascadia.Selector(func(n *html.Node) bool { return isHiddenElement(n) && !isHiddenMath(n) })).Remove()
	}
	w := walker{
		doc:    &document.Document{Fields: s.fieldsIn(page), Blocks: room.blocks, Tags: room.tags, Links: room.links, Anchors: anchors},
		chosen: s.rolesIn(page),
		boxes:  append(room.boxes, box{parent: -1}), // The first box is the whole page.
		spans:  room.spans,
		text:   room.text,
	}
	w.children(tree.Root)
	w.flush()
	*room = scratch{blocks: w.doc.Blocks, tags: w.doc.Tags, links: w.doc.Links, spans: w.spans, boxes: w.boxes, text: w.text}
	w.boxes[0].to = len(w.spans)
	if err := checkLinks(w.doc, len(body)); err != nil {
		return nil, err
	}
	if !strings.HasPrefix(charset, "utf-") {
		for i, link := range w.doc.Links {
			w.doc.Links[i].URL = encodeQuery(link.URL, charset)
		}
		for i, embed := range w.doc.Embeds {
			w.doc.Embeds[i].URL = encodeQuery(embed.URL, charset)
		}
	}
	l := newLayout(w.doc, w.spans, w.boxes)
	l.clues, l.images = w.clues, w.images
	l.describe(&w.sources)
	return l, nil
}

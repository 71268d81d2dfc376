package products

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/PuerkitoBio/goquery"
	"golang.org/x/net/html"

	"github.com/thresh/thresh/internal/model/document"
	"github.com/thresh/thresh/internal/read/jsonld"
)

// forPeople marks an item whose price is the text that a page shows, and no number for machines.
const forPeople = "@shown"

// microdata returns a page's items in the shape of JSON-LD (HTML Standard, section 5).
func microdata(page *goquery.Document) *jsonld.Graph {
	graph := &jsonld.Graph{}
	var walk func(n *html.Node, item jsonld.Node)
	walk = func(parent *html.Node, item jsonld.Node) {
		for n := range parent.ChildNodes() {
			if n.Type != html.ElementNode {
				continue
			}
			names := strings.Fields(attribute(n, "itemprop"))
			inner := item
			switch {
			case has(n, "itemscope"):
				inner = jsonld.Node{"@type": strings.TrimRight(attribute(n, "itemtype"), "/ ")}
				if len(names) == 0 || item == nil {
					graph.Top = append(graph.Top, inner)
				}
				item.Add(names, map[string]any(inner))
			case len(names) > 0 && (names[0] != "price" || !isOtherPrice(n)):
				item.Add(names, propertyValue(n))
				if strings.HasSuffix(strings.ToLower(names[0]), "price") && !has(n, "content") && !has(n, "value") {
					item.Add([]string{forPeople}, true)
				}
				if link := linkAround(n); names[0] == "name" && link != "" {
					item.Add([]string{"url"}, link) // A tile's name leads to the product's own page.
				}
			}
			walk(n, inner)
		}
	}
	walk(page.Get(0), nil)
	return graph
}

func propertyValue(n *html.Node) string {
	if has(n, "content") {
		return attribute(n, "content")
	}
	if attribute(n, "itemprop") == "url" || n.Data == "link" {
		return attribute(n, "href")
	}
	return cmp.Or(attribute(n, "value"), textWithout(n, isStruck))
}

func linkAround(n *html.Node) string {
	const reach = 3
	for inner := range n.ChildNodes() {
		if inner.Data == "a" {
			return attribute(inner, "href")
		}
	}
	for i := 0; i < reach && n != nil; i++ {
		if n.Data == "a" {
			return attribute(n, "href")
		}
		n = n.Parent
	}
	return ""
}

func has(n *html.Node, key string) bool {
	return slices.ContainsFunc(n.Attr, func(a html.Attribute) bool { return a.Key == key })
}

func attribute(n *html.Node, key string) string {
	for _, a := range n.Attr {
		if a.Key == key {
			return a.Val
		}
	}
	return ""
}

// textWithout returns the start of an element's text, less that of the elements which skip selects.
func textWithout(n *html.Node, skip func(*html.Node) bool) string {
	const mostNodes, longest = 200, 1000
	var text strings.Builder
	nodes := 0
	var walk func(*html.Node)
	walk = func(parent *html.Node) {
		for c := parent.FirstChild; c != nil && nodes < mostNodes && text.Len() < longest; c = c.NextSibling {
			nodes++
			switch {
			case c.Type == html.TextNode:
				text.WriteString(c.Data[:min(len(c.Data), longest)])
			case c.Type != html.ElementNode, c.Data == "script", c.Data == "style", skip(c):
			case isCents(c, text.String()):
				text.WriteString(pointAfter(text.String()))
				walk(c)
			default:
				walk(c)
			}
		}
	}
	walk(n)
	return document.Clean(text.String())
}

// isCents reports whether an element holds the cents of the figure before it, which has no point.
func isCents(n *html.Node, before string) bool {
	for n.FirstChild != nil {
		n = n.FirstChild
	}
	return n.Type == html.TextNode && twoDigits.MatchString(n.Data) && wholeFigure.MatchString(before)
}

var (
	twoDigits   = regexp.MustCompile(`^\d\d\s*\p{Sc}?\s*$`)
	wholeFigure = regexp.MustCompile(`(?:^|[^\d.,])\d+(?:[.,]\d{3})*$`)
)

// pointAfter returns the mark that a figure does not use for its thousands.
func pointAfter(figure string) string {
	if at := len(figure) - len(".000"); at > 0 && figure[at] == '.' && isDigit(rune(figure[at-1])) {
		return ","
	}
	return "."
}

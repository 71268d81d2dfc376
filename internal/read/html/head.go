package html

import (
	"path"
	"regexp"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/thresh/thresh/internal/model/document"
	"github.com/thresh/thresh/internal/protocol/robots"
)

var (
	refreshForm = regexp.MustCompile(`(?is)^\s*(\d*)[\d.]*\s*[;,\s]\s*(?:url\s*=\s*)?(?:"([^"]*)|'([^']*)|(.*))`)
)

// value returns an attribute of an element, or "".
func value(n *html.Node, key string) string {
	for i := range n.Attr {
		if n.Attr[i].Key == key {
			return n.Attr[i].Val
		}
	}
	return ""
}

// note records what an element says about the page and where it leads.
func note(d *document.Document, n *html.Node) {
	switch n.DataAtom {
	case atom.A, atom.Area:
		addAnchor(d, n)
	case atom.Frame, atom.Iframe:
		addLink(d, value(n, "src"))
	case atom.Embed:
		addEmbed(d, value(n, "src"), value(n, "type"))
	case atom.Object:
		addEmbed(d, value(n, "data"), value(n, "type"))
	case atom.Html:
		d.Lang = document.Clean(value(n, "lang"))
	case atom.Base:
		if d.Base == "" {
			d.Base = value(n, "href")
		}
	case atom.Title:
		if d.Title == "" && n.Namespace == "" && n.FirstChild != nil {
			d.Title = document.Clean(n.FirstChild.Data)
		}
	case atom.Link:
		noteRelations(d, n)
	case atom.Meta:
		name := value(n, "name")
		if strings.EqualFold(name, "robots") || strings.EqualFold(name, robots.Agent) {
			noIndex, noFollow := robots.Directives(value(n, "content"))
			d.NoIndex = d.NoIndex || noIndex
			d.NoFollow = d.NoFollow || noFollow
		}
		if strings.EqualFold(value(n, "http-equiv"), "refresh") {
			refresh(d, value(n, "content"), n.Parent.DataAtom == atom.Noscript)
		}
	}
}

// noteRelations records what a <link> names.
func noteRelations(d *document.Document, n *html.Node) {
	for relation := range strings.FieldsSeq(strings.ToLower(value(n, "rel"))) {
		switch {
		case relation == "next", relation == "prev", relation == "previous":
			addAnchor(d, n)
		case relation == "alternate" && value(n, "hreflang") != "":
			addLink(d, value(n, "href"))
		case relation == "canonical" && d.Canonical == "":
			d.Canonical = value(n, "href")
		case relation == "stylesheet" && d.Style == "":
			address, _, _ := strings.Cut(value(n, "href"), "?")
			d.Style = document.Clean(path.Base(address))
		}
	}
}

// refresh takes a meta refresh as a link, and an instant one as a redirect too, unless it is
// only a fallback for visitors without JavaScript.
func refresh(d *document.Document, content string, fallback bool) {
	target, instant := ParseRefresh(content)
	addLink(d, target)
	if instant && d.Refresh == "" && !fallback {
		d.Refresh = target
	}
}

// ParseRefresh reads the value of a meta refresh or a Refresh header. The target may be empty.
func ParseRefresh(value string) (target string, instant bool) {
	m := refreshForm.FindStringSubmatch(value)
	if m == nil {
		return "", false
	}
	return strings.TrimSpace(m[2] + m[3] + m[4]), strings.Trim(m[1], "0") == ""
}

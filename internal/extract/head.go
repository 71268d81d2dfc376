package extract

import (
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// Agent is the name by which robots.txt, meta tags and headers address thresh.
const Agent = "thresh"

var (
	refreshForm = regexp.MustCompile(`(?is)^\s*(\d*)[\d.]*\s*[;,\s]\s*(?:url\s*=\s*)?(?:"([^"]*)|'([^']*)|(.*))`)

	// selfClosed matches the empty XHTML elements that an HTML parser would leave open to the end.
	selfClosed = regexp.MustCompile(`<(script|title|style|textarea|iframe|a)(\s[^<>]*)?/>`)
)

func attr(n *html.Node, key string) (string, bool) {
	for i := range n.Attr {
		if n.Attr[i].Key == key {
			return n.Attr[i].Val, true
		}
	}
	return "", false
}

func value(n *html.Node, key string) string {
	v, _ := attr(n, key)
	return v
}

// note records what an element says about the page and where it leads.
func (d *Document) note(n *html.Node) {
	switch n.DataAtom {
	case atom.A, atom.Area:
		d.link(value(n, "href"))
	case atom.Frame, atom.Iframe:
		d.link(value(n, "src"))
	case atom.Html:
		d.Lang = Clean(value(n, "lang"))
	case atom.Base:
		if d.Base == "" {
			d.Base = value(n, "href")
		}
	case atom.Title:
		if d.Title == "" && n.Namespace == "" && n.FirstChild != nil {
			d.Title = Clean(n.FirstChild.Data)
		}
	case atom.Link:
		if d.Canonical == "" && slices.Contains(strings.Fields(strings.ToLower(value(n, "rel"))), "canonical") {
			d.Canonical = value(n, "href")
		}
	case atom.Meta:
		if name := value(n, "name"); strings.EqualFold(name, "robots") || strings.EqualFold(name, Agent) {
			d.Obey(value(n, "content"))
		}
		if strings.EqualFold(value(n, "http-equiv"), "refresh") {
			d.refresh(value(n, "content"), n.Parent.DataAtom == atom.Noscript)
		}
	}
}

func (d *Document) link(ref string) {
	if ref != "" && ref[0] != '#' {
		d.Links = append(d.Links, ref)
	}
}

// refresh takes a meta refresh as a link, and an instant one as a redirect too.
func (d *Document) refresh(content string, fallback bool) {
	m := refreshForm.FindStringSubmatch(content)
	if m == nil {
		return
	}
	target := strings.TrimSpace(m[2] + m[3] + m[4])
	if d.link(target); strings.Trim(m[1], "0") == "" && d.Refresh == "" && !fallback {
		d.Refresh = target
	}
}

// Obey applies the value of a robots meta tag or an X-Robots-Tag header. Directives that follow
// another crawler's name, as in "otherbot: noindex", do not apply.
func (d *Document) Obey(directives string) {
	ours := true
	for part := range strings.SplitSeq(strings.ToLower(directives), ",") {
		if name, rest, ok := strings.Cut(part, ":"); ok {
			name = strings.TrimSpace(name)
			if strings.HasPrefix(name, "max-") || strings.Contains(name, " ") || name == "unavailable_after" {
				continue
			}
			ours, part = name == Agent || name == "*", rest
		}
		for _, word := range strings.FieldsFunc(part, func(r rune) bool { return r == ' ' || r == ';' }) {
			d.NoIndex = d.NoIndex || ours && (word == "noindex" || word == "none")
			d.NoFollow = d.NoFollow || ours && (word == "nofollow" || word == "none")
		}
	}
}

// Clean returns s as valid UTF-8 without NUL, with each run of white space as one space.
func Clean(s string) string {
	return strings.Join(strings.Fields(strings.ToValidUTF8(strings.ReplaceAll(s, "\x00", ""), "\ufffd")), " ")
}

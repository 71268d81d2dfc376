package epub

import (
	"bytes"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/PuerkitoBio/goquery"
	"github.com/andybalholm/cascadia"
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/thresh/thresh/internal/read/zipped"
)

// A book carries its style sheets, and the programs that make books often raise, strike and hide text by
// a class alone. Those rules are turned into markup here, since the reader of HTML knows no style sheets.

// rule is one declaration that changes what a text says.
type rule struct {
	selector        cascadia.Sel
	property, value string
}

// maxRules bounds those of a chapter. A book has some dozens.
const maxRules = 2000

var (
	comment     = regexp.MustCompile(`(?s)/\*.*?\*/`)
	declaration = regexp.MustCompile(`(?:^|;)\s*(display|vertical-align|text-decoration)(?:-line)?\s*:\s*([^;!]*)`)
)

// parseRules leaves out what stands in an at-rule, which is meant for some devices only.
func parseRules(sheet string) (rules []rule) {
	depth := 0
	for block := range strings.SplitSeq(comment.ReplaceAllString(sheet, ""), "}") {
		opened := strings.Count(block, "{")
		if depth == 0 && opened == 1 {
			head, body, _ := strings.Cut(block, "{")
			rules = append(rules, rulesOf(head[strings.LastIndexByte(head, ';')+1:], body)...)
		}
		if depth = max(depth+opened-1, 0); len(rules) >= maxRules {
			break
		}
	}
	return rules
}

func rulesOf(selectors, body string) (rules []rule) {
	const longest, mostDeclarations = 2000, 10
	declarations := declaration.FindAllStringSubmatch(strings.ToLower(body), mostDeclarations)
	if declarations == nil || len(selectors) > longest {
		return nil
	}
	group, _ := cascadia.ParseGroup(selectors) // A browser too drops a rule whose selector it cannot read.
	for _, selector := range group {
		for _, d := range declarations {
			if isSimple.MatchString(selector.String()) {
				rules = append(rules, rule{selector: selector, property: d[1], value: strings.TrimSpace(d[2])})
			}
		}
	}
	return rules
}

// isSimple admits an element and at most one around it. Longer chains can take exponential time to match.
var isSimple = regexp.MustCompile(`^[^\s:]+(\s+(>\s+)?[^\s:]+)?$`)

// styler has the rules of the style sheets that were read, by part.
type styler struct {
	file   *zipped.File
	sheets map[string][]rule
}

// rulesFor returns those of a chapter, the weakest first.
func (s *styler) rulesFor(page *goquery.Document, part string) (rules []rule) {
	for _, source := range page.Find("style, link[rel=stylesheet]").EachIter() {
		href, isLink := source.Attr("href")
		sheet := parseRules(source.Text())
		if name := zipped.Resolve(part, href); isLink {
			if _, known := s.sheets[name]; !known {
				s.sheets[name] = parseRules(string(s.file.Bytes(name)))
			}
			sheet = s.sheets[name]
		}
		if rules = append(rules, sheet...); len(rules) >= maxRules {
			break
		}
	}
	slices.SortStableFunc(rules, func(a, b rule) int {
		x, y := a.selector.Specificity(), b.selector.Specificity()
		return slices.Compare(x[:], y[:])
	})
	return rules
}

// apply returns a chapter as HTML whose markup says what its styles do.
func (s *styler) apply(page *goquery.Document, part string) []byte {
	rules := s.rulesFor(page, part)
	for _, n := range page.Find("body *").Nodes {
		if time.Now().After(s.file.Deadline) {
			s.file.Fail(zipped.ErrTooSlow)
			return nil
		}
		style := map[string]string{}
		for _, r := range rules {
			if r.selector.Match(n) {
				style[r.property] = r.value
			}
		}
		mark(n, style)
	}
	var out bytes.Buffer
	s.file.Fail(html.Render(&out, page.Get(0)))
	return out.Bytes()
}

func mark(n *html.Node, style map[string]string) {
	isNoteMark := false
	for _, a := range n.Attr {
		isNoteMark = isNoteMark || (a.Key == "epub:type" || a.Key == "role") && strings.Contains(a.Val, "noteref")
		if a.Key == "style" {
			for _, d := range declaration.FindAllStringSubmatch(a.Val, -1) {
				style[d[1]] = strings.TrimSpace(d[2])
			}
		}
	}
	if style["display"] == "none" {
		n.Attr = append(n.Attr, html.Attribute{Key: "hidden"})
	}
	if strings.Contains(style["text-decoration"], "line-through") {
		wrapContent(n, atom.Del)
	}
	isScript := func(n *html.Node) bool { return n != nil && (n.DataAtom == atom.Sup || n.DataAtom == atom.Sub) }
	switch shift := style["vertical-align"]; {
	case n.DataAtom != atom.Span && n.DataAtom != atom.A, isScript(n.Parent), isScript(n.FirstChild):
	case shift == "super", isNoteMark, raisedBy.MatchString(shift):
		wrapContent(n, atom.Sup)
	case shift == "sub", strings.HasPrefix(shift, "-") && raisedBy.MatchString(shift[1:]):
		wrapContent(n, atom.Sub)
	}
}

// raisedBy matches the shifts of a fifth of the line and more. Smaller ones only adjust a sign.
var raisedBy = regexp.MustCompile(`^([2-9]\d(\.\d+)?%|0?\.[2-9]\d*em)$`)

func wrapContent(n *html.Node, name atom.Atom) {
	if n.FirstChild == nil {
		return
	}
	wrapper := &html.Node{Type: html.ElementNode, DataAtom: name, Data: name.String()}
	for child := n.FirstChild; child != nil; child = n.FirstChild {
		n.RemoveChild(child)
		wrapper.AppendChild(child)
	}
	n.AppendChild(wrapper)
}

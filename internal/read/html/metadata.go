package html

import (
	"cmp"
	"regexp"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/thresh/thresh/internal/model/document"
)

// Limits in bytes, and on the elements of a kind that are looked at.
const (
	longestDescription = 2000
	longestByline      = 200
	maxClues           = 20
)

// The names, properties and itemprops of <meta> that tell each fact, the most reliable first.
var (
	descriptionKeys = []string{"description", "og:description", "twitter:description", "dc.description"}
	authorKeys      = []string{"author", "citation_author", "article:author", "dc.creator", "dcterms.creator", "parsely-author", "sailthru.author", "byl"}
	modifiedKeys    = []string{"article:modified_time", "datemodified", "og:updated_time", "dcterms.modified", "last-modified"}
	publishedKeys   = []string{
		"article:published_time", "datepublished", "og:published_time", "citation_publication_date", "citation_date", "dc.date.issued",
		"dcterms.issued", "pubdate", "publishdate", "publish_date", "publish-date", "parsely-pub-date", "dc.date", "dcterms.date", "date",
	}
)

// sources are the places where a page may tell of itself. The walker gathers them on its way, which
// costs less than a query for each.
type sources struct {
	meta       map[string]string
	linkedData []string
	bylines    []*html.Node
	dates      []*html.Node
}

// note looks at an element that stands in boxes with these roles.
func (s *sources) note(n *html.Node, around role) {
	switch n.DataAtom {
	case atom.Meta:
		key := strings.ToLower(cmp.Or(value(n, "name"), value(n, "property"), value(n, "itemprop")))
		if s.meta == nil {
			s.meta = map[string]string{}
		}
		s.meta[key] = cmp.Or(s.meta[key], strings.TrimSpace(value(n, "content")))
		return
	case atom.Script:
		if n.FirstChild != nil && strings.Contains(value(n, "type"), "ld+json") {
			s.linkedData = append(s.linkedData, n.FirstChild.Data)
		}
		return
	}
	if around.has(comments | related | navigation) {
		return
	}
	isByline, isDate := false, n.DataAtom == atom.Time
	for _, a := range n.Attr {
		switch a.Key {
		case "class", "itemprop", "rel":
			isByline = isByline || containsAny(a.Val, "uthor", "yline")
			isDate = isDate || containsAny(a.Val, "ublish", "date", "Date", "posted")
		case "href":
			isByline = isByline || containsAny(a.Val, "/author/", "/authors/")
		}
	}
	if isByline && len(s.bylines) < maxClues {
		s.bylines = append(s.bylines, n)
	}
	if isDate && len(s.dates) < maxClues {
		s.dates = append(s.dates, n)
	}
}

func (s *sources) firstMeta(keys []string, read func(string) string) string {
	for _, key := range keys {
		if found := read(s.meta[key]); found != "" {
			return found
		}
	}
	return ""
}

// describe gives a page its description, author and date: from JSON-LD, or else its meta elements,
// or else what it shows near its headline. Only the description goes to the meta element first.
func (l *Layout) describe(s *sources) {
	d := l.doc
	linked := readLinkedData(s.linkedData)
	description := document.Clean(cmp.Or(s.firstMeta(descriptionKeys, strings.TrimSpace), linked.description))
	d.Description = strings.ToValidUTF8(description[:min(len(description), longestDescription)], "")
	d.Author = cmp.Or(linked.author, s.firstMeta(authorKeys, statedName))
	d.Published = cmp.Or(linked.published, s.firstMeta(publishedKeys, statedTime))
	d.Modified = cmp.Or(linked.modified, s.firstMeta(modifiedKeys, statedTime))
	if d.Author == "" {
		d.Author = cmp.Or(authorIn(s.bylines), l.nearHeadline(signedBy))
	}
	if d.Published == "" {
		d.Published = cmp.Or(publishedIn(s.dates), l.nearHeadline(shownDate))
	}
}

// nearHeadline returns the first thing that read finds in the short blocks around the headline.
func (l *Layout) nearHeadline(read func(string) string) string {
	if l.headline < 0 {
		return ""
	}
	for _, step := range []int{1, 2, -1, 3, 4, -2, 5, 6} {
		i := l.headline + step
		if i < 0 || i >= len(l.doc.Blocks) || len(l.doc.Blocks[i].Text) > longestByline/2 {
			continue
		}
		if found := read(l.doc.Blocks[i].Text); found != "" {
			return found
		}
	}
	return ""
}

var (
	bylineLead = regexp.MustCompile(`(?i)^(?:(?:written |posted |published |words |story )?by\b|authors?(?::|$))[\s:]*`)
	bylineTail = regexp.MustCompile(`(?i)\s*(?:[|•·–—\n]|\s-\s|\b(?:on|in|published|posted|updated|last updated)\b|(?:\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.? )?\b\d)(?s:.*)`)
	signature  = regexp.MustCompile(`(?:^|[|•·]\s*|\d\s+|(?:Written|Posted|Published) )(?:[Bb]y|BY|Author):?\s+(\p{Lu}.*)`)
)

// statedName returns a name that was written for programs, or "" if it is an address or a template's blank.
func statedName(name string) string {
	if len(name) > longestByline || !hasWord(name) || containsAny(name, "://", "{{") || strings.HasPrefix(name, "#") {
		return ""
	}
	return bylineLead.ReplaceAllString(document.Clean(name), "")
}

// nameIn returns the name in a byline, or "" if it holds none.
func nameIn(byline string) string {
	const mostWords = 12
	name := strings.Trim(bylineTail.ReplaceAllString(statedName(byline), ""), " ,:/")
	if !hasWord(name) || strings.Count(name, " ") >= mostWords || strings.HasPrefix(strings.ToLower(name), "about ") {
		return ""
	}
	return name
}

func signedBy(line string) string {
	if !containsAny(line, "by", "By", "BY", "Author") {
		return "" // Most lines are spared the pattern.
	}
	if m := signature.FindStringSubmatch(line); m != nil {
		return nameIn(m[1])
	}
	return ""
}

// authorIn returns the name in the first byline that has one. Of bylines within each other it takes the innermost.
func authorIn(bylines []*html.Node) (name string) {
	var outer *html.Node
	for _, n := range bylines {
		if outer != nil && !isWithin(n, outer) {
			break
		}
		if found := nameIn(shortText(n)); found != "" {
			name = found
			outer = n
		}
	}
	return name
}

func isWithin(n, outer *html.Node) bool {
	for ancestor := range n.Ancestors() {
		if ancestor == outer {
			return true
		}
	}
	return false
}

func publishedIn(dates []*html.Node) string {
	for _, n := range dates {
		if containsAny(strings.ToLower(value(n, "itemprop")+value(n, "class")), "modified", "updated") && !strings.Contains(value(n, "class"), "published") {
			continue
		}
		if date := cmp.Or(statedTime(cmp.Or(value(n, "datetime"), value(n, "content"))), shownDate(shortText(n))); date != "" {
			return date
		}
	}
	return ""
}

// Package passage cuts a document into pieces for retrieval: a section's own text as Markdown, in parts of a bounded size.
//
// The invariant: all of the main text is in a passage's text or headings. TestNothingIsLost holds random pages against it.
package passage

import (
	"cmp"
	"fmt"
	"slices"
	"unicode/utf8"

	"github.com/thresh/thresh/internal/export/markdown"
	"github.com/thresh/thresh/internal/model/document"
)

// Passage is a section, or a part of a long one.
type Passage struct {
	Headings []string // of the sections around it, outermost first
	Anchor   string   // the fragment that leads to the innermost of those that has one
	Page     int      // that it starts on, or 0
	Text     string   // Markdown; the first of a section opens with its heading
	Words    string   // that text without its markup and heading
}

// longestHeading bounds the characters of a heading in a path, which every passage below it repeats.
const longestHeading = 200

type section struct {
	heading *document.Node // nil before the first
	body    document.Node
}

// Cut returns the passages of the document at an address. None has over limit characters.
func Cut(doc *document.Document, address string, limit int) (passages []Passage) {
	sections := sectionsOf(markdown.Resolved(doc, address, limit/4))
	var path []*document.Node
	for i, s := range sections {
		if s.heading != nil {
			path = append(slices.DeleteFunc(path, func(h *document.Node) bool { return h.Level >= s.heading.Level }), s.heading)
		}
		hasSubsection := s.heading != nil && i+1 < len(sections) && sections[i+1].heading.Level > s.heading.Level
		for _, p := range s.passages(limit, hasSubsection) {
			for _, heading := range path {
				p.Headings = append(p.Headings, fmt.Sprintf("%.*s", longestHeading, heading.Words()))
				p.Anchor = cmp.Or(heading.Ref, p.Anchor)
			}
			if doc.Format == "pdf" && p.Page > 0 {
				p.Anchor = fmt.Sprint("page=", p.Page) // RFC 8118
			}
			passages = append(passages, p)
		}
	}
	return passages
}

func sectionsOf(root *document.Node) []*section {
	sections := []*section{{}}
	var add func(n *document.Node)
	add = func(n *document.Node) {
		body := &sections[len(sections)-1].body
		switch {
		case n.Kind == document.Heading && n.Words() != "":
			sections = append(sections, &section{heading: n})
		case isLayout(n):
			body.Add(document.Element{Kind: document.Paragraph})
			for _, child := range n.Children {
				add(child)
			}
			sections[len(sections)-1].body.Add(document.Element{Kind: document.Paragraph})
		default:
			body.Children = append(body.Children, n)
		}
	}
	for _, child := range root.Children {
		add(child)
	}
	return sections
}

// isLayout reports whether Markdown shows a node's content alone.
func isLayout(n *document.Node) bool {
	return n.Kind == document.Table && !markdown.IsData(n) || n.Kind == document.Row || n.Kind == document.Cell
}

// passages cuts a section. A heading without text of its own is a passage unless a subsection's path names it.
func (s *section) passages(limit int, hasSubsection bool) []Passage {
	if s.heading == nil {
		return divide(&s.body, limit)
	}
	// Without its links, which often lead to itself, a heading is the same on every page.
	words := &document.Node{Element: document.Element{Kind: document.Run}, Text: s.heading.Words(), Page: pageOf(s.heading)}
	heading := &document.Node{Element: s.heading.Element, Children: []*document.Node{words}}
	alone := divide(&document.Node{Children: []*document.Node{heading}}, limit)
	passages := divide(&s.body, limit)
	switch {
	case len(alone) == 1 && len(passages) > 0 && fits(alone[0].Text+"\n\n"+passages[0].Text, limit):
		passages[0].Text = alone[0].Text + "\n\n" + passages[0].Text
	case !fits(words.Text, longestHeading), len(passages) == 0 && !hasSubsection:
		passages = append(alone, passages...)
	}
	return passages
}

func fits(text string, limit int) bool {
	return len(text) <= limit*utf8.UTFMax && utf8.RuneCountInString(text) <= limit
}

func pageOf(n *document.Node) int {
	for below := range n.Descendants() {
		if below.Kind == document.Run {
			return below.Page
		}
	}
	return 0
}

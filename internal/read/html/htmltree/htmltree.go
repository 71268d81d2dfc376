// Package htmltree parses a page into the tree that section 13.2 of the HTML Standard gives it, with
// scripting off, at a cost that grows no faster than the page. It takes the first of three ways that fits:
//
//   - Most pages need none of the standard's costly repairs. A [builder] reads those in one quick pass.
//   - The others go to golang.org/x/net/html, which has all repairs.
//   - A page whose repairs would cost too much (cost.go) gets a shallow tree with all its text and links.
//
// The first two give the same tree, as TestBuilderAgreesOnTagSoup and a fuzz test check. Nothing may
// rely on the doctype's node, the text of comments or the order of attributes. docs/performance.md
// has the CPU time that the first saves.
package htmltree

import (
	"bytes"
	"strconv"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/thresh/thresh/internal/model/reason"
)

const (
	// MaxTags is for one page. The largest pages of real manuals have 200,000.
	MaxTags = 2_000_000

	// maxAttributes is for one tag. The library's tokenizer clears a table of that size at every later tag.
	maxAttributes = 2000

	// maxDepth is half of what the library takes.
	maxDepth = 256
)

// Tree is a parsed page.
type Tree struct {
	Root  *html.Node // the document node
	nodes nodes
}

// Release lets later trees use the memory of this one. No node may be used after it, but their strings stay valid.
// It need not be called.
func (t *Tree) Release() { t.nodes.release() }

// Parse returns the tree of a page in UTF-8.
func Parse(page []byte) (Tree, error) {
	if bytes.Count(page, []byte("<")) > MaxTags {
		return Tree{}, reason.PageTooLarge.With(strconv.Itoa(MaxTags), "tags")
	}
	if tree, ok := build(page); ok {
		return tree, nil
	}
	if isAffordable(page) {
		if root, err := parseWithRepairs(page); err == nil { // Else it is nested too deeply.
			return Tree{Root: root}, nil
		}
	}
	root, err := parseShallow(page)
	return Tree{Root: root}, err
}

// parseWithRepairs has scripting off, so that <noscript> holds what a visitor without JavaScript is shown.
func parseWithRepairs(page []byte) (*html.Node, error) {
	return html.ParseWithOptions(bytes.NewReader(page), html.ParseOptionEnableScripting(false))
}

// parseShallow builds a tree from the tokenizer alone. Elements below maxDepth become siblings.
func parseShallow(page []byte) (*html.Node, error) {
	open := []*html.Node{{Type: html.DocumentNode}}
	tokens := html.NewTokenizer(bytes.NewReader(page))
	for kind := tokens.Next(); kind != html.ErrorToken; kind = tokens.Next() {
		t := tokens.Token()
		switch kind {
		case html.TextToken:
			open[len(open)-1].AppendChild(&html.Node{Type: html.TextNode, Data: t.Data})
		case html.StartTagToken, html.SelfClosingTagToken:
			if len(t.Attr) > maxAttributes {
				return nil, reason.PageTooLarge.With(strconv.Itoa(maxAttributes), "attributes in a tag")
			}
			if t.DataAtom == atom.Noscript {
				tokens.NextIsNotRawText()
			}
			if t.DataAtom == atom.Head {
				continue // Its end tag may be left out, and then it would hide the whole page.
			}
			n := &html.Node{Type: html.ElementNode, DataAtom: t.DataAtom, Data: t.Data, Attr: t.Attr}
			open = open[:min(len(open), maxDepth)]
			open[len(open)-1].AppendChild(n)
			if kind == html.StartTagToken && !IsVoid(t.DataAtom) {
				open = append(open, n)
			}
		case html.EndTagToken:
			for i := len(open) - 1; i > 0; i-- {
				if open[i].Data == t.Data {
					open = open[:i]
					break
				}
			}
		}
	}
	return open[0], nil
}

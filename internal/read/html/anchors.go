package html

import (
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/thresh/thresh/internal/model/document"
	"github.com/thresh/thresh/internal/protocol/weburl"
)

// Git hosts put this before the ids in a user's text, and a script takes it into account.
const userContent = "user-content-"

// anchorFinder gathers the names that a fragment can select: every id, hidden or not, and the name of an <a>.
type anchorFinder struct {
	names     []uint32
	byScript  []uint32     // these are names only if a script makes them so
	links     []*html.Node // to a fragment alone
	hasScript bool
	hasBase   bool
}

// findAnchors must see the tree before the walker has changed it.
func findAnchors(root *html.Node) document.Anchors {
	var f anchorFinder
	f.walk(root, false)
	if f.hasScript {
		f.names = append(f.names, f.byScript...)
	}
	slices.Sort(f.names)
	anchors := document.Anchors{Kind: document.AnchorsListed, Names: slices.Compact(f.names)}
	for _, n := range f.links {
		ref := value(n, "href")
		mayMiss := f.hasBase || !anchors.Has(weburl.Fragment(ref))
		isButton := f.hasScript && value(n, "role") == "button" || hasAttribute(n, "onclick")
		if mayMiss && !isButton && len(anchors.Links) < MaxLinks {
			anchors.Links = append(anchors.Links, document.Link{URL: ref, Text: linkText(n)})
		}
	}
	return anchors
}

func (f *anchorFinder) walk(parent *html.Node, inTemplate bool) {
	for n := parent.FirstChild; n != nil; n = n.NextSibling {
		if n.Type != html.ElementNode {
			continue
		}
		for i := range n.Attr {
			switch a := &n.Attr[i]; {
			case a.Key == "id", a.Key == "name" && n.DataAtom == atom.A:
				f.addName(a.Val, inTemplate)
			case a.Key != "href", inTemplate:
			case n.DataAtom == atom.Base:
				f.hasBase = true
			case (n.DataAtom == atom.A || n.DataAtom == atom.Area) && len(a.Val) > 1 && a.Val[0] == '#':
				f.links = append(f.links, n)
			}
		}
		f.hasScript = f.hasScript || n.DataAtom == atom.Script && isExecutable(value(n, "type"))
		f.walk(n, inTemplate || n.DataAtom == atom.Template)
	}
}

// addName follows the standard, by which neither a template nor a shadow root is part of the document's tree.
func (f *anchorFinder) addName(name string, inTemplate bool) {
	if inTemplate {
		f.byScript = append(f.byScript, document.AnchorHash(name))
	} else {
		f.names = append(f.names, document.AnchorHash(name))
	}
	if plain, ok := strings.CutPrefix(name, userContent); ok {
		f.byScript = append(f.byScript, document.AnchorHash(plain))
	}
}

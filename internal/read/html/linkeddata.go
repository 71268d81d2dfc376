package html

import (
	"cmp"
	"slices"
	"strings"

	"github.com/thresh/thresh/internal/read/jsonld"
)

// linkedData is what a page's JSON-LD says of the page.
type linkedData struct{ description, author, published, modified string }

// readLinkedData takes each fact from the page's article, or else from the page itself. Other nodes
// are about its publisher, its reviews or its pictures.
func readLinkedData(scripts []string) (found linkedData) {
	if len(scripts) == 0 {
		return found
	}
	graph := jsonld.Read(scripts)
	nodes := slices.Clone(graph.Top)
	for _, n := range graph.Top {
		nodes = append(nodes, graph.Nodes(n, "mainEntity")...)
	}
	for _, types := range [][]string{{"Article", "Posting", "Recipe", "HowTo", "Report", "CreativeWork"}, {"Page"}} {
		for _, n := range nodes {
			if n.Is(types...) {
				found.description = cmp.Or(found.description, n.Text("description"))
				found.author = cmp.Or(found.author, authorsOf(graph, n))
				found.published = cmp.Or(found.published, statedTime(n.Text("datePublished")), statedTime(n.Text("dateCreated")))
				found.modified = cmp.Or(found.modified, statedTime(n.Text("dateModified")))
			}
		}
	}
	return found
}

func authorsOf(graph *jsonld.Graph, n jsonld.Node) string {
	bylines := n.Texts("author")
	for _, author := range graph.Nodes(n, "author") {
		bylines = append(bylines, author.Text("name"))
	}
	var names []string
	for _, byline := range bylines[:min(len(bylines), maxClues)] {
		if name := statedName(byline); name != "" && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return strings.Join(names, ", ")
}

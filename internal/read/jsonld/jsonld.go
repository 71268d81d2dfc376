// Package jsonld reads the JSON-LD that pages embed (w3.org/TR/json-ld11), as leniently as they write it.
package jsonld

import (
	"encoding/json"
	"html"
	"maps"
	"slices"
	"strings"
)

// Node is a JSON object. Its values are those of encoding/json, with numbers as [json.Number].
type Node map[string]any

// Graph is all that a page's scripts say.
type Graph struct {
	Top  []Node // the nodes that stand in no other, but for a @graph
	byID map[string]Node
}

// Read parses the content of a page's scripts. One that is no JSON is passed over.
func Read(scripts []string) *Graph {
	g := &Graph{byID: map[string]Node{}}
	// Raw line ends within strings are a common mistake, and mean nothing outside them.
	blanks := strings.NewReplacer("\n", " ", "\r", " ", "\t", " ")
	for _, script := range scripts {
		decoder := json.NewDecoder(strings.NewReader(blanks.Replace(unwrap(script))))
		decoder.UseNumber()
		var value any
		for decoder.Decode(&value) == nil {
			g.addTop(value)
			g.index(value)
			value = nil
		}
	}
	return g
}

// unwrap drops the start of a CDATA section or a comment around a script. The decoder stops at its end.
func unwrap(script string) string {
	start := strings.IndexByte(script, '{')
	if start < 0 {
		return ""
	}
	lead := strings.TrimSpace(script[:start])
	if strings.HasSuffix(lead, "[") && !strings.HasSuffix(lead, "CDATA[") {
		return "[" + script[start:]
	}
	return script[start:]
}

func (g *Graph) addTop(value any) {
	for _, n := range objects(value) {
		g.Top = append(g.Top, n)
		g.addTop(n["@graph"])
	}
}

// index notes the fullest node of each @id.
func (g *Graph) index(value any) {
	for _, n := range objects(value) {
		if id, ok := n["@id"].(string); ok && len(n) > len(g.byID[id]) {
			g.byID[id] = n
		}
		for _, key := range slices.Sorted(maps.Keys(n)) {
			g.index(n[key])
		}
	}
}

// items returns the items of an array, or else the value alone.
func items(value any) []any {
	if list, ok := value.([]any); ok {
		return list
	}
	return []any{value}
}

func objects(value any) (nodes []Node) {
	for _, item := range items(value) {
		switch v := item.(type) {
		case map[string]any:
			nodes = append(nodes, v)
		case []any:
			nodes = append(nodes, objects(v)...)
		}
	}
	return nodes
}

// Nodes returns the nodes that a property holds or refers to.
func (g *Graph) Nodes(n Node, key string) (nodes []Node) {
	for _, item := range items(n[key]) {
		inner, _ := item.(map[string]any)
		id, isText := item.(string)
		if !isText {
			id, _ = inner["@id"].(string)
		}
		const referenceKeys = 2 // a @type and an @id
		if named := g.byID[id]; id != "" && len(inner) <= referenceKeys && len(named) > len(inner) {
			inner = named
		}
		if inner != nil {
			nodes = append(nodes, inner)
		}
	}
	return nodes
}

// Texts returns the strings and numbers that a property holds, without HTML's escapes.
func (n Node) Texts(key string) (texts []string) {
	for _, item := range items(n[key]) {
		if typed, ok := item.(map[string]any); ok {
			item = typed["@value"]
		}
		switch v := item.(type) {
		case string:
			texts = append(texts, strings.TrimSpace(html.UnescapeString(v)))
		case json.Number:
			texts = append(texts, v.String())
		}
	}
	return texts
}

// Text returns the first of [Node.Texts], or "".
func (n Node) Text(key string) string {
	if texts := n.Texts(key); len(texts) > 0 {
		return texts[0]
	}
	return ""
}

// Is reports whether a node has a type that ends in one of these names, whatever its prefix.
func (n Node) Is(names ...string) bool {
	return slices.ContainsFunc(n.Texts("@type"), func(kind string) bool {
		return slices.ContainsFunc(names, func(name string) bool { return strings.HasSuffix(strings.ToLower(kind), strings.ToLower(name)) })
	})
}

// Add adds a value to some properties of a node, which may be nil.
func (n Node) Add(keys []string, value any) {
	for _, key := range keys {
		if n != nil {
			list, _ := n[key].([]any)
			n[key] = append(list, value)
		}
	}
}

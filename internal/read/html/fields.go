package html

import (
	"encoding/json"
	"fmt"
	"strings"

	"github.com/PuerkitoBio/goquery"
	"golang.org/x/net/html"

	"github.com/thresh/thresh/internal/model/document"
	"github.com/thresh/thresh/internal/protocol/selector"
)

// WithFields returns the selectors with those of the user's own fields, by name.
func (s Selectors) WithFields(fields map[string]string) (Selectors, error) {
	s.fields = map[string]selector.Field{}
	for name, expression := range fields {
		field, err := selector.ParseField(expression)
		if err != nil {
			return s, fmt.Errorf("%s: %w", name, err)
		}
		s.fields[name] = field
	}
	return s, nil
}

// fieldsIn returns the first value that each field has on a page, as a JSON object, or "" for none.
func (s Selectors) fieldsIn(page *goquery.Document) string {
	values := map[string]string{}
	for name, field := range s.fields {
		for _, n := range page.FindMatcher(field.Matcher).Nodes {
			text := value(n, field.Attribute)
			if field.Attribute == "" {
				text = textOf(n)
			}
			if text = document.Clean(text); text != "" {
				values[name] = text
				break
			}
		}
	}
	if len(values) == 0 {
		return ""
	}
	encoded, _ := json.Marshal(values) // Any strings can be written.
	return string(encoded)
}

// textOf returns an element's text with a space around each block, and without that of the scripts in it.
func textOf(n *html.Node) string {
	var text strings.Builder
	var walk func(*html.Node)
	walk = func(parent *html.Node) {
		for c := range parent.ChildNodes() {
			switch {
			case c.Type == html.TextNode:
				text.WriteString(c.Data)
			case c.Type != html.ElementNode, shapeOf(c.DataAtom) == unseen:
			case shapeOf(c.DataAtom) == inline && c.Data != "br":
				walk(c)
			default:
				text.WriteByte(' ')
				walk(c)
				text.WriteByte(' ')
			}
		}
	}
	walk(n)
	return text.String()
}

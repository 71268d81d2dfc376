// Package selector reads the expressions of extract.fields.
package selector

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/andybalholm/cascadia"
)

// Field selects the text of an element, or one of its attributes.
type Field struct {
	Matcher   cascadia.Selector
	Attribute string
}

var attributeAtEnd = regexp.MustCompile(`@([\w:.-]+)\s*$`)

// ParseField reads a CSS selector, which may end in @ and the name of an attribute.
func ParseField(expression string) (Field, error) {
	css, attribute := expression, ""
	if m := attributeAtEnd.FindStringSubmatch(expression); m != nil {
		css = strings.TrimSuffix(expression, m[0])
		attribute = strings.ToLower(m[1])
	}
	matcher, err := cascadia.Compile(css)
	if err != nil {
		return Field{}, fmt.Errorf("%q is not a CSS selector, with or without @attribute: %w", expression, err)
	}
	return Field{Matcher: matcher, Attribute: attribute}, nil
}

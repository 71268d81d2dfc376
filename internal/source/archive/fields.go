package archive

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/thresh/thresh/internal/files/textfile"
	"github.com/thresh/thresh/internal/model/document"
)

// Fields name the text of a record. Each is a key, or a path such as doc.text or messages.0.content.
// It leads to a string, or to a list of strings or chat turns. With no fields, the first of
// [usualFields] that is not empty is taken.
type Fields []string

var usualFields = Fields{"html", "text", "messages", "conversations"}

// spokenKeys hold what a turn says, in the chat formats of OpenAI, Anthropic, Gemini and ShareGPT.
var spokenKeys = []string{"reasoning_content", "content", "value", "text", "parts", "tool_calls", "function_call"}

func isSpeaker(key string) bool { return key == "role" || key == "from" }

// maxDepth bounds the descent into a list, since each level is parsed anew.
const maxDepth = 8

// Text is what the fields of a record hold.
type Text struct {
	Parts  []Part
	Format document.Format // HTML for a field named html that stands alone
	Absent []string        // the fields that the record lacks
	keys   []string        // the members that are nothing but text
}

// Part is one string of a text.
type Part struct {
	JSON     json.RawMessage
	IsSystem bool // it is in a chat's system prompt
}

func (p Part) String() string {
	if isNested(p.JSON) {
		return string(p.JSON)
	}
	return textfile.Scalar(p.JSON)
}

// String joins the parts as paragraphs.
func (t Text) String() string {
	texts := make([]string, len(t.Parts))
	for i, part := range t.Parts {
		texts[i] = part.String()
	}
	return strings.Join(texts, "\n\n")
}

// Rest removes the text from its record. Lists and objects stay, since they hold more than the text.
func (t Text) Rest(record textfile.Object) textfile.Object {
	return slices.DeleteFunc(record, func(m textfile.Member) bool { return slices.Contains(t.keys, m.Key) })
}

// Text finds the text of a record. One of several fields is enough. The error is a [NoTextError].
func (f Fields) Text(record textfile.Object) (Text, error) {
	text, hasText := f.find(record)
	if len(f) == 0 {
		for i := 0; i < len(usualFields) && len(text.Parts) == 0; i++ {
			if usual, ok := usualFields[i : i+1].find(record); ok {
				text, hasText = usual, true
			}
		}
	}
	if !hasText {
		return Text{}, f.Refuse(record)
	}
	return text, nil
}

func (f Fields) find(record textfile.Object) (text Text, hasText bool) {
	text.Format = document.Text
	for _, field := range f {
		key, values := lookUp(record, field)
		if len(values) == 0 {
			text.Absent = append(text.Absent, field)
		}
		for _, value := range values {
			if value[0] == '{' || value[0] == 'n' {
				continue
			}
			hasText = true
			text.Parts = appendParts(text.Parts, value, false, 0)
			if key != "" && !isNested(value) {
				text.keys = append(text.keys, key)
			}
		}
	}
	if len(f) == 1 && textfile.FieldName(f[0][strings.LastIndex(f[0], ".")+1:]) == "html" {
		text.Format = document.HTML
	}
	return text, hasText
}

// Reads reports whether the text may lie under a key of the record itself.
func (f Fields) Reads(key string) bool {
	return slices.ContainsFunc(f.orUsual(), func(field string) bool {
		first, _, _ := strings.Cut(field, ".")
		return isSameKey(key, field) || isSameKey(key, first)
	})
}

func (f Fields) orUsual() Fields {
	if len(f) == 0 {
		return usualFields
	}
	return f
}

func isSameKey(a, b string) bool { return textfile.FieldName(a) == textfile.FieldName(b) }

func isNested(value json.RawMessage) bool { return value[0] == '{' || value[0] == '[' }

// lookUp returns the values that a path leads to, and their key if it is the object's own.
func lookUp(object textfile.Object, path string) (key string, values []json.RawMessage) {
	own := object.Index(path)
	if first, rest, isPath := strings.Cut(path, "."); isPath && (own < 0 || object[own].Key != path) {
		if values = descend(object.Get(first), rest); len(values) > 0 {
			return "", values
		}
	}
	if own < 0 {
		return "", nil
	}
	return object[own].Key, []json.RawMessage{object[own].Value}
}

// descend follows a path into a value. In a list, a number picks one item and a key goes into each.
func descend(value json.RawMessage, path string) (values []json.RawMessage) {
	items := textfile.Items(value)
	first, rest, goesOn := strings.Cut(path, ".")
	if place, err := strconv.ParseUint(first, 10, 31); err == nil && int(place) < len(items) {
		if goesOn {
			return descend(items[place], rest)
		}
		return items[place : place+1]
	}
	for _, item := range append(items, value) {
		_, found := lookUp(textfile.Members(item), path)
		values = append(values, found...)
	}
	return values
}

// appendParts adds the strings of a value. Of a turn it takes what is said, and of any other object everything.
func appendParts(parts []Part, value json.RawMessage, isSystem bool, depth int) []Part {
	switch {
	case value[0] == 'n', string(value) == `""`:
		return parts
	case !isNested(value), depth == maxDepth:
		return append(parts, Part{JSON: value, IsSystem: isSystem})
	}
	for _, item := range textfile.Items(value) {
		parts = appendParts(parts, item, isSystem, depth+1)
	}
	members := textfile.Members(value)
	isSystem = isSystem || slices.ContainsFunc(members, func(m textfile.Member) bool {
		return isSpeaker(m.Key) && string(m.Value) == `"system"`
	})
	before := len(parts)
	for _, key := range spokenKeys {
		if i := slices.IndexFunc(members, func(m textfile.Member) bool { return m.Key == key }); i >= 0 {
			parts = appendParts(parts, members[i].Value, isSystem, depth+1)
		}
	}
	if len(parts) > before {
		return parts
	}
	for _, m := range members {
		if !isSpeaker(m.Key) && !slices.Contains(spokenKeys, m.Key) {
			parts = appendParts(parts, m.Value, isSystem, depth+1)
		}
	}
	return parts
}

// NoTextError says that a record has no text under some fields.
type NoTextError struct {
	Flag   string // that names fields
	fields Fields
	others []string
}

// Refuse returns the error for a record that lacks these fields. It offers the record's other keys.
func (f Fields) Refuse(record textfile.Object) *NoTextError {
	others := slices.DeleteFunc(appendPaths(nil, record, "", 0), func(path string) bool {
		return slices.ContainsFunc(f.orUsual(), func(field string) bool { return isSameKey(path, field) })
	})
	return &NoTextError{Flag: "--field", fields: f.orUsual(), others: others}
}

func appendPaths(paths []string, object textfile.Object, prefix string, depth int) []string {
	for _, m := range object {
		switch {
		case m.Value[0] != '{':
			paths = append(paths, prefix+m.Key)
		case depth < maxDepth:
			paths = appendPaths(paths, textfile.Members(m.Value), fmt.Sprintf("%s%.50s.", prefix, m.Key), depth+1)
		}
	}
	return paths
}

func (e *NoTextError) Error() string {
	lack := "the record has no text under " + quoted(e.fields, " or ")
	if len(e.others) == 0 {
		return lack + ", and no other key"
	}
	return fmt.Sprintf("%s; %s can name one of its keys: %s", lack, e.Flag, quoted(e.others, ", "))
}

func quoted(keys []string, separator string) string {
	const shown = 20
	var list []string
	for _, key := range keys[:min(len(keys), shown)] {
		list = append(list, fmt.Sprintf("%.80q", key))
	}
	if len(keys) > shown {
		list = append(list, "…")
	}
	return strings.Join(list, separator)
}

package textfile

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"sync"

	"github.com/go-json-experiment/json/jsontext"
)

// Member is a key of a JSON object with its value, which is a part of the object's bytes.
type Member struct {
	Key   string
	Value json.RawMessage
}

// Object is the members of a JSON object, in their order.
type Object []Member

// The streaming decoder is several times faster than encoding/json on long strings.
var decoders = sync.Pool{New: func() any { return new(jsontext.Decoder) }}

// ParseObject reads a JSON object. A comma may follow it.
func ParseObject(text []byte) (Object, error) {
	text = bytes.TrimSuffix(text, []byte(","))
	if object, ok := membersOf(text); ok {
		return object, nil
	}
	if err := json.Unmarshal(text, new(json.RawMessage)); err != nil {
		return nil, fmt.Errorf("not valid JSON: %w", err)
	}
	return nil, errors.New("not a JSON object")
}

func membersOf(text []byte) (object Object, ok bool) {
	decoder := decoders.Get().(*jsontext.Decoder)
	defer decoders.Put(decoder)
	decoder.Reset(bytes.NewBuffer(text), lenient...)
	if token, err := decoder.ReadToken(); err != nil || token.Kind() != '{' {
		return nil, false
	}
	for {
		token, err := decoder.ReadToken()
		if err != nil || token.Kind() == '}' {
			return object, err == nil && len(bytes.TrimSpace(text[decoder.InputOffset():])) == 0
		}
		key := token.String()
		value, err := decoder.ReadValue()
		if err != nil {
			return nil, false
		}
		end := int(decoder.InputOffset())
		object = append(object, Member{Key: key, Value: text[end-len(value) : end]})
	}
}

// Members returns the members of a value that has been parsed, or none if it is no object.
func Members(value json.RawMessage) Object {
	if !bytes.HasPrefix(value, []byte("{")) {
		return nil
	}
	object, _ := membersOf(value)
	return object
}

// Items returns the items of a value that has been parsed, or none if it is no array.
func Items(value json.RawMessage) (items []json.RawMessage) {
	if !bytes.HasPrefix(value, []byte("[")) {
		return nil
	}
	decoder := decoders.Get().(*jsontext.Decoder)
	defer decoders.Put(decoder)
	decoder.Reset(bytes.NewBuffer(value), lenient...)
	_, _ = decoder.ReadToken() // It is the bracket.
	for decoder.PeekKind() != ']' {
		item, err := decoder.ReadValue()
		if err != nil {
			break
		}
		end := int(decoder.InputOffset())
		items = append(items, value[end-len(item):end])
	}
	return items
}

// Index returns the place of the last key that is spelled as name, or else of the one that
// sorts first among those that [FieldName] folds to the same, or -1.
func (o Object) Index(name string) int {
	for i := len(o) - 1; i >= 0; i-- {
		if o[i].Key == name {
			return i
		}
	}
	folded := FieldName(name)
	found := -1
	for i := range o {
		if folded != "" && FieldName(o[i].Key) == folded && (found < 0 || o[i].Key < o[found].Key) {
			found = i
		}
	}
	return found
}

// Get returns the value of the key that [Object.Index] finds, or nil.
func (o Object) Get(name string) json.RawMessage {
	if i := o.Index(name); i >= 0 {
		return o[i].Value
	}
	return nil
}

// Encode returns the object as JSON, or "" if it has no members.
func (o Object) Encode() string {
	if len(o) == 0 {
		return ""
	}
	out := bytes.NewBufferString("{")
	for i, m := range o {
		if i > 0 {
			out.WriteByte(',')
		}
		key, _ := json.Marshal(m.Key) // Any string can be written.
		out.Write(append(key, ':'))
		_ = json.Compact(out, m.Value) // It has been parsed.
	}
	return out.String() + "}"
}

var buffers = sync.Pool{New: func() any { return new([]byte) }}

// Scalar returns the text of a JSON string, number or boolean, and "" for any other value.
func Scalar(value json.RawMessage) string {
	switch {
	case len(value) == 0 || strings.IndexByte("{[n", value[0]) >= 0:
		return ""
	case value[0] != '"':
		return string(value)
	}
	text := buffers.Get().(*[]byte)
	defer buffers.Put(text)
	*text, _ = jsontext.AppendUnquote((*text)[:0], value) // It replaces what is not Unicode, and goes on.
	return string(*text)
}

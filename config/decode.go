package config

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/agnivade/levenshtein"
	"github.com/dustin/go-humanize"
	"go.yaml.in/yaml/v4"
)

// decoder fills a Config from a YAML tree. The library reads each key's value, in its strict mode.
// The sections are walked here, since an error must name its key, and validation needs its line.
type decoder struct {
	config *Config
	file   string // empty for a flag
}

func (d decoder) place(line int) string {
	if d.file == "" {
		return ""
	}
	return fmt.Sprintf("%s:%d", d.file, line)
}

func (d decoder) section(prefix string, node *yaml.Node) error {
	var values map[string]yaml.Node
	if err := node.Load(&values); err != nil {
		return d.refusal(strings.TrimSuffix(prefix, "."), node, `a section of "key: value" lines`, err)
	}
	for _, name := range slices.Sorted(maps.Keys(values)) {
		value := values[name]
		key, field, err := d.config.field(prefix + name)
		if err != nil {
			return &Error{Place: d.place(lineOfKey(node, name)), Err: err}
		}
		if err := d.value(key, field, &value); err != nil {
			return err
		}
	}
	return nil
}

func lineOfKey(section *yaml.Node, name string) int {
	for pair := range slices.Chunk(section.Content, 2) {
		if pair[0].Value == name {
			return pair[0].Line
		}
	}
	return section.Line // The key was merged in.
}

// unclearCount matches what YAML would take otherwise than people do: 1.000 for one, 010 for eight.
var unclearCount = regexp.MustCompile(`^0\d|\.\d{3}$`)

func (d decoder) value(key string, field reflect.Value, node *yaml.Node) error {
	switch {
	case isNull(node):
		return nil
	case field.Kind() == reflect.Struct:
		return d.section(key+".", node)
	case field.Kind() == reflect.Int && unclearCount.MatchString(node.Value):
		return d.refusal(key, node, kindOf(field), nil)
	case field.Kind() == reflect.Slice && node.Kind == yaml.ScalarNode:
		node = listOf(node)
	case field.Kind() != reflect.String && node.Kind == yaml.ScalarNode && node.Value != "": // A number in quotes is a number.
		node = &yaml.Node{Kind: yaml.ScalarNode, Value: node.Value, Line: node.Line}
	}
	if err := node.Load(field.Addr().Interface(), yaml.WithKnownFields()); err != nil {
		return d.refusal(key, node, kindOf(field), err)
	}
	d.note(key, node)
	return nil
}

func isNull(node *yaml.Node) bool { return node.ShortTag() == "!!null" }

// listOf returns a list of one item, or of none if that is empty.
func listOf(item *yaml.Node) *yaml.Node {
	list := &yaml.Node{Kind: yaml.SequenceNode, Line: item.Line}
	if item.Value != "" {
		list.Content = []*yaml.Node{item}
	}
	return list
}

// note records where a key and its items were given, so that validation can name the place.
func (d decoder) note(key string, node *yaml.Node) {
	if d.config.given == nil {
		d.config.given = map[string]string{}
	}
	d.config.given[key] = d.place(node.Line)
	for i, item := range slices.DeleteFunc(slices.Clone(node.Content), isNull) {
		d.config.given[fmt.Sprintf("%s[%d]", key, i)] = d.place(item.Line)
	}
}

// refusal says what a key takes, or passes on what the library found inside a list or section.
func (d decoder) refusal(key string, node *yaml.Node, expected string, cause error) error {
	line, err := node.Line, fmt.Errorf("expected %s", expected)
	if node.Kind == yaml.ScalarNode {
		err = fmt.Errorf("%q is not %s", node.Value, expected)
	} else if fault, ok := errors.AsType[*yaml.LoadError](cause); ok && (fault.Mark.Line != line || fault.Mark.Column != node.Column) {
		line, err = fault.Mark.Line, errors.New(fault.Message)
	}
	return &Error{Place: d.place(line), Key: key, Err: err}
}

func kindOf(field reflect.Value) string {
	switch field.Interface().(type) {
	case string:
		return "one value"
	case bool, *bool:
		return "true or false"
	case int:
		return "a whole number such as 10000"
	case float64:
		return "a number such as 0.9"
	case time.Duration:
		return "a duration with its unit, such as 500ms or 2s"
	case Bytes:
		return "a size such as 20MB"
	case map[string]string:
		return `"name: value" lines`
	}
	return "a list"
}

// field finds a key such as "politeness.delay", and returns it as the docs spell it.
func (c *Config) field(written string) (string, reflect.Value, error) {
	fields := keysOf(reflect.ValueOf(c).Elem(), "")
	key := strings.NewReplacer("-", "_", " ", "_").Replace(strings.ToLower(strings.TrimSpace(written)))
	if field, ok := fields[key]; ok {
		return key, field, nil
	}
	return "", reflect.Value{}, fmt.Errorf("unknown key %q; the nearest is %q", written, nearestKey(key, slices.Sorted(maps.Keys(fields))))
}

// nearestKey returns the known key that a user most likely meant. It compares last parts too, which
// finds a key that was put in the wrong section, but at an equal distance the whole key wins.
func nearestKey(unknown string, known []string) string {
	leaf := func(key string) string { return key[strings.LastIndexByte(key, '.')+1:] }
	distance := func(key string) int {
		ofWhole := levenshtein.ComputeDistance(unknown, key)
		ofLeaf := levenshtein.ComputeDistance(leaf(unknown), leaf(key))
		return min(2*ofWhole, 2*ofLeaf+1)
	}
	return slices.MinFunc(known, func(a, b string) int { return distance(a) - distance(b) })
}

// keysOf returns the fields of a struct and of the structs in it, by their dotted keys.
func keysOf(section reflect.Value, prefix string) map[string]reflect.Value {
	fields := map[string]reflect.Value{}
	for i := range section.NumField() {
		name := section.Type().Field(i).Tag.Get("yaml")
		if name == "" {
			continue
		}
		field := section.Field(i)
		fields[prefix+name] = field
		if field.Kind() == reflect.Struct {
			maps.Copy(fields, keysOf(field, prefix+name+"."))
		}
	}
	return fields
}

// UnmarshalText reads a size such as 512, 20MB or 1.5 GiB.
func (b *Bytes) UnmarshalText(text []byte) error {
	size, err := humanize.ParseBytes(string(text))
	if err != nil || size > math.MaxInt64 || slices.Contains(text, ',') { // The library takes 1,5MB for 15MB.
		return fmt.Errorf("%q is not a size", text)
	}
	*b = Bytes(size)
	return nil
}

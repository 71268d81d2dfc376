package config

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/goccy/go-yaml/ast"

	"github.com/thresh/thresh/internal/editdist"
)

// decoder fills a Config from a YAML tree. Walking the tree ourselves gives each error its line,
// and lets a value be read by the type of its key: "no" is a word in a list and false in a switch.
type decoder struct {
	config  *Config
	file    string
	anchors map[string]ast.Node
}

func (d *decoder) place(node ast.Node) string {
	if d.file == "" {
		return ""
	}
	return fmt.Sprintf("%s:%d", d.file, node.GetToken().Position.Line)
}

func (d *decoder) decode(node ast.Node, key string, into reflect.Value) error {
	switch n := node.(type) {
	case nil, *ast.NullNode, *ast.CommentGroupNode, *ast.DirectiveNode:
		return nil
	case *ast.TagNode:
		return d.decode(n.Value, key, into)
	case *ast.AnchorNode:
		err := d.decode(n.Value, key, into)
		d.anchors[n.Name.GetToken().Value] = n.Value
		return err
	case *ast.AliasNode:
		return d.alias(n, key, into)
	case *ast.MappingNode:
		for _, pair := range n.Values {
			if err := d.pair(pair, key, into); err != nil {
				return err
			}
		}
		return nil
	case *ast.SequenceNode:
		return d.list(n, key, into)
	case *ast.LiteralNode:
		return d.scalar(n.Value.Value, key, d.place(n), into)
	}
	return d.scalar(node.GetToken().Value, key, d.place(node), into)
}

func (d *decoder) alias(alias *ast.AliasNode, key string, into reflect.Value) error {
	target, ok := d.anchors[alias.Value.GetToken().Value]
	// Decoding a target that holds this very alias would never end.
	if !ok || slices.Contains(ast.Filter(ast.AliasType, target), ast.Node(alias)) {
		return &Error{Place: d.place(alias), Key: key, Err: errors.New("put a value that starts with * in quotes")}
	}
	return d.decode(target, key, into)
}

func (d *decoder) pair(pair *ast.MappingValueNode, key string, into reflect.Value) error {
	name := pair.Key.GetToken().Value
	place := d.place(pair.Key)
	switch {
	case pair.Key.IsMergeKey():
		return d.decode(pair.Value, key, into)
	case into.Kind() == reflect.Struct:
		field, key, err := d.field(into, key, name, place)
		if err != nil {
			return err
		}
		return d.decode(pair.Value, key, field)
	case into.Kind() == reflect.Map:
		value := reflect.New(into.Type().Elem()).Elem()
		if into.IsNil() {
			into.Set(reflect.MakeMap(into.Type()))
		}
		err := d.decode(pair.Value, key, value)
		into.SetMapIndex(reflect.ValueOf(name), value)
		return err
	}
	return &Error{Place: place, Key: key, Err: fmt.Errorf("expected %s, found the key %q", kindOf(into), name)}
}

func (d *decoder) list(list *ast.SequenceNode, key string, into reflect.Value) error {
	if into.Kind() != reflect.Slice {
		return &Error{Place: d.place(list), Key: key, Err: fmt.Errorf("expected %s, found a list", kindOf(into))}
	}
	items := reflect.MakeSlice(into.Type(), 0, len(list.Values))
	for _, node := range list.Values {
		item := reflect.New(into.Type().Elem()).Elem()
		if err := d.decode(node, key, item); err != nil {
			return err
		}
		if node.Type() != ast.NullType {
			d.note(fmt.Sprintf("%s[%d]", key, items.Len()), d.place(node))
			items = reflect.Append(items, item)
		}
	}
	into.Set(items)
	d.note(key, d.place(list))
	return nil
}

// note records where a key was given, so that validation can name the place.
func (d *decoder) note(key, place string) {
	if d.config.given == nil {
		d.config.given = map[string]string{}
	}
	d.config.given[key] = place
}

// field finds a name, which may hold dots, in the section at key. It returns the full key too.
func (d *decoder) field(section reflect.Value, key, name, place string) (reflect.Value, string, error) {
	prefix := strings.TrimPrefix(key+".", ".")
	fields := keysOf(section, prefix)
	full := prefix + strings.NewReplacer("-", "_", " ", "_").Replace(strings.ToLower(strings.TrimSpace(name)))
	if field, ok := fields[full]; ok {
		return field, full, nil
	}
	maps.Copy(fields, keysOf(reflect.ValueOf(d.config).Elem(), ""))
	nearest := nearestKey(full, slices.Sorted(maps.Keys(fields)))
	return section, key, &Error{Place: place, Err: fmt.Errorf("unknown key %q; the nearest is %q", prefix+name, nearest)}
}

// nearestKey returns the known key that a user most likely meant. It compares last parts too, which
// finds a key that was put in the wrong section, but at an equal distance the whole key wins.
func nearestKey(unknown string, known []string) string {
	leaf := func(key string) string { return key[strings.LastIndexByte(key, '.')+1:] }
	distance := func(key string) int {
		ofWhole := editdist.Levenshtein(unknown, key)
		ofLeaf := editdist.Levenshtein(leaf(unknown), leaf(key))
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

func (d *decoder) scalar(text, key, place string, into reflect.Value) error {
	text = strings.TrimSpace(text)
	if inner, ok := strings.CutPrefix(text, "“"); ok {
		text = strings.TrimSuffix(inner, "”")
	}
	if !parse(text, into) {
		return &Error{Place: place, Key: key, Err: fmt.Errorf("%q is not %s", text, kindOf(into))}
	}
	if into.Kind() == reflect.Slice { // The list was replaced, so the places of its old items are void.
		maps.DeleteFunc(d.config.given, func(k, _ string) bool { return strings.HasPrefix(k, key+"[") })
	}
	d.note(key, place)
	return nil
}

var (
	grouped  = regexp.MustCompile(`^\d{1,3}([,_ ]\d{3})+$`)
	size     = regexp.MustCompile(`^([\d.]+) ?([kmg]?)(i?)b?$`)
	switches = map[string]bool{"true": true, "yes": true, "on": true, "1": true, "false": false, "no": false, "off": false, "0": false}
)

// parse sets into from text, and reports whether the text suits its type.
func parse(text string, into reflect.Value) (ok bool) {
	switch p := into.Addr().Interface().(type) {
	case *string:
		*p = text
		return true
	case *[]string:
		*p = []string{}
		if text != "" {
			*p = []string{text}
		}
		return true
	case *bool:
		*p, ok = switches[strings.ToLower(text)]
	case **bool:
		*p = new(bool)
		**p, ok = switches[strings.ToLower(text)]
	case *int:
		*p, ok = parseInt(text)
	case *float64:
		*p, ok = parseFloat(text)
	case *time.Duration:
		*p, ok = parseDuration(text)
	case *Bytes:
		*p, ok = parseBytes(text)
	}
	return ok
}

// parseInt reads a whole number, also as 1,000,000 or 1e6.
func parseInt(text string) (int, bool) {
	const firstInexact = 1 << 53 // From here on a float64 skips whole numbers.
	if grouped.MatchString(text) {
		text = strings.NewReplacer(",", "", "_", "", " ", "").Replace(text)
	}
	if _, decimals, _ := strings.Cut(text, "."); len(decimals) == 3 {
		return 0, false // 1.000 could be one or a thousand.
	}
	value, err := strconv.ParseFloat(text, 64)
	return int(value), err == nil && value == math.Trunc(value) && math.Abs(value) < firstInexact
}

// parseFloat reads a number, also as 0,8 or 80%.
func parseFloat(text string) (float64, bool) {
	text = strings.Replace(text, "0,", "0.", 1)
	number, percent := strings.CutSuffix(text, "%")
	value, err := strconv.ParseFloat(strings.TrimSpace(number), 64)
	if percent {
		value /= 100
	}
	return value, err == nil && !math.IsNaN(value)
}

func parseDuration(text string) (time.Duration, bool) {
	value, err := time.ParseDuration(strings.ReplaceAll(strings.ToLower(text), " ", ""))
	return value, err == nil
}

// parseBytes reads a size such as 512, 20MB or 1.5 GiB.
func parseBytes(text string) (Bytes, bool) {
	const largest = 1 << 60 // A larger size could overflow.
	m := size.FindStringSubmatch(strings.ToLower(text))
	if m == nil {
		return 0, false
	}
	number, prefix, binary := m[1], m[2], m[3] != ""
	base := 1000.0
	if binary {
		base = 1024
	}
	power := slices.Index([]string{"", "k", "m", "g"}, prefix)
	value, err := strconv.ParseFloat(number, 64)
	return Bytes(min(value*math.Pow(base, float64(power)), largest)), err == nil
}

func kindOf(v reflect.Value) string {
	switch v.Addr().Interface().(type) {
	case *string:
		return "one value"
	case *bool, **bool:
		return "true or false"
	case *int:
		return "a whole number"
	case *float64:
		return "a number"
	case *time.Duration:
		return "a duration with its unit, such as 500ms or 2s"
	case *Bytes:
		return "a size such as 20MB"
	}
	if v.Kind() == reflect.Slice {
		return "a list"
	}
	return `a section of "key: value" lines`
}

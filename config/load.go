package config

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/thresh/thresh/internal/files/textfile"
)

const maxFile = 4 << 20

// Error is a mistake in the settings.
type Error struct {
	Place string // file and line, or empty for a flag
	Key   string
	Err   error
}

func (e *Error) Error() string {
	text := e.Err.Error()
	for _, prefix := range []string{e.Key, e.Place} {
		if prefix != "" {
			text = prefix + ": " + text
		}
	}
	return text
}

func (e *Error) Unwrap() error { return e.Err }

// Load reads a YAML file over the defaults. Paths in the file are relative to it.
// All its errors are of type [*Error].
func Load(path string) (Config, error) {
	c := Default()
	file, err := os.Open(path)
	if err != nil {
		return c, &Error{Err: err}
	}
	defer file.Close()
	text, err := io.ReadAll(io.LimitReader(file, maxFile+1))
	if err == nil && len(text) > maxFile {
		err = errors.New("the file is over 4 MiB: move the seeds to seed_files")
	}
	if err != nil {
		return c, &Error{Place: path, Err: err}
	}
	d := decoder{config: &c, file: path}
	documents, err := d.parse(tidy(textfile.Decode(text)))
	if err != nil {
		return c, err
	}
	for _, document := range documents {
		if err := d.section("", document); err != nil {
			return c, err
		}
	}
	c.resolvePaths(filepath.Dir(path))
	return c, c.Validate()
}

// parse returns the top node of each document in a text.
func (d decoder) parse(text string) ([]*yaml.Node, error) {
	var documents []yaml.Node
	if err := yaml.Load([]byte(text), &documents, yaml.WithAllDocuments()); err != nil {
		place := d.file
		if fault, ok := errors.AsType[*yaml.LoadError](err); ok {
			place, err = d.place(fault.Mark.Line), errors.New(fault.Message)
		}
		return nil, &Error{Place: place, Err: fmt.Errorf("not valid YAML: %w (indent evenly, and put a value with * or : in quotes)", err)}
	}
	var tops []*yaml.Node
	for _, document := range documents {
		tops = append(tops, trimmed(&document).Content...)
	}
	return tops, nil
}

// trimmed takes spaces, and the quotes of word processors, off all the values below a node.
func trimmed(node *yaml.Node) *yaml.Node {
	node.Value = strings.TrimSpace(node.Value)
	if inner, ok := strings.CutPrefix(node.Value, "“"); ok {
		node.Value = strings.TrimSuffix(inner, "”")
	}
	for _, child := range node.Content {
		trimmed(child)
	}
	return node
}

// resolvePaths makes the paths that a file gave relative to the file's folder.
func (c *Config) resolvePaths(dir string) {
	c.Fetch.CAFile = resolve(dir, c.Fetch.CAFile)
	if filepath.Base(c.Render.Browser) != c.Render.Browser { // A bare name is looked for on PATH.
		c.Render.Browser = resolve(dir, c.Render.Browser)
	}
	if c.Given("store.data") {
		c.Store.Data = resolve(dir, c.Store.Data)
	}
	for i, path := range c.SeedFiles {
		c.SeedFiles[i] = resolve(dir, path)
	}
}

func resolve(dir, path string) string {
	if rest, ok := strings.CutPrefix(path, "~/"); ok {
		if home, err := os.UserHomeDir(); err == nil {
			return filepath.Join(home, rest)
		}
	}
	if path == "" || path == "-" || filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(dir, strings.ReplaceAll(path, `\`, "/"))
}

var indent = regexp.MustCompile(`(?m)^[ \t]+`)

// tidy mends what editors and word processors do to YAML: tabs as indents, and no-break spaces.
func tidy(text string) string {
	text = strings.ReplaceAll(text, "\u00a0", " ")
	return indent.ReplaceAllStringFunc(text, func(s string) string {
		return strings.ReplaceAll(s, "\t", "  ")
	})
}

// Set gives one key a value, as in Set("politeness.delay", "2s"). A list is one item, or YAML
// such as "[a, b]". Call [Config.Validate] when all keys are set.
func (c *Config) Set(key, value string) error {
	d := decoder{config: c}
	if name, isField := strings.CutPrefix(key, "extract.fields."); isField {
		fields := map[string]string{}
		maps.Copy(fields, c.Extract.Fields)
		fields[name] = value
		c.Extract.Fields = fields
		return nil
	}
	key, field, err := c.field(key)
	if err != nil {
		return &Error{Err: err}
	}
	isYAML := strings.HasPrefix(value, "[") || strings.HasPrefix(value, "{")
	if field.Kind() == reflect.String || !isYAML {
		return d.value(key, field, trimmed(&yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Value: value}))
	}
	documents, err := d.parse(value)
	if err != nil {
		return &Error{Key: key, Err: fmt.Errorf("%q is not valid YAML: quote each item", value)}
	}
	return d.value(key, field, documents[0])
}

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

	"github.com/goccy/go-yaml"
	"github.com/goccy/go-yaml/ast"
	"github.com/goccy/go-yaml/parser"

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
	tree, err := parser.ParseBytes([]byte(tidy(textfile.Decode(text))), 0)
	if err != nil {
		if syntax, ok := errors.AsType[yaml.Error](err); ok {
			path = fmt.Sprintf("%s:%d", path, syntax.GetToken().Position.Line)
			err = errors.New(syntax.GetMessage())
		}
		return c, &Error{Place: path, Err: fmt.Errorf("not valid YAML: %w", err)}
	}
	d := decoder{config: &c, file: path, anchors: map[string]ast.Node{}}
	for _, doc := range tree.Docs {
		if err := d.decode(doc.Body, "", reflect.ValueOf(&c).Elem()); err != nil {
			return c, err
		}
	}
	c.resolvePaths(filepath.Dir(path))
	return c, c.Validate()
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
	d := decoder{config: c, anchors: map[string]ast.Node{}}
	if name, isField := strings.CutPrefix(key, "extract.fields."); isField {
		fields := map[string]string{}
		maps.Copy(fields, c.Extract.Fields)
		fields[name] = value
		c.Extract.Fields = fields
		return nil
	}
	field, key, err := d.field(reflect.ValueOf(c).Elem(), "", key, "")
	if err != nil {
		return err
	}
	isYAML := strings.HasPrefix(value, "[") || strings.HasPrefix(value, "{")
	if field.Kind() == reflect.String || !isYAML {
		return d.scalar(value, key, "", field)
	}
	tree, err := parser.ParseBytes([]byte(value), 0)
	if err != nil {
		return &Error{Key: key, Err: fmt.Errorf("%q is not valid YAML: quote each item", value)}
	}
	return d.decode(tree.Docs[0].Body, key, field)
}

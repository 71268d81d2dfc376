package config

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"
)

func ExampleConfig_Set() {
	c := Default()
	fmt.Println(c.Set("politeness.delay", "2s"), c.Politeness.Delay)
	fmt.Println(c.Set("politness.delay", "2s"))
	// Output:
	// <nil> 2s
	// unknown key "politness.delay"; the nearest is "politeness.delay"
}

func load(t *testing.T, text string) (Config, error) {
	path := filepath.Join(t.TempDir(), "thresh.yaml")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return Load(path)
}

func TestLooseSpellingsGiveTheSameSettings(t *testing.T) {
	for _, text := range []string{
		"seeds: [example.org]\npoliteness:\n  delay: 2s\n  robots: false\nscope:\n  max_pages: 10000\ndedup:\n  threshold: 0.9\nfetch:\n  max_body: 2000000\n",
		"\ufeffSeeds: example.org\r\npoliteness:\r\n\tdelay: 2 s\r\n\trobots: No\r\nscope:\r\n  max-pages: 10,000\r\ndedup:\r\n  threshold: 90%\r\nfetch:\r\n  max_body: 2 MB\r\n",
		"---\nseeds:\n- “example.org”\npoliteness.delay: \"2s\"\npoliteness.robots: off\nscope: {max_pages: 1e4}\ndedup.threshold: 0,9\nfetch.max_body: 2mb\ntext:\n",
	} {
		c, err := load(t, text)
		got := fmt.Sprint(c.Seeds, c.Politeness.Delay, c.Politeness.Robots, c.Scope.MaxPages, c.Dedup.Threshold, c.Fetch.MaxBody)
		if want := fmt.Sprint([]string{"example.org"}, 2*time.Second, false, 10000, 0.9, 2000000); err != nil || got != want {
			t.Errorf("%q: got %s, %v", text, got, err)
		}
		if !c.Given("dedup.threshold") || c.Given("dedup.method") {
			t.Errorf("%q: the given keys are %v", text, c.given)
		}
	}
}

func TestMistakesAreNamed(t *testing.T) {
	for text, want := range map[string]string{
		"\npolitness:\n  delay: 1s\n":                           `yaml:2: unknown key "politness"; the nearest is "politeness"`,
		"threshold: 0.9\n":                                      `the nearest is "dedup.threshold"`,
		"politeness:\n  delay: 5\n":                             `yaml:2: politeness.delay: "5" is not a duration`,
		"dedup:\n  threshold: 85\n":                             "yaml:2: dedup.threshold: 85 is not between",
		"scope:\n  max_pages: 1.000\n":                          "not a whole number",
		"seeds:\n  - a.example\n  - ftp://b.example\n":          "yaml:3: seeds:",
		"scope:\n  exclude:\n    - *.pdf\n":                     "quotes",
		"scope: [a]\n":                                          "found a list",
		"extract:\n  content: 'div['\n":                         "yaml:2: extract.content:",
		"text: {language: elvish}\n":                            "is not one of english",
		"fetch:\n  hosts:\n    - {host: a.example, user: me}\n": "password_env",
		"seeds: [a.example\n":                                   "not valid YAML",
		"a: &x [*x]\n":                                          "unknown key",
	} {
		if _, err := load(t, text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func TestPathsAreRelativeToTheFile(t *testing.T) {
	c, err := load(t, "seed_files: [seeds.txt, '-']\nstore: {data: out}\n")
	if err != nil || !filepath.IsAbs(c.Store.Data) || filepath.Dir(c.SeedFiles[0]) != filepath.Dir(c.Store.Data) || c.SeedFiles[1] != "-" {
		t.Errorf("got %v and %q, %v", c.SeedFiles, c.Store.Data, err)
	}
}

func TestEveryKeyIsDocumented(t *testing.T) {
	doc, err := os.ReadFile("../docs/configuration.md")
	if err != nil {
		t.Fatal(err)
	}
	for key, field := range keysOf(reflect.ValueOf(Default()), "") {
		if field.Kind() != reflect.Struct && !strings.Contains(string(doc), "`"+key+"`") {
			t.Errorf("%s is missing", key)
		}
	}
}

func TestExamplesLoad(t *testing.T) {
	paths, _ := filepath.Glob("../examples/*.yaml")
	for _, path := range paths {
		if c, err := Load(path); err != nil || len(c.Seeds)+len(c.SeedFiles) == 0 {
			t.Errorf("%s: %v", path, err)
		}
	}
	if len(paths) == 0 {
		t.Error("there are no examples")
	}
}

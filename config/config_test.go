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
		"\ufeffSeeds: example.org\r\npoliteness:\r\n\tdelay: 2s\r\n\trobots: No\r\nscope:\r\n  max-pages: 10_000\r\ndedup:\r\n  threshold: '0.9'\r\nfetch:\r\n  max_body: 2 MB\r\n",
		"---\nseeds:\n- “example.org”\npoliteness.delay: \"2s\"\npoliteness.robots: off\nscope: {max_pages: 1e4}\ndedup.threshold: .9\nfetch.max_body: 2mb\ntext:\n",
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
		"scope: [a]\n":                                          "yaml:1: scope: expected a section",
		"scope:\n  max_pages: 010\n":                            "yaml:2: scope.max_pages:",
		"scope:\n  max_pages: 2.5\n":                            "yaml:2: scope.max_pages:",
		"scope:\n  max_pages: ''\n":                             "yaml:2: scope.max_pages:",
		"dedup:\n  threshold: 0,9\n":                            `yaml:2: dedup.threshold: "0,9" is not a number such as 0.9`,
		"dedup:\n  threshold: .nan\n":                           "yaml:2: dedup.threshold: NaN is not between",
		"fetch:\n  max_body: 1,5MB\n":                           `yaml:2: fetch.max_body: "1,5MB" is not a size`,
		"fetch:\n  workers: 1\n  workers: 2\n":                  `yaml:3: fetch: mapping key "workers" already defined`,
		"fetch:\n  hosts:\n    - host: a\n      bearer: B\n":    "yaml:4: fetch.hosts: field bearer not found",
		"fetch:\n  hosts:\n    - host: htp://a\n":               "yaml:3: fetch.hosts: a host may start with http://",
		"&x {<<: *x}\n":                                         "yaml:1: merge-key: cyclic",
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

func TestTextKeepsItsSpelling(t *testing.T) {
	c, err := load(t, "text: {stop_words: [no, 007, 1.10]}\nfetch:\n  hosts:\n  - &a {host: a, headers: {Version: 1.10}}\n  - {<<: *a, host: b}\n")
	if err != nil || fmt.Sprint(c.Text.StopWords) != "[no 007 1.10]" || c.Fetch.Hosts[1].Host != "b" || c.Fetch.Hosts[1].Headers["Version"] != "1.10" {
		t.Errorf("got %v and %v, %v", c.Text.StopWords, c.Fetch.Hosts, err)
	}
}

func TestAFileWithoutSettingsGivesTheDefaults(t *testing.T) {
	for _, text := range []string{"", "# nothing yet\n", "---\n", "scope:\n  # max_pages: 1\n"} {
		if c, err := load(t, text); err != nil || !reflect.DeepEqual(c, Default()) {
			t.Errorf("%q: got %+v, %v", text, c, err)
		}
	}
}

func TestSet(t *testing.T) {
	for set, want := range map[string]string{
		"politeness.delay=0": "0s", "fetch.max_body=512KiB": "524288", "fetch.max_body=1.5 MB": "1500000", "fetch.max_body=512": "512",
		"scope.max_depth=-1": "-1", "dedup.titles=off": "false", "extract.content=[role=main]": "[role=main]", "extract.remove=#ad": "#ad",
		"store.data=null": "null", "scope.exclude=*.pdf": "[*.pdf]", "scope.exclude=[/a/, ?do=]": "[/a/ ?do=]", "text.stop_words=": "[]",
		"scope.max_pages=": `scope.max_pages: "" is not a whole number such as 10000`, "scope.exclude={a: b}": "scope.exclude: expected a list",
	} {
		c := Default()
		key, value, _ := strings.Cut(set, "=")
		err := c.Set(key, value)
		got := fmt.Sprint(keysOf(reflect.ValueOf(c), "")[key])
		if err != nil {
			got = err.Error()
		}
		if got != want || c.Given(key) != (err == nil) {
			t.Errorf("%s: got %q, want %q", set, got, want)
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

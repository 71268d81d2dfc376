package export

import (
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func TestFileNames(t *testing.T) {
	hash := regexp.MustCompile(`-[0-9a-f]{16}\.md$`)
	seen := map[string]bool{}
	for url, want := range map[string]string{
		"https://example.org/":                     "example-org/index",
		"https://example.org/Docs/a.html?x=1":      "example-org/docs-a-html-x-1",
		"https://example.org/docs/a.html?x=1":      "example-org/docs-a-html-x-1",
		"http://con/..%2F..%2Fcaf%C3%A9":           "con-host/café",
		"db:articles/17":                           "imported/db-articles-17",
		"http://h:81/" + strings.Repeat("ab", 200): "h-81/" + strings.Repeat("ab", 40),
	} {
		name := filepath.ToSlash(fileName(url))
		if hash.ReplaceAllString(name, "") != want || seen[name] {
			t.Errorf("%s: got %s", url, name)
		}
		seen[name] = true
	}
}

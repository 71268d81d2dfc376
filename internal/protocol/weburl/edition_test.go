package weburl

import (
	"slices"
	"strings"
	"testing"
)

func TestEditions(t *testing.T) {
	for path, want := range map[string]string{
		"/docs/de-DE/3.10/a?x=1": "/docs/a?x=1 de 3.10",
		"/zh_Hans/v2/":           "/ zh v2",
		"/19/":                   "/  19",
		"/api/latest/list":       "/api/list  latest",
		"/releases/3.9":          "/releases/3.9  ",
		"/item/12/":              "/item/12/  ",
		"/item/120/a":            "/item/120/a  ",
		"/2025/11/post":          "/2025/11/post  ",
		"/io/read":               "/io/read  ",
	} {
		e := EditionOf("http://h" + path)
		if got := strings.Join([]string{Path(e.Page), e.Language, e.Version}, " "); got != want {
			t.Errorf("%s: got %q, want %q", path, got, want)
		}
	}
}

func TestVersionsInOrder(t *testing.T) {
	versions := []string{"", "v1", "2.7", "3.9", "3.10", "19", "stable", "latest"}
	if !slices.IsSortedFunc(versions, CompareVersions) || CompareVersions("3.10", "3.9") <= 0 {
		t.Errorf("got %q", slices.SortedFunc(slices.Values(versions), CompareVersions))
	}
}

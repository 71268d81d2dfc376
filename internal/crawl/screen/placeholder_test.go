package screen

import (
	"strings"
	"testing"

	"github.com/thresh/thresh/internal/model/document"
)

func page(path, title, text string) *Placeholder {
	doc := document.Plain(text)
	doc.Title = title
	return Of("http://h"+path, doc)
}

func TestKinds(t *testing.T) {
	for title, want := range map[string]Kind{
		"Page not found - Farm":  NotFound,
		"Seite nicht gefunden":   NotFound,
		"Just a moment...":       Challenge,
		"Sign in · GitLab":       Closed,
		"Log in to the intranet": Closed,
		"Down for maintenance":   Closed,
		"Maintenance":            Unnamed,
		"Login forms compared":   Unnamed,
		"Tractor maintenance":    Unnamed,
	} {
		if got := page("/a", title, "A line."); got.Kind != want {
			t.Errorf("%q: got %v", title, got.Kind)
		}
	}
	if n := page("/a", "404 Not Found", strings.Repeat("This status code means that … ", 200)); n != nil {
		t.Errorf("a long page gave %+v", n)
	}
}

func TestSignatures(t *testing.T) {
	first := page("/a b", "Farm", "Nothing at /a b. Ray 8f3a1")
	for n, same := range map[*Placeholder]bool{
		page("/c", "Farm", "Nothing at http://h/c. Ray 77b0"): true,
		page("/c", "Farm", "Rye grows at /c. Ray 77b0"):       false,
	} {
		if (n.Signature == first.Signature) != same {
			t.Errorf("%+v: want the same signature %v", n, same)
		}
	}
}

func TestRedirects(t *testing.T) {
	for to, want := range map[string]bool{
		"/users/sign_in":            true,
		"/wp-login.php?reauth=1":    true,
		"/docs/b":                   false,
		"/":                         false,
		"/docs/the-login-explained": false,
	} {
		if got := isToLogin("http://h/docs/a", "http://h"+to); got != want {
			t.Errorf("%s: got %+v", to, got)
		}
	}
}

package config_test

import (
	"strings"
	"testing"

	"github.com/thresh/thresh/config"
)

func TestMistakesInALogin(t *testing.T) {
	const good = "host: a, password_env: P, login_form: 'https://a/in'"
	for entry, want := range map[string]string{
		good:                                    "",
		good + ", login_check: /private":        "login_check: expected a whole URL",
		good + ", login_selectors: {user: '['}": "not a CSS selector",
		"host: a, login_form: 'https://a/in'":   "needs password_env",
		"host: a, login_fields: {realm: b}":     "need login_form",
		"host: a, password_env: P, login_form: 'https://me:secret@a/in'": "without a password",
		"host: 'https://a', password_env: P, login_form: 'http://a/in'":  "not encrypted",
	} {
		c := config.Default()
		if err := c.Set("fetch.hosts", "[{"+entry+"}]"); err != nil {
			t.Fatal(err)
		}
		if err := c.Validate(); (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", entry, err, want)
		}
	}
}

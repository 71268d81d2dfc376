package frontier

import (
	"strings"
	"testing"
)

func TestAMalformedAddressDoesNotShowItsPassword(t *testing.T) {
	for address, want := range map[string]string{
		"http://admin:hunter/2@h/":   `"http://admin:…@h/"`,
		"http://admin:hunter#2@h/":   `"http://admin:…@h/"`,
		"http://admin:h/un@t:er@h/":  `"http://admin:…@h/"`,
		"admin:hunter2@h/":           `"admin:…@h/"`,
		"see http://admin:hunter/@h": `"see http://admin:…@h"`,
		"http://admin:2hunter":       `"http://admin:…"`,
		"http://h:99999/a":           `"http://h:99999/a"`,
		"ftp://h/a:b":                `"ftp://h/a:b"`,
	} {
		if _, err := Canonical(address); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", address, err, want)
		}
	}
}

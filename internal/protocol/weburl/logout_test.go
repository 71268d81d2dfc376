package weburl

import "testing"

func TestLogoutLinks(t *testing.T) {
	for path, want := range map[string]bool{
		"/logout":                             true,
		"/users/sign_out":                     true,
		"/wp-login.php?action=logout&n=1":     true,
		"/index.php?title=Special:UserLogout": true,
		"/?logout=1":                          true,
		"/docs/logout.html":                   false,
		"/blog/why-logout-matters":            false,
	} {
		if IsLogout("http://h"+path) != want {
			t.Errorf("%s: want %v", path, want)
		}
	}
}

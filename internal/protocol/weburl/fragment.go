package weburl

import (
	"fmt"
	"strings"
	"unicode/utf8"
)

// Fragment returns the part of a reference that names a place in a page, without its # and escaped as
// the URL Standard has a browser do. It is "" for a route, for a text to look for (#:~:text=…), and for
// what passes values to a script or a viewer (#page=2).
func Fragment(ref string) string {
	_, fragment, _ := strings.Cut(ref, "#")
	fragment, _, _ = strings.Cut(fragment, ":~:")
	if fragment == "" || fragment[0] == '/' || fragment[0] == '!' || strings.Contains(fragment, "=") || len(fragment) > MaxLength {
		return ""
	}
	if !strings.ContainsFunc(fragment, isEscapedInFragment) {
		return fragment
	}
	var out []byte
	for _, c := range []byte(strings.TrimRightFunc(fragment, func(r rune) bool { return r <= ' ' })) {
		switch {
		case c == '\t', c == '\n', c == '\r':
		case isEscapedInFragment(rune(c)):
			out = fmt.Appendf(out, "%%%02X", c)
		default:
			out = append(out, c)
		}
	}
	return string(out)
}

func isEscapedInFragment(r rune) bool {
	return r <= ' ' || r >= utf8.RuneSelf-1 || r == '"' || r == '<' || r == '>' || r == '`'
}

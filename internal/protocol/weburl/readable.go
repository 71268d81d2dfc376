package weburl

import (
	"net/url"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

var escapedLetters = regexp.MustCompile(`(?:%[89A-Fa-f][0-9A-Fa-f])+`)

// Readable spells a URL for people, so that it still means the same: /caf%C3%A9 as /café, but %26 as
// it is. A character that cannot be seen, or that steers the direction of text, is escaped.
func Readable(address string) string {
	address = escapedLetters.ReplaceAllStringFunc(address, func(escapes string) string {
		if plain, err := url.PathUnescape(escapes); err == nil && utf8.ValidString(plain) {
			return plain
		}
		return escapes
	})
	var out strings.Builder
	for _, r := range address {
		if unicode.IsPrint(r) {
			out.WriteRune(r)
		} else {
			out.WriteString(url.PathEscape(string(r)))
		}
	}
	return out.String()
}

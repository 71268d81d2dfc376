// Package seeds reads web addresses and lists of them, as people type and save them.
package seeds

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/thresh/thresh/internal/files/textfile"
	"github.com/thresh/thresh/internal/protocol/weburl"
)

var (
	bareHost  = regexp.MustCompile(`^(?i)(localhost|\[[0-9a-f:]+\]|[\d.]{7,15}|([\pL\pN_-]+\.)+\pL[\pL\pN-]+\.?)(:\d+)?([/?#]|$)`)
	localHost = regexp.MustCompile(`^(?i)(localhost|\[[0-9a-f:]+\]|[\d.]{7,15})([:/?#]|$)`)
	userInfo  = regexp.MustCompile(`^[^/]*//[^/?#]*@`)

	// login matches a name and all that may be its password: up to the last @, or where a list's
	// delimiter has cut that off, all that follows in the place of a port.
	login = regexp.MustCompile(`(?s)^(.*?//[^:]*:|[^:]*:).*(@)|^(.*?//[^/:\[]*:)\d*[^\d/?#].*`)
)

// Parse returns the canonical URL of an address. A bare host name gets https, or http when it is an
// IP address or localhost.
func Parse(address string, resolver weburl.Resolver) (string, error) {
	address = strings.TrimFunc(address, textfile.IsBlank)
	for _, marks := range [][2]string{{`"`, `"`}, {"'", "'"}, {"<", ">"}, {"“", "”"}} {
		if inner, ok := strings.CutPrefix(address, marks[0]); ok {
			address = strings.TrimSuffix(inner, marks[1])
		}
	}
	full := address
	switch {
	case address == "":
		return "", errors.New("there is no URL")
	case userInfo.MatchString(address):
		return "", errors.New("a URL may not hold a user name or password: set them under fetch.hosts")
	case localHost.MatchString(address):
		full = "http://" + address
	case bareHost.MatchString(address):
		full = "https://" + address
	}
	url, err := resolver.Resolve("", full)
	if err != nil {
		return "", fmt.Errorf("%.100q: %w", withoutPassword(address), err)
	}
	return url, nil
}

// withoutPassword makes a malformed address fit to be shown.
func withoutPassword(address string) string {
	return login.ReplaceAllString(address, "$1$3…$2")
}

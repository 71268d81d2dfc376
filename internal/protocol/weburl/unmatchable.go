package weburl

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// schemes are those that a stored URL can have.
var schemes = []string{"http", "https", "file"}

// noHost matches what stands in a host's place when a path has lost its first slash or star: one
// word, an ending, or the name of a page's file.
var noHost = regexp.MustCompile(`^[^.:*]+$|^\.|\.(php|html?|aspx?|jsp|cgi|pdf)$`)

// Unmatchable says why a valid pattern cannot match the URLs that r makes, or returns nil.
func (r Resolver) Unmatchable(pattern string) error {
	pattern = strings.TrimSpace(pattern)
	if re, ok := strings.CutPrefix(pattern, "re:"); ok {
		return unmatchableRegexp(re)
	}
	pattern = strings.TrimSuffix(pattern, "$")
	scheme, host, rest := splitPattern(pattern)
	path, query, _ := strings.Cut(rest, "?")
	isKnownScheme := scheme == "" || strings.Contains(scheme, "*") || slices.Contains(schemes, scheme)
	switch {
	case strings.Contains(pattern, "#") && !r.Routes:
		return errors.New("URLs are matched without their #fragment, unless pages are rendered")
	case !isKnownScheme:
		return ErrScheme
	case scheme == "" && host != "localhost" && !strings.HasPrefix(host, "*") && noHost.MatchString(host):
		return fmt.Errorf("%q is read as a host's name: start a path with / or *, or such a host with http://", host)
	case strings.Contains(path, "/./"), strings.Contains(path, "/../"):
		return errors.New("URLs are matched with . and .. resolved")
	}
	for pair := range strings.SplitSeq(query, "&") {
		if name, _, isWhole := strings.Cut(pair, "="); isWhole && r.ignores(name) {
			return fmt.Errorf("the parameter %q is dropped from URLs before they are matched", name)
		}
	}
	return nil
}

// unmatchableRegexp finds the expression that is tied to the start of a URL, and names no scheme there.
func unmatchableRegexp(expression string) error {
	rest, anchored := strings.CutPrefix(expression, "^")
	re, err := regexp.Compile(rest)
	if err != nil || !anchored || strings.Contains(rest, "|") {
		return nil //nolint:nilerr // Compile reports what is invalid.
	}
	start, _ := re.LiteralPrefix()
	for _, scheme := range schemes {
		if strings.HasPrefix(scheme+"://", start) || strings.HasPrefix(start, scheme+"://") {
			return nil
		}
	}
	return errors.New("^ is the start of the whole URL, where its scheme stands")
}

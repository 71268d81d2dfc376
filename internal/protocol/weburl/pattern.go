package weburl

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// Patterns is an ordered list of URL patterns. Their syntax is in docs/configuration.md.
type Patterns []*regexp.Regexp

// Compile checks and compiles patterns.
func Compile(patterns ...string) (Patterns, error) {
	var compiled Patterns
	for _, pattern := range patterns {
		pattern = strings.TrimSpace(pattern)
		if pattern == "" {
			return nil, errors.New("a pattern is empty")
		}
		looksLikeRegexp := pattern[0] == '^' || strings.Contains(pattern, `\`)
		if looksLikeRegexp && !strings.HasPrefix(pattern, "re:") {
			return nil, fmt.Errorf("pattern %q looks like a regular expression: start it with re:", pattern) //nolint:staticcheck,revive // the colon is part of the advice
		}
		re, err := regexp.Compile(expression(pattern))
		if err != nil {
			return nil, fmt.Errorf("pattern %q: %w", pattern, err)
		}
		compiled = append(compiled, re)
	}
	return compiled, nil
}

// Index returns the position of the first pattern that matches a canonical URL, or -1.
func (p Patterns) Index(url string) int {
	return slices.IndexFunc(p, func(re *regexp.Regexp) bool { return re.MatchString(url) })
}

// PatternHost returns the host that a pattern spells out in full, or "".
func PatternHost(pattern string) string {
	_, host, _ := splitPattern(pattern)
	if strings.HasPrefix(pattern, "re:") || strings.Contains(host, "*") {
		return ""
	}
	return host
}

func splitPattern(pattern string) (scheme, host, path string) {
	if before, after, ok := strings.Cut(pattern, "://"); ok && !strings.Contains(before, "/") {
		scheme = strings.ToLower(before)
		pattern = after
	}
	end := strings.IndexAny(pattern, "/?")
	if end < 0 {
		end = len(pattern)
	}
	host = strings.ToLower(pattern[:end])
	if url, err := (Resolver{}).Resolve("", scheme+"://"+host); err == nil && host != "" {
		host = Host(url)
	}
	return scheme, host, pattern[end:]
}

// expression translates a pattern into a regular expression over canonical URLs.
func expression(pattern string) string {
	if re, ok := strings.CutPrefix(pattern, "re:"); ok {
		return re
	}
	pattern, anchored := strings.CutSuffix(pattern, "$")
	end := ""
	if anchored {
		end = "$"
	}
	scheme, host, path := splitPattern(pattern)
	if scheme == "" {
		starDot := strings.HasPrefix(pattern, "*.")
		if starDot && path == "" && !strings.HasSuffix(pattern, "*") {
			return endingExpression(host[1:])
		}
		// A pattern such as *.example.org/docs starts at the host. Others that open with a star
		// or a question mark match anywhere in the URL.
		startsAtHost := starDot && path != ""
		if strings.HasPrefix(pattern, "?") || (strings.HasPrefix(pattern, "*") && !startsAtHost) {
			return pathExpression(pattern) + end
		}
		if starDot && strings.HasPrefix(path, "?") { // The ending in *.php?do= may be a path's or a host's.
			return glob(host, ".*") + `((:\d+)?/)?` + pathExpression(path) + end
		}
	}
	if host == "" {
		host = "*"
	}
	if scheme == "" {
		scheme = "*"
	}
	if !strings.HasPrefix(path, "/") {
		path = "/" + path
	}
	return "^" + glob(scheme, "[a-z]*") + "://" + glob(host, "[^/]*") + `(:\d+)?` + pathExpression(path) + end
}

// pathExpression translates a path and query. What follows the question mark may start at any parameter.
func pathExpression(pattern string) string {
	path, query, hasQuery := strings.Cut(Escape(pattern), "?")
	if !hasQuery {
		return glob(path, ".*")
	}
	return glob(path, ".*") + `\?(.*&)?` + glob(query, ".*")
}

// endingExpression matches a URL whose host or path has an ending, since the form of a pattern
// does not tell *.example.org from *.pdf.
func endingExpression(ending string) string {
	ofHost := `[^/]*` + glob(ending, "[^/]*") + `(:\d+)?/`
	ofPath := `[^?]*` + glob(ending, ".*") + `(\?.*)?$`
	return `(?i)^[^/]*//(` + ofHost + `|` + ofPath + `)`
}

// glob quotes s for a regular expression, with star in place of each asterisk.
func glob(s, star string) string { return strings.ReplaceAll(regexp.QuoteMeta(s), `\*`, star) }

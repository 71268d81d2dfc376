package weburl

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
)

// Patterns is an ordered list of URL patterns. Their syntax is in docs/configuration.md.
type Patterns []*regexp.Regexp

// Compile checks and compiles patterns.
func Compile(patterns ...string) (Patterns, error) {
	var compiled Patterns
	for _, pattern := range patterns {
		if pattern = strings.TrimSpace(pattern); pattern == "" {
			return nil, errors.New("a pattern is empty")
		}
		if pattern[0] == '^' || strings.Contains(pattern, `\`) && !strings.HasPrefix(pattern, "re:") {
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
	for i, re := range p {
		if re.MatchString(url) {
			return i
		}
	}
	return -1
}

// PatternHost returns the host that a pattern spells out in full, or "".
func PatternHost(pattern string) string {
	if _, host, _ := splitPattern(pattern); !strings.HasPrefix(pattern, "re:") && !strings.Contains(host, "*") {
		return host
	}
	return ""
}

func splitPattern(pattern string) (scheme, host, path string) {
	if before, after, ok := strings.Cut(pattern, "://"); ok && !strings.Contains(before, "/") {
		scheme, pattern = strings.ToLower(before), after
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

func expression(pattern string) string {
	if re, ok := strings.CutPrefix(pattern, "re:"); ok {
		return re
	}
	pattern, anchored := strings.CutSuffix(pattern, "$")
	end := ""
	if anchored {
		end = "$"
	}
	glob := func(s, star string) string { return strings.ReplaceAll(regexp.QuoteMeta(s), `\*`, star) }
	scheme, host, path := splitPattern(pattern)
	switch ending := scheme == "" && strings.HasPrefix(pattern, "*."); {
	case ending && path == "" && !strings.HasSuffix(pattern, "*"): // of the host or the path: *.example.org, *.pdf
		return `(?i)^[^/]*//([^/]*` + glob(host[1:], "[^/]*") + `(:\d+)?/|[^?]*` + glob(host[1:], ".*") + `(\?.*)?$)`
	case scheme == "" && (strings.HasPrefix(pattern, "?") || strings.HasPrefix(pattern, "*") && (!ending || path == "")):
		return glob(Escape(pattern), ".*") + end
	case host == "":
		host = "*"
	}
	if scheme == "" {
		scheme = "*"
	}
	if !strings.HasPrefix(path, "/") {
		path = "/" + path
	}
	return "^" + glob(scheme, "[a-z]*") + "://" + glob(host, "[^/]*") + `(:\d+)?` + glob(Escape(path), ".*") + end
}

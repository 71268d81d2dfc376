// Package steer learns from the duplicate verdicts which URLs of a host are not worth fetching.
package steer

import (
	"fmt"
	"maps"
	"math/bits"
	"slices"
	"strings"
	"unicode"

	"github.com/thresh/thresh/internal/weburl"
)

const (
	longURL = 2048
	repeats = 4 // of one path segment

	// A pattern is a trap after this many barren pages in a row, which collapse onto a few kept
	// ones. At first only the links on barren pages are skipped, since only those never end.
	trapRun     = 50
	longTrapRun = 500
	fewPages    = 5

	maxPatterns = 64 // watched on one host
)

// Host is what has been learned about one host. It is stored as JSON.
type Host struct {
	Patterns map[string]*Pattern `json:"patterns,omitempty"`
	Params   map[string]*Param   `json:"params,omitempty"`

	keptAs map[variant]string // the value of a parameter on a kept page
}

// Pattern is the current run of barren pages, empty or duplicate, among URLs of one shape.
type Pattern struct {
	Run       int      `json:"run"`
	Originals []uint32 `json:"originals,omitempty"` // of the kept pages that they copy
	Skipped   int      `json:"skipped,omitempty"`
}

// Shape returns why a URL looks like a trap by itself, or "".
func Shape(url string) (reason string) {
	if len(url) > longURL {
		return fmt.Sprintf("trap: the URL is longer than %d bytes", longURL)
	}
	path, _, _ := strings.Cut(weburl.Path(url), "?")
	if strings.Count(path, "/") < repeats {
		return ""
	}
	seen := map[string]int{}
	for segment := range strings.SplitSeq(path, "/") {
		// Short segments repeat by chance in dates and hashed folders.
		if seen[segment]++; seen[segment] >= repeats && len(segment) > 2 || seen[segment] >= 2*repeats {
			return fmt.Sprintf("trap: the path repeats %q", segment)
		}
	}
	return ""
}

// patternOf returns a URL's path with a star for each word that holds a digit, and its parameters' names.
func patternOf(url string) string {
	path, _, _ := strings.Cut(weburl.Path(url), "?")
	var pattern strings.Builder
	for path != "" {
		end := strings.IndexAny(path, "/.-_")
		if end < 0 {
			end = len(path)
		}
		if word := path[:end]; strings.ContainsFunc(word, unicode.IsDigit) {
			pattern.WriteByte('*')
		} else {
			pattern.WriteString(word)
		}
		pattern.WriteString(path[end:min(end+1, len(path))])
		path = path[min(end+1, len(path)):]
	}
	if names := slices.Sorted(maps.Keys(weburl.Params(url))); len(names) > 0 {
		pattern.WriteString("?" + strings.Join(names, "=*&") + "=*")
	}
	return pattern.String()
}

// parentPattern returns the pattern of the URLs in the same folder, which catches endless names
// that have no digits.
func parentPattern(url string) string {
	path, _, _ := strings.Cut(url, "?")
	return patternOf(weburl.Directory(strings.TrimSuffix(path, "/"))) + "**"
}

func trapReason(pattern string) string {
	return fmt.Sprintf("trap: pages like %s keep being empty or the same", pattern)
}

// observeTrap returns the reason of a rule that the page has proved wrong, or "".
func (h *Host) observeTrap(pattern string, o Outcome) (revoked string) {
	p := h.Patterns[pattern]
	if p == nil && o.Kept {
		return ""
	}
	if p == nil {
		p = &Pattern{}
		if len(h.Patterns) >= maxPatterns {
			maps.DeleteFunc(h.Patterns, func(_ string, p *Pattern) bool { return p.Run < 3 })
		}
		if h.Patterns == nil {
			h.Patterns = map[string]*Pattern{}
		}
		if len(h.Patterns) < maxPatterns {
			h.Patterns[pattern] = p
		}
	}
	if p.Run++; o.Original != "" {
		p.Originals = addTo(p.Originals, o.Original, fewPages+1)
	}
	if o.Kept || len(p.Originals) > fewPages {
		if delete(h.Patterns, pattern); p.Skipped > 0 {
			return trapReason(pattern)
		}
	}
	return ""
}

// Trapped returns why a URL should be skipped, or "". Ever fewer URLs of a trap are let through as
// samples, so that a trap ends and a mistake is found.
func (h *Host) Trapped(url string, foundOnBarren bool) (reason string) {
	if len(h.Patterns) == 0 {
		return ""
	}
	for _, pattern := range []string{patternOf(url), parentPattern(url)} {
		if p := h.Patterns[pattern]; p != nil && (p.Run >= longTrapRun || p.Run >= trapRun && foundOnBarren) {
			if p.Skipped++; isSample(p.Skipped) {
				return ""
			}
			return trapReason(pattern)
		}
	}
	return ""
}

func isSample(n int) bool { return n >= 4 && bits.OnesCount(uint(n)) == 1 || n%2000 == 0 }

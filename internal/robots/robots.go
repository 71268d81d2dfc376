// Package robots reads robots.txt files as RFC 9309 specifies, with Crawl-delay and Sitemap.
package robots

import (
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/thresh/thresh/internal/weburl"
)

// MaxSize is how much of a file is read. Section 2.5 asks for at least 500 KiB.
const MaxSize = 512 << 10

// maxDelay bounds Crawl-delay.
const maxDelay = 24 * time.Hour

// Rules is what a file says to one crawler. The zero value allows everything.
type Rules struct {
	Delay    time.Duration
	Sitemaps []string
	rules    []rule
}

type rule struct {
	pattern string
	allow   bool
}

var (
	record  = regexp.MustCompile(`^\s*([A-Za-z]+(?:[ -][Aa][Gg][Ee][Nn][Tt]|-[A-Za-z]+)?)\s*[:\s]\s*(.*?)\s*$`)
	product = regexp.MustCompile(`^(?:[A-Za-z_-]+|\*(?:\s|$))`)
)

// Parse returns the rules of the groups that name agent, or else of those for "*" (section 2.2.1).
func Parse(body []byte, agent string) *Rules {
	text := string(body[:min(len(body), MaxSize)])
	if len(text) >= MaxSize { // a line that was cut could allow too much
		text = text[:strings.LastIndexAny(text, "\r\n")+1]
	}
	for _, mark := range []string{"\xef", "\xbb", "\xbf"} { // of UTF-8, whole or not
		text = strings.TrimPrefix(text, mark)
	}
	var ours, everyone Rules
	var sitemaps []string
	// A Crawl-delay does not end a group (section 2.2.4), yet applies only to the agents just above it.
	var group, delayed *Rules
	inRules, inDelay, chosen := false, false, &everyone
	for line := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == '\n' || r == '\r' }) {
		line, _, _ = strings.Cut(line, "#")
		m := record.FindStringSubmatch(line)
		if m == nil {
			continue
		}
		switch key, value := strings.ToLower(m[1]), m[2]; key {
		case "user-agent", "useragent", "user agent":
			if inRules {
				group = nil
			}
			if inRules || inDelay {
				delayed, inRules, inDelay = nil, false, false
			}
			if name := product.FindString(value); strings.EqualFold(name, agent) {
				group, delayed, chosen = &ours, &ours, &ours
			} else if strings.HasPrefix(name, "*") && chosen == &everyone {
				group, delayed = &everyone, &everyone
			}
		case "allow", "disallow":
			if inRules = true; group != nil && value != "" {
				group.rules = append(group.rules, rule{weburl.Escape(value), key == "allow"})
			}
		case "crawl-delay":
			seconds, err := strconv.ParseFloat(value, 64)
			if inDelay = true; delayed != nil && err == nil && seconds > 0 {
				delayed.Delay = time.Duration(min(seconds, maxDelay.Seconds()) * float64(time.Second))
			}
		case "sitemap":
			sitemaps = append(sitemaps, value)
		}
	}
	chosen.Sitemaps = sitemaps
	return chosen
}

// Allowed reports whether a path with its query may be fetched. The longest matching rule decides,
// and between equals, Allow (section 2.2.2).
func (r *Rules) Allowed(path string) bool {
	if len(r.rules) == 0 || path == "/robots.txt" {
		return true
	}
	path = literals.Replace(weburl.Escape(path))
	best := rule{allow: true}
	for _, rule := range r.rules {
		if longer := len(rule.pattern) - len(best.pattern); (longer > 0 || longer == 0 && rule.allow) && matches(rule.pattern, path) {
			best = rule
		}
	}
	return best.allow
}

// Size estimates the bytes that the rules take.
func (r *Rules) Size() int {
	size := 200
	for _, rule := range r.rules {
		size += 24 + len(rule.pattern)
	}
	return size
}

// literals spells the two special characters as a pattern must to mean them (section 2.2.3).
var literals = strings.NewReplacer("*", "%2A", "$", "%24")

// matches takes each part between stars at its first place, so it never backtracks.
func matches(pattern, path string) bool {
	pattern, anchored := strings.CutSuffix(pattern, "$")
	part, pattern, more := strings.Cut(strings.ReplaceAll(pattern, "$", "%24"), "*")
	path, ok := strings.CutPrefix(path, part)
	for ok && more {
		if part, pattern, more = strings.Cut(pattern, "*"); anchored && !more {
			return strings.HasSuffix(path, part)
		}
		_, path, ok = strings.Cut(path, part)
	}
	return ok && (!anchored || path == "")
}

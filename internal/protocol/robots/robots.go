// Package robots reads robots.txt files as RFC 9309 specifies, with Crawl-delay and Sitemap.
package robots

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/thresh/thresh/internal/protocol/weburl"
)

// MaxSize is how much of a file is read. Section 2.5 asks for at least 500 KiB.
const MaxSize = 512 << 10

// maxSearch bounds the bytes that patterns with a star may search for one path. It lets 2,048 patterns
// search the longest URL that is no trap, and those that the path's trigrams rule out do not count.
const maxSearch = 4 << 20

// maxDelay bounds Crawl-delay.
const maxDelay = 24 * time.Hour

// MaxRedirects is how many hops are followed to a robots.txt (RFC 9309 section 2.3.1.2).
const MaxRedirects = 5

// Rules is what a file says to one crawler. The zero value allows everything.
type Rules struct {
	Delay    time.Duration
	Sitemaps []string
	rules    []rule // by rank
}

type rule struct {
	pattern string
	allow   bool
	hasStar bool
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
	for _, mark := range []string{"\xef", "\xbb", "\xbf"} { // The UTF-8 byte order mark may be incomplete.
		text = strings.TrimPrefix(text, mark)
	}
	p := parser{agent: agent}
	for line := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == '\n' || r == '\r' }) {
		line, _, _ = strings.Cut(line, "#")
		if m := record.FindStringSubmatch(line); m != nil {
			p.read(strings.ToLower(m[1]), m[2])
		}
	}
	rules := p.everyone
	if p.named {
		rules = p.ours
	}
	slices.SortFunc(rules.rules, byRank)
	rules.rules = slices.Clone(slices.Compact(rules.rules))
	rules.Sitemaps = p.sitemaps
	return &rules
}

// parser sorts the records of a file into those for one agent and those for "*".
type parser struct {
	agent          string
	named          bool // a group names the agent
	ours, everyone Rules
	sitemaps       []string

	// A Crawl-delay does not end a group (section 2.2.4), yet applies only to the agents just above
	// it. So rules and delays each have a target, which is nil while they are for other crawlers.
	rulesFor, delayFor    *Rules
	afterRule, afterDelay bool // since the last User-agent line
}

func (p *parser) read(key, value string) {
	switch key {
	case "user-agent", "useragent", "user agent":
		p.readAgent(product.FindString(value))
	case "allow", "disallow":
		p.afterRule = true
		if p.rulesFor != nil && value != "" {
			pattern := weburl.Escape(value)
			p.rulesFor.rules = append(p.rulesFor.rules, rule{pattern: pattern, allow: key == "allow", hasStar: strings.Contains(pattern, "*")})
		}
	case "crawl-delay":
		p.afterDelay = true
		seconds, err := strconv.ParseFloat(value, 64)
		if p.delayFor != nil && err == nil && seconds > 0 {
			p.delayFor.Delay = time.Duration(min(seconds, maxDelay.Seconds()) * float64(time.Second))
		}
	case "sitemap":
		p.sitemaps = append(p.sitemaps, value)
	}
}

func (p *parser) readAgent(name string) {
	if p.afterRule {
		p.rulesFor = nil
	}
	if p.afterRule || p.afterDelay {
		p.delayFor = nil
	}
	p.afterRule = false
	p.afterDelay = false
	switch {
	case strings.EqualFold(name, p.agent):
		p.named = true
		p.rulesFor = &p.ours
		p.delayFor = &p.ours
	case strings.HasPrefix(name, "*") && !p.named:
		p.rulesFor = &p.everyone
		p.delayFor = &p.everyone
	}
}

// Allowed reports whether a path with its query may be fetched. The longest matching rule decides,
// and between equals, Allow (section 2.2.2). A path that would take more than maxSearch is not allowed.
func (r *Rules) Allowed(path string) bool {
	if len(r.rules) == 0 || path == "/robots.txt" {
		return true
	}
	path = literals.Replace(weburl.Escape(path))
	var filter *trigrams // nil unless it is needed to stay well within maxSearch
	if len(r.rules)*len(path) > maxSearch/16 {
		filter = trigramsOf(path)
	}
	searched := 0
	for _, rule := range r.rules {
		if filter != nil && !filter.mayMatch(rule.pattern) {
			continue
		}
		if matches(rule.pattern, path) {
			return rule.allow
		}
		if rule.hasStar {
			searched += len(path)
		}
		if searched > maxSearch {
			return false
		}
	}
	return true
}

// byRank puts the rule that decides first.
func byRank(a, b rule) int {
	switch {
	case len(a.pattern) != len(b.pattern):
		return cmp.Compare(len(b.pattern), len(a.pattern))
	case a.allow == b.allow:
		return cmp.Compare(a.pattern, b.pattern)
	case a.allow:
		return -1
	}
	return 1
}

// Size estimates the bytes that the rules take.
func (r *Rules) Size() int {
	const perFile, perRule = 200, 24
	size := perFile
	for _, rule := range r.rules {
		size += perRule + len(rule.pattern)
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
		part, pattern, more = strings.Cut(pattern, "*")
		if anchored && !more {
			return strings.HasSuffix(path, part)
		}
		_, path, ok = strings.Cut(path, part)
	}
	return ok && (!anchored || path == "")
}

package learn

import (
	"maps"
	"math/bits"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/thresh/thresh/internal/model/reason"
	"github.com/thresh/thresh/internal/protocol/weburl"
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
	hardlyBegun = 3  // a shorter run makes room for others
)

// Pattern is the current run of barren pages among URLs of one shape: those that are empty, copies
// or thin look-alikes.
type Pattern struct {
	Run       int      `json:"run"`
	Originals []uint32 `json:"originals,omitempty"` // of the kept pages that they copy
	HasKept   bool     `json:"has_kept,omitempty"`  // so only the links on them may be skipped
	Skipped   int      `json:"skipped,omitempty"`
}

// Shape returns why a URL looks like a trap by itself, or "".
func Shape(url string) reason.Reason {
	if len(url) > longURL {
		return reason.LongURL.With(strconv.Itoa(longURL))
	}
	path, _ := weburl.CutQuery(weburl.Path(url))
	if strings.Count(path, "/") < repeats {
		return ""
	}
	seen := map[string]int{}
	for segment := range strings.SplitSeq(path, "/") {
		seen[segment]++
		// Short segments repeat by chance in dates and hashed folders.
		if seen[segment] >= repeats && len(segment) > 2 || seen[segment] >= 2*repeats {
			return reason.RepeatedSegment.With(segment)
		}
	}
	return ""
}

// patternsOf leaves the views of a listing out of its folder's pattern: one listing's copies say nothing of the next.
func patternsOf(url string) []string {
	if strings.Contains(url, "?") {
		return []string{patternOf(url)}
	}
	return []string{patternOf(url), parentPattern(url)}
}

// patternOf returns a URL's path with a star for each word that holds a digit, and its parameters' names.
func patternOf(url string) string {
	path, _ := weburl.CutQuery(weburl.Path(url))
	var pattern strings.Builder
	for path != "" {
		end := strings.IndexAny(path, "/.-_")
		if end < 0 {
			end = len(path)
		}
		word := path[:end]
		if strings.ContainsFunc(word, unicode.IsDigit) {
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
	path, _ := weburl.CutQuery(url)
	return patternOf(weburl.Directory(strings.TrimSuffix(path, "/"))) + "**"
}

// observeTraps counts a page toward its patterns, and returns the rules that it has proved wrong.
func (h *Host) observeTraps(o Outcome) (revoked []reason.Reason) {
	for _, pattern := range patternsOf(o.URL) {
		p := h.Patterns[pattern]
		if p == nil && !o.isBarren() {
			continue
		}
		if p == nil {
			p = h.watch(pattern)
		}
		p.Run++
		p.HasKept = p.HasKept || o.Kept
		if o.Original != "" {
			p.Originals = addTo(p.Originals, o.Original, fewPages+1)
		}
		if !o.isBarren() || len(p.Originals) > fewPages {
			delete(h.Patterns, pattern)
			if p.Skipped > 0 {
				revoked = append(revoked, reason.TrapPattern.With(pattern))
			}
		}
	}
	return revoked
}

// watch starts a pattern's run. Where too many are watched, those that have hardly begun make room.
func (h *Host) watch(pattern string) *Pattern {
	if h.Patterns == nil {
		h.Patterns = map[string]*Pattern{}
	}
	if len(h.Patterns) >= maxPatterns {
		maps.DeleteFunc(h.Patterns, func(_ string, p *Pattern) bool { return p.Run < hardlyBegun })
	}
	p := &Pattern{}
	if len(h.Patterns) < maxPatterns {
		h.Patterns[pattern] = p
	}
	return p
}

// Trapped returns why a URL should be skipped, or "". Ever fewer URLs of a trap are let through as
// samples, so that a trap ends and a mistake is found.
func (h *Host) Trapped(url string, foundOnBarren bool) reason.Reason {
	if len(h.Patterns) == 0 {
		return ""
	}
	for _, pattern := range patternsOf(url) {
		p := h.Patterns[pattern]
		if p == nil || !p.isTrap(foundOnBarren) {
			continue
		}
		p.Skipped++
		if isSample(p.Skipped) {
			return ""
		}
		return reason.TrapPattern.With(pattern)
	}
	return ""
}

func (p *Pattern) isTrap(foundOnBarren bool) bool {
	return p.Run >= longTrapRun && !p.HasKept || p.Run >= trapRun && foundOnBarren
}

// isSample picks the 4th, 8th, 16th and so on of the URLs that a rule meets, and every 2,000th.
func isSample(n int) bool { return n >= 4 && bits.OnesCount(uint(n)) == 1 || n%2000 == 0 }

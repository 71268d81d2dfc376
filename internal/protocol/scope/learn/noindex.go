package learn

import (
	"maps"
	"strings"

	"github.com/thresh/thresh/internal/model/reason"
)

// A wiki has several noindex pages to edit, compare and list each real one. A pattern that has given
// only such pages is skipped after a run of them. A pattern without parameters may well be that of
// real pages too, so it takes a longer run.
const (
	noIndexRun     = 12
	longNoIndexRun = 50
)

// NoIndexPattern is the current run of noindex pages among URLs of one shape.
type NoIndexPattern struct {
	Run      int  `json:"run"`
	HasPages bool `json:"has_pages,omitempty"` // so it is never skipped
	Skipped  int  `json:"skipped,omitempty"`
}

// noIndexPatternsOf returns a URL's shape, and without a query also its folder and its last segment,
// as in /wiki/Special:Links/** and **/edit.
func noIndexPatternsOf(url string) []string {
	pattern := patternOf(url)
	if strings.Contains(pattern, "?") {
		return []string{pattern}
	}
	last := strings.LastIndexByte(strings.TrimSuffix(pattern, "/"), '/')
	if last <= 0 {
		return []string{pattern}
	}
	return []string{pattern, parentPattern(url), "**" + pattern[last:]}
}

// ObserveNoIndex learns from a page that was marked noindex.
func (h *Host) ObserveNoIndex(url string) {
	if h.NoIndex == nil {
		h.NoIndex = map[string]*NoIndexPattern{}
	}
	if len(h.NoIndex) >= maxPatterns {
		maps.DeleteFunc(h.NoIndex, func(_ string, p *NoIndexPattern) bool { return p.Run < hardlyBegun && !p.HasPages })
	}
	for _, pattern := range noIndexPatternsOf(url) {
		if h.NoIndex[pattern] == nil && len(h.NoIndex) < maxPatterns {
			h.NoIndex[pattern] = &NoIndexPattern{}
		}
		if p := h.NoIndex[pattern]; p != nil {
			p.Run++
		}
	}
}

// ObserveStored learns from a kept page that a refresh has read again, and returns the rules that it proves wrong.
func (h *Host) ObserveStored(url string) []reason.Reason { return h.endNoIndexRuns(url, true) }

// endNoIndexRuns notes that a URL was worth fetching, and returns the rules that this proves wrong.
func (h *Host) endNoIndexRuns(url string, hasPage bool) (revoked []reason.Reason) {
	if len(h.NoIndex) == 0 {
		return nil
	}
	for _, pattern := range noIndexPatternsOf(url) {
		p := h.NoIndex[pattern]
		if p == nil {
			continue
		}
		if p.Skipped > 0 {
			revoked = append(revoked, reason.NoIndexPattern.With(pattern))
		}
		*p = NoIndexPattern{HasPages: p.HasPages || hasPage}
	}
	return revoked
}

// ForgetNoIndex ends all rules on noindex pages, and returns those that have skipped a URL.
func (h *Host) ForgetNoIndex() (revoked []reason.Reason) {
	for pattern, p := range h.NoIndex {
		if p.Skipped > 0 {
			revoked = append(revoked, reason.NoIndexPattern.With(pattern))
		}
	}
	h.NoIndex = nil
	return revoked
}

func (p *NoIndexPattern) applies(pattern string) bool {
	needed := longNoIndexRun
	if strings.Contains(pattern, "?") {
		needed = noIndexRun
	}
	return !p.HasPages && p.Run >= needed
}

// OnlyNoIndex returns why a URL should be skipped, or "". With sample, ever fewer are let through.
func (h *Host) OnlyNoIndex(url string, sample bool) reason.Reason {
	if len(h.NoIndex) == 0 {
		return ""
	}
	for _, pattern := range noIndexPatternsOf(url) {
		p := h.NoIndex[pattern]
		if p == nil || !p.applies(pattern) {
			continue
		}
		p.Skipped++
		if sample && isSample(p.Skipped) {
			return ""
		}
		return reason.NoIndexPattern.With(pattern)
	}
	return ""
}

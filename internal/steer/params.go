package steer

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/zeebo/xxh3"

	"github.com/thresh/thresh/internal/weburl"
)

// Parameters are learned after Bar-Yossef, Keidar and Schonfeld, "Do not crawl in the DUST:
// different URLs with similar text" (2007). A duplicate whose URL differs from its original's only
// in parameters supports each of them. Two kept pages that differ only in one refute it for good.
const (
	support     = 12 // duplicates, before a parameter is suggested
	pagesNeeded = 3  // among them, so that pages past the end of one list prove nothing
	everNew     = 32 // distinct values, before it is skipped without asking
	sampleEvery = 6  // pages, of which one has a variant fetched all the same

	maxParams = 32
	maxKeptAs = 4096
)

// Param is the evidence on one query parameter.
type Param struct {
	Same      int      `json:"same"` // duplicates that differed in it
	Matters   bool     `json:"matters,omitempty"`
	Values    []uint32 `json:"values,omitempty"`
	Originals []uint32 `json:"originals,omitempty"`
	Skipped   int      `json:"skipped,omitempty"`
}

func (p *Param) suggested() bool {
	return !p.Matters && p.Same >= support && len(p.Originals) >= pagesNeeded
}

// Values that recur, as those of a language or a sort order do, stop growing in number.
func (p *Param) ignored() bool { return p.suggested() && len(p.Values) >= everNew }

type variant struct {
	param string
	rest  uint64
}

// Outcome is what a fetched page turned out to be. With neither Kept nor Original it was empty.
type Outcome struct {
	URL      string
	Kept     bool
	Original string
	Sample   bool // it is a variant of a page that was fetched before
}

func addTo(set []uint32, s string, limit int) []uint32 {
	if h := uint32(xxh3.HashString(s)); len(set) < limit && !slices.Contains(set, h) {
		return append(set, h)
	}
	return set
}

func paramReason(name string) string {
	return fmt.Sprintf("learned rule: the parameter %q does not change the page", name)
}

// Observe learns from a page, and returns the reasons of the rules that it has proved wrong.
func (h *Host) Observe(o Outcome) (revoked []string) {
	if !o.Kept || len(h.Patterns) > 0 {
		revoked = append(revoked, h.observeTrap(patternOf(o.URL), o), h.observeTrap(parentPattern(o.URL), o))
	}
	params, theirs := weburl.Params(o.URL), weburl.Params(o.Original)
	path, _, _ := strings.Cut(o.URL, "?")
	originalPath, _, _ := strings.Cut(o.Original, "?")
	for _, name := range slices.Sorted(maps.Keys(params)) {
		p := h.param(name)
		if p == nil || p.Matters {
			continue
		}
		p.Values = addTo(p.Values, params[name], everNew)
		if value, ok := theirs[name]; path == originalPath && (!ok || value != params[name]) {
			p.Same, p.Originals = p.Same+1, addTo(p.Originals, o.Original, pagesNeeded)
		}
		if o.Kept && (h.keptTwice(o.URL, name, params[name]) || o.Sample && p.ignored()) {
			if p.Skipped > 0 {
				revoked = append(revoked, paramReason(name))
			}
			*p = Param{Matters: true}
		}
	}
	return slices.DeleteFunc(revoked, func(s string) bool { return s == "" })
}

func (h *Host) param(name string) *Param {
	if h.Params == nil {
		h.Params = map[string]*Param{}
	}
	if h.Params[name] == nil && len(h.Params) < maxParams {
		h.Params[name] = &Param{}
	}
	return h.Params[name]
}

// keptTwice reports whether a page was kept before whose URL differs in this parameter alone, not
// counting ignored parameters.
func (h *Host) keptTwice(url, name, value string) bool {
	if h.keptAs == nil || len(h.keptAs) >= maxKeptAs {
		h.keptAs = map[variant]string{}
	}
	rest := weburl.WithoutParams(url, func(n string) bool { return n == name || h.Params[n] != nil && h.Params[n].ignored() })
	key := variant{name, xxh3.HashString(rest)}
	before, ok := h.keptAs[key]
	h.keptAs[key] = value
	return ok && before != value
}

// Learning reports whether a rule may be about to start, so that few URLs should be taken at once.
func (h *Host) Learning() bool {
	for _, p := range h.Params {
		if !p.Matters && p.Same > 0 && p.Same < 10*support && !p.ignored() {
			return true
		}
	}
	return false
}

// Variant returns url without the parameters that change nothing, and the first of them. The name
// is "" when no rule applies.
func (h *Host) Variant(url string) (plain, name string) {
	if len(h.Params) == 0 || !strings.Contains(url, "?") {
		return url, ""
	}
	plain = weburl.WithoutParams(url, func(n string) bool {
		p := h.Params[n]
		if p != nil && p.ignored() && name == "" {
			name = n
		}
		return p != nil && p.ignored()
	})
	return plain, name
}

// IsSampled reports whether a page is one of those that are fetched under a second value too.
// Choosing by the page spreads the samples over the site, whatever the order of the queue.
func IsSampled(plain string) bool { return xxh3.HashString(plain)%sampleEvery == 0 }

// Skip counts a URL that a parameter's rule skips, and returns the reason.
func (h *Host) Skip(name string) (reason string) {
	h.Params[name].Skipped++
	return paramReason(name)
}

// Rule is something learned, in words.
type Rule struct {
	Text    string
	Applied bool // or only suggested
}

// Rules lists what is skipped on the host, and what the user might choose to ignore. The text of
// an applied rule is the reason that its URLs carry.
func (h *Host) Rules() (rules []Rule) {
	for _, pattern := range slices.Sorted(maps.Keys(h.Patterns)) {
		if h.Patterns[pattern].Skipped > 0 {
			rules = append(rules, Rule{trapReason(pattern), true})
		}
	}
	for _, name := range slices.Sorted(maps.Keys(h.Params)) {
		if p := h.Params[name]; p.ignored() {
			rules = append(rules, Rule{paramReason(name), true})
		} else if p.suggested() {
			rules = append(rules, Rule{fmt.Sprintf("the parameter %q changed nothing on %d pages: consider it for scope.ignore_params", name, p.Same), false})
		}
	}
	return rules
}

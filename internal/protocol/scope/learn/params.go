package learn

import (
	"maps"
	"slices"
	"strings"

	"github.com/zeebo/xxh3"

	"github.com/thresh/thresh/internal/model/reason"
	"github.com/thresh/thresh/internal/protocol/weburl"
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
	Filter    Filter   `json:"filter,omitzero"`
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

// observeParams counts a page toward its parameters, and returns the rules that it has proved wrong.
func (h *Host) observeParams(o Outcome) (revoked []reason.Reason) {
	ours, theirs := weburl.Params(o.URL), weburl.Params(o.Original)
	path, _ := weburl.CutQuery(o.URL)
	originalPath, _ := weburl.CutQuery(o.Original)
	for _, name := range slices.Sorted(maps.Keys(ours)) {
		p := h.param(name)
		if p == nil || p.Matters {
			continue
		}
		value := ours[name]
		p.Values = addTo(p.Values, value, everNew)
		theirValue, theyHaveIt := theirs[name]
		if path == originalPath && (!theyHaveIt || theirValue != value) {
			p.Same++
			p.Originals = addTo(p.Originals, o.Original, pagesNeeded)
		}
		sampleDiffers := o.Sample && p.ignored()
		if o.Kept && (h.keptTwice(o.URL, name, value) || sampleDiffers) {
			if p.Skipped > 0 {
				revoked = append(revoked, reason.UselessParam.With(name))
			}
			*p = Param{Matters: true, Filter: p.Filter}
		}
	}
	return revoked
}

// param returns the evidence on a parameter, or nil when too many are watched already.
func (h *Host) param(name string) *Param {
	if h.Params == nil {
		h.Params = map[string]*Param{}
	}
	if h.Params[name] == nil && len(h.Params) < maxParams {
		h.Params[name] = &Param{}
	}
	return h.Params[name]
}

func (h *Host) ignores(name string) bool { return h.Params[name] != nil && h.Params[name].ignored() }

// keptTwice reports whether a page was kept before whose URL differs in this parameter alone, not
// counting ignored parameters.
func (h *Host) keptTwice(url, name, value string) bool {
	if h.keptAs == nil || len(h.keptAs) >= maxKeptAs {
		h.keptAs = map[variant]string{}
	}
	rest := weburl.WithoutParams(url, func(n string) bool { return n == name || h.ignores(n) })
	key := variant{param: name, rest: xxh3.HashString(rest)}
	before, ok := h.keptAs[key]
	h.keptAs[key] = value
	return ok && before != value
}

// Learning reports whether a rule may be about to start, so that few URLs should be taken at once.
func (h *Host) Learning() bool {
	for pattern, p := range h.NoIndex {
		if strings.Contains(pattern, "?") && !p.HasPages && p.Run >= hardlyBegun && !p.applies(pattern) {
			return true
		}
	}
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
		if h.ignores(n) && name == "" {
			name = n
		}
		return h.ignores(n)
	})
	return plain, name
}

// IsSampled reports whether a page is one of those that are fetched under a second value too.
// Choosing by the page spreads the samples over the site, whatever the order of the queue.
func IsSampled(plain string) bool { return xxh3.HashString(plain)%sampleEvery == 0 }

// Skip counts a URL that a parameter's rule skips, and returns the reason.
func (h *Host) Skip(name string) reason.Reason {
	h.Params[name].Skipped++
	return reason.UselessParam.With(name)
}

// Package learn finds out from the duplicate verdicts which URLs of a host to fetch last, or not at all.
// Each rule goes on fetching a few samples, and is revoked when one of them proves it wrong.
package learn

import (
	"encoding/json"
	"maps"
	"slices"
	"strconv"

	"github.com/zeebo/xxh3"

	"github.com/thresh/thresh/internal/model/reason"
)

// Host is what has been learned about one host. It is stored as JSON.
type Host struct {
	Patterns map[string]*Pattern        `json:"patterns,omitempty"`
	Params   map[string]*Param          `json:"params,omitempty"`
	NoIndex  map[string]*NoIndexPattern `json:"noindex,omitempty"`
	Yields   map[string]*Yield          `json:"yields,omitempty"`

	keptAs map[variant]string // the value of a parameter on a kept page
}

// FromMemory returns what was learned about a host, from all that is stored about it.
func FromMemory(memory string) *Host {
	var m struct {
		Learned Host `json:"steer"`
	}
	if json.Unmarshal([]byte(memory), &m) != nil {
		return &Host{}
	}
	return &m.Learned
}

// Outcome is what a fetched page turned out to be. With neither Kept nor Original it was empty.
type Outcome struct {
	URL      string
	Kept     bool
	Original string
	IsThin   bool   // it is kept, as a look-alike with only a word or two of its own
	LedFrom  string // the page that it was found on, if that was not kept
	Sample   bool   // it is a variant of a page that was fetched before
}

func (o Outcome) isBarren() bool { return !o.Kept || o.IsThin }

// Observe learns from a page, and returns the reasons of the rules that it has proved wrong.
func (h *Host) Observe(o Outcome) (revoked []reason.Reason) {
	if o.isBarren() || len(h.Patterns) > 0 {
		revoked = h.observeTraps(o)
	}
	if o.Kept { // a copy is worth no more than a noindex page
		revoked = append(revoked, h.endNoIndexRuns(o.URL, true)...)
	}
	if !o.isBarren() && o.LedFrom != "" {
		revoked = append(revoked, h.observeLead(o.LedFrom)...)
	}
	return append(revoked, h.observeParams(o)...)
}

// observeLead notes that a page which was not kept has led to one that is. The pages of a listing
// may all look the same or be noindex, and are worth fetching while they do that.
func (h *Host) observeLead(url string) []reason.Reason {
	revoked := h.observeTraps(Outcome{URL: url, Kept: true})
	return append(revoked, h.endNoIndexRuns(url, false)...)
}

// ObserveListing counts a page that is only followed. One that lists nothing of its own is barren. Only
// links on such pages are ever skipped for that.
func (h *Host) ObserveListing(url string, listsMore bool) (revoked []reason.Reason) {
	return h.observeTraps(Outcome{URL: url, Kept: true, IsThin: !listsMore})
}

// Rule is something learned.
type Rule struct {
	Reason  reason.Reason // of an applied rule, the one that its URLs carry
	Applied bool          // or only suggested
}

// Rules lists what is skipped on the host, and what the user might choose to ignore.
func (h *Host) Rules() (rules []Rule) {
	for _, pattern := range slices.Sorted(maps.Keys(h.Patterns)) {
		if h.Patterns[pattern].Skipped > 0 {
			rules = append(rules, Rule{Reason: reason.TrapPattern.With(pattern), Applied: true})
		}
	}
	for _, pattern := range slices.Sorted(maps.Keys(h.NoIndex)) {
		if h.NoIndex[pattern].Skipped > 0 {
			rules = append(rules, Rule{Reason: reason.NoIndexPattern.With(pattern), Applied: true})
		}
	}
	for _, name := range slices.Sorted(maps.Keys(h.Params)) {
		p := h.Params[name]
		if p.Filter.Met > 0 {
			rules = append(rules, Rule{Reason: reason.FilterParam.With(name), Applied: true})
		}
		switch {
		case p.ignored():
			rules = append(rules, Rule{Reason: reason.UselessParam.With(name), Applied: true})
		case p.suggested():
			rules = append(rules, Rule{Reason: reason.SuggestedParam.With(name, strconv.Itoa(p.Same))})
		}
	}
	return rules
}

// addTo adds the hash of s to a small set, unless that is full.
func addTo(set []uint32, s string, limit int) []uint32 {
	hash := uint32(xxh3.HashString(s))
	if len(set) >= limit || slices.Contains(set, hash) {
		return set
	}
	return append(set, hash)
}

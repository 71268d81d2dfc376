package learn

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/thresh/thresh/internal/model/reason"
	"github.com/thresh/thresh/internal/protocol/weburl"
)

// A listing's filters and sort orders combine into thousands of views: URLs with its path and another
// query. A step goes from one view to the next by changing a parameter. It is idle when the next view
// adds nothing to the crawl. A parameter whose steps are idle is a filter.

// idleSteps make a parameter a filter, and a step that adds something takes as many back. With 6, the
// parameters of an issue tracker with 65 issues are learned within its first two levels of views.
const idleSteps = 6

// Filter is the evidence that a parameter only filters or reorders.
type Filter struct {
	Idle     int `json:"idle,omitempty"`     // steps, less [idleSteps] for each that added something
	Met      int `json:"met,omitempty"`      // steps that the rule has skipped or sampled
	Mistakes int `json:"mistakes,omitempty"` // how often the rule was revoked
}

// needed doubles with each mistake, so that what was skipped is queued again only a few times.
func (f *Filter) needed() int { return idleSteps << f.Mistakes }

func (h *Host) isFilter(name string) bool {
	p := h.Params[name]
	return p != nil && p.Filter.Idle >= p.Filter.needed()
}

// Choices returns the name=value pairs of a URL, less blank fields such as q=. A list such as labels=1,2 gives one for each.
func Choices(url string) (choices []string) {
	_, query := weburl.CutQuery(url)
	for pair := range strings.SplitSeq(query, "&") {
		name, values, hasValue := strings.Cut(pair, "=")
		for value := range strings.SplitSeq(strings.ReplaceAll(values, "%2C", ","), ",") {
			if value != "" || !hasValue && name != "" {
				choices = append(choices, name+"="+value)
			}
		}
	}
	return choices
}

// IsView reports whether a URL has a query, and the path of another.
func IsView(url, of string) bool {
	path, query := weburl.CutQuery(url)
	other, _ := weburl.CutQuery(of)
	return query != "" && path == other
}

// step returns the names of the parameters that get a new value on the way from one view to another.
func step(from, to string) (names []string) {
	if !IsView(to, from) {
		return nil
	}
	before := Choices(from)
	for _, choice := range Choices(to) {
		if name, _, _ := strings.Cut(choice, "="); !slices.Contains(before, choice) && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

var pagerName = regexp.MustCompile(`(?i)page|offset|start|skip|cursor|after|before|^(p|pg|from)$`)

// TurnsPage reports whether a link with a text leads to another page of a view: by the name of the
// parameter that it changes, or by a text such as "2" or "»".
func TurnsPage(from, to, text string) bool {
	return slices.ContainsFunc(step(from, to), pagerName.MatchString) || text != "" && !strings.ContainsFunc(text, unicode.IsLetter)
}

// Widens reports whether a view has fewer parameters than the one before, apart from its page.
func Widens(from, to string) bool { return len(namesOf(to)) < len(namesOf(from)) }

// Leaves reports whether a view lacks a parameter of the one before, apart from its page. A listing
// links to its items so where one script serves a whole site.
func Leaves(from, to string) bool {
	kept := namesOf(to)
	return slices.ContainsFunc(namesOf(from), func(name string) bool { return !slices.Contains(kept, name) })
}

func namesOf(url string) (names []string) {
	for _, choice := range Choices(url) {
		if name, _, _ := strings.Cut(choice, "="); !pagerName.MatchString(name) {
			names = append(names, name)
		}
	}
	return names
}

// ObserveStep learns whether a step has added anything, and returns the rules that it has proved wrong.
// Only a view that they could have skipped does that.
func (h *Host) ObserveStep(from, to string, adds, couldSkip bool) (revoked []reason.Reason) {
	for _, name := range step(from, to) {
		p := h.param(name)
		if p == nil {
			continue
		}
		f := &p.Filter
		if !adds {
			f.Idle++
			continue
		}
		f.Idle = min(f.Idle, f.needed()) - idleSteps
		if couldSkip && f.Met > 0 {
			f.Met = 0
			f.Mistakes++
			revoked = append(revoked, reason.FilterParam.With(name))
		}
	}
	return revoked
}

// OnlyFilters returns why a step should be skipped, or "". Ever fewer are let through as samples.
func (h *Host) OnlyFilters(from, to string) reason.Reason {
	names := step(from, to)
	if len(names) == 0 {
		names = step(to, from) // it only drops some
	}
	if len(names) == 0 || slices.ContainsFunc(names, func(n string) bool { return !h.isFilter(n) }) {
		return ""
	}
	f := &h.Params[names[0]].Filter
	if f.Met++; isSample(f.Met) {
		return ""
	}
	return reason.FilterParam.With(names[0])
}

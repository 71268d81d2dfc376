package query

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/thresh/thresh/internal/protocol/weburl"
	"github.com/thresh/thresh/internal/store"
)

// Cause is a way in which the URLs of duplicates differ from those of their originals.
type Cause struct {
	What    string   `json:"cause"`
	Pattern string   `json:"pattern"`
	Copies  int      `json:"copies"`
	Fix     string   `json:"fix"`    // on the site
	Config  string   `json:"config"` // a line that keeps thresh from fetching them, or ""
	Stops   int      `json:"stops"`  // how many stored copies that line matches
	Costs   int      `json:"costs"`  // and how many kept pages
	URLs    []string `json:"urls"`

	InConfig bool `json:"in_config"` // the config has what that line adds

	Key     string        `json:"-"` // of the scope, to which the line adds
	Items   []string      `json:"-"` // these
	Members []*store.Copy `json:"-"`
}

type causeKind struct{ what, fix string }

var (
	otherOrigin    = causeKind{"Another host or scheme", "If both are yours, redirect one to the other."}
	parameter      = causeKind{"A query parameter", "Add rel=canonical to the copies."}
	parameterOrder = causeKind{"The order of parameters", "Link with one order."}
	letterCase     = causeKind{"Upper and lower case", "Redirect to one spelling."}
	extraPart      = causeKind{"An extra part in the path", "Redirect it, or add rel=canonical."}
	otherPath      = causeKind{"Another path", "Add rel=canonical to the copies."}
)

// difference is what the duplicates of one cause have in common.
type difference struct {
	kind    causeKind
	pattern string
	shape   shape // of merged siblings
}

var (
	urlPart = regexp.MustCompile(`[/.]?[^/.]*`)
	numbers = regexp.MustCompile(`%[0-9A-F]{2}|\d+`)
)

func differenceOf(url, original string) difference {
	path, _ := weburl.CutQuery(weburl.Path(url))
	theirs, _ := weburl.CutQuery(weburl.Path(original))
	switch {
	case weburl.Origin(url) != weburl.Origin(original):
		return difference{kind: otherOrigin, pattern: weburl.Origin(url) + " for " + weburl.Origin(original)}
	case path == theirs:
		return differenceInParams(url, original)
	case strings.EqualFold(path, theirs):
		return difference{kind: letterCase}
	}
	return differenceInPath(path, theirs)
}

func differenceInParams(url, original string) difference {
	ours, theirs := weburl.Params(url), weburl.Params(original)
	var names []string
	for _, name := range slices.Concat(slices.Collect(maps.Keys(ours)), slices.Collect(maps.Keys(theirs))) {
		if value, ok := theirs[name]; !ok || value != ours[name] {
			names = append(names, name+"=*")
		}
	}
	if len(names) == 0 {
		return difference{kind: parameterOrder}
	}
	slices.Sort(names)
	return difference{kind: parameter, pattern: "?" + strings.Join(slices.Compact(names), "&")}
}

// differenceInPath describes what is left of a path without the start and end that it shares with the original's.
func differenceInPath(path, theirs string) difference {
	a, b := urlPart.FindAllString(path, -1), urlPart.FindAllString(theirs, -1)
	for len(a) > 0 && len(b) > 0 && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	for len(a) > 0 && len(b) > 0 && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	pattern := numbers.ReplaceAllStringFunc(strings.Join(a, ""), func(match string) string {
		if match[0] == '%' {
			return match // The digits of an escape are no number.
		}
		return "*"
	})
	if len(b) == 0 {
		return difference{kind: extraPart, pattern: pattern}
	}
	return difference{kind: otherPath, pattern: pattern}
}

// byDifference gathers the copies that a filter takes.
func byDifference(copies []*store.Copy, f Filter) map[difference][]*store.Copy {
	members := map[difference][]*store.Copy{}
	spellings := map[string]string{} // the first of each set of parameters, since the scope ignores their case
	for _, c := range copies {
		if !f.Takes(c.URL, c.Method, c.Similarity) {
			continue
		}
		d := differenceOf(c.URL, c.Original)
		if d.kind == parameter {
			lower := strings.ToLower(d.pattern)
			d.pattern = cmp.Or(spellings[lower], d.pattern)
			spellings[lower] = d.pattern
		}
		members[d] = append(members[d], c)
	}
	return members
}

// Causes sorts the duplicates that a filter takes by their causes, the commonest first.
func (v View) Causes(f Filter) []Cause {
	trial := &trial{copies: v.Verdicts.AllCopies(), kept: v.Reports.KeptURLs()}
	members := byDifference(trial.copies, f)
	mergeSiblings(members, trial.kept)
	keys := slices.SortedFunc(maps.Keys(members), func(a, b difference) int {
		return cmp.Or(len(members[b])-len(members[a]), cmp.Compare(members[a][0].URL, members[b][0].URL))
	})
	causes := make([]Cause, len(keys))
	for i, key := range keys {
		c := Cause{What: key.kind.what, Pattern: weburl.Readable(key.pattern), Copies: len(members[key]), Fix: key.kind.fix, Members: members[key]}
		for _, member := range c.Members {
			c.URLs = append(c.URLs, member.URL)
		}
		if r, ok := trial.bestRemedy(key, c.Members); ok {
			v.setRemedy(&c, r)
		}
		causes[i] = c
	}
	return causes
}

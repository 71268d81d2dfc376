package web

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/thresh/thresh/internal/query"
	"github.com/thresh/thresh/internal/weburl"
)

// cause is a way in which the URLs of duplicates differ from those of their originals.
type cause struct {
	What, Pattern, Fix string
}

type causeRow struct {
	cause
	N             int
	URL, Original string // an example
}

type causeList struct {
	Rows []causeRow
	Rest int
}

var (
	urlPart = regexp.MustCompile(`[/.]?[^/.]*`)
	numbers = regexp.MustCompile(`\d+`)
)

func causeOf(url, original string) cause {
	path, _, _ := strings.Cut(weburl.Path(url), "?")
	theirs, _, _ := strings.Cut(weburl.Path(original), "?")
	switch {
	case weburl.Origin(url) != weburl.Origin(original):
		pattern := weburl.Origin(url) + " for " + weburl.Origin(original)
		return cause{What: "Another host or scheme", Pattern: pattern, Fix: "If both are yours, redirect one to the other."}
	case path == theirs:
		return causeInParams(url, original)
	case strings.EqualFold(path, theirs):
		return cause{What: "Upper and lower case", Fix: "Redirect to one spelling."}
	}
	return causeInPath(path, theirs)
}

func causeInParams(url, original string) cause {
	ours, theirs := weburl.Params(url), weburl.Params(original)
	var names []string
	for _, name := range slices.Concat(slices.Collect(maps.Keys(ours)), slices.Collect(maps.Keys(theirs))) {
		if value, ok := theirs[name]; !ok || value != ours[name] {
			names = append(names, name+"=*")
		}
	}
	if len(names) == 0 {
		return cause{What: "The order of parameters", Fix: "Link with one order."}
	}
	slices.Sort(names)
	pattern := "?" + strings.Join(slices.Compact(names), "&")
	return cause{What: "A query parameter", Pattern: pattern, Fix: "Add rel=canonical on the site, or scope.ignore_params here."}
}

// causeInPath describes what is left of a path without the start and end that it shares with the original's.
func causeInPath(path, theirs string) cause {
	a, b := urlPart.FindAllString(path, -1), urlPart.FindAllString(theirs, -1)
	for len(a) > 0 && len(b) > 0 && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	for len(a) > 0 && len(b) > 0 && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	pattern := numbers.ReplaceAllString(strings.Join(a, ""), "*")
	if len(b) == 0 {
		return cause{What: "An extra part in the path", Pattern: pattern, Fix: "Redirect it, or add it to scope.exclude."}
	}
	return cause{What: "Another path", Pattern: pattern, Fix: "Add rel=canonical to the copies."}
}

// causes returns the commonest causes, and the number of duplicates that they leave out.
func causes(v query.View, limit int) (c causeList) {
	rows := map[cause]causeRow{}
	v.Tx.EachPair(func(url, original string) {
		key := causeOf(url, original)
		row, ok := rows[key]
		if !ok || url < row.URL {
			row = causeRow{cause: key, N: row.N, URL: url, Original: original}
		}
		row.N++
		rows[key] = row
	})
	c.Rows = slices.SortedFunc(maps.Values(rows), func(a, b causeRow) int { return cmp.Or(b.N-a.N, cmp.Compare(a.URL, b.URL)) })
	for _, row := range c.Rows[min(limit, len(c.Rows)):] {
		c.Rest += row.N
	}
	c.Rows = c.Rows[:min(limit, len(c.Rows))]
	return c
}

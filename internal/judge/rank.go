package judge

import (
	"cmp"
	"strings"
)

// rank orders the addresses of one text. Lower is better, and earlier criteria come first.
type rank struct {
	criteria [6]int
	url      string
}

var rankReasons = [...]string{
	"it comes first in dedup.prefer", "a copy names it as rel=canonical", "it is HTML", "it is on https",
	"its URL has no query", "its URL is shorter",
}

func (j *Judge) rank(p *Page, claimed bool) rank {
	unless := func(good bool) int {
		if good {
			return 0
		}
		return 1
	}
	preferred := j.prefer.Index(p.URL)
	if preferred < 0 {
		preferred = len(j.prefer)
	}
	return rank{[6]int{
		preferred, unless(claimed), unless(p.HTML), unless(strings.HasPrefix(p.URL, "https:")),
		unless(!strings.Contains(p.URL, "?")), len(p.URL),
	}, p.URL}
}

func (r rank) compare(other rank) int {
	for i, c := range r.criteria {
		if c != other.criteria[i] {
			return c - other.criteria[i]
		}
	}
	return cmp.Compare(r.url, other.url)
}

// WhyKept says in words why the page kept outranks the page dropped. Claimed tells whether one of
// its copies names it as canonical.
func (j *Judge) WhyKept(kept, dropped *Page, claimed bool) string {
	a, b := j.rank(kept, claimed), j.rank(dropped, false)
	if a.compare(b) > 0 {
		return "it came first, and the crawl has not settled yet"
	}
	for i, reason := range rankReasons {
		if a.criteria[i] != b.criteria[i] {
			return reason
		}
	}
	return "its URL sorts first"
}

package web

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"time"

	"github.com/thresh/thresh/internal/model"
	"github.com/thresh/thresh/internal/query"
	"github.com/thresh/thresh/internal/store"
)

type overview struct {
	query.Status
	Share    float64 // of the pages with text that were dropped
	Groups   int
	Timeline chart
	Hosts    []hostRow
	AllHosts int
	Crawl    *query.Crawl
	Reloads  bool
	Flags    string // for the commands that it suggests

	SomeRules           excerpt[query.Rule]
	SomeHeld, SomeStale excerpt[query.Held]
}

type hostRow struct {
	Name   string
	Counts store.Counts
}

// Count returns the host's number of URLs in a state.
func (h hostRow) Count(state model.State) int { return h.Counts[state] }

// chart is a bar chart in percent of its area. Each bar has a kept part under a duplicate part.
type chart struct {
	Bars          []bar
	Left, Right   string // the ends of its axis
	Most          int
	Mark          float64 // where the threshold is
	Label, Legend string
}

type bar struct {
	X, Width, KeptY, Kept, DuplicateY, Duplicate float64
	Title                                        string
}

func (c *chart) draw(counts [][2]int, title func(int) string, scale func(float64) float64) {
	for _, n := range counts {
		c.Most = max(c.Most, n[0]+n[1])
	}
	step := 100 / float64(max(1, len(counts)))
	for i, n := range counts {
		if all := float64(n[0] + n[1]); all > 0 {
			height := max(1.5, 100*scale(all)/scale(float64(c.Most)))
			kept := height * float64(n[0]) / all
			c.Bars = append(c.Bars, bar{
				X:          (float64(i) + 0.08) * step,
				Width:      0.84 * step,
				KeptY:      100 - kept,
				Kept:       kept,
				DuplicateY: 100 - height,
				Duplicate:  height - kept,
				Title:      fmt.Sprintf("%s: %s kept, %s dropped", title(i), count(n[0]), count(n[1])),
			})
		}
	}
}

func side(state model.State) int {
	if state == model.Duplicate {
		return 1
	}
	return 0
}

// timeline shows how the numbers of kept and dropped pages grew.
func timeline(v query.View) (c chart) {
	const steps = 60
	tallies := v.Reports.Timeline(steps)
	if len(tallies) == 0 {
		return c
	}
	from, to := tallies[0].Key, tallies[len(tallies)-1].Key
	counts := make([][2]int, steps)
	for _, t := range tallies {
		for i := (t.Key - from) * (steps - 1) / max(1, to-from); i < steps; i++ {
			counts[i][side(t.State)] += t.N
		}
	}
	at := func(i int) string {
		return time.UnixMilli(from + int64(i)*(to-from)/(steps-1)).Format("2 Jan 2006 15:04:05")
	}
	c = chart{Left: at(0), Right: at(steps - 1), Label: "Pages kept and dropped over time", Legend: "pages in all"}
	c.draw(counts, at, func(x float64) float64 { return x })
	return c
}

func hosts(v query.View) []hostRow {
	byName := map[string]hostRow{} // "" gathers the URLs of no crawled host
	for _, t := range v.Reports.HostStates() {
		if byName[t.Name].Counts == nil {
			byName[t.Name] = hostRow{Name: t.Name, Counts: store.Counts{}}
		}
		byName[t.Name].Counts[t.State] = t.N
	}
	size := func(h hostRow) int {
		if h.Name == "" {
			return -1
		}
		return h.Count(model.Kept) + h.Count(model.Duplicate) + h.Count(model.Queued)
	}
	return slices.SortedFunc(maps.Values(byName), func(a, b hostRow) int {
		return cmp.Or(cmp.Compare(size(b), size(a)), cmp.Compare(a.Name, b.Name))
	})
}

func newOverview(v query.View) overview {
	const mostLines = 20
	o := overview{Status: v.Status(), Groups: v.Verdicts.CountGroups(), Timeline: timeline(v), Hosts: hosts(v)}
	o.Share = float64(o.Duplicate) / float64(max(1, o.Kept+o.Duplicate))
	o.AllHosts = len(o.Hosts)
	o.SomeRules, o.SomeHeld, o.SomeStale = excerptOf(o.Rules, mostLines), excerptOf(o.Held, mostLines), excerptOf(o.Stale, mostLines)
	return o
}

type calls struct {
	Histogram     chart
	Threshold     float64
	Dropped, Kept []*model.Page
}

func newCalls(v query.View, limit int) calls {
	c := calls{Threshold: v.Config.Dedup.Threshold}
	from := min(50, int(c.Threshold*100)-10)
	counts := make([][2]int, 101-from)
	for _, t := range v.Verdicts.Histogram() {
		if int(t.Key) >= from {
			counts[min(int(t.Key), 100)-from][side(t.State)] += t.N
		}
	}
	c.Histogram = chart{
		Left: fmt.Sprint(from, "%"), Right: "100%", Mark: 100 * (c.Threshold*100 - float64(from)) / float64(len(counts)),
		Label: "Pages by their similarity to the closest kept page", Legend: "pages at most; the scale is logarithmic",
	}
	c.Histogram.draw(counts, func(i int) string { return fmt.Sprint(from+i, "%") }, math.Log1p)
	c.Dropped = v.Verdicts.LeastSimilar(limit)
	c.Kept = v.Verdicts.JustUnder(c.Threshold, limit)
	return c
}

type group struct {
	Kept       *model.Page
	Size, Rest int
	Copies     []*store.Copy // some of them
	RestLink   string
}

func groups(v query.View, members [][]*store.Copy, shown int) (found []group) {
	for _, copies := range members {
		kept := &model.Page{URL: copies[0].Original} // It may just have been fetched again.
		if pages := v.Pages(copies[0].Other); len(pages) > 0 {
			kept = pages[0]
		}
		some := copies[:min(len(copies), shown)]
		found = append(found, group{Kept: kept, Size: len(copies), Rest: len(copies) - len(some), Copies: some})
	}
	return found
}

type problem struct {
	Reason  string
	State   model.State
	N       int
	Example *store.Listed
}

func problems(v query.View, limit int) (found []problem) {
	for _, t := range v.Reports.Reasons(limit) {
		found = append(found, problem{Reason: t.Reason.String(), State: t.State, N: t.N, Example: v.Reports.Listed(t.Example)})
	}
	return found
}

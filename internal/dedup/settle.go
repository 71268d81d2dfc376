package dedup

import (
	"slices"
	"strings"

	"github.com/thresh/thresh/internal/lsh"
	"github.com/thresh/thresh/internal/stored"
)

// Settling makes the kept set a function of the pages and the settings alone.
//
// The pages fall into groups by their sketches (groups.go), and no page can be nominated outside
// its group. Each group is decided afresh in rank order, from nothing but its own pages. A group
// that no new, changed or removed page touches therefore keeps its verdicts.
// TestSettlingIgnoresArrivalOrder and TestSettlingInStepsEqualsSettlingAtOnce prove both.

// Settling is one pass, by an engine that knows exactly the pages of the source.
type Settling struct {
	engine  *Engine
	source  Source
	changed func(page *stored.Page, before stored.Verdict) error
	groups  *grouping
	kept    *lsh.Table // the kept pages of the group in hand, by their place in the rank
}

// Settle starts a pass. It calls changed for each page whose verdict it alters.
func (e *Engine) Settle(source Source, changed func(page *stored.Page, before stored.Verdict) error) *Settling {
	return &Settling{engine: e, source: source, changed: changed, groups: newGrouping(e), kept: lsh.NewTable(e.rules.banding())}
}

// Around settles the group of a new page. Only its id, sketch and verdict are read.
func (s *Settling) Around(page *stored.Page) error {
	ids := s.groups.take(&lsh.Entry{ID: page.ID, Sketch: page.Sketch})
	if len(ids) == 1 && page.Other == 0 {
		return nil // it stands alone, and its verdict says so
	}
	return s.decide(s.source.Pages(ids...))
}

// AroundRemoved settles the groups that a page belonged to before it was changed or removed.
func (s *Settling) AroundRemoved(sketch *lsh.Sketch) error {
	// A bucket that was crowded with the page may not be now, so every former bucket-mate counts.
	for _, mate := range s.groups.bucketMates(sketch) {
		if err := s.decide(s.source.Pages(s.groups.take(mate)...)); err != nil {
			return err
		}
	}
	return nil
}

// decide keeps, in rank order, each page that matches no better-ranked kept page.
func (s *Settling) decide(group []*stored.Page) error {
	if len(group) == 0 {
		return nil
	}
	slices.SortFunc(group, func(a, b *stored.Page) int { return strings.Compare(a.URL, b.URL) })
	near := s.engine.neighboursAmong(group)
	ranked, err := s.inRankOrder(group, near)
	if err != nil {
		return err
	}
	s.kept.Clear()
	twins := map[[16]byte]int64{} // the place of the first kept page with each digest
	for place, page := range ranked {
		places := s.kept.Nearest(&page.Sketch, s.engine.rules.floor(), settleCandidates)
		twin, hasTwin := twins[page.Digest]
		if hasTwin {
			places = append(places, twin)
		}
		slices.Sort(places)
		if err := s.decidePage(page, pick(ranked, places), near); err != nil {
			return err
		}
		if page.Duplicate {
			continue
		}
		s.kept.Add(int64(place), &page.Sketch)
		if !hasTwin {
			twins[page.Digest] = int64(place)
		}
	}
	return nil
}

func (s *Settling) decidePage(page *stored.Page, candidates []*stored.Page, near neighbours) error {
	before := page.Verdict
	if before.Duplicate && !before.Contested {
		s.engine.cache.addVerdict(page.ID, before.Other, before)
	}
	evidence, err := s.engine.decide(s.source, page, candidates, near)
	if err != nil {
		return err
	}
	page.Verdict = evidence.Verdict
	if page.Verdict == before {
		return nil
	}
	return s.changed(page, before)
}

func (s *Settling) inRankOrder(group []*stored.Page, near neighbours) ([]*stored.Page, error) {
	standings := make(map[string]*standing, len(group))
	for _, page := range group {
		standings[page.URL] = s.engine.rules.standingOf(page, false)
	}
	for _, page := range group {
		target := standings[page.Canonical]
		if target == nil || target.page == page || target.claimed {
			continue
		}
		evidence, err := s.engine.match(s.source, page, target.page, near)
		if err != nil {
			return nil, err
		}
		target.claimed = evidence.Duplicate
	}
	return slices.SortedFunc(slices.Values(group), func(a, b *stored.Page) int {
		order, _ := rank(standings[a.URL], standings[b.URL])
		return order
	}), nil
}

// neighboursAmong finds neighbours within a group, one for each distinct text.
func (e *Engine) neighboursAmong(group []*stored.Page) neighbours {
	var table *lsh.Table // most groups never need it
	return func(page *stored.Page) []*stored.Page {
		if table == nil {
			table = lsh.NewTable(e.rules.banding())
			seen := map[[16]byte]bool{}
			for place, p := range group {
				if !seen[p.Digest] {
					seen[p.Digest] = true
					table.Add(int64(place), &p.Sketch)
				}
			}
		}
		return pick(group, table.Nearest(&page.Sketch, e.rules.floor(), 2*neighbourCount))
	}
}

func pick(pages []*stored.Page, places []int64) []*stored.Page {
	picked := make([]*stored.Page, len(places))
	for i, place := range places {
		picked[i] = pages[place]
	}
	return picked
}

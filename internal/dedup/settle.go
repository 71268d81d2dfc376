package dedup

import (
	"slices"

	"github.com/thresh/thresh/internal/dedup/lsh"
	"github.com/thresh/thresh/internal/model"
)

// Settling makes the kept set a function of the pages and the settings alone.
//
// The pages fall into groups by their sketches (groups.go), and no page can be nominated outside
// its group. Each group is decided afresh in rank order, from nothing but its own pages. A group
// that no new, changed or removed page touches therefore keeps its verdicts. Within a group, texts
// are compared only for the pages whose candidates have changed.
// TestSettlingIgnoresArrivalOrder and TestSettlingInStepsEqualsSettlingAtOnce prove both.

// Keeper stores what settling decides.
type Keeper interface {
	// VerdictChanged is called for each page whose verdict is altered.
	VerdictChanged(page *model.Page, before model.Verdict) error
	// GroupSettled is called with all pages of a group, in rank order.
	GroupSettled(group []*model.Page) error
}

// Settling is one pass, by an engine that knows all pages of the source and, but for its sketch index, no others.
type Settling struct {
	engine *Engine
	source Source
	keeper Keeper
	groups *grouping
	kept   *keptSet
}

// Settle starts a pass.
func (e *Engine) Settle(source Source, keeper Keeper) *Settling {
	kept := &keptSet{floor: e.rules.floor(), sketches: lsh.NewTable(e.rules.banding())}
	return &Settling{engine: e, source: source, keeper: keeper, groups: newGrouping(e, source), kept: kept}
}

// Around settles the group of a new page, and is called for all of them. Only the page's id, sketch,
// verdict and other titles are read.
func (s *Settling) Around(page *model.Page) error {
	seemsAlone := page.Other == 0 && page.OtherTitles == ""
	if seemsAlone && s.engine.unmatched.has(page.ID) {
		return nil // If it has a group, the newest page of that is not unmatched, and is still to come.
	}
	ids := s.groups.take(&lsh.Entry{ID: page.ID, Sketch: page.Sketch})
	if seemsAlone && len(ids) == 1 {
		return nil
	}
	return s.decide(s.source.Get(ids...))
}

// AroundRemoved settles the groups that a page belonged to before it was changed or removed.
func (s *Settling) AroundRemoved(sketch *model.Sketch) error {
	// A bucket that was crowded with the page may not be now, so every former bucket-mate counts.
	for _, mate := range s.groups.bucketMates(sketch) {
		if err := s.decide(s.source.Get(s.groups.take(mate)...)); err != nil {
			return err
		}
	}
	return nil
}

// decide keeps, in rank order, each page that matches no better-ranked kept page.
func (s *Settling) decide(group []*model.Page) error {
	if len(group) == 0 {
		return nil
	}
	ranked, err := s.inRankOrder(group)
	if err != nil {
		return err
	}
	s.kept.reset(ranked)
	for place, standing := range ranked {
		group[place] = standing.page
		if err := s.decidePage(standing); err != nil {
			return err
		}
		if !standing.page.Duplicate {
			s.kept.add(place)
		}
	}
	return s.keeper.GroupSettled(group)
}

func (s *Settling) decidePage(standing *standing) error {
	page, before := standing.page, standing.page.Verdict
	nominated, err := s.engine.withRelatives(s.kept.families, s.source, page, s.kept.nearest(standing))
	if err != nil {
		return err
	}
	candidates := s.kept.inRankOrder(append(nominated, s.kept.namesakesOf(standing)...))
	if len(candidates) == 0 || before.Candidates != hashOf(candidates) || before.Stale {
		if before.Duplicate && !before.Stale {
			s.engine.cache.addVerdict(page.ID, before.Other, before)
		}
		evidence, err := s.engine.decide(s.source, page, candidates)
		if err != nil {
			return err
		}
		page.Verdict = evidence.Verdict
	}
	if page.Duplicate {
		_, page.Reason = rank(s.kept.standingOf(page.Other), standing)
	}
	if err := s.engine.fileLookAlike(s.kept.families, s.source, page); err != nil || page.Verdict == before {
		return err
	}
	return s.keeper.VerdictChanged(page, before)
}

func (s *Settling) inRankOrder(group []*model.Page) ([]*standing, error) {
	standings, err := s.engine.rules.standings(s.source.Document, group...)
	if err != nil {
		return nil, err
	}
	byURL := make(map[string]*standing, len(group))
	for _, standing := range standings {
		byURL[standing.page.URL] = standing
	}
	for _, page := range group {
		target := byURL[page.Canonical]
		if target == nil || target.page == page || target.claimed {
			continue
		}
		evidence, err := s.engine.match(s.source, page, target.page)
		if err != nil {
			return nil, err
		}
		target.claimed = evidence.Duplicate
	}
	slices.SortFunc(standings, func(a, b *standing) int {
		order, _ := rank(a, b)
		return order
	})
	return standings, nil
}

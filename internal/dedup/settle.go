package dedup

import (
	"maps"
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
//
// A group may have millions of pages, so it is held as ids, and the keeper may commit after any page.
// At each of those points every copy names a kept page: the better page is stored as kept first, then
// the copies turn to it, and only then is the page dropped that they named before.

// Keeper stores what settling decides.
type Keeper interface {
	// Pause is called between two pages. The source may change during it, and at no other time.
	Pause() error
	// HasCopies reports whether a stored copy names a page.
	HasCopies(page *model.Page) bool
	// VerdictChanged is called for each page whose verdict is altered.
	VerdictChanged(page *model.Page, before model.Verdict) error
	// CopiesSettled is called for each kept page that has copies, which are in rank order, or has their titles.
	CopiesSettled(id int64, copies []int64) error
	// Postponed says that a page could not be dropped yet, so its group is to be settled again.
	Postponed()
}

// settleChunk is how many pages of a group are read at once.
const settleChunk = 1000

// Settling is one pass, by an engine that knows all pages of the source and, but for its sketch index, no others.
type Settling struct {
	engine *Engine
	source Source
	keeper Keeper
	chunk  int
	groups *grouping

	claimed, foreign bitset // see standing

	// These are of one group.
	kept    *keptSet
	copies  map[int64][]int64 // by the kept page
	waiting []drop
}

// drop is the verdict on a page that stays kept until no copy names it.
type drop struct {
	id      int64
	verdict model.Verdict
}

// Settle starts a pass.
func (e *Engine) Settle(source Source, keeper Keeper) *Settling {
	kept := &keptSet{floor: e.rules.floor(), sketches: lsh.NewTable(e.rules.banding())}
	return &Settling{engine: e, source: source, keeper: keeper, chunk: settleChunk, groups: newGrouping(e, source), kept: kept}
}

// Around settles the group of a new page, and is called for all of them. Only the page's id, sketch,
// verdict and other titles are read.
func (s *Settling) Around(page *model.Page) error {
	seemsAlone := page.Other == 0 && page.OtherTitles == ""
	if seemsAlone && s.engine.unmatched.has(page.ID) {
		return nil // If it has a group, the newest page of that is not unmatched, and is still to come.
	}
	if !s.groups.taken.add(page.ID) {
		return nil
	}
	ids := s.groups.takeLinked([]int64{page.ID}, &page.Sketch)
	if seemsAlone && len(ids) == 1 {
		return nil
	}
	return s.settleGroup(ids)
}

// AroundRemoved settles the groups that a page belonged to before it was changed or removed.
func (s *Settling) AroundRemoved(sketch *model.Sketch) error {
	// A bucket that was crowded with the page may not be now, so every former bucket-mate counts.
	for band := range s.groups.banding.Bands() {
		for _, mate := range s.groups.bucketMates(sketch, band) {
			if !s.groups.taken.add(mate) {
				continue
			}
			if err := s.settleGroup([]int64{mate}); err != nil {
				return err
			}
		}
	}
	return nil
}

// settleGroup finds the rest of some pages' group. In rank order, it keeps each page that matches no
// better-ranked kept page.
func (s *Settling) settleGroup(ids []int64) error {
	ranking := s.newRanking()
	for done := 0; done < len(ids); {
		found := ids[done:]
		done = len(ids)
		err := s.each(found, func(page *model.Page) error {
			ranking.survey(page)
			ids = s.groups.takeLinked(ids, &page.Sketch)
			return nil
		})
		if err != nil {
			return err
		}
	}
	if err := ranking.sort(ids); err != nil {
		return err
	}
	s.kept.reset()
	s.copies, s.waiting = map[int64][]int64{}, nil
	for standing := ranking.next(); standing != nil; standing = ranking.next() {
		if err := s.settlePage(standing, ranking); err != nil {
			return err
		}
		if err := s.keeper.Pause(); err != nil {
			return err
		}
	}
	return s.finishGroup()
}

func (s *Settling) settlePage(standing *standing, ranking *ranking) error {
	page := standing.page
	verdict, err := s.decide(standing)
	if err != nil {
		return err
	}
	if !verdict.Duplicate {
		s.kept.add(standing)
		if page.OtherTitles != "" {
			s.copies[page.ID] = nil
		}
		if err := s.save(page, verdict); err != nil {
			return err
		}
		return s.engine.fileLookAlike(s.kept.families, s.source, page)
	}
	_, verdict.Reason = rank(ranking.standingOf(s.get(verdict.Other)), standing)
	s.copies[verdict.Other] = append(s.copies[verdict.Other], page.ID)
	if !page.Duplicate && s.keeper.HasCopies(page) {
		s.waiting = append(s.waiting, drop{id: page.ID, verdict: verdict})
		return nil
	}
	return s.save(page, verdict)
}

// decide returns a page's verdict against the pages that are kept so far.
func (s *Settling) decide(standing *standing) (model.Verdict, error) {
	page := standing.page
	nominated, err := s.engine.withRelatives(s.kept.families, s.source, page, s.kept.nearest(standing))
	if err != nil {
		return model.Verdict{}, err
	}
	candidates := s.source.Get(s.kept.inRankOrder(append(nominated, s.kept.namesakesOf(standing)...))...)
	if len(candidates) > 0 && page.Candidates == hashOf(candidates) && !page.Stale {
		return page.Verdict, nil
	}
	if page.Duplicate && !page.Stale {
		s.engine.cache.addVerdict(page.ID, page.Other, page.Verdict)
	}
	evidence, err := s.engine.decide(s.source, page, candidates)
	return evidence.Verdict, err
}

func (s *Settling) finishGroup() error {
	for _, d := range s.waiting {
		page := s.get(d.id)
		if page == nil || s.get(d.verdict.Other) == nil || s.keeper.HasCopies(page) {
			s.keeper.Postponed() // Pages have come or gone meanwhile, or a copy is now of another group.
		} else if err := s.save(page, d.verdict); err != nil {
			return err
		}
		if err := s.keeper.Pause(); err != nil {
			return err
		}
	}
	for _, id := range slices.Sorted(maps.Keys(s.copies)) {
		if err := s.keeper.CopiesSettled(id, s.copies[id]); err != nil {
			return err
		}
	}
	return nil
}

func (s *Settling) save(page *model.Page, verdict model.Verdict) error {
	before := page.Verdict
	if verdict == before {
		return nil
	}
	page.Verdict = verdict
	return s.keeper.VerdictChanged(page, before)
}

// get returns a page, or nil if it is gone.
func (s *Settling) get(id int64) *model.Page {
	if found := s.source.Get(id); len(found) > 0 {
		return found[0]
	}
	return nil
}

// each visits those of some pages that are not gone, and pauses after each.
func (s *Settling) each(ids []int64, visit func(*model.Page) error) error {
	for chunk := range slices.Chunk(ids, s.chunk) {
		s.source.Get(chunk...) // so that a source with a cache needs one query
		for _, id := range chunk {
			if page := s.get(id); page != nil {
				if err := visit(page); err != nil {
					return err
				}
			}
			if err := s.keeper.Pause(); err != nil {
				return err
			}
		}
	}
	return nil
}

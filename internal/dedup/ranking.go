package dedup

import (
	"slices"

	"github.com/zeebo/xxh3"

	"github.com/thresh/thresh/internal/model"
)

// ranking puts a group in rank order by an external merge sort (Knuth, "The Art of Computer
// Programming", section 5.4). The runs hold only ids, and the pages stay in the source.
type ranking struct {
	*Settling
	rivals rivals
	claims map[uint64][]int64 // the pages that name another as canonical, by the hash of its URL
	heads  []run              // the best last
}

// run is a part of a group in rank order.
type run struct {
	first *standing
	rest  []int64
}

func (s *Settling) newRanking() *ranking {
	return &ranking{Settling: s, rivals: rivals{rules: s.engine.rules, documentOf: s.source.Document}, claims: map[uint64][]int64{}}
}

// survey is called with each page of the group, before [ranking.sort].
func (r *ranking) survey(page *model.Page) {
	r.rivals.add(page)
	if page.Canonical != "" && page.Canonical != page.URL {
		key := xxh3.HashString(page.Canonical)
		r.claims[key] = append(r.claims[key], page.ID)
	}
}

// sort makes the runs, in the place of the ids.
func (r *ranking) sort(group []int64) error {
	for ids := range slices.Chunk(group, r.chunk) {
		var standings []*standing
		err := r.each(ids, func(page *model.Page) error {
			err := r.readTexts(page)
			standings = append(standings, r.standingOf(page))
			return err
		})
		if err != nil {
			return err
		}
		slices.SortFunc(standings, byRank)
		for i, s := range standings {
			ids[i] = s.page.ID
		}
		r.push(ids[:len(standings)])
	}
	return nil
}

// readTexts notes the parts of a page's standing that depend on texts.
func (r *ranking) readTexts(page *model.Page) error {
	isForeign, err := r.rivals.isForeign(page)
	if err != nil {
		return err
	}
	if isForeign {
		r.foreign.add(page.ID)
	}
	return r.each(r.claims[xxh3.HashString(page.URL)], func(claimant *model.Page) error {
		if r.claimed.has(page.ID) || claimant.Canonical != page.URL || r.get(page.ID) == nil {
			return nil
		}
		evidence, err := r.engine.match(r.source, claimant, page)
		if evidence.Duplicate {
			r.claimed.add(page.ID)
		}
		return err
	})
}

func (r *ranking) standingOf(page *model.Page) *standing {
	s := r.rivals.standingOf(page)
	s.isForeign, s.claimed = r.foreign.has(page.ID), r.claimed.has(page.ID)
	return s
}

func (r *ranking) push(ids []int64) {
	for i, id := range ids {
		if page := r.get(id); page != nil {
			first := r.standingOf(page)
			at, _ := slices.BinarySearchFunc(r.heads, first, func(head run, s *standing) int { return byRank(s, head.first) })
			r.heads = slices.Insert(r.heads, at, run{first: first, rest: ids[i+1:]})
			return
		}
	}
}

// next returns the best page that is left, as it is stored now, or nil.
func (r *ranking) next() *standing {
	for len(r.heads) > 0 {
		best := r.heads[len(r.heads)-1]
		r.heads = r.heads[:len(r.heads)-1]
		r.push(best.rest)
		if best.first.page = r.get(best.first.page.ID); best.first.page != nil {
			return best.first
		}
	}
	return nil
}

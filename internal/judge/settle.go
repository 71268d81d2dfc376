package judge

import (
	"slices"
	"strings"

	"github.com/thresh/thresh/internal/lsh"
)

// Settling makes the kept set a function of the pages and the settings alone.
//
// Two pages are linked when they share a bucket and either their sketches agree or the bucket is
// crowded. Links depend on sketches only, so the connected groups do not depend on arrival, and no
// page can be nominated outside its group. Each group is decided afresh in rank order, from nothing
// but its own pages. A group that no new, changed or removed page touches therefore keeps its
// verdicts. TestSettlingIgnoresArrivalOrder and TestSettlingInStepsEqualsSettlingAtOnce prove both.

// Settlement is one pass of settling, over an index that holds exactly the stored pages.
type Settlement struct {
	index  *Index
	corpus Corpus
	change func(page *Page, before Decision) error

	scratch *lsh.Table // the kept pages of the group in hand, by rank
	visited bitset
	crowded map[lsh.Bucket]bool // crowded buckets whose pages were all visited
}

// Settle starts a pass. It calls change for each page whose decision it alters.
func (x *Index) Settle(c Corpus, change func(page *Page, before Decision) error) *Settlement {
	return &Settlement{index: x, corpus: c, change: change, scratch: lsh.NewTable(x.judge.banding), crowded: map[lsh.Bucket]bool{}}
}

// Page settles the group of a stored page. Decided tells whether the page has a decision that names
// another page, which must go if it now stands alone.
func (s *Settlement) Page(e *lsh.Entry, decided bool) error {
	if !s.visited.add(e.ID) {
		return nil
	}
	ids := []int64{e.ID}
	for queue := []*lsh.Entry{e}; len(queue) > 0; queue = queue[1:] {
		for _, linked := range s.links(&queue[0].Sketch) {
			if s.visited.add(linked.ID) {
				queue, ids = append(queue, linked), append(ids, linked.ID)
			}
		}
	}
	if len(ids) == 1 && !decided {
		return nil
	}
	group, err := s.corpus.Pages(ids)
	if err != nil {
		return err
	}
	return s.decide(group)
}

// Removed settles the groups that a page belonged to before it was changed or removed.
func (s *Settlement) Removed(sketch *lsh.Sketch) error {
	// A bucket that was crowded with the page may not be now, so every former bucket-mate counts.
	for band := range s.index.judge.banding.Bands() {
		if s.crowded[s.index.judge.banding.Bucket(sketch, band)] {
			continue
		}
		for _, e := range s.members(nil, sketch, band) {
			if err := s.Page(e, true); err != nil {
				return err
			}
		}
	}
	return nil
}

func (s *Settlement) members(into []*lsh.Entry, sketch *lsh.Sketch, band int) []*lsh.Entry {
	for _, table := range []*lsh.Table{s.index.kept, s.index.copies} {
		for e := range table.Members(sketch, band) {
			into = append(into, e)
		}
	}
	return into
}

func (s *Settlement) links(sketch *lsh.Sketch) []*lsh.Entry {
	j := s.index.judge
	linked := make([]*lsh.Entry, 0, 8)
	for band := range j.banding.Bands() {
		bucket, start := j.banding.Bucket(sketch, band), len(linked)
		if s.crowded[bucket] {
			continue
		}
		if linked = s.members(linked, sketch, band); len(linked)-start > 4*lsh.Crowd {
			s.crowded[bucket] = true
			continue
		}
		rest := slices.DeleteFunc(linked[start:], func(e *lsh.Entry) bool {
			return s.visited.has(e.ID) || sketch.Agreement(&e.Sketch) < j.floor
		})
		linked = linked[:start+len(rest)]
	}
	return linked
}

// decide keeps, in rank order, each page that matches no better-ranked kept page.
func (s *Settlement) decide(group []*Page) error {
	x := s.index
	slices.SortFunc(group, compareURLs)
	near := neighbourhood{judge: x.judge, pages: slices.Clone(group)}
	if err := s.sortByRank(group, &near); err != nil {
		return err
	}
	kept, twins := s.scratch, map[[16]byte]int64{}
	kept.Clear()
	for i, page := range group {
		places := kept.Nearest(&page.Sketch, x.judge.floor, settleCandidates)
		if twin, ok := twins[page.Digest]; ok {
			places = append(places, twin)
		}
		slices.Sort(places)
		before := page.Decision
		if before.Other != 0 && before.Reason == "" && !before.Contested {
			x.verdicts.Add(pairOf(page.ID, before.Other), before)
		}
		var err error
		if page.Decision, err = x.decide(s.corpus, page, pick(group, places), near.of(page)); err != nil {
			return err
		}
		if !page.Duplicate {
			kept.Add(int64(i), &page.Sketch)
			if _, ok := twins[page.Digest]; !ok {
				twins[page.Digest] = int64(i)
			}
		}
		if page.Decision != before {
			if err := s.change(page, before); err != nil {
				return err
			}
		}
	}
	return nil
}

func (s *Settlement) sortByRank(group []*Page, near *neighbourhood) error {
	claimed := map[*Page]bool{}
	for _, page := range group {
		at, found := slices.BinarySearchFunc(group, &Page{URL: page.Canonical}, compareURLs)
		if found && group[at] != page && !claimed[group[at]] {
			d, err := s.index.match(s.corpus, page, group[at], near.of(page))
			if err != nil {
				return err
			}
			claimed[group[at]] = d.Duplicate
		}
	}
	ranks := make(map[*Page]rank, len(group))
	for _, page := range group {
		ranks[page] = s.index.judge.rank(page, claimed[page])
	}
	slices.SortFunc(group, func(a, b *Page) int { return ranks[a].compare(ranks[b]) })
	return nil
}

func compareURLs(a, b *Page) int { return strings.Compare(a.URL, b.URL) }

func pick(pages []*Page, places []int64) []*Page {
	picked := make([]*Page, len(places))
	for i, place := range places {
		picked[i] = pages[place]
	}
	return picked
}

// neighbourhood finds a page's neighbours within its group, one for each distinct text.
type neighbourhood struct {
	judge *Judge
	pages []*Page    // by URL
	table *lsh.Table // built at the first contested verdict
}

func (n *neighbourhood) of(page *Page) func() ([]*Page, error) {
	return func() ([]*Page, error) {
		if n.table == nil {
			n.table = lsh.NewTable(n.judge.banding)
			seen := map[[16]byte]bool{}
			for i, p := range n.pages {
				if !seen[p.Digest] {
					seen[p.Digest] = true
					n.table.Add(int64(i), &p.Sketch)
				}
			}
		}
		return pick(n.pages, n.table.Nearest(&page.Sketch, n.judge.floor, 2*neighbourCount)), nil
	}
}

type bitset []uint64

func (b bitset) has(i int64) bool { return i/64 < int64(len(b)) && b[i/64]&(1<<(i%64)) != 0 }

// add reports whether i is new.
func (b *bitset) add(i int64) bool {
	if b.has(i) {
		return false
	}
	*b = append(*b, make([]uint64, max(0, int(i/64)+1-len(*b)))...)
	(*b)[i/64] |= 1 << (i % 64)
	return true
}

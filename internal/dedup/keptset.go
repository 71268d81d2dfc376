package dedup

import (
	"cmp"
	"slices"

	"github.com/thresh/thresh/internal/dedup/lsh"
	"github.com/thresh/thresh/internal/model"
)

// namesakeCandidates is how many pages are nominated for each key that they share with a page.
const namesakeCandidates = 2

// keptSet holds the pages of a group that are kept so far, by their place in the rank.
//
// In a large family of look-alikes all sketches agree, and so say little about which of them a page
// copies. So the set also nominates a page's namesakes: those with its digest or its title, other
// editions of it, and the page that it names as canonical.
type keptSet struct {
	floor     float64
	ranked    []*standing
	sketches  *lsh.Table
	namesakes map[string][]int64
}

func (k *keptSet) reset(ranked []*standing) {
	k.ranked = ranked
	k.sketches.Clear()
	k.namesakes = map[string][]int64{}
}

func keysOf(s *standing) []string {
	return []string{"digest " + string(s.page.Digest[:]), "title " + s.page.Title, "page " + s.edition.Page}
}

func (k *keptSet) add(place int) {
	s := k.ranked[place]
	k.sketches.Add(int64(place), &s.page.Sketch)
	for _, key := range append(keysOf(s), "url "+s.page.URL) {
		if len(k.namesakes[key]) < lsh.Crowd {
			k.namesakes[key] = append(k.namesakes[key], int64(place))
		}
	}
}

// candidates returns the kept pages that a page is to be compared with, in rank order.
func (k *keptSet) candidates(s *standing) []*model.Page {
	sketch := &s.page.Sketch
	agreement := func(place int64) float64 { return sketch.Agreement(&k.ranked[place].page.Sketch) }
	places := k.sketches.Nearest(sketch, k.floor, settleCandidates)
	for _, key := range append(keysOf(s), "url "+s.page.Canonical) {
		alike := slices.DeleteFunc(slices.Clone(k.namesakes[key]), func(place int64) bool { return agreement(place) < k.floor })
		slices.SortStableFunc(alike, func(a, b int64) int { return cmp.Compare(agreement(b), agreement(a)) })
		places = append(places, alike[:min(len(alike), namesakeCandidates)]...)
	}
	slices.Sort(places)
	var pages []*model.Page
	for _, place := range slices.Compact(places) {
		pages = append(pages, k.ranked[place].page)
	}
	return pages
}

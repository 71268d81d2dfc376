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
// Beside sketches and families, a page's namesakes are nominated: those with its digest or its title,
// other editions of it, and the page that it names as canonical.
type keptSet struct {
	floor     float64
	ranked    []*standing
	places    map[int64]int64 // by id
	sketches  *lsh.Table
	families  *families
	namesakes map[string][]int64
}

func (k *keptSet) reset(ranked []*standing) {
	k.ranked = ranked
	k.places = map[int64]int64{}
	k.sketches.Clear()
	k.families = newFamilies()
	k.namesakes = map[string][]int64{}
}

func keysOf(s *standing) []string {
	return []string{"digest " + string(s.page.Digest[:]), "title " + s.page.OwnTitle(), "page " + s.edition.Page}
}

func (k *keptSet) add(place int) {
	s := k.ranked[place]
	k.places[s.page.ID] = int64(place)
	k.sketches.Add(int64(place), &s.page.Sketch)
	for _, key := range append(keysOf(s), "url "+s.page.URL) {
		if len(k.namesakes[key]) < lsh.Crowd {
			k.namesakes[key] = append(k.namesakes[key], int64(place))
		}
	}
}

func (k *keptSet) standingOf(id int64) *standing { return k.ranked[k.places[id]] }

func (k *keptSet) idsAt(places []int64) []int64 {
	for i, place := range places {
		places[i] = k.ranked[place].page.ID
	}
	return places
}

func (k *keptSet) nearest(s *standing) []int64 {
	return k.idsAt(k.sketches.Nearest(&s.page.Sketch, k.floor, settleCandidates))
}

func (k *keptSet) namesakesOf(s *standing) []int64 {
	agreement := func(place int64) float64 { return s.page.Sketch.Agreement(&k.ranked[place].page.Sketch) }
	var places []int64
	for _, key := range append(keysOf(s), "url "+s.page.Canonical) {
		alike := slices.DeleteFunc(slices.Clone(k.namesakes[key]), func(place int64) bool { return agreement(place) < k.floor })
		slices.SortStableFunc(alike, func(a, b int64) int { return cmp.Compare(agreement(b), agreement(a)) })
		places = append(places, alike[:min(len(alike), namesakeCandidates)]...)
	}
	return k.idsAt(places)
}

// inRankOrder returns the kept pages with some ids, each once.
func (k *keptSet) inRankOrder(ids []int64) (pages []*model.Page) {
	slices.SortFunc(ids, func(a, b int64) int { return cmp.Compare(k.places[a], k.places[b]) })
	for _, id := range slices.Compact(ids) {
		pages = append(pages, k.standingOf(id).page)
	}
	return pages
}

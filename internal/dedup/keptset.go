package dedup

import (
	"cmp"
	"slices"

	"github.com/zeebo/xxh3"

	"github.com/thresh/thresh/internal/dedup/lsh"
)

// namesakeCandidates is how many pages are nominated for each key that they share with a page.
const namesakeCandidates = 2

// keptSet holds the pages of a group that are kept so far, by their place in the rank.
//
// Beside sketches and families, a page's namesakes are nominated: those with its digest or its title,
// other editions of it, and the page that it names as canonical.
type keptSet struct {
	floor     float64
	members   []lsh.Entry
	places    map[int64]int64 // by id
	sketches  *lsh.Table
	families  *families
	namesakes map[uint64][]int64
}

func (k *keptSet) reset() {
	k.members = nil
	k.places = map[int64]int64{}
	k.sketches.Clear()
	k.families = newFamilies()
	k.namesakes = map[uint64][]int64{}
}

// keysOf returns the hashes of a page's names, and of a URL.
func keysOf(s *standing, url string) (keys [4]uint64) {
	for kind, name := range []string{string(s.page.Digest[:]), s.page.OwnTitle(), s.edition.Page, url} {
		keys[kind] = xxh3.HashStringSeed(name, uint64(kind))
	}
	return keys
}

func (k *keptSet) add(s *standing) {
	place := int64(len(k.members))
	k.members = append(k.members, lsh.Entry{ID: s.page.ID, Sketch: s.page.Sketch})
	k.places[s.page.ID] = place
	k.sketches.Add(place, &s.page.Sketch)
	for _, key := range keysOf(s, s.page.URL) {
		if len(k.namesakes[key]) < lsh.Crowd {
			k.namesakes[key] = append(k.namesakes[key], place)
		}
	}
}

func (k *keptSet) idsAt(places []int64) []int64 {
	for i, place := range places {
		places[i] = k.members[place].ID
	}
	return places
}

func (k *keptSet) nearest(s *standing) []int64 {
	return k.idsAt(k.sketches.Nearest(&s.page.Sketch, k.floor, settleCandidates))
}

func (k *keptSet) namesakesOf(s *standing) []int64 {
	agreement := func(place int64) float64 { return s.page.Sketch.Agreement(&k.members[place].Sketch) }
	var places []int64
	for _, key := range keysOf(s, s.page.Canonical) {
		alike := slices.DeleteFunc(slices.Clone(k.namesakes[key]), func(place int64) bool { return agreement(place) < k.floor })
		slices.SortStableFunc(alike, func(a, b int64) int { return cmp.Compare(agreement(b), agreement(a)) })
		places = append(places, alike[:min(len(alike), namesakeCandidates)]...)
	}
	return k.idsAt(places)
}

// inRankOrder sorts the ids of some kept pages, and leaves each once.
func (k *keptSet) inRankOrder(ids []int64) []int64 {
	slices.SortFunc(ids, func(a, b int64) int { return cmp.Compare(k.places[a], k.places[b]) })
	return slices.Compact(ids)
}

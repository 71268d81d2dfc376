package dedup

import (
	"cmp"
	"slices"

	"github.com/thresh/thresh/internal/dedup/verdict"
	"github.com/thresh/thresh/internal/model"
)

// In a family of look-alikes all sketches agree, and so say little about which member a page copies.
// To compare it with each would take quadratic time. So a member is also filed under a few of the
// features that it does not share with the frame, and a page is compared with the members whose
// features it has.

const (
	// A page with a twentieth of its own has about four rows of its sketch to itself, which find its copies.
	closeFamily = 0.95

	ownFeatures = 8  // that one member is filed under
	commonFrom  = 64 // members from which a feature tells nothing
	relatives   = 2  // members that are nominated
)

// families holds the kept pages that have a look-alike.
type families struct {
	owners map[uint64][]int64
	filed  map[int64]int // how many were before it
}

func newFamilies() *families {
	return &families{owners: map[uint64][]int64{}, filed: map[int64]int{}}
}

func (f *families) has(id int64) bool {
	_, isFiled := f.filed[id]
	return isFiled
}

// file files a page, unless that was done, under its rarest features that are no frame: those that its
// look-alike lacks, and those that have set other members apart.
func (f *families) file(id int64, page, lookAlike *verdict.Profile) {
	if f.has(id) {
		return
	}
	f.filed[id] = len(f.filed)
	type rated struct {
		feature uint64
		owners  int
	}
	var own []rated
	isShared := page.SharedFeatures(lookAlike)
	for i, feature := range page.Features() {
		if owners := len(f.owners[feature]); owners < commonFrom && (owners > 0 || !isShared[i]) {
			own = append(own, rated{feature: feature, owners: owners})
		}
	}
	slices.SortFunc(own, func(a, b rated) int { return cmp.Or(a.owners-b.owners, cmp.Compare(a.feature, b.feature)) })
	for _, r := range own[:min(len(own), ownFeatures)] {
		f.owners[r.feature] = append(f.owners[r.feature], id)
	}
}

// nominate returns the members that a page has the most and rarest features of. Ties go to the one
// that was filed first, since ids follow the order of arrival.
func (f *families) nominate(page *verdict.Profile) []int64 {
	votes := map[int64]int{}
	for _, feature := range page.Features() {
		owners := f.owners[feature]
		if len(owners) == commonFrom {
			continue
		}
		for _, id := range owners {
			votes[id] += commonFrom / len(owners)
		}
	}
	var best []int64
	for id := range votes {
		at, _ := slices.BinarySearchFunc(best, id, func(a, b int64) int {
			if votes[a] != votes[b] {
				return votes[b] - votes[a]
			}
			return f.filed[a] - f.filed[b]
		})
		if at < relatives {
			best = slices.Insert(best[:min(len(best), relatives-1)], at, id)
		}
	}
	return best
}

// withRelatives adds a page's likeliest relatives to those that its sketch has nominated. Of the members
// among those the first two are enough, to show that the page belongs to the family.
func (f *families) withRelatives(id int64, nominated []int64, profileOf func(id int64) (*verdict.Profile, error)) ([]int64, error) {
	member := slices.IndexFunc(nominated, f.has)
	if member < 0 {
		return nominated, nil
	}
	profile, err := profileOf(id)
	if err != nil {
		return nil, err
	}
	ids := f.nominate(profile)
	for i, id := range nominated {
		if (i <= member+1 || !f.has(id)) && !slices.Contains(ids, id) {
			ids = append(ids, id)
		}
	}
	return ids, nil
}

// fileLookAlike files a kept page and the one that it resembles, if they are close look-alikes.
func (f *families) fileLookAlike(id int64, v model.Verdict, profileOf func(id int64) (*verdict.Profile, error)) error {
	if !v.LookAlike || v.Similarity < closeFamily {
		return nil
	}
	ours, err := profileOf(id)
	if err != nil {
		return err
	}
	theirs, err := profileOf(v.Other)
	if err != nil {
		return err
	}
	f.file(id, ours, theirs)
	f.file(v.Other, theirs, ours)
	return nil
}

func (e *Engine) withRelatives(f *families, source Source, page *model.Page, nominated []int64) ([]int64, error) {
	return f.withRelatives(page.ID, nominated, func(int64) (*verdict.Profile, error) { return e.profile(source, page) })
}

func (e *Engine) fileLookAlike(f *families, source Source, page *model.Page) error {
	return f.fileLookAlike(page.ID, page.Verdict, func(id int64) (*verdict.Profile, error) {
		if id == page.ID {
			return e.profile(source, page)
		}
		return e.profile(source, &model.Page{ID: id, URL: page.OtherURL})
	})
}

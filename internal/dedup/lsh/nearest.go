package lsh

import (
	"cmp"
	"slices"

	"github.com/thresh/thresh/internal/model"
)

// Crowd is how many pages of one bucket are looked at. Pages on one template fill buckets, and a
// true copy also shares a small bucket with its original, from their own text.
const Crowd = 32

// byChance is how many rows beside a band two unrelated sketches may share. Short keys give a large
// table many such strangers in each bucket. They do not count toward [Crowd], or they would hide older pages.
const byChance = 3

// Nearest returns the ids of at most limit pages whose sketches agree with s in at least the
// share floor, the most alike first. Ties go to the lower id.
func (t *Table) Nearest(s *model.Sketch, floor float64, limit int) []int64 {
	type candidate struct {
		id        int64
		agreement float64
	}
	var best []candidate
	t.fetch(s)
	for band := range t.heads {
		seen := 0
		for e := range t.Members(s, band) {
			same := s.SameRows(&e.Sketch)
			c := candidate{id: e.ID, agreement: float64(same) / model.SketchSize}
			if c.agreement >= floor {
				at, found := slices.BinarySearchFunc(best, c, func(a, b candidate) int {
					return cmp.Or(cmp.Compare(b.agreement, a.agreement), cmp.Compare(a.id, b.id))
				})
				if !found && at < limit {
					best = slices.Insert(best[:min(len(best), limit-1)], at, c)
				}
			}
			if same > int(t.banding)+byChance {
				seen++
			}
			if seen == Crowd {
				break
			}
		}
	}
	ids := make([]int64, len(best))
	for i, c := range best {
		ids[i] = c.id
	}
	return ids
}

// IsApart reports whether no page's sketch agrees with s in the share floor, and no bucket of s holds a [Crowd].
func (t *Table) IsApart(s *model.Sketch, floor float64) bool {
	t.fetch(s)
	for band := range t.heads {
		members := 0
		for e := range t.Members(s, band) {
			members++
			if members == Crowd || s.Agreement(&e.Sketch) >= floor {
				return false
			}
		}
	}
	return true
}

// fetch asks memory for the first entry of each of a sketch's buckets. No load here waits for that
// of another band, so the processor fetches them all at once. The sum only keeps them from being left out.
//
//go:noinline
func (t *Table) fetch(s *model.Sketch) (sum uint32) { //nolint:unparam // the sum keeps the loads
	if t.size == 0 {
		return 0
	}
	var firsts [model.SketchSize]uint32
	for band := range t.heads {
		firsts[band] = *t.head(t.banding.Bucket(s, band), band)
	}
	for band, first := range firsts[:len(t.heads)] {
		at := int(max(first, 1) - 1)
		sum += *t.next(at, band) + uint32(t.entry(at).Sketch[band*int(t.banding)])
	}
	return sum
}

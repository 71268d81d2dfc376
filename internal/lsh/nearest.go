package lsh

import (
	"cmp"
	"slices"
)

// Crowd is how many pages of one bucket are looked at. Pages on one template fill buckets, and a
// true copy also shares a small bucket with its original, from their own text.
const Crowd = 32

// Nearest returns the ids of at most limit pages whose sketches agree with s in at least the
// share floor, the most alike first. Ties go to the lower id.
func (t *Table) Nearest(s *Sketch, floor float64, limit int) []int64 {
	type candidate struct {
		id        int64
		agreement float64
	}
	var best []candidate
	for band := range t.heads {
		seen := 0
		for e := range t.Members(s, band) {
			c := candidate{id: e.ID, agreement: s.Agreement(&e.Sketch)}
			if c.agreement >= floor {
				at, found := slices.BinarySearchFunc(best, c, func(a, b candidate) int {
					return cmp.Or(cmp.Compare(b.agreement, a.agreement), cmp.Compare(a.id, b.id))
				})
				if !found && at < limit {
					best = slices.Insert(best[:min(len(best), limit-1)], at, c)
				}
			}
			seen++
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

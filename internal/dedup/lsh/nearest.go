package lsh

import (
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
	search := search{sketch: s, limit: limit, stranger: int(t.banding) + byChance}
	for float64(search.least)/model.SketchSize < floor {
		search.least++
	}
	// The bands' chains are walked in step, so that the processor waits for all their next entries at once.
	type walk struct {
		band, seen int
		at         uint32
	}
	var room [model.SketchSize / 2]walk
	walks := room[:len(t.heads)]
	for band := range walks {
		walks[band] = walk{band: band, at: *t.head(t.banding.Bucket(s, band), band)}
	}
	for len(walks) > 0 {
		going := walks[:0]
		for _, w := range walks {
			if w.at == 0 {
				search.lookInFile(t.Older, w.band, w.seen)
				continue
			}
			e := t.entry(int(w.at - 1))
			w.at = *t.next(int(w.at-1), w.band)
			if t.banding.shareBand(s, &e.Sketch, w.band) {
				w.seen += search.lookAt(e)
			}
			if w.seen < Crowd {
				going = append(going, w)
			}
		}
		walks = going
	}
	ids := make([]int64, len(search.best))
	for i, c := range search.best {
		ids[i] = c.id
	}
	return ids
}

// search gathers the pages that are most like a sketch.
type search struct {
	sketch   *model.Sketch
	limit    int
	least    int // rows that a page must share to be among the best
	stranger int // the most rows that one shares
	best     []candidate
}

type candidate struct {
	id   int64
	same int // rows
}

// lookAt returns what a page counts toward [Crowd].
func (s *search) lookAt(e *Entry) int {
	same := s.sketch.SameRows(&e.Sketch)
	if same >= s.least {
		s.rank(candidate{id: e.ID, same: same})
	}
	if same > s.stranger {
		return 1
	}
	return 0
}

func (s *search) rank(c candidate) {
	at := len(s.best)
	for at > 0 && (c.same > s.best[at-1].same || c.same == s.best[at-1].same && c.id < s.best[at-1].id) {
		at--
	}
	if at == s.limit || at > 0 && s.best[at-1] == c {
		return
	}
	s.best = slices.Insert(slices.Grow(s.best, s.limit-len(s.best))[:min(len(s.best), s.limit-1)], at, c)
	if len(s.best) == s.limit {
		s.least = s.best[s.limit-1].same
	}
}

// lookInFile goes on with a band in a file, which may be nil.
func (s *search) lookInFile(f *File, band, seen int) {
	if f != nil {
		f.members(s.sketch, band, func(e *Entry) bool {
			seen += s.lookAt(e)
			return seen < Crowd
		})
	}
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

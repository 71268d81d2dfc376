package dedup

import (
	"slices"

	"github.com/thresh/thresh/internal/dedup/lsh"
	"github.com/thresh/thresh/internal/model"
)

// crowded returns the size from which a bucket links all its pages, which saves comparing each pair.
func crowded(b lsh.Banding) int {
	const (
		usual = 4 * lsh.Crowd
		// Keys of two rows are so few that strangers fill their buckets: 150 at ten million pages.
		withShortKeys = 16 * lsh.Crowd
	)
	if b == 2 {
		return withShortKeys
	}
	return usual
}

// grouping hands out the pages of an engine by their links, each once.
//
// Two pages are linked when they share a bucket, and either their sketches agree or the bucket is
// crowded. A group is all that is linked. Links depend on sketches only, so the groups do not
// depend on the order of arrival.
type grouping struct {
	engine        *Engine
	source        Source
	banding       lsh.Banding
	taken         bitset
	sought, found bitset              // of the sketch index's pages, in the source
	drained       map[lsh.Bucket]bool // crowded buckets whose pages were all taken
}

func newGrouping(e *Engine, source Source) *grouping {
	return &grouping{engine: e, source: source, banding: e.rules.banding(), drained: map[lsh.Bucket]bool{}}
}

// takeLinked appends the pages that are linked to a sketch and were not taken before. Some may be gone.
func (g *grouping) takeLinked(ids []int64, sketch *model.Sketch) []int64 {
	floor := g.engine.rules.floor()
	for band := range g.banding.Bands() {
		isCrowded := g.isCrowded(sketch, band)
		g.eachMember(sketch, band, func(e *lsh.Entry) bool {
			if !g.taken.has(e.ID) && (isCrowded || sketch.Agreement(&e.Sketch) >= floor) {
				g.taken.add(e.ID)
				ids = append(ids, e.ID)
			}
			return true
		})
		if isCrowded {
			g.drained[g.banding.Bucket(sketch, band)] = true
		}
	}
	return ids
}

// isCrowded counts no page that only the sketch index still has. To find those costs a query.
func (g *grouping) isCrowded(sketch *model.Sketch, band int) bool {
	most := crowded(g.banding)
	ids := make([]int64, 0, 8)
	g.eachMember(sketch, band, func(e *lsh.Entry) bool {
		if ids = append(ids, e.ID); len(ids) > 2*most {
			ids = g.withoutGone(ids)
			return len(ids) <= most
		}
		return true
	})
	return len(ids) > most && len(g.withoutGone(ids)) > most
}

func (g *grouping) withoutGone(ids []int64) []int64 {
	var unknown []int64
	for _, id := range ids {
		if id <= g.engine.indexed && g.sought.add(id) {
			unknown = append(unknown, id)
		}
	}
	for _, page := range g.source.Get(unknown...) {
		g.found.add(page.ID)
	}
	return slices.DeleteFunc(ids, func(id int64) bool { return g.sought.has(id) && !g.found.has(id) })
}

// bucketMates returns the pages that share one band with a sketch, and are not taken.
func (g *grouping) bucketMates(sketch *model.Sketch, band int) (ids []int64) {
	g.eachMember(sketch, band, func(e *lsh.Entry) bool {
		if !g.taken.has(e.ID) {
			ids = append(ids, e.ID)
		}
		return true
	})
	return ids
}

// eachMember visits the pages of a bucket that is not drained, until visit returns false.
func (g *grouping) eachMember(sketch *model.Sketch, band int, visit func(*lsh.Entry) bool) {
	if g.drained[g.banding.Bucket(sketch, band)] {
		return
	}
	for _, table := range []*lsh.Table{g.engine.kept, g.engine.copies} {
		for e := range table.Members(sketch, band) {
			if !visit(e) {
				return
			}
		}
	}
}

type bitset []uint64

func (b bitset) has(i int64) bool { return i/64 < int64(len(b)) && b[i/64]&(1<<(i%64)) != 0 }

// add reports whether i is new.
func (b *bitset) add(i int64) bool {
	if b.has(i) {
		return false
	}
	for int64(len(*b)) <= i/64 {
		*b = append(*b, 0)
	}
	(*b)[i/64] |= 1 << (i % 64)
	return true
}

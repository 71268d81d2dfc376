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

// grouping hands out the groups of an engine's pages, each once.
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

// take returns the ids of a page's group, or nil when that was taken before.
func (g *grouping) take(start *lsh.Entry) []int64 {
	if !g.taken.add(start.ID) {
		return nil
	}
	ids := []int64{start.ID}
	for queue := []*lsh.Entry{start}; len(queue) > 0; queue = queue[1:] {
		for _, linked := range g.links(&queue[0].Sketch) {
			if g.taken.add(linked.ID) {
				queue = append(queue, linked)
				ids = append(ids, linked.ID)
			}
		}
	}
	return ids
}

func (g *grouping) links(sketch *model.Sketch) []*lsh.Entry {
	floor := g.engine.rules.floor()
	isUnlinked := func(e *lsh.Entry) bool { return g.taken.has(e.ID) || sketch.Agreement(&e.Sketch) < floor }
	linked := make([]*lsh.Entry, 0, 8)
	for band := range g.banding.Bands() {
		start := len(linked)
		linked = g.appendBucket(linked, sketch, band)
		members := linked[start:]
		if len(members) > crowded(g.banding) {
			members = g.withoutGone(members) // Those must not crowd it, but to find them costs a query.
		}
		if isCrowded := len(members) > crowded(g.banding); isCrowded {
			g.drained[g.banding.Bucket(sketch, band)] = true
		} else {
			members = slices.DeleteFunc(members, isUnlinked)
		}
		linked = linked[:start+len(members)]
	}
	return g.withoutGone(linked)
}

// withoutGone removes the pages that only the sketch index still has, which must link nothing.
func (g *grouping) withoutGone(entries []*lsh.Entry) []*lsh.Entry {
	var ids []int64
	for _, e := range entries {
		if e.ID <= g.engine.indexed && g.sought.add(e.ID) {
			ids = append(ids, e.ID)
		}
	}
	for _, page := range g.source.Get(ids...) {
		g.found.add(page.ID)
	}
	return slices.DeleteFunc(entries, func(e *lsh.Entry) bool { return g.sought.has(e.ID) && !g.found.has(e.ID) })
}

// bucketMates returns the pages that share any bucket with a sketch.
func (g *grouping) bucketMates(sketch *model.Sketch) []*lsh.Entry {
	var mates []*lsh.Entry
	for band := range g.banding.Bands() {
		mates = g.appendBucket(mates, sketch, band)
	}
	return g.withoutGone(mates)
}

func (g *grouping) appendBucket(into []*lsh.Entry, sketch *model.Sketch, band int) []*lsh.Entry {
	if g.drained[g.banding.Bucket(sketch, band)] {
		return into
	}
	for e := range g.engine.kept.Members(sketch, band) {
		into = append(into, e)
	}
	for e := range g.engine.copies.Members(sketch, band) {
		into = append(into, e)
	}
	return into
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

// Package products groups the offers of different shops by the product that they sell.
// docs/products.md explains the default method, and docs/evaluation.md MSMP+.
package products

import (
	"cmp"
	"slices"
)

// Offer is one product as one shop lists it.
type Offer struct {
	ID, URL, Shop, Title string
	Price                string // as written, with its currency if that is known
	Attributes           map[string]string
}

// Pair is two offers, by their places in the input, with A < B.
type Pair struct{ A, B int }

func pairOf(a, b int) Pair { return Pair{A: min(a, b), B: max(a, b)} }

func (p Pair) compare(q Pair) int { return cmp.Or(p.A-q.A, p.B-q.B) }

// Link is a pair that was found to be one product.
type Link struct {
	Pair
	Score float64
	Basis Basis
	Why   string // the parts of the score
}

// Basis says how sure a link is.
type Basis string

// The bases.
const (
	SameGTIN Basis = "gtin"
	Repeat   Basis = "repeat" // one shop lists the offer twice
	Guess    Basis = "guess"
)

// Result is a grouping, with the work that led to it.
type Result struct {
	Clusters   []int  // for each offer, the place of the first offer in its group
	Links      []Link // that made the groups, strongest first
	Candidates []Pair // that were compared, sorted
}

// groups is a partition of offers. Each group is known by its first member.
type groups struct {
	of      []int
	members [][]int
}

func singletons(n int) *groups {
	g := &groups{of: make([]int, n), members: make([][]int, n)}
	for i := range n {
		g.of[i] = i
		g.members[i] = []int{i}
	}
	return g
}

// mayMerge reports whether a pair is in two groups, of which blocked forbids no two members.
func (g *groups) mayMerge(p Pair, blocked func(Pair) bool) bool {
	if g.of[p.A] == g.of[p.B] {
		return false
	}
	if blocked == nil {
		return true
	}
	for _, a := range g.members[g.of[p.A]] {
		for _, b := range g.members[g.of[p.B]] {
			if blocked(pairOf(a, b)) {
				return false
			}
		}
	}
	return true
}

// merge joins the groups of a pair, if it may.
func (g *groups) merge(p Pair, blocked func(Pair) bool) bool {
	if !g.mayMerge(p, blocked) {
		return false
	}
	keep, other := min(g.of[p.A], g.of[p.B]), max(g.of[p.A], g.of[p.B])
	for _, b := range g.members[other] {
		g.of[b] = keep
	}
	g.members[keep] = append(g.members[keep], g.members[other]...)
	g.members[other] = nil
	return true
}

// link merges greedily, strongest first and then in input order, and returns the links that it used.
func (g *groups) link(links []Link, blocked func(Pair) bool) []Link {
	slices.SortFunc(links, func(a, b Link) int { return cmp.Or(cmp.Compare(b.Score, a.Score), a.compare(b.Pair)) })
	used := links[:0]
	for _, l := range links {
		if g.merge(l.Pair, blocked) {
			used = append(used, l)
		}
	}
	return used
}

// shared returns the first item that two sorted slices have in common.
func shared[T cmp.Ordered](a, b []T) (item T, found bool) {
	for _, x := range a {
		if _, ok := slices.BinarySearch(b, x); ok {
			return x, true
		}
	}
	return item, false
}

// conflict reports whether two sorted sets both say something, and nothing in common.
func conflict[T cmp.Ordered](a, b []T) bool {
	_, agree := shared(a, b)
	return len(a) > 0 && len(b) > 0 && !agree
}

// set sorts items in place and removes their repeats.
func set[T cmp.Ordered](items []T) []T {
	slices.Sort(items)
	return slices.Compact(items)
}

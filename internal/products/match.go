package products

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// nearest is the number of candidates for each offer.
const nearest = 10

// A feature is rare when at most one offer in a hundred has it, within these bounds. The upper
// bound keeps the work linear.
const leastPosting, mostPosting = 60, 300

// Pairs merge from these scores on: first the sure ones, then the rest.
const sureAt, mergeAt = 0.8, 0.5

// Match groups offers without labels or word lists. Rare features nominate each offer's nearest
// in other shops. A pair scores by its titles, codes and numbers, and by its lead over its rivals.
// Pairs then merge greedily, with one listing of each shop in a group.
func Match(offers []Offer) Result {
	listings := listingsOf(offers)
	g := singletons(len(offers))
	repeats := mergeRepeats(g, offers, listings)
	product := slices.Clone(g.of) // So far a group is one shop's listings of one product.
	candidates := nominate(listings, product)
	open := make([]Link, len(candidates))
	for i, p := range candidates {
		open[i] = Link{Pair: p, Score: score(&listings[p.A], &listings[p.B], nil)}
	}
	oneShop := func(p Pair) bool {
		return listings[p.A].shop == listings[p.B].shop && product[p.A] != product[p.B]
	}
	var links []Link
	// An offer that has found its match is no longer a rival, so the sure pairs go first.
	for _, least := range []float64{sureAt, mergeAt, mergeAt} {
		strong := slices.DeleteFunc(withLeads(open, listings), func(l Link) bool { return l.Score < least })
		links = append(links, g.link(strong, oneShop)...)
		open = slices.DeleteFunc(open, func(l Link) bool { return !g.mayMerge(l.Pair, oneShop) })
	}
	for i, l := range links {
		var reasons []string
		score(&listings[l.A], &listings[l.B], &reasons)
		links[i].Why = strings.Join(reasons, ", ")
	}
	return Result{Clusters: g.of, Links: append(repeats, links...), Candidates: candidates}
}

// mergeRepeats joins one shop's listings that have one GTIN, or one title and the same codes or attributes.
func mergeRepeats(g *groups, offers []Offer, listings []listing) (links []Link) {
	first := map[string]int{}
	for i, l := range listings {
		for _, key := range repeatKeys(offers[i], l) {
			earlier, ok := first[l.shop+key]
			if !ok {
				first[l.shop+key] = i
				continue
			}
			pair := Pair{A: earlier, B: i}
			if g.merge(pair, nil) {
				links = append(links, Link{Pair: pair, Score: 1, Why: "the shop lists it twice"})
			}
		}
	}
	return links
}

// repeatKeys returns the strings of which a shop's repeat of an offer shares at least one.
func repeatKeys(o Offer, l listing) []string {
	keys := slices.Clone(l.gtins)
	hasDetail := o.URL != "" || len(o.Attributes) > 2
	switch {
	case len(l.codes) > 0:
		keys = append(keys, fmt.Sprint(l.text, l.gtins))
	case len(l.tokens) > 0 && hasDetail:
		keys = append(keys, fmt.Sprint(l.text, o.Price, slices.Sorted(maps.Values(o.Attributes))))
	}
	return keys
}

// posting is an offer that has a feature, with the feature's weight there.
type posting struct {
	offer  int32
	weight float32
}

// rarePostings lists the offers that have each rare feature. A repeated listing is left out.
func rarePostings(listings []listing, product []int) map[int32][]posting {
	limit := min(max(leastPosting, len(listings)/100), mostPosting)
	postings := map[int32][]posting{}
	for i, l := range listings {
		if product[i] != i {
			continue
		}
		for _, c := range l.keys {
			if len(postings[c.feature]) <= limit {
				postings[c.feature] = append(postings[c.feature], posting{offer: int32(i), weight: c.weight})
			}
		}
	}
	maps.DeleteFunc(postings, func(_ int32, list []posting) bool { return len(list) > limit })
	return postings
}

// nominate pairs each offer with those of other shops that share the most weight of rare features.
func nominate(listings []listing, product []int) (pairs []Pair) {
	postings := rarePostings(listings, product)
	sums := make([]float32, len(listings)) // All are zero between two offers.
	var met []int32
	for i, l := range listings {
		if product[i] != i {
			continue
		}
		met = met[:0]
		for _, c := range l.keys {
			for _, p := range postings[c.feature] {
				if sums[p.offer] == 0 {
					met = append(met, p.offer)
				}
				sums[p.offer] += c.weight * p.weight
			}
		}
		for _, other := range nearestOutside(l.shop, listings, met, sums) {
			pairs = append(pairs, pairOf(i, int(other)))
		}
		for _, other := range met {
			sums[other] = 0
		}
	}
	slices.SortFunc(pairs, Pair.compare)
	return slices.Compact(pairs)
}

// nearestOutside returns the offers of other shops among met that have the largest sums.
func nearestOutside(shop string, listings []listing, met []int32, sums []float32) (best []int32) {
	bySum := func(a, b int32) int { return cmp.Or(cmp.Compare(sums[b], sums[a]), int(a-b)) }
	for _, other := range met {
		tooFar := len(best) == nearest && sums[other] <= sums[best[nearest-1]]
		if tooFar || listings[other].shop == shop {
			continue
		}
		at, _ := slices.BinarySearchFunc(best, other, bySum)
		best = slices.Insert(best[:min(len(best), nearest-1)], at, other)
	}
	return best
}

// withLeads adds to each pair half its lead over the best other pair between one of its offers and
// the other's shop, averaged over its two ends.
func withLeads(links []Link, listings []listing) []Link {
	links = slices.Clone(links)
	type end struct {
		offer int
		shop  string
	}
	type topTwo struct{ first, second float64 }
	ends := func(l Link) [2]end {
		return [2]end{{offer: l.A, shop: listings[l.B].shop}, {offer: l.B, shop: listings[l.A].shop}}
	}
	best := map[end]topTwo{}
	for _, l := range links {
		for _, e := range ends(l) {
			top := best[e]
			best[e] = topTwo{first: max(top.first, l.Score), second: max(top.second, min(top.first, l.Score))}
		}
	}
	for i, l := range links {
		for _, e := range ends(l) {
			rival := best[e].first
			if rival == l.Score {
				rival = best[e].second
			}
			links[i].Score += (l.Score - rival) / 4
		}
	}
	return links
}

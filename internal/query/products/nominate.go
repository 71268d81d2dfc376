package products

import (
	"cmp"
	"maps"
	"slices"
)

// nearest is the number of candidates for each offer.
const nearest = 10

// A feature is rare when at most one offer in a hundred has it, within these bounds. The upper
// bound keeps the work linear.
const leastPosting, mostPosting = 60, 300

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

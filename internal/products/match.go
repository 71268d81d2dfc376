package products

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
)

const (
	nearest     = 10  // candidates for each offer
	mostPosting = 300 // offers with a feature that still counts as rare, which keeps the work linear
	mergeAt     = 0.5
)

// Match groups offers without labels or word lists. Rare features nominate each offer's nearest
// in other shops. A pair scores by its titles, codes and numbers, and by its lead over its rivals.
// Pairs then merge greedily, with one listing of each shop in a group.
func Match(offers []Offer) Result {
	listings, g := listingsOf(offers), singletons(len(offers))
	repeats := mergeRepeats(g, offers, listings)
	product := slices.Clone(g.of) // within one shop
	candidates := nominate(listings, product)
	links := make([]Link, len(candidates))
	for i, p := range candidates {
		links[i] = Link{Pair: p, Score: score(&listings[p.A], &listings[p.B], nil)}
	}
	addLeads(links, listings)
	links = g.link(slices.DeleteFunc(links, func(l Link) bool { return l.Score < mergeAt }), func(p Pair) bool {
		return listings[p.A].shop == listings[p.B].shop && product[p.A] != product[p.B]
	})
	for i, l := range links {
		var reasons []string
		score(&listings[l.A], &listings[l.B], &reasons)
		links[i].Why = strings.Join(reasons, ", ")
	}
	return Result{g.of, append(repeats, links...), candidates}
}

// mergeRepeats joins one shop's listings that have one GTIN, or one title and the same codes or attributes.
func mergeRepeats(g *groups, offers []Offer, listings []listing) (links []Link) {
	first := map[string]int{}
	for i, l := range listings {
		keys := slices.Clone(l.gtins)
		if len(l.codes) > 0 {
			keys = append(keys, fmt.Sprint(l.text, l.gtins))
		} else if len(l.tokens) > 0 {
			keys = append(keys, fmt.Sprint(l.text, slices.Sorted(maps.Values(offers[i].Attributes))))
		}
		for _, key := range keys {
			if earlier, ok := first[l.shop+key]; !ok {
				first[l.shop+key] = i
			} else if g.merge(Pair{earlier, i}, nil) {
				links = append(links, Link{Pair{earlier, i}, 1, "the shop lists it twice"})
			}
		}
	}
	return links
}

func nominate(listings []listing, product []int) (pairs []Pair) {
	type posting struct {
		offer  int32
		weight float32
	}
	postings, limit := map[int32][]posting{}, min(max(60, len(listings)/100), mostPosting)
	for i, l := range listings {
		for _, c := range l.keys {
			if product[i] == i && len(postings[c.feature]) <= limit {
				postings[c.feature] = append(postings[c.feature], posting{int32(i), c.weight})
			}
		}
	}
	sums := make([]float32, len(listings))
	var met []int32
	for i, l := range listings {
		met = met[:0]
		for _, c := range l.keys {
			if list := postings[c.feature]; len(list) <= limit && product[i] == i {
				for _, p := range list {
					if sums[p.offer] == 0 {
						met = append(met, p.offer)
					}
					sums[p.offer] += c.weight * p.weight
				}
			}
		}
		var best []int32
		for _, other := range met {
			if len(best) < nearest || sums[other] > sums[best[nearest-1]] {
				if listings[other].shop != l.shop {
					at, _ := slices.BinarySearchFunc(best, other, func(a, b int32) int { return cmp.Or(cmp.Compare(sums[b], sums[a]), int(a-b)) })
					best = slices.Insert(best[:min(len(best), nearest-1)], at, other)
				}
			}
		}
		for _, other := range best {
			pairs = append(pairs, pairOf(i, int(other)))
		}
		for _, other := range met {
			sums[other] = 0
		}
	}
	slices.SortFunc(pairs, Pair.compare)
	return slices.Compact(pairs)
}

// contained returns a code of a that is part of b's title or codes.
func contained(a, b *listing) (string, bool) {
	const shortest = 5
	at := slices.IndexFunc(a.codes, func(code string) bool { return len(code) >= shortest && strings.Contains(b.text, code) })
	if at < 0 {
		return "", false
	}
	return a.codes[at], true
}

// score returns how alike two listings are, and adds its reasons to a list if there is one.
func score(a, b *listing, reasons *[]string) (total float64) {
	add := func(points float64, reason string, about ...[]string) {
		if total += points; reasons != nil && points != 0 {
			for i, items := range about {
				reason += []string{" ", " against "}[i] + strings.Join(items, " ")
			}
			*reasons = append(*reasons, fmt.Sprintf("%s %+.2f", reason, points))
		}
	}
	add((a.words.cosine(b.words)+a.trigrams.cosine(b.trigrams))/2, "titles")
	gtin, sameGTIN := shared(a.gtins, b.gtins)
	code, sameCode := shared(a.codes, b.codes)
	inB, aInB := contained(a, b)
	inA, bInA := contained(b, a)
	switch {
	case sameGTIN:
		add(1, "shared GTIN", []string{gtin})
	case sameCode:
		add(0.4, "shared code", []string{code})
	case aInB || bInA:
		add(0.25, "contained code", []string{cmp.Or(inB, inA)})
	case conflict(a.codes, b.codes):
		add(-0.2, "conflicting codes", a.codes, b.codes)
	}
	if conflict(a.gtins, b.gtins) {
		add(-0.3, "conflicting GTINs", a.gtins, b.gtins)
	}
	if conflict(a.numbers, b.numbers) {
		add(-0.1, "conflicting numbers", a.numbers, b.numbers)
	}
	if conflict(a.brand, b.brand) {
		add(-0.3, "conflicting brands", a.brand, b.brand)
	}
	add(0.3*a.decimals.cosine(b.decimals), "measurements")
	return total
}

// addLeads adds to each pair half its lead over the best other pair between one of its offers and
// the other's shop, averaged over its two ends.
func addLeads(links []Link, listings []listing) {
	const unrivalled = 0.2 // what a rival is taken to score where there is none better
	type end struct {
		offer int
		shop  string
	}
	best := map[end][2]float64{}
	ends := func(l Link) [2]end { return [2]end{{l.A, listings[l.B].shop}, {l.B, listings[l.A].shop}} }
	for _, l := range links {
		for _, e := range ends(l) {
			if top := best[e]; l.Score > unrivalled {
				best[e] = [2]float64{max(top[0], l.Score), max(top[1], min(top[0], l.Score))}
			}
		}
	}
	for i, l := range links {
		for _, e := range ends(l) {
			rival := best[e][0]
			if rival == l.Score {
				rival = best[e][1]
			}
			links[i].Score += (l.Score - max(rival, unrivalled)) / 4
		}
	}
}

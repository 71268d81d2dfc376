package products

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"
)

const (
	nearest     = 10  // candidates for each offer
	mostPosting = 300 // offers with a feature that still counts as rare, which keeps the work linear
	sureAt      = 0.8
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
	open := make([]Link, len(candidates))
	for i, p := range candidates {
		open[i] = Link{Pair: p, Score: score(&listings[p.A], &listings[p.B], nil)}
	}
	oneShop := func(p Pair) bool { return listings[p.A].shop == listings[p.B].shop && product[p.A] != product[p.B] }
	var links []Link
	// An offer that has found its match is no longer a rival, so the sure pairs go first.
	for _, least := range []float64{sureAt, mergeAt, mergeAt} {
		led := withLeads(open, listings)
		links = append(links, g.link(slices.DeleteFunc(led, func(l Link) bool { return l.Score < least }), oneShop)...)
		open = slices.DeleteFunc(open, func(l Link) bool { return !g.mayMerge(l.Pair, oneShop) })
	}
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
		} else if len(l.tokens) > 0 && (offers[i].URL != "" || len(offers[i].Attributes) > 2) {
			keys = append(keys, fmt.Sprint(l.text, offers[i].Price, slices.Sorted(maps.Values(offers[i].Attributes))))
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
	const shortest = 4
	at := slices.IndexFunc(a.codes, func(code string) bool { return len(code) >= shortest && strings.Contains(b.text, code) })
	if at < 0 {
		return "", false
	}
	return a.codes[at], true
}

// near returns the start of a code of a that is in b's title or codes, less an ending such as a colour's.
func near(a, b *listing) (string, bool) {
	const shortest = 5
	for _, code := range a.codes {
		if stem := strings.TrimRightFunc(code, unicode.IsLetter); len(stem) >= shortest && isCode(stem) && strings.Contains(b.text, stem) {
			return stem, true
		}
	}
	return "", false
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
	nearB, aNearB := near(a, b)
	nearA, bNearA := near(b, a)
	switch {
	case sameGTIN:
		add(1, "shared GTIN", []string{gtin})
	case sameCode:
		add(0.4, "shared code", []string{code})
	case aInB || bInA:
		add(0.25, "contained code", []string{cmp.Or(inB, inA)})
	case aNearB || bNearA:
		add(0.15, "codes that start alike", []string{cmp.Or(nearB, nearA)})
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
	add(0.3*a.everything.cosine(b.everything), "attributes")
	return total
}

// withLeads adds to each pair half its lead over the best other pair between one of its offers and
// the other's shop, averaged over its two ends.
func withLeads(links []Link, listings []listing) []Link {
	links = slices.Clone(links)
	type end struct {
		offer int
		shop  string
	}
	best := map[end][2]float64{}
	ends := func(l Link) [2]end { return [2]end{{l.A, listings[l.B].shop}, {l.B, listings[l.A].shop}} }
	for _, l := range links {
		for _, e := range ends(l) {
			top := best[e]
			best[e] = [2]float64{max(top[0], l.Score), max(top[1], min(top[0], l.Score))}
		}
	}
	for i, l := range links {
		for _, e := range ends(l) {
			rival := best[e][0]
			if rival == l.Score {
				rival = best[e][1]
			}
			links[i].Score += (l.Score - rival) / 4
		}
	}
	return links
}

package products

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// Pairs merge from these scores on: first the sure ones, then the rest.
const sureAt, mergeAt = 0.75, 0.55

const (
	// forRival is times the lead of a better pair between one of the offers and the other's shop.
	forRival = -0.5
	// forCloseRival is for such a pair that is nearly as good.
	forCloseRival = -0.25
	closeRival    = 0.1

	// Where two shops have much the same range, an offer is likely to have a partner. These points
	// are times the share of their offers that have a sure one, beyond usualOverlap.
	forOverlap   = 1.1
	usualOverlap = 0.2
)

// Match groups offers without labels or word lists. Rare features nominate each offer's nearest in
// other shops. A pair scores by its own evidence, and loses for its rivals; having none gains it
// nothing. Pairs then merge greedily, with one listing of each shop and one GTIN in a group.
func Match(offers []Offer) Result {
	m := &matcher{listings: listingsOf(offers), groups: singletons(len(offers))}
	repeats := m.mergeRepeats(offers)
	candidates := nominate(m.listings, m.product)
	links := m.link(candidates)
	return Result{Clusters: m.groups.of, Links: append(links, repeats...), Candidates: candidates}
}

type matcher struct {
	listings []listing
	groups   *groups
	product  []int // for each offer, the first of its shop's repeats of it
}

func (m *matcher) hasOtherGTIN(p Pair) bool {
	return conflict(m.listings[p.A].gtins, m.listings[p.B].gtins)
}

func (m *matcher) blocked(p Pair) bool {
	return m.listings[p.A].shop == m.listings[p.B].shop && m.product[p.A] != m.product[p.B] || m.hasOtherGTIN(p)
}

// link merges the sure pairs, and then the others. An offer that has found its match is no longer a rival.
func (m *matcher) link(candidates []Pair) (links []Link) {
	var open []Link
	for _, p := range candidates {
		var s scorecard
		s.addPair(&m.listings[p.A], &m.listings[p.B])
		open = append(open, Link{Pair: p, Score: s.total})
	}
	var overlaps map[[2]string]float64
	for round, least := range []float64{sureAt, mergeAt, mergeAt} {
		open = slices.DeleteFunc(open, func(l Link) bool { return !m.groups.mayMerge(l.Pair, m.blocked) })
		rivals := m.rivalsIn(open)
		var strong []Link
		for _, l := range open {
			s := scorecard{total: l.Score}
			m.addSetting(&s, l, rivals, overlaps)
			if s.total >= least {
				strong = append(strong, m.explain(l, rivals, overlaps))
			}
		}
		links = append(links, m.groups.link(strong, m.blocked)...)
		if round == 0 {
			overlaps = m.overlapsOf(links)
		}
	}
	return links
}

func (m *matcher) shopsOf(p Pair) [2]string {
	a, b := m.listings[p.A].shop, m.listings[p.B].shop
	return [2]string{min(a, b), max(a, b)}
}

// overlapsOf returns, for each two shops, the share of their offers that are linked with each other.
func (m *matcher) overlapsOf(links []Link) map[[2]string]float64 {
	const doubt = 20 // offers are added, so that a handful proves nothing
	sizes := map[string]int{}
	for _, l := range m.listings {
		sizes[l.shop]++
	}
	overlaps := map[[2]string]float64{}
	for _, l := range links {
		shops := m.shopsOf(l.Pair)
		overlaps[shops] += 2 / float64(sizes[shops[0]]+sizes[shops[1]]+doubt)
	}
	return overlaps
}

// end is an offer as it looks for a partner in one shop.
type end struct {
	offer int
	shop  string
}

// rivals holds the two best scores of each end.
type rivals map[end][2]float64

func (m *matcher) endsOf(p Pair) [2]end {
	return [2]end{{offer: p.A, shop: m.listings[p.B].shop}, {offer: p.B, shop: m.listings[p.A].shop}}
}

func (m *matcher) rivalsIn(links []Link) rivals {
	best := rivals{}
	for _, l := range links {
		for _, e := range m.endsOf(l.Pair) {
			top := best[e]
			best[e] = [2]float64{max(top[0], l.Score), max(top[1], min(top[0], l.Score))}
		}
	}
	return best
}

// addSetting counts what the other pairs say about one.
func (m *matcher) addSetting(s *scorecard, l Link, best rivals, overlaps map[[2]string]float64) {
	rival := 0.0
	for _, e := range m.endsOf(l.Pair) {
		top := best[e]
		if top[0] == l.Score {
			top[0] = top[1]
		}
		rival = max(rival, top[0])
	}
	s.add(forRival*max(rival-l.Score, 0), "a better candidate")
	if rival > 0 && rival > l.Score-closeRival {
		s.add(forCloseRival, "a close rival")
	}
	s.add(forOverlap*max(overlaps[m.shopsOf(l.Pair)]-usualOverlap, 0), "shops of one range")
}

// explain returns a link with its final score, in words too.
func (m *matcher) explain(l Link, best rivals, overlaps map[[2]string]float64) Link {
	s := scorecard{reasons: new([]string)}
	s.addPair(&m.listings[l.A], &m.listings[l.B])
	m.addSetting(&s, l, best, overlaps)
	basis := Guess
	if _, same := shared(m.listings[l.A].gtins, m.listings[l.B].gtins); same {
		basis = SameGTIN
	}
	return Link{Pair: l.Pair, Score: s.total, Basis: basis, Why: strings.Join(*s.reasons, ", ")}
}

// mergeRepeats joins one shop's listings that have one GTIN, or one title and the same codes or attributes.
func (m *matcher) mergeRepeats(offers []Offer) (links []Link) {
	first := map[string]int{}
	for i, l := range m.listings {
		for _, key := range repeatKeys(offers[i], l) {
			earlier, ok := first[l.shop+key]
			if !ok {
				first[l.shop+key] = i
				continue
			}
			pair := Pair{A: earlier, B: i}
			hasGTINs := len(l.gtins) > 1 // With one at most, its key says that the others agree.
			if (!hasGTINs || m.groups.mayMerge(pair, m.hasOtherGTIN)) && m.groups.merge(pair, nil) {
				links = append(links, Link{Pair: pair, Score: 1, Basis: Repeat, Why: "the shop lists it twice +1.00"})
			}
		}
	}
	m.product = slices.Clone(m.groups.of)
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

package products

import (
	"fmt"
	"slices"
)

// Pairs merge from these scores on: first the sure ones, then the rest.
const sureAt, mergeAt = 0.75, 0.55

const (
	closeRival = 0.1 // points behind
	// Where two shops share more of their range than this, an offer is likely to have a partner.
	usualOverlap = 0.2
)

// Match groups offers without labels or word lists. Rare features nominate each offer's nearest in
// other shops, and a pair that differs in a fact is dropped. The others score by their own evidence
// and by their rivals, and merge greedily. No fact tells two members of a group apart.
func Match(offers []Offer) Result {
	m := NewMatcher(offers)
	r := m.Group(Fitted)
	for i, l := range r.Links {
		at, _ := slices.BinarySearchFunc(m.pairs, l.Pair, func(c candidate, p Pair) int { return c.compare(p) })
		e := &m.pairs[at].evidence
		r.Links[i].Why = e.explain(&Fitted, &m.listings[l.A], &m.listings[l.B])
		r.Links[i].Basis = Guess
		if e[byGTIN] > 0 {
			r.Links[i].Basis = SameGTIN
		}
	}
	r.Links = append(r.Links, m.repeats...)
	return r
}

// Matcher holds the part of the work that no weight changes, so that a fit can try many weights.
type Matcher struct {
	listings  []listing
	shopSizes map[string]int
	repeats   []Link
	product   []int // for each offer, the first of its shop's repeats of it
	nominated []Pair
	pairs     []candidate   // those of nominated that may be one product
	apart     map[Pair]bool // what blocked has found
}

type candidate struct {
	Pair
	evidence
	alone float64 // the score without regard to other pairs
}

// NewMatcher finds the repeats and the candidates among some offers, and compares them.
func NewMatcher(offers []Offer) *Matcher {
	m := &Matcher{listings: listingsOf(offers), shopSizes: map[string]int{}, apart: map[Pair]bool{}}
	for _, l := range m.listings {
		m.shopSizes[l.shop]++
	}
	m.findRepeats()
	m.nominated = nominate(m.listings, m.product)
	for _, p := range m.nominated {
		a, b := &m.listings[p.A], &m.listings[p.B]
		if e, ok := compare(a, b); ok && !differ(a, b) {
			m.pairs = append(m.pairs, candidate{Pair: p, evidence: e})
		}
	}
	return m
}

// findRepeats finds the listings of one shop that share a GTIN or a title, and differ in nothing.
// A bare title is not enough to tell.
func (m *Matcher) findRepeats() {
	first := map[string]int{}
	for i := range m.listings {
		l := &m.listings[i]
		m.product = append(m.product, i)
		if len(l.codes)+len(l.attributes) == 0 && l.priceText == "" {
			continue
		}
		name := l.tokens
		if len(l.gtins) > 0 {
			name = l.gtins
		}
		key := fmt.Sprint(l.shop, name, l.priceText, l.attributes["sku"])
		if earlier, ok := first[key]; !ok {
			first[key] = i
		} else if !differ(&m.listings[earlier], l) {
			m.product[i] = earlier
			m.repeats = append(m.repeats, Link{Pair: Pair{A: earlier, B: i}, Score: 1, Basis: Repeat, Why: "the shop lists it twice +1.00"})
		}
	}
}

// blocked reports whether two offers may not be in one group.
func (m *Matcher) blocked(p Pair) bool {
	if _, ok := m.apart[p]; !ok {
		m.apart[p] = m.inOneShop(p) || differ(&m.listings[p.A], &m.listings[p.B])
	}
	return m.apart[p]
}

// Group merges the sure pairs, and then the others. An offer that has found its match is no longer a rival.
// The links have only their scores.
func (m *Matcher) Group(w Weights) Result {
	groups := singletons(len(m.listings))
	for i := range m.pairs {
		c := &m.pairs[i]
		clear(c.evidence[byCloseRival:])
		c.alone = c.score(&w)
	}
	var links []Link
	var overlaps map[[2]string]float64
	for round, least := range []float64{sureAt, mergeAt, mergeAt} {
		var open []*candidate
		for i := range m.pairs {
			c := &m.pairs[i]
			overlap := max(overlaps[m.shopsOf(c.Pair)]-usualOverlap, 0)
			if matters := c.alone+w[byOverlap]*overlap+closeRival >= least; matters && groups.mayMerge(c.Pair, m.inOneShop) {
				c.evidence[byOverlap] = float32(overlap)
				open = append(open, c)
			}
		}
		best := m.rivalsIn(open)
		var strong []Link
		for _, c := range open {
			rival := m.rivalOf(c, best)
			c.evidence[byCloseRival] = 0
			if rival > 0 && rival > c.alone-closeRival {
				c.evidence[byCloseRival] = 1
			}
			if score := c.score(&w); score >= least && rival != c.alone { // A tie would be decided by chance.
				strong = append(strong, Link{Pair: c.Pair, Score: score})
			}
		}
		links = append(links, groups.link(strong, m.blocked)...)
		if round == 0 {
			overlaps = m.overlapsOf(links)
		}
	}
	for i, first := range m.product {
		groups.of[i] = groups.of[first]
	}
	return Result{Clusters: groups.of, Links: links, Candidates: m.nominated}
}

func (m *Matcher) inOneShop(p Pair) bool { return m.listings[p.A].shop == m.listings[p.B].shop }

func (m *Matcher) shopsOf(p Pair) [2]string {
	a, b := m.listings[p.A].shop, m.listings[p.B].shop
	return [2]string{min(a, b), max(a, b)}
}

// overlapsOf returns, for each two shops, the share of their offers that are linked with each other.
func (m *Matcher) overlapsOf(links []Link) map[[2]string]float64 {
	const doubt = 20 // offers are added, so that a handful proves nothing
	overlaps := map[[2]string]float64{}
	for _, l := range links {
		shops := m.shopsOf(l.Pair)
		overlaps[shops] += 2 / float64(m.shopSizes[shops[0]]+m.shopSizes[shops[1]]+doubt)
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

func (m *Matcher) endsOf(p Pair) [2]end {
	return [2]end{{offer: p.A, shop: m.listings[p.B].shop}, {offer: p.B, shop: m.listings[p.A].shop}}
}

func (m *Matcher) rivalsIn(open []*candidate) rivals {
	best := rivals{}
	for _, c := range open {
		for _, e := range m.endsOf(c.Pair) {
			top := best[e]
			best[e] = [2]float64{max(top[0], c.alone), max(top[1], min(top[0], c.alone))}
		}
	}
	return best
}

// rivalOf returns the best score of another pair between one of a pair's offers and the other's shop.
func (m *Matcher) rivalOf(c *candidate, best rivals) float64 {
	rival := 0.0
	for _, e := range m.endsOf(c.Pair) {
		top := best[e]
		if top[0] == c.alone {
			top[0] = top[1]
		}
		rival = max(rival, top[0])
	}
	return rival
}

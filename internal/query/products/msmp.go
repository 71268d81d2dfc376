package products

import (
	"slices"
	"strings"
)

// MSMP is MSMP+ with its parameters, from Hartveld and others, "An LSH-based model-words-driven
// product duplicate detection method" (2018): MinHash over model words nominates pairs, MSM scores
// them, and single linkage groups them.
type MSMP struct {
	Threshold    float64 // of LSH; 0 compares all pairs, which is plain MSM
	Alpha        float64 // the title cosine that counts as a full match
	Beta         float64 // the least title score that counts
	Gamma        float64 // the similarity above which two keys match
	Mu           float64 // the weight of the title
	Epsilon      float64 // the largest distance at which offers merge
	W, Delta     float64 // the mixing weights within the title score
	MaxSignature int
	DecimalsOnly bool     // take only numbers with a decimal point from values
	Brands       []string // empty takes them from the offers' brand attributes
}

// DefaultMSMP returns the published parameters.
func DefaultMSMP() MSMP {
	return MSMP{Threshold: 0.3, Alpha: 0.602, Gamma: 0.756, Mu: 0.65, Epsilon: 0.522, W: 0.5, Delta: 0.5, MaxSignature: 2000}
}

// Match groups the offers.
func (p MSMP) Match(offers []Offer) Result {
	m := newMSM(p, offers)
	origins := p.originsOf(offers)
	candidates := p.bandings(p.lshWordsOf(offers), p.Threshold)[0].candidates()
	var links []Link
	for _, pair := range candidates {
		if origins.blocked(pair) {
			continue
		}
		if s := m.score(pair); 1-s.total <= p.Epsilon {
			links = append(links, Link{Pair: pair, Score: s.total, Basis: Guess})
		}
	}
	g := singletons(len(offers))
	links = g.link(links, func(pair Pair) bool {
		_, nominated := slices.BinarySearchFunc(candidates, pair, Pair.compare)
		return !nominated || origins.blocked(pair)
	})
	for i, l := range links {
		links[i].Score, links[i].Why = m.score(l.Pair).explain()
	}
	return Result{Clusters: g.of, Links: links, Candidates: candidates}
}

// origins has each offer's shop, and the brands in its title.
type origins []origin

type origin struct {
	shop   string
	brands []string
}

func (p MSMP) originsOf(offers []Offer) origins {
	brands := p.Brands
	if len(brands) == 0 {
		brands = brandsIn(offers)
	}
	isBrand := map[string]bool{}
	for _, brand := range brands {
		isBrand[normalize(brand)] = true
	}
	all := make(origins, len(offers))
	for i, offer := range offers {
		inTitle := slices.DeleteFunc(strings.Fields(normalize(offer.Title)), func(word string) bool { return !isBrand[word] })
		all[i] = origin{shop: offer.Shop, brands: set(inTitle)}
	}
	return all
}

// blocked reports whether a pair is of one shop or of different brands.
func (all origins) blocked(p Pair) bool {
	a, b := &all[p.A], &all[p.B]
	return a.shop == b.shop || conflict(a.brands, b.brands)
}

// brandsIn returns the first words of the offers' brand attributes.
func brandsIn(offers []Offer) (brands []string) {
	for _, o := range offers {
		for key, value := range o.Attributes {
			if !isBrandKey(key) {
				continue
			}
			if first, _, _ := strings.Cut(normalize(value), " "); first != "" {
				brands = append(brands, first)
			}
		}
	}
	return set(brands)
}

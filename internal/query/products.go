package query

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/thresh/thresh/internal/model"
	"github.com/thresh/thresh/internal/model/document"
	"github.com/thresh/thresh/internal/query/products"
)

// Offer is an offer in its group, with the strongest link that put it there.
type Offer struct {
	ID      string  `json:"id"`
	URL     string  `json:"url"`
	Shop    string  `json:"shop"`
	Title   string  `json:"title"`
	Price   string  `json:"price"`
	Cluster int     `json:"cluster"`
	Matches string  `json:"matches"` // the id of the offer at the link's other end
	Score   float64 `json:"score"`
	Why     string  `json:"why"`

	Amount   *float64 `json:"amount"`
	Currency *string  `json:"currency"`
	Basis    string   `json:"basis"`   // of the match: gtin, repeat or guess
	Variant  string   `json:"variant"` // the attributes that tell it from its namesakes, as in "size: 1 TB, sku: 502"

	Details []products.Attribute `json:"-"` // of the variant
	Parts   string               `json:"-"` // of the score
	Partner *products.Offer      `json:"-"`
}

var basisWords = map[products.Basis]string{
	products.SameGTIN: "the same GTIN as",
	products.Repeat:   "a repeat of",
	products.Guess:    "a guess that it is",
}

// Relation says in words how the offer stands to its partner.
func (o Offer) Relation() string { return basisWords[products.Basis(o.Basis)] }

// unlessZero gives nil for what is not known.
func unlessZero[T comparable](value T) *T {
	if value == *new(T) {
		return nil
	}
	return &value
}

func inWords(attributes []products.Attribute) string {
	var parts []string
	for _, a := range attributes {
		parts = append(parts, a.Name+": "+a.Value)
	}
	return strings.Join(parts, ", ")
}

// Product is a group of offers.
type Product []Offer

// Shops counts the shops that offer the product.
func (p Product) Shops() int {
	shops := map[string]bool{}
	for _, o := range p {
		shops[o.Shop] = true
	}
	return len(shops)
}

// Offers reads the offers from the stored pages, whatever their verdict. Unread counts the pages
// whose body was not stored.
func (v View) Offers() (offers []products.Offer, unread int) {
	v.tx.Pages.Each(func(p *model.Page) bool {
		if p.Format != document.HTML {
			return true
		}
		body := v.tx.Pages.Body(p)
		offers = append(offers, products.FromPage(p.URL, body, p.ContentType)...)
		if len(body) == 0 && p.Words > 0 {
			unread++
		}
		return true
	}, model.Kept, model.Duplicate, model.Empty)
	return offers, unread
}

// GroupOffers returns the products of a result, numbered from 1, those in most shops first.
func GroupOffers(offers []products.Offer, r products.Result) []Product {
	rows := make([]Offer, len(offers))
	variants := products.Variants(offers)
	for i, o := range offers {
		money := products.ParsePrice(o.Price, o.Shop)
		rows[i] = Offer{
			ID: o.ID, URL: o.URL, Shop: o.Shop, Title: o.Title, Price: o.Price,
			Amount: unlessZero(money.Amount), Currency: unlessZero(money.Currency),
			Variant: inWords(variants[i]), Details: variants[i],
		}
	}
	for _, link := range slices.Backward(r.Links) {
		for _, ends := range [][2]int{{link.A, link.B}, {link.B, link.A}} {
			row := &rows[ends[0]]
			row.Matches = offers[ends[1]].ID
			row.Score = score(link.Score)
			row.Basis = string(link.Basis)
			row.Parts = link.Why
			row.Partner = &offers[ends[1]]
			row.Why = fmt.Sprintf("%s %s at %s (%s); score %.2f: %s", row.Relation(), row.Partner.Title, row.Partner.Shop, row.Matches, link.Score, link.Why)
		}
	}
	groups := make([]Product, len(offers))
	for i, row := range rows {
		groups[r.Clusters[i]] = append(groups[r.Clusters[i]], row)
	}
	byShops := map[int][]Product{}
	for _, g := range groups {
		if len(g) > 0 {
			byShops[-g.Shops()] = append(byShops[-g.Shops()], g)
		}
	}
	var sorted []Product
	for _, key := range slices.Sorted(maps.Keys(byShops)) {
		for _, g := range byShops[key] {
			for i := range g {
				g[i].Cluster = len(sorted) + 1
			}
			sorted = append(sorted, g)
		}
	}
	return sorted
}

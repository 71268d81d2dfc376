package products

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/thresh/thresh/internal/model/document"
	"github.com/thresh/thresh/internal/read/jsonld"
)

// identifiers are the schema.org properties of a Product that are taken as attributes.
var identifiers = []string{
	"brand", "manufacturer", "model", "mpn", "sku", "gtin", "gtin8", "gtin12", "gtin13", "gtin14", "isbn", "color", "size",
	"material", "pattern", "capacity", "weight", "width", "height", "depth",
}

// marked is a product that a page marks up, with an offer for each of its variants.
type marked struct {
	name, url string
	offers    []Offer
}

// schema reads schema.org's Products from JSON-LD, or from microdata in the same shape.
type schema struct{ *jsonld.Graph }

func isProduct(n jsonld.Node) bool { return n.Is("Product", "ProductGroup", "ProductModel") }

// products returns those that stand for themselves. Those under other properties, such as a
// list's items, a related product or a review's subject, are not on offer here.
func (s schema) products() (found []marked) {
	subjects := slices.Clone(s.Top)
	mentioned := map[string]bool{}
	for _, n := range s.Top[:min(len(s.Top), mostOffers)] {
		subjects = append(subjects, s.Nodes(n, "mainEntity")...)
		for _, other := range s.mentions(n) {
			mentioned[other.Text("@id")] = other.Text("@id") != ""
		}
		for _, group := range s.Nodes(n, "isVariantOf") {
			if group["hasVariant"] == nil && group.Text("@id") != "" { // Its variants stand for it.
				mentioned[group.Text("@id")] = true
			}
		}
	}
	for _, n := range subjects[:min(len(subjects), 10*mostOffers)] {
		if isProduct(n) && !mentioned[n.Text("@id")] {
			found = append(found, s.product(n, s.Nodes(n, "offers")))
		}
		for _, item := range s.Nodes(n, "itemOffered") {
			if isProduct(item) && item["offers"] == nil {
				found = append(found, s.product(item, []jsonld.Node{n}))
			} else if isProduct(item) {
				found = append(found, s.product(item, s.Nodes(item, "offers")))
			}
		}
		if len(found) >= mostOffers {
			break
		}
	}
	return found
}

func (s schema) mentions(n jsonld.Node) (others []jsonld.Node) {
	for _, key := range []string{"hasVariant", "isRelatedTo", "isSimilarTo", "isAccessoryOrSparePartFor", "itemListElement"} {
		for _, other := range s.Nodes(n, key) {
			others = append(append(others, other), s.Nodes(other, "item")...)
		}
	}
	return others
}

func (s schema) product(n jsonld.Node, sales []jsonld.Node) marked {
	base := s.describe(n, Offer{})
	if groups := s.Nodes(n, "isVariantOf"); len(groups) > 0 && groups[0]["name"] != nil {
		base = s.variantOf(s.describe(groups[0], Offer{}), n)
	}
	m := marked{name: base.Title, url: n.Text("url")}
	if m.url == "" && len(sales) > 0 {
		m.url = sales[0].Text("url")
	}
	variants := s.Nodes(n, "hasVariant")
	for _, variant := range variants[:min(len(variants), mostOffers)] {
		if variant["name"] != nil || variant["offers"] != nil { // Others only point to their own pages.
			o := s.variantOf(base, variant)
			for _, property := range n.Texts("variesBy") {
				name := property[strings.LastIndexByte(property, '/')+1:]
				o.Attributes[name] = cmp.Or(o.Attributes[name], s.value(variant, name))
			}
			m.offers = append(m.offers, s.onSale(o, s.Nodes(variant, "offers"))...)
		}
	}
	if len(m.offers) == 0 {
		m.offers = s.onSale(base, sales)
	}
	return m
}

// value returns a property as text, be it a name or a quantity.
func (s schema) value(n jsonld.Node, key string) string {
	for _, inner := range s.Nodes(n, key) {
		if text := cmp.Or(inner.Text("name"), withUnit(inner.Text("value"), inner)); text != "" {
			return document.Clean(text)
		}
	}
	return document.Clean(n.Text(key))
}

func withUnit(value string, n jsonld.Node) string {
	if value == "" {
		return ""
	}
	return document.Clean(value + " " + cmp.Or(n.Text("unitText"), n.Text("unitCode")))
}

// describe returns an offer with what a node adds to it.
func (s schema) describe(n jsonld.Node, o Offer) Offer {
	attributes := map[string]string{}
	maps.Copy(attributes, o.Attributes)
	for _, name := range identifiers {
		attributes[name] = cmp.Or(s.value(n, name), attributes[name])
	}
	for _, property := range s.Nodes(n, "additionalProperty") {
		attributes[cmp.Or(s.value(property, "name"), property.Text("propertyID"))] = withUnit(s.value(property, "value"), property)
	}
	maps.DeleteFunc(attributes, func(_, value string) bool { return value == "" })
	return Offer{Title: cmp.Or(o.Title, s.value(n, "name")), Attributes: attributes}
}

// variantOf gives a variant what it shares with its group, and a title that tells it from the others.
func (s schema) variantOf(group Offer, n jsonld.Node) Offer {
	shared := maps.Clone(group.Attributes)
	maps.DeleteFunc(shared, func(key, _ string) bool { return gtinKey.MatchString(key) || key == "sku" || key == "mpn" })
	o := s.describe(n, Offer{Attributes: shared})
	switch {
	case o.Title == "" || o.Title == group.Title:
		o.Title = document.Clean(group.Title + " " + s.value(n, "color") + " " + s.value(n, "size"))
	case !agree(group.Title, o.Title):
		o.Title = document.Clean(group.Title + " " + o.Title)
	}
	return o
}

// onSale returns one offer for all of a product's sales, or one for each variant that they name.
func (s schema) onSale(product Offer, sales []jsonld.Node) (offers []Offer) {
	sales = s.single(sales)
	sellers := map[string]bool{}
	for _, sale := range sales {
		sellers[s.value(sale, "seller")] = true
	}
	var keys []string
	byKey := map[string][]jsonld.Node{}
	for _, sale := range sales {
		variant := s.variantOf(product, sale)
		for _, item := range s.Nodes(sale, "itemOffered") {
			variant = s.describe(sale, s.variantOf(product, item))
		}
		key := strings.Join(gtinsIn(variant.Attributes), " ")
		if len(sellers) == 1 { // Several have their own names and SKUs for one thing.
			variant.Price = s.priceText([]jsonld.Node{sale})
			key += variantKey(variant)
		}
		if byKey[key] == nil {
			offers = append(offers, variant)
			keys = append(keys, key)
		}
		byKey[key] = append(byKey[key], sale)
	}
	if len(offers) > 1 {
		for i, key := range keys {
			offers[i].Price = s.priceText(byKey[key])
		}
		return offers
	}
	if len(offers) == 1 {
		maps.Copy(offers[0].Attributes, product.Attributes)
		product.Attributes = offers[0].Attributes
	}
	product.Price = s.priceText(sales)
	return []Offer{product}
}

// variantKey is equal for the sales of one variant. A SKU counts only with a price of its own, since
// nothing else would tell those offers apart, and a price only with a SKU.
func variantKey(o Offer) string {
	attributes := maps.Clone(o.Attributes)
	if attributes["sku"] != "" {
		attributes["sku"] = o.Price
	}
	return fmt.Sprint(o.Title, attributes)
}

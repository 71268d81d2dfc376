package products

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/thresh/thresh/internal/model/document"
	"github.com/thresh/thresh/internal/read/jsonld"
)

// identifiers are the schema.org properties of a Product that are taken as attributes.
var identifiers = []string{
	"brand", "manufacturer", "model", "mpn", "sku", "gtin", "gtin8", "gtin12", "gtin13", "gtin14", "isbn", "color", "size",
	"material", "weight", "width", "height", "depth",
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
	m := marked{name: base.Title, url: n.Text("url")}
	if m.url == "" && len(sales) > 0 {
		m.url = sales[0].Text("url")
	}
	variants := s.Nodes(n, "hasVariant")
	for _, variant := range variants[:min(len(variants), mostOffers)] {
		if variant["name"] != nil || variant["offers"] != nil { // Others only point to their own pages.
			m.offers = append(m.offers, s.onSale(s.variantOf(base, variant), s.Nodes(variant, "offers"))...)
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
		if text := cmp.Or(inner.Text("name"), strings.TrimSpace(inner.Text("value")+" "+inner.Text("unitText"))); text != "" {
			return document.Clean(text)
		}
	}
	return document.Clean(n.Text(key))
}

// describe returns an offer with what a node adds to it.
func (s schema) describe(n jsonld.Node, o Offer) Offer {
	attributes := map[string]string{}
	maps.Copy(attributes, o.Attributes)
	for _, name := range identifiers {
		attributes[name] = cmp.Or(s.value(n, name), attributes[name])
	}
	for _, property := range s.Nodes(n, "additionalProperty") {
		attributes[s.value(property, "name")] = s.value(property, "value")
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

// onSale returns one offer for all of a product's sales, or one for each GTIN that they have.
func (s schema) onSale(product Offer, sales []jsonld.Node) (offers []Offer) {
	if len(sales) == 1 && len(s.Nodes(sales[0], "offers")) > 0 {
		sales = s.Nodes(sales[0], "offers")
	}
	var variants []Offer
	var gtins []string
	byGTIN := map[string][]jsonld.Node{}
	for _, sale := range sales[:min(len(sales), mostOffers)] {
		variant := s.variantOf(product, sale)
		for _, item := range s.Nodes(sale, "itemOffered") {
			variant = s.describe(sale, s.variantOf(product, item))
		}
		gtin := strings.Join(gtinsIn(variant.Attributes), " ")
		if byGTIN[gtin] == nil {
			variants = append(variants, variant)
			gtins = append(gtins, gtin)
		}
		byGTIN[gtin] = append(byGTIN[gtin], sale)
	}
	if len(variants) > 1 {
		for i, variant := range variants {
			variant.Price = s.priceOf(byGTIN[gtins[i]])
			offers = append(offers, variant)
		}
		return offers
	}
	if len(variants) == 1 {
		maps.Copy(variants[0].Attributes, product.Attributes)
		product.Attributes = variants[0].Attributes
	}
	product.Price = s.priceOf(sales)
	return []Offer{product}
}

// priceOf returns the price of some sales with its currency, or their range. It takes the first currency.
func (s schema) priceOf(sales []jsonld.Node) string {
	var figures []string
	unit := ""
	for _, sale := range sales[:min(len(sales), mostOffers)] {
		theirs, theirUnit := s.figuresOf(sale)
		if len(figures) == 0 {
			unit = theirUnit
		}
		if theirUnit == unit {
			figures = append(figures, theirs...)
		}
	}
	if len(figures) == 0 {
		return ""
	}
	byAmount := func(a, b string) int {
		return cmp.Compare(ParsePrice(a+" "+unit, "").Amount, ParsePrice(b+" "+unit, "").Amount)
	}
	lowest, highest := slices.MinFunc(figures, byAmount), slices.MaxFunc(figures, byAmount)
	if byAmount(lowest, highest) != 0 {
		lowest += " – " + highest
	}
	return withCurrency(lowest, strings.ToUpper(unit))
}

func (s schema) figuresOf(sale jsonld.Node) (figures []string, unit string) {
	// A specification with these is of a former price, a member's, or that of a kilogram or a month.
	isOther := func(n jsonld.Node) bool {
		kind := n.Text("priceType")
		return kind != "" && !strings.HasSuffix(kind, "SalePrice") || n["validForMemberTier"] != nil ||
			n["referenceQuantity"] != nil && sale["price"] != nil || n["billingDuration"] != nil || n.Is("DeliveryChargeSpecification")
	}
	for _, n := range append([]jsonld.Node{sale}, slices.DeleteFunc(s.Nodes(sale, "priceSpecification"), isOther)...) {
		unit = cmp.Or(unit, n.Text("priceCurrency"))
		for _, keys := range [][]string{{"lowPrice", "highPrice"}, {"price"}, {"minPrice", "maxPrice"}} {
			if len(figures) > 0 || !isPriced(n.Text(keys[0])) {
				continue
			}
			for _, key := range keys {
				if figure := n.Text(key); isPriced(figure) {
					figures = append(figures, withPlainPoint(figure))
				}
			}
		}
	}
	return figures, unit
}

// isPriced is false for a zero too, which shops write where they state no price.
func isPriced(figure string) bool { return strings.ContainsAny(figure, "123456789") }

// withPlainPoint keeps 49.900 from being read as thousands: in markup, a point is the decimal one.
func withPlainPoint(figure string) string {
	if whole, fraction, _ := strings.Cut(figure, "."); len(fraction) == 3 && keep(whole+fraction, isDigit) == whole+fraction {
		return whole + "." + strings.TrimSuffix(fraction+"0", "00")
	}
	return figure
}

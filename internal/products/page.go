package products

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"html"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/PuerkitoBio/goquery"

	"github.com/thresh/thresh/internal/document"
	htmlread "github.com/thresh/thresh/internal/read/html"
	"github.com/thresh/thresh/internal/weburl"
)

// identifiers are the schema.org properties of a Product that are taken as attributes.
var identifiers = []string{
	"brand", "manufacturer", "model", "mpn", "sku", "gtin", "gtin8", "gtin12", "gtin13", "gtin14", "isbn", "color", "size",
	"material", "weight", "width", "height", "depth",
}

// These bound what one page can yield.
const (
	mostOffers   = 100
	longestPrice = 39 // bytes; a longer text is about prices
	leastSpecs   = 3  // that make a page with a price a product's page
)

var (
	productType = regexp.MustCompile(`(^|[/:])(Product|ProductGroup|IndividualProduct|ProductModel)/?(\s|$)`)
	jsonStart   = regexp.MustCompile(`(\[ ?)?\{.*`) // past any comment or CDATA mark
	price       = regexp.MustCompile(`\d`)
)

// FromPage returns the offers on a shop's page: the schema.org Products in its JSON-LD or
// microdata, or else what OpenGraph says, or else a headline with a price and specifications.
// A page with one offer adds its specification tables and definition lists.
func FromPage(url string, body []byte, contentType string) []Offer {
	if !mayHoldOffer(body) {
		return nil
	}
	page, _, err := htmlread.Parse(body, contentType)
	if err != nil {
		return nil
	}
	offers := jsonLD(page)
	if len(offers) == 0 {
		offers = microdata(page)
	}
	graph, isProduct := openGraph(page)
	specs := specifications(page)
	looksLikeProduct := len(specs) >= leastSpecs && graph.Price != ""
	if len(offers) == 0 && (isProduct || looksLikeProduct) {
		offers = []Offer{graph}
	}
	if len(offers) == 1 {
		o := &offers[0]
		o.Title = cmp.Or(o.Title, graph.Title)
		o.Price = cmp.Or(o.Price, graph.Price)
		maps.Copy(specs, graph.Attributes)
		maps.Copy(specs, o.Attributes)
		o.Attributes = specs
	}
	offers = slices.DeleteFunc(offers, func(o Offer) bool { return o.Title == "" })
	shop := strings.TrimPrefix(cmp.Or(weburl.Host(url), weburl.Directory(url)), "www.")
	for i := range offers {
		o := &offers[i]
		o.URL = url
		o.Shop = shop
		o.ID = url
		if i > 0 {
			o.ID = fmt.Sprintf("%s#%d", url, i+1)
		}
		maps.DeleteFunc(o.Attributes, func(key, value string) bool { return key == "" || value == "" })
	}
	return offers
}

// mayHoldOffer saves most pages a parse. It looks for "product" and "price" with either initial, and
// for the zero bytes of UTF-16, in which it cannot see them.
func mayHoldOffer(body []byte) bool {
	return bytes.Contains(body, []byte("roduct")) || bytes.Contains(body, []byte("rice")) || bytes.IndexByte(body, 0) >= 0
}

func withCurrency(amount, currency string) string {
	if amount == "" {
		return ""
	}
	return strings.TrimSpace(amount + " " + currency)
}

// node is a JSON-LD value: an object, a list or a scalar.
type node struct {
	text   string
	fields map[string]node
	items  []node
}

// nodeOf converts what encoding/json decodes.
func nodeOf(value any) (n node) {
	switch v := value.(type) {
	case map[string]any:
		n.fields = make(map[string]node, len(v))
		for name, field := range v {
			n.fields[name] = nodeOf(field)
		}
	case []any:
		for _, item := range v {
			n.items = append(n.items, nodeOf(item))
		}
	case string, json.Number:
		n.text = document.Clean(html.UnescapeString(fmt.Sprint(v)))
	}
	return n
}

func (n node) list() []node {
	if n.items != nil {
		return n.items
	}
	return []node{n}
}

func (n node) get(name string) node { return n.list()[0].fields[name] }

func (n node) String() string {
	n = n.list()[0]
	if n.fields == nil {
		return n.text
	}
	quantity := withCurrency(n.get("value").String(), n.get("unitText").String())
	return cmp.Or(n.get("name").String(), n.get("@value").String(), quantity)
}

func (n node) isProduct() bool {
	return slices.ContainsFunc(n.fields["@type"].list(), func(t node) bool { return productType.MatchString(t.text) })
}

// offer reads a Product.
func (n node) offer() Offer {
	sale := n.get("offers")
	amount := cmp.Or(sale.get("price").String(), sale.get("lowPrice").String(), sale.get("priceSpecification").get("price").String())
	o := Offer{
		Title:      n.get("name").String(),
		Price:      withCurrency(amount, sale.get("priceCurrency").String()),
		Attributes: map[string]string{},
	}
	for _, name := range identifiers {
		o.Attributes[name] = cmp.Or(n.get(name).String(), sale.get(name).String())
	}
	for _, property := range n.get("additionalProperty").list() {
		o.Attributes[property.get("name").String()] = property.get("value").String()
	}
	maps.DeleteFunc(o.Attributes, func(_, value string) bool { return value == "" })
	return o
}

// appendOffers appends the Products at or below n whose titles are new.
func appendOffers(offers []Offer, n node) []Offer {
	if n.isProduct() {
		o := n.offer()
		isRepeat := slices.ContainsFunc(offers, func(other Offer) bool { return other.Title == o.Title })
		if isRepeat || len(offers) == mostOffers {
			return offers
		}
		return append(offers, o)
	}
	// Products under other properties, such as a list's items or a review's subject, are not on offer here.
	subjects := []node{n.fields["mainEntity"], n.fields["itemOffered"]}
	for _, inner := range slices.Concat(n.items, n.fields["@graph"].items, subjects) {
		if inner.fields != nil || inner.items != nil {
			offers = appendOffers(offers, inner)
		}
	}
	return offers
}

func jsonLD(page *goquery.Document) (offers []Offer) {
	for _, script := range page.Find(`script[type*="ld+json"]`).EachIter() {
		text := jsonStart.FindString(document.Clean(script.Text())) // shops leave raw line ends in strings
		decoder := json.NewDecoder(strings.NewReader(text))
		decoder.UseNumber()
		var value any
		if decoder.Decode(&value) == nil {
			offers = appendOffers(offers, nodeOf(value))
		}
	}
	return offers
}

func microdata(page *goquery.Document) (offers []Offer) {
	for _, item := range page.Find("[itemscope][itemtype]").EachIter() {
		if len(offers) == mostOffers {
			break
		}
		if !isOnOffer(item) {
			continue
		}
		o := Offer{Title: property(item, "name"), Attributes: map[string]string{}}
		amount := content(item.Find("[itemprop~=price], [itemprop~=lowPrice]"))
		o.Price = withCurrency(amount, content(item.Find("[itemprop~=priceCurrency]")))
		for _, name := range identifiers {
			if value := property(item, name); value != "" {
				o.Attributes[name] = value
			}
		}
		for _, extra := range item.Find("[itemprop~=additionalProperty]").EachIter() {
			o.Attributes[property(extra, "name")] = property(extra, "value")
		}
		offers = append(offers, o)
	}
	return offers
}

// isOnOffer reports whether an item is a Product, and not a mere property of something else.
func isOnOffer(item *goquery.Selection) bool {
	if !productType.MatchString(item.AttrOr("itemtype", "")) {
		return false
	}
	return !item.Is("[itemprop]") || item.Is("[itemprop~=mainEntity]")
}

// property returns a property of an item itself, and not of an item within it.
func property(item *goquery.Selection, name string) string {
	for _, p := range item.Find("[itemprop~=" + name + "]").EachIter() {
		if p.Parent().Closest("[itemscope]").IsSelection(item) {
			if p.Is("[itemscope]") {
				return cmp.Or(property(p, "name"), content(p))
			}
			return content(p)
		}
	}
	return ""
}

func content(s *goquery.Selection) string {
	return document.Clean(s.First().AttrOr("content", s.First().Text()))
}

// openGraph returns what the page's meta tags, headline and price say, and whether they call it a product.
func openGraph(page *goquery.Document) (o Offer, isProduct bool) {
	tags := map[string]string{}
	for _, meta := range page.Find("meta[content]").EachIter() {
		name := cmp.Or(meta.AttrOr("property", ""), meta.AttrOr("name", ""))
		for _, prefix := range []string{"og:", "product:"} {
			if name, ok := strings.CutPrefix(name, prefix); ok {
				tags[name] = cmp.Or(tags[name], content(meta))
			}
		}
	}
	o = Offer{
		Title:      cmp.Or(tags["title"], content(page.Find("h1"))),
		Price:      withCurrency(tags["price:amount"], tags["price:currency"]),
		Attributes: map[string]string{},
	}
	isProduct = strings.Contains(strings.ToLower(tags["type"]), "product") || o.Price != ""
	shown := content(page.Find("[class*=price], [id*=price]"))
	if o.Price == "" && len(shown) <= longestPrice && price.MatchString(shown) {
		o.Price = shown
	}
	for tag, name := range map[string]string{"brand": "brand", "ean": "ean", "upc": "upc", "gtin": "gtin", "isbn": "isbn", "mfr_part_no": "mpn"} {
		if tags[tag] != "" {
			o.Attributes[name] = tags[tag]
		}
	}
	return o, isProduct
}

// specifications returns the rows of two-column tables and definition lists.
func specifications(page *goquery.Document) map[string]string {
	const longestKey, longestValue, most = 80, 500, 500
	specs := map[string]string{}
	for _, s := range page.Find("tr, dt").EachIter() {
		key, value := s, s.NextFiltered("dd")
		if cells := s.ChildrenFiltered("th, td"); cells.Length() == 2 {
			key, value = cells.First(), cells.Last()
		}
		if value.Length() == 0 || s.Closest("nav, footer").Length() > 0 || len(specs) == most {
			continue
		}
		name := strings.TrimRight(content(key), ": ")
		text := content(value)
		if name != "" && len(name) <= longestKey && len(text) <= longestValue && specs[name] == "" {
			specs[name] = text
		}
	}
	return specs
}

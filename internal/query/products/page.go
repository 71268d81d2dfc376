package products

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/PuerkitoBio/goquery"

	"github.com/thresh/thresh/internal/model/document"
	"github.com/thresh/thresh/internal/protocol/weburl"
	htmlread "github.com/thresh/thresh/internal/read/html"
	"github.com/thresh/thresh/internal/read/jsonld"
)

// These bound what one page can yield.
const (
	mostOffers = 100
	leastSpecs = 3 // that make a page with a price a product's page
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
	graph, isProduct := openGraph(page)
	found := schema{linkedData(page)}.products()
	offers := ownOffers(found, url, page)
	if len(offers) == 0 {
		found = append(found, schema{microdata(page)}.products()...)
		offers = ownOffers(found, url, page)
	}
	specs := specifications(page)
	looksLikeProduct := len(found) == 0 && len(specs) >= leastSpecs && graph.Price != ""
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

func linkedData(page *goquery.Document) *jsonld.Graph {
	return jsonld.Read(page.Find(`script[type*="ld+json"]`).Map(func(_ int, s *goquery.Selection) string { return s.Text() }))
}

// ownOffers returns the offers of the products that a page is about, each once. The others are
// tiles: they lead to another page, or stand beside a product that the headline names.
func ownOffers(found []marked, url string, page *goquery.Document) (offers []Offer) {
	headline := cmp.Or(content(page.Find("h1")), content(page.Find("title")))
	paths := []string{pathOf(url, "")}
	for _, ref := range []string{page.Find("link[rel=canonical]").AttrOr("href", ""), page.Find(`meta[property="og:url"]`).AttrOr("content", "")} {
		paths = append(paths, pathOf(url, ref))
	}
	isElsewhere := func(m marked) bool { return !slices.Contains(paths, pathOf(url, m.url)) }
	isNamed := func(m marked) bool { return agree(m.name, headline) && agree(headline, m.name) }
	own := slices.DeleteFunc(slices.Clone(found), isElsewhere)
	if len(own) == 0 { // A product's URL may be another spelling of the page's.
		own = slices.DeleteFunc(slices.Clone(found), func(m marked) bool { return !isNamed(m) })
		own = own[:min(len(own), 1)]
	}
	if slices.ContainsFunc(own, isNamed) {
		own = slices.DeleteFunc(own, func(m marked) bool { return !agree(headline, m.name) && m.url == "" })
	}
	for _, m := range own {
		for _, o := range m.offers {
			offers = appendOnce(offers, o)
		}
	}
	return offers
}

// appendOnce lets a second description of an offer, as by a widget for reviews, only add to the first.
func appendOnce(offers []Offer, o Offer) []Offer {
	at := slices.IndexFunc(offers, func(other Offer) bool {
		return strings.EqualFold(other.Title, o.Title) && !areVariants(o, other)
	})
	switch {
	case at >= 0:
		offers[at].Price = cmp.Or(offers[at].Price, o.Price)
		maps.Copy(o.Attributes, offers[at].Attributes)
		offers[at].Attributes = o.Attributes
	case len(offers) < mostOffers:
		offers = append(offers, o)
	}
	return offers
}

// areVariants reports whether two offers of one title say different things. Widgets that state no price
// often have their own SKU and their own spelling of the brand.
func areVariants(a, b Offer) bool {
	arePriced := a.Price != "" && b.Price != ""
	for name, value := range a.Attributes {
		other := b.Attributes[name]
		if other != "" && !strings.EqualFold(value, other) && !isBrandKey(name) && (arePriced || name != "sku") {
			return true
		}
	}
	hasOwnPrice := arePriced && a.Attributes["sku"] != b.Attributes["sku"] && ParsePrice(a.Price, "") != ParsePrice(b.Price, "")
	return hasOwnPrice || conflict(gtinsIn(a.Attributes), gtinsIn(b.Attributes))
}

// pathOf returns the path that a reference leads to, or the page's own if there is none. A query
// counts where the path is a script's, since elsewhere it only picks a variant.
func pathOf(page, ref string) string {
	if !weburl.IsWeb(page) {
		page = "http://file/"
	}
	url, err := weburl.Resolver{}.Resolve(page, ref)
	if err != nil {
		url = page
	}
	path, query := weburl.CutQuery(weburl.Path(url))
	if strings.HasSuffix(path, ".php") || strings.Contains(path, ".asp") {
		return path + "?" + query
	}
	return strings.TrimSuffix(path, "/")
}

// agree reports whether a title has most of the words of a name.
func agree(name, title string) bool {
	words := tokensOf(name[:min(len(name), longestTitle)])
	return 3*countIn(words, tokensOf(title[:min(len(title), longestTitle)])) >= 2*max(len(words), 1)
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
	o = Offer{Title: cmp.Or(tags["title"], content(page.Find("h1"))), Attributes: map[string]string{}}
	for _, tag := range []string{"sale_price", "price"} {
		if amount := tags[tag+":amount"]; o.Price == "" && isPriced(amount) {
			o.Price = plainPrice(withCurrency(amount, cmp.Or(tags[tag+":currency"], tags["price:currency"])))
		}
	}
	kind := strings.ToLower(tags["type"])
	isProduct = strings.Contains(kind, "product") && !strings.HasSuffix(kind, "group") || o.Price != ""
	if o.Price == "" && !isListing(page) {
		o.Price = shownPrice(page)
	}
	for tag, name := range map[string]string{
		"brand": "brand", "ean": "ean", "upc": "upc", "gtin": "gtin", "isbn": "isbn", "mfr_part_no": "mpn", "color": "color", "size": "size",
	} {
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

package products

import (
	"slices"
	"strings"
	"testing"
)

func TestAPageGivesItsOwnOffers(t *testing.T) {
	ld := func(json string) string {
		return `<h1>Trail Shoe</h1><script type="application/ld+json">` + json + `</script>`
	}
	const product = `<meta property="og:type" content="product"><div class="mini-cart"><b class="price">$3</b></div><h1>Trail Shoe</h1>`
	const specs = `<table><tr><td>a<td>1<tr><td>b<td>2<tr><td>c<td>3</table>`
	for page, want := range map[string][]string{
		ld(`{"@type": "ProductGroup", "name": "Trail Shoe", "hasVariant": [
			{"@type": "Product", "name": "Trail Shoe in stone grey, size 8", "offers": {"price": 80, "priceCurrency": "EUR"}},
			{"@type": "Product", "size": "9", "offers": {"priceSpecification": {"price": 90, "priceCurrency": "EUR"}}}]}`): {
			"Trail Shoe in stone grey, size 8: 80 EUR", "Trail Shoe 9: 90 EUR",
		},
		ld(`<!-- {"@graph": [{"@type": "Product", "name": "Trail Shoe", "offers": {"@id": "#o"}}, {"@id": "#o", "price": "5", "priceCurrency": "USD"},
			{"@type": "Product", "name": "Socks", "url": "/socks", "offers": {"price": 2}}]} -->`): {"Trail Shoe: 5 USD"},
		product + `<p class="price"><del>$99</del> $79</p>`:                                      {"Trail Shoe: $79"},
		product + `<div class="related"><p class="price">$9</p></div>`:                           {"Trail Shoe: "},
		`<h1>Shoe</h1><p class="price">$9</p>` + specs:                                           {"Shoe: $9"},
		`<h1>Shoes</h1>` + strings.Repeat(`<p class="price">$9</p>`, 20) + specs:                 nil,
		`<meta property="og:type" content="product:group"><h1>Shoes</h1><p class="price">$9</p>`: nil,
	} {
		var got []string
		for _, o := range FromPage("https://shop.example/shoe", []byte(page), "text/html") {
			got = append(got, o.Title+": "+o.Price)
		}
		if !slices.Equal(got, want) {
			t.Errorf("got %q, want %q from %s", got, want, page)
		}
	}
}

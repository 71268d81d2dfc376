package products

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func inScript(json string) string { return `<script type="application/ld+json">` + json + `</script>` }

func sold(offers string) string {
	return inScript(`{"@type": "Product", "name": "Lamp", "offers": ` + offers + `}`)
}

func specified(list string) string {
	return sold(`{"priceCurrency": "EUR", "priceSpecification": [` + list + `]}`)
}

func tagged(amount, currency string) string {
	return `<meta property="product:price:amount" content="` + amount + `"><meta property="product:price:currency" content="` + currency + `">`
}

func scoped(price string) string {
	return `<div itemscope itemtype="https://schema.org/Product"><b itemprop="name">Lamp</b><div itemprop="offers" itemscope>
		<meta itemprop="priceCurrency" content="EUR">` + price + `</div></div>`
}

func TestThePriceThatIsTheProducts(t *testing.T) {
	const og = `<meta property="og:type" content="product">`
	for page, want := range map[string]Money{
		// Fields for machines, and text for people.
		tagged("19.990", "EUR"):                                                        {19.99, "EUR"},
		tagged("1.250", "KWD"):                                                         {1.25, "KWD"},
		tagged("19.990", "CLP"):                                                        {19990, "CLP"},
		tagged("1.299,00", "EUR"):                                                      {1299, "EUR"},
		tagged("1,299.00", "usd"):                                                      {1299, "USD"},
		sold(`{"price": 1.859, "priceCurrency": "EUR"}`):                               {1.859, "EUR"},
		sold(`{"price": 1.295e2, "priceCurrency": "EUR"}`):                             {129.5, "EUR"},
		sold(`{"price": "$20", "priceCurrency": "CAD"}`):                               {20, "CAD"},
		scoped(`<i itemprop="price" content="19.990">19,99 €</i>`):                     {19.99, "EUR"},
		scoped(`<i itemprop="price">19.990</i> €`):                                     {19990, "EUR"},
		tagged("9", "EUR") + `<meta property="product:sale_price:amount" content="0">`: {9, "EUR"},

		// Several prices in markup.
		specified(`{"price": 40, "referenceQuantity": {"value": 1, "unitCode": "KGM"}}, {"price": 10}`):                       {10, "EUR"},
		specified(`{"price": 40, "unitText": "kg"}, {"price": 10, "referenceQuantity": {"value": 1, "unitCode": "C62"}}`):     {10, "EUR"},
		specified(`{"price": 10, "referenceQuantity": {"value": 250, "unitCode": "GRM", "valueReference": {"value": 100}}}`):  {10, "EUR"},
		specified(`{"price": 40, "referenceQuantity": {"unitCode": "KGM"}}`):                                                  {},
		specified(`{"price": 99, "priceType": {"@id": "schema:ListPrice"}}, {"price": 79}`):                                   {79, "EUR"},
		specified(`{"price": 99}, {"price": 79, "priceType": {"@id": "https://schema.org/SalePrice"}}`):                       {79, "EUR"},
		specified(`{"price": 7, "eligibleQuantity": {"minValue": 10}}, {"price": 9, "eligibleQuantity": {"minValue": 1}}`):    {9, "EUR"},
		specified(`{"price": 100, "valueAddedTaxIncluded": false}, {"price": 119, "valueAddedTaxIncluded": true}`):            {119, "EUR"},
		specified(`{"price": 5, "@type": "DeliveryChargeSpecification"}, {"price": 8, "billingDuration": 12}, {"price": 90}`): {90, "EUR"},
		specified(`{"price": 99}, {"price": 79}`):                                                                             {},
		specified(`{"price": 9, "priceCurrency": "GBP"}`):                                                                     {9, "GBP"},
		specified(`{"@id": "#l"}, {"price": 79}`) + inScript(`{"@id": "#l", "price": 99, "priceType": "MSRP"}`):               {79, "EUR"},
		sold(`{"lowPrice": 5, "highPrice": 9, "priceCurrency": "EUR", "offers": [{"url": "/a"}, {"url": "/b"}]}`):             {5, "EUR"},
		sold(`{"priceCurrency": "EUR", "offers": [{"price": 9}, {"price": 5}]}`):                                              {5, "EUR"},
		sold(`[{"offers": {"price": 9, "priceCurrency": "EUR"}}, {"offers": {"price": 5, "priceCurrency": "EUR"}}]`):          {5, "EUR"},
		sold(`[{"price": 5, "itemCondition": "https://schema.org/UsedCondition"}, {"price": 9}]`):                             {9, ""},
		scoped(`<p class="unit-price"><i itemprop="price">40</i></p><i itemprop="price">10</i>`):                              {10, "EUR"},

		// Several prices on show.
		og + strings.Repeat(`<p class="price">$9</p>`, 20):                                {},
		og + `<p class="price">9,98 €/kg</p><p class="price">4,99 €</p>`:                  {4.99, "EUR"},
		og + `<p class="base-price">9,98 €</p><p class="price">4,99 €</p>`:                {4.99, "EUR"},
		og + `<p class="regular-price">$99</p> <p class="price">$79</p>`:                  {79, "USD"},
		og + `<p class="price">$99</p><p class="sale-price">$79</p>`:                      {79, "USD"},
		og + `<p class="price">RRP £99</p><p class="price">£79</p>`:                       {79, "GBP"},
		og + `<p>You save: <b class="price">$20</b></p><p class="price">$79</p>`:          {79, "USD"},
		og + `<p class="price">$19<span class="minor">99</span></p>`:                      {19.99, "USD"},
		og + `<p class="price">1.299<sup>99</sup> €</p>`:                                  {1299.99, "EUR"},
		og + `<p class="price">$1.299</p><div><p class="price">$5</p></div>`:              {0, "USD"},
		og + `<p class="price"><span>$</span><span>19.</span><span>99</span> a month</p>`: {},
	} {
		offers := FromPage("https://shop.example/lamp", []byte("<h1>Lamp</h1>"+page), "text/html; charset=utf-8")
		if len(offers) != 1 || ParsePrice(offers[0].Price, offers[0].Shop) != want {
			t.Errorf("got %v, want %v from %s", offers, want, page)
		}
	}
}

func TestVariantsCarryWhatTellsThemApart(t *testing.T) {
	group := func(more string) string {
		return `{"@type": "ProductGroup", "@id": "#g", "name": "Lamp", "brand": "Acme"` + more + `}`
	}
	for page, want := range map[string][]string{
		sold(`[{"sku": "a", "price": 5}, {"sku": "b", "price": 9}]`):                               {"Lamp 5 map[sku:a]", "Lamp 9 map[sku:b]"},
		sold(`[{"name": "S", "price": 5}, {"name": "L", "price": 5}]`):                             {"Lamp S 5 map[]", "Lamp L 5 map[]"},
		sold(`[{"sku": "a", "price": 5, "seller": "X"}, {"sku": "b", "price": 9, "seller": "Y"}]`): {"Lamp 5 – 9 map[sku:a]"},
		inScript(group(`, "variesBy": "https://schema.org/suggestedGender", "hasVariant": [
			{"name": "Lamp", "suggestedGender": "male"}, {"name": "Lamp", "suggestedGender": "female"}]`)): {
			"Lamp  map[brand:Acme suggestedGender:male]", "Lamp  map[brand:Acme suggestedGender:female]",
		},
		inScript(group(`, "hasVariant": [{"name": "Lamp", "additionalProperty": {"name": "Power", "value": 5, "unitText": "W"}},
			{"name": "Lamp", "additionalProperty": {"name": "Power", "value": 9, "unitText": "W"}}]`)): {
			"Lamp  map[Power:5 W brand:Acme]", "Lamp  map[Power:9 W brand:Acme]",
		},
		inScript(`[` + group("") + `, {"@type": "Product", "isVariantOf": {"@id": "#g"}, "color": "red"},
			{"@type": "Product", "isVariantOf": {"@id": "#g"}, "color": "blue"}]`): {
			"Lamp red  map[brand:Acme color:red]", "Lamp blue  map[brand:Acme color:blue]",
		},
	} {
		var got []string
		for _, o := range FromPage("https://shop.example/lamp", []byte("<h1>Lamp</h1>"+page), "text/html") {
			got = append(got, fmt.Sprint(o.Title, " ", o.Price, " ", o.Attributes))
		}
		if !slices.Equal(got, want) {
			t.Errorf("got %q, want %q from %s", got, want, page)
		}
	}
}

func TestPricesInFiles(t *testing.T) {
	for fields, want := range map[string]Money{
		`"price": 19.990, "currency": "eur"`:               {19.99, "EUR"},
		`"price": "19.990 €", "currency": "EUR"`:           {19990, "EUR"},
		`"price": {"amount": 1.859, "currency": "EUR"}`:    {1.859, "EUR"},
		`"price": "1.295E+02", "currency": "zł"`:           {129.5, "PLN"},
		`"price": [10, 200]`:                               {},
		`"price": "1.299 €", "attributes": {"price": 1.5}`: {1299, "EUR"},
	} {
		offers, err := Read(strings.NewReader(`{"shop": "a", "title": "Lamp", `+fields+`}`), "offers.jsonl", func(err error) { t.Error(err) })
		if err != nil || len(offers) != 1 || ParsePrice(offers[0].Price, "a") != want {
			t.Errorf("got %v and %v, want %v from %s", offers, err, want, fields)
		}
	}
}

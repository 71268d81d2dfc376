package products

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"
)

func near6(t *testing.T, name string, got, want float64) {
	t.Helper()
	if math.Abs(got-want) > 1e-6 {
		t.Errorf("%s: got %f, want %f", name, got, want)
	}
}

func TestTextFunctions(t *testing.T) {
	for pair, want := range map[[2]string]float64{
		{"brand", "brand name"}: 0.526316, {"screen size", "screen size class"}: 0.6875, {"screen size", "screen size:"}: 0.814815,
	} {
		near6(t, pair[1], qgramsOf(pair[0]).similarity(qgramsOf(pair[1])), want)
	}
	if got := modelWords(normalize(cleanUnits(`Sharp 70-Inch 120 Hz LC-70LE550U (69.5" Diag.)`))); !slices.Equal(got, []string{"120hz", "69.5inch", "70inch", "lc-70le550u"}) {
		t.Errorf("model words %q", got)
	}
	if got := valueNumbers("20.8 20.8lbs 4 16:9 1920x1080", false); !slices.Equal(got, []string{"20.8", "20.8", "4"}) {
		t.Errorf("numbers %q", got)
	}
	if got := rowsPerBand(2032, 0.3); got != 5 {
		t.Errorf("%d rows in a band", got)
	}
}

func TestMSMVectors(t *testing.T) {
	offers := []Offer{
		{Shop: "a", Title: `Acme 32" 720p LED TV AB-3200`, Attributes: map[string]string{"Screen Size": `32"`, "Weight": "20.8 lbs", "Ratio": "16:9"}},
		{Shop: "b", Title: "Acme AB3200 720p Television", Attributes: map[string]string{"Screen Size:": "32 in", "Aspect": "16:9"}},
		{Shop: "c", Title: "Acme AB4000 1080p Television", Attributes: map[string]string{"Screen Size:": "40 in", "Aspect": "16:9"}},
	}
	m := newMSM(DefaultMSMP(), offers)
	s := m.score(Pair{0, 1})
	near6(t, "values", s.values, 0.333333)
	near6(t, "share of keys", s.keyShare, 0.5)
	near6(t, "model words", s.modelWords, 0.666667)
	near6(t, "cosine", wordCosine(m.offers[0].words, m.offers[1].words), 0.408248)
	near6(t, "title", s.title, 0.911565/2+(0.408248+0.523604)/4)
	near6(t, "the match", s.total, 0.622685)
	near6(t, "the conflict", m.score(Pair{0, 2}).total, 0.333333)
	all := DefaultMSMP()
	all.Threshold = 0
	if got := all.Match(offers[:2]).Clusters; !slices.Equal(got, []int{0, 0}) {
		t.Errorf("clusters %v", got)
	}
	all.Brands, offers[1].Title = []string{"Acme", "Corvid"}, "Corvid AB3200 720p Television"
	if got := all.Match(offers[:2]).Clusters; !slices.Equal(got, []int{0, 1}) {
		t.Errorf("two brands gave %v", got)
	}
}

func TestDefaultMethod(t *testing.T) {
	offers := []Offer{
		{Shop: "a", Title: `Acme 42" LED TV QX-4200`}, {Shop: "b", Title: "ACME QX4200 42-Inch Television"},
		{Shop: "a", Title: `Acme 55" LED TV QX-5500`}, {Shop: "b", Title: "Acme QX5500BK LED TV, black"},
		{Shop: "a", Title: `Acme 42" LED TV QX-4200`},
		{Shop: "a", Title: "Kettle", Attributes: map[string]string{"UPC": "012345678905"}},
		{Shop: "c", Title: "Wasserkocher", Attributes: map[string]string{"EAN": "0012345678905"}},
		{Shop: "c", Title: "Acme LED TV ZR-9000"},
	}
	r := Match(offers)
	if want := []int{0, 0, 2, 2, 0, 5, 5, 7}; !slices.Equal(r.Clusters, want) {
		t.Errorf("got %v, want %v", r.Clusters, want)
	}
	for _, reason := range []string{"shared code qx4200", "contained code qx5500", "shared GTIN", "lists it twice"} {
		if !strings.Contains(fmt.Sprint(r.Links), reason) {
			t.Errorf("no link says %q: %v", reason, r.Links)
		}
	}
}

func TestADecimalCommaIsAPoint(t *testing.T) {
	if got := new(listing).readAttributes(map[string]string{"a": "20,8 kg", "b": "20.8", "c": "1,000"}); !slices.Equal(got, []string{"20.8", "20.8"}) {
		t.Errorf("got %q", got)
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	want := []Offer{{ID: "1", Shop: "Müller", Title: "TV, 32", Price: "9,99", Attributes: map[string]string{"Size": "32"}}}
	for _, file := range []string{
		`{"id": 1, "shop": "Müller", "title": "TV, 32", "price": "9,99", "attributes": {"Size": 32}}` + "\n{broken\n",
		"Offers of May\r\n\r\nOffer ID;Shop Name;Product Title;Price;Size\r\n1;M\xfcller;TV, 32;9,99;32\r\n2;;No shop;1,00;1\r\n",
		"id,shop,title,price,attributes\n1,Müller,\"TV, 32\",\"9,99\",Size: 32\n1,Müller,again,,\n",
	} {
		var bad []error
		got, err := Read(strings.NewReader(file), "offers", func(err error) { bad = append(bad, err) })
		if err != nil || !reflect.DeepEqual(got, want) || len(bad) != 1 || !strings.HasPrefix(bad[0].Error(), "offers:") {
			t.Errorf("%q: got %+v, %v, %v", file, got, bad, err)
		}
	}
}

func TestFromPage(t *testing.T) {
	const specs = "<table><tr><th>Size:</th><td>32</td></tr></table><dl><dt>Colour</dt><dd>red</dd></dl>"
	want := []Offer{{"https://www.shop.example/p", "https://www.shop.example/p", "shop.example", "Acme TV", "499 EUR",
		map[string]string{"brand": "Acme", "Size": "32", "Colour": "red"}}}
	for _, page := range []string{
		`<script type="application/ld+json">/*<![CDATA[*/ {"@graph": [{"@type": ["Product"], "name": "Acme
			TV", "brand": {"name": "Acme"}, "offers": [{"price": 499, "priceCurrency": "EUR"}]}]} /*]]>*/</script>`,
		`<div itemscope itemtype="https://schema.org/Product"><p itemprop="brand" itemscope><b itemprop="name">Acme</b></p>
			<h1 itemprop="name">Acme TV</h1><p itemprop="offers" itemscope><meta itemprop="price" content="499"><i itemprop="priceCurrency">EUR</i></p></div>`,
		`<meta property="og:type" content="product"><meta property="og:title" content="Acme TV"><meta property="product:brand" content="Acme">
			<meta property="product:price:amount" content="499"><meta property="product:price:currency" content="EUR">`,
	} {
		if got := FromPage(want[0].URL, []byte(page+specs), ""); !reflect.DeepEqual(got, want) {
			t.Errorf("%.40q: got %+v", page, got)
		}
	}
	if got := FromPage(want[0].URL, []byte("<h1>Our products</h1>"+specs), ""); len(got) > 0 {
		t.Errorf("a page without a product gave %+v", got)
	}
}

func FuzzRead(f *testing.F) {
	f.Add(`shop,title,attributes` + "\n" + `a,"b",{"x":[1]}`)
	f.Add(`<script type=ld+json>{"@type":"Product","offers":[],"name":[[]]}</script>`)
	f.Fuzz(func(t *testing.T, file string) {
		offers, _ := Read(strings.NewReader(file), "offers", func(error) {})
		offers = append(offers, FromPage("http://a/", []byte(file), "")...)
		if len(Match(offers).Clusters) != len(offers) || len(DefaultMSMP().Match(offers).Clusters) != len(offers) {
			t.Error("an offer is missing")
		}
	})
}

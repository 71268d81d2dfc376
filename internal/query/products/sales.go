package products

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/thresh/thresh/internal/read/jsonld"
)

// A sale is a schema.org Offer. It may state several prices, of which one at most is what anybody
// pays for one of the product. Such a price is here the node that states it.

// single returns the single sales within aggregates, or an aggregate itself if they state no price.
func (s schema) single(sales []jsonld.Node) (singles []jsonld.Node) {
	for _, sale := range sales[:min(len(sales), mostOffers)] {
		inner := s.Nodes(sale, "offers")
		inner = inner[:min(len(inner), mostOffers)]
		if !slices.ContainsFunc(inner, s.hasPrice) && (s.hasPrice(sale) || len(inner) == 0) {
			inner = []jsonld.Node{sale}
		}
		for _, n := range inner {
			singles = append(singles, withCurrencyOf(n, sale))
		}
	}
	return singles[:min(len(singles), mostOffers)]
}

func withCurrencyOf(n, outer jsonld.Node) jsonld.Node {
	if n.Text("priceCurrency") == "" {
		n = maps.Clone(n)
		n["priceCurrency"] = outer["priceCurrency"]
	}
	return n
}

// priceText returns the price of some sales, or their range, in the first currency. Used goods
// count only where there are no new ones.
func (s schema) priceText(sales []jsonld.Node) string {
	isUsed := func(sale jsonld.Node) bool {
		return !slices.Contains([]string{"", "newcondition", "new"}, term(sale, "itemCondition"))
	}
	if fresh := slices.DeleteFunc(slices.Clone(sales), isUsed); slices.ContainsFunc(fresh, s.hasPrice) {
		sales = fresh
	}
	var figures []string
	var first jsonld.Node
	for _, sale := range sales {
		n := s.priceOf(sale)
		if first == nil {
			first = n
		}
		if n.Text("priceCurrency") == first.Text("priceCurrency") {
			figures = append(figures, figuresOf(n)...)
		}
	}
	if len(figures) == 0 {
		return ""
	}
	byAmount := func(a, b string) int { return cmp.Compare(valueOf(a, first), valueOf(b, first)) }
	lowest, highest := slices.MinFunc(figures, byAmount), slices.MaxFunc(figures, byAmount)
	if byAmount(lowest, highest) != 0 {
		lowest += " – " + highest
	}
	return stated(lowest, first)
}

// stated returns a figure as a price, in the currency and the manner of a node.
func stated(figure string, n jsonld.Node) string {
	price := withCurrency(figure, n.Text("priceCurrency"))
	if n[forPeople] != nil {
		return price
	}
	return plainPrice(price)
}

func valueOf(figure string, n jsonld.Node) float64 {
	return ParsePrice(stated(figure, n), "").Amount
}

func (s schema) hasPrice(sale jsonld.Node) bool { return s.priceOf(sale) != nil }

// priceOf returns a sale's reduced price, or else its own, or else the one that it specifies. It is nil in doubt.
func (s schema) priceOf(sale jsonld.Node) jsonld.Node {
	if s.hasTerms(sale) {
		return nil
	}
	var specified []jsonld.Node
	for _, n := range s.Nodes(sale, "priceSpecification") {
		n = withCurrencyOf(n, sale)
		switch kind := term(n, "priceType"); {
		case figuresOf(n) == nil || s.hasTerms(n) || s.isRate(n):
		case kind == "saleprice" && (n["validFrom"] == nil && n["validThrough"] == nil || figuresOf(sale) == nil):
			return n
		case kind == "" || kind == "regularprice":
			specified = append(specified, n)
		}
	}
	if figuresOf(sale) != nil {
		for _, n := range s.Nodes(sale, "priceSpecification") {
			sale = withCurrencyOf(sale, n)
		}
		return sale
	}
	// Of those left, a price without a type beats the regular one, and one with tax beats one without.
	for _, isWorse := range []func(jsonld.Node) bool{
		func(n jsonld.Node) bool { return n["priceType"] != nil },
		func(n jsonld.Node) bool { return strings.EqualFold(fmt.Sprint(n["valueAddedTaxIncluded"]), "false") },
	} {
		if better := slices.DeleteFunc(slices.Clone(specified), isWorse); len(better) > 0 {
			specified = better
		}
	}
	differs := func(n jsonld.Node) bool {
		first := specified[0]
		return n.Text("priceCurrency") == first.Text("priceCurrency") && valueOf(figuresOf(n)[0], n) != valueOf(figuresOf(first)[0], first)
	}
	if len(specified) == 0 || slices.ContainsFunc(specified, differs) {
		return nil
	}
	return specified[0]
}

// hasTerms reports whether a price is for members, for bulk or for a month, or is a charge beside the product's.
func (s schema) hasTerms(n jsonld.Node) bool {
	isBulk := func(quantity jsonld.Node) bool {
		return ParsePrice(cmp.Or(quantity.Text("minValue"), quantity.Text("value")), "").Amount > 1
	}
	return n["validForMemberTier"] != nil || n["billingDuration"] != nil || n["priceComponentType"] != nil ||
		n.Is("ChargeSpecification") || slices.ContainsFunc(s.Nodes(n, "eligibleQuantity"), isBulk)
}

// pieceCode matches UN/CEFACT's codes for one piece.
var pieceCode = regexp.MustCompile(`^(?:C62|EA|H87|NAR|PCE|PR|SET)?$`)

// isRate reports whether a price is that of a kilogram or the like. With a valueReference, the
// quantity is the product's own, and the reference is what to compare it by.
func (s schema) isRate(n jsonld.Node) bool {
	isMeasure := func(quantity jsonld.Node) bool {
		unit := cmp.Or(quantity.Text("unitCode"), quantity.Text("unitText"))
		isPiece := (pieceCode.MatchString(unit) || piece.MatchString(unit)) && ParsePrice(quantity.Text("value"), "").Amount <= 1
		return !isPiece && quantity["valueReference"] == nil
	}
	return n.Text("referenceQuantity") != "" && s.Nodes(n, "referenceQuantity") == nil ||
		slices.ContainsFunc(append(s.Nodes(n, "referenceQuantity"), n), isMeasure)
}

// term returns the name of an enumeration's member in lower case, be it given as a word, a URL or an @id.
func term(n jsonld.Node, key string) string {
	text := n.Text(key)
	for _, inner := range (&jsonld.Graph{}).Nodes(n, key) {
		text = cmp.Or(text, inner.Text("@id"), inner.Text("name"), inner.Text("@type"))
	}
	return strings.ToLower(text[strings.LastIndexAny(text, "/:#")+1:])
}

// figuresOf returns a node's price, or the ends of its range.
func figuresOf(n jsonld.Node) []string {
	for _, keys := range [][]string{{"lowPrice", "highPrice"}, {"price"}, {"minPrice", "maxPrice"}} {
		if isPriced(n.Text(keys[0])) {
			return slices.DeleteFunc([]string{n.Text(keys[0]), n.Text(keys[len(keys)-1])}, func(figure string) bool { return !isPriced(figure) })
		}
	}
	return nil
}

// isPriced is false for a zero too, which shops write where they state no price.
func isPriced(figure string) bool {
	return strings.ContainsFunc(figure, func(r rune) bool { return unicode.IsDigit(r) && asciiDigit(r) != '0' })
}

// withCurrency adds the currency that a field of its own gives to a price.
func withCurrency(price, currency string) string {
	if len(currency) == len("USD") && !hasSymbol(currency) {
		currency = strings.ToUpper(currency)
	}
	if price == "" || strings.Contains(price, currency) {
		return price
	}
	return price + " " + currency
}

package products

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/currency"
	"golang.org/x/text/unicode/norm"

	"github.com/thresh/thresh/internal/protocol/weburl"
)

// Money is a price as far as it is beyond doubt. An unknown amount is 0, and an unknown currency "".
type Money struct {
	Amount   float64
	Currency string // in ISO 4217
}

// signs gives the currency of each sign, a longer before one that it holds. Those of several currencies have none.
var signs = [][2]string{
	{"US$", "USD"}, {"CA$", "CAD"}, {"AU$", "AUD"}, {"NZ$", "NZD"}, {"HK$", "HKD"}, {"MX$", "MXN"}, {"NT$", "TWD"},
	{"A$", "AUD"}, {"C$", "CAD"}, {"R$", "BRL"}, {"S$", "SGD"}, {"$", "USD"},
	{"€", "EUR"}, {"£", "GBP"}, {"₹", "INR"}, {"₩", "KRW"}, {"₽", "RUB"}, {"₺", "TRY"}, {"₪", "ILS"}, {"₴", "UAH"}, {"₫", "VND"},
	{"₱", "PHP"}, {"฿", "THB"}, {"円", "JPY"}, {"zł", "PLN"}, {"Kč", "CZK"}, {"руб", "RUB"}, {"Euro", "EUR"}, {"euro", "EUR"},
	{"¥", ""}, {"元", ""}, {"kr", ""}, {"Rs", ""},
}

var (
	figure       = regexp.MustCompile(`\d{1,3}(?:[ '’]\d{3})+(?:[.,]\d{1,2})?\b|\d+(?:[.,]\d+)*|[.,]\d\d\b`)
	noPrice      = regexp.MustCompile(`(?i)\d[\d.,]* ?%|(?:/|\bper\b|\bpro\b) ?\d*[\d.,]* ?\pL+`) // a tax rate, or what it is the price of
	signAsPoint  = regexp.MustCompile(`^(\d+)€(\d\d)$`)
	rangeWord    = regexp.MustCompile(`(?i)[-–—~]|\b(?:to|bis|tot)\b| [aà] `)
	currencyCode = regexp.MustCompile(`(?:^|\P{L})([A-Z]{3})(?:\P{L}|$)`)
	otherDollars = regexp.MustCompile(`\.(?:ar|au|ca|cl|co|hk|mx|nz|sg|tw)$`)
	inThousands  = regexp.MustCompile(`^[1-9]\d{0,2}(?:[.,]\d{2,3})*[.,]\d{3}$`)
)

// ParsePrice reads a price as a shop writes it. Of a range it gives the lowest.
func ParsePrice(text, shop string) Money {
	const longest = 200
	if len(text) > longest {
		return Money{}
	}
	text = signAsPoint.ReplaceAllString(strings.TrimSpace(norm.NFKC.String(text)), "$1,$2 €")
	sign, code := currencyIn(text)
	if sign == "$" && otherDollars.MatchString(weburl.Hostname(shop)) {
		code = ""
	}
	text = noPrice.ReplaceAllString(text, "")
	places := figure.FindAllStringIndex(text, -1)
	var amounts []float64
	for _, at := range places {
		signLeads := sign != "" && strings.Contains(text[:at[0]], sign)
		amounts = append(amounts, amountOf(text[at[0]:at[1]], sign, code, signLeads))
	}
	isRange := len(places) == 2 && rangeWord.MatchString(text[places[0][1]:places[1][0]])
	if len(amounts) == 0 || strings.HasPrefix(text, "-") || !isRange && slices.Min(amounts) != slices.Max(amounts) {
		return Money{Currency: code}
	}
	return Money{Amount: slices.Min(amounts), Currency: code}
}

// currencyIn returns the code or sign that a text has, and the currency that this stands for.
func currencyIn(text string) (sign, code string) {
	for _, m := range currencyCode.FindAllStringSubmatch(text, -1) {
		if _, err := currency.ParseISO(m[1]); err == nil {
			return m[1], m[1]
		}
	}
	for _, pair := range signs {
		if strings.Contains(text, pair[0]) {
			return pair[0], pair[1]
		}
	}
	return "", ""
}

// amountOf returns the value of a figure, or 0 if that is in doubt.
func amountOf(figure, sign, code string, signLeads bool) float64 {
	figure = keep(figure, func(r rune) bool { return isDigit(r) || r == '.' || r == ',' })
	whole, fraction := figure, ""
	last := strings.LastIndexAny(figure, ".,")
	switch marks := keep(figure, func(r rune) bool { return !isDigit(r) }); {
	case marks == "":
	case len(marks) == 1 && inThousands.MatchString(figure):
		if !partsThousands(marks, sign, code, signLeads) {
			return 0
		}
	case len(marks) == 1 || marks[len(marks)-1] != marks[0]:
		whole, fraction = figure[:last], figure[last+1:]
	}
	if strings.ContainsAny(whole, ".,") && !inThousands.MatchString(whole) {
		return 0
	}
	amount, _ := strconv.ParseFloat(cmp.Or(keep(whole, isDigit), "0")+"."+fraction+"0", 64) // It has only digits.
	return amount
}

// partsThousands reports whether the one mark in a figure such as 1.299 surely does so. Fuel, parts and
// the dinars are priced to three decimals, with the mark that the currency's users write as a point.
func partsThousands(mark, sign, code string, signLeads bool) bool {
	switch {
	case sign == "", slices.Contains([]string{"BHD", "IQD", "JOD", "KWD", "LYD", "OMR", "TND"}, code):
		return false
	case code == "EUR":
		return mark == "." || signLeads
	case sign == "$", slices.Contains([]string{"USD", "GBP", "CAD", "AUD", "NZD", "INR"}, code):
		return mark == ","
	}
	return true
}

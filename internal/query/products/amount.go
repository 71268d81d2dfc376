package products

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// surePoint is the Arabic decimal separator. Unlike a point or a comma it never parts thousands,
// so it also stands for what else is beyond doubt, such as the step up to raised cents.
const surePoint = "٫"

var (
	raisedCents   = regexp.MustCompile(`(\d)[.,]?([⁰¹²³⁴-⁹]{2})`)
	footnote      = regexp.MustCompile(`(^|[^` + surePoint + `⁰¹²³⁴-⁹])[⁰¹²³⁴-⁹]+`)
	symbolAsPoint = regexp.MustCompile(`^([\d. ]*\d) ?(\p{Sc}) ?(\d\d)$`) // 12€99
	apostrophes   = strings.NewReplacer("’", "'", "‘", "'", "ʼ", "'", "´", "'", "`", "'", "٬", "'", "،", ",", "−", "-")

	scientific  = regexp.MustCompile(`^\d(?:[.,]\d+)?[eE][+-]?\d\d?$`)
	inThousands = regexp.MustCompile(`^[1-9]\d{0,2}(?:[.,]\d{2,3})*[.,]\d{3}$`)
	// plainInDoubt is a number for machines that people may read as thousands.
	plainInDoubt = regexp.MustCompile(`(?:^| )[1-9]\d{0,2}\.\d{3}(?: |$)`)
)

// toASCIIFigures spells digits, spaces and apostrophes as ASCII does, and drops footnotes and invisible marks.
func toASCIIFigures(text string) string {
	if strings.ContainsFunc(text, func(r rune) bool { return unicode.Is(unicode.No, r) }) {
		text = footnote.ReplaceAllString(raisedCents.ReplaceAllString(text, "$1"+surePoint+"$2"), "$1")
	}
	text = strings.Map(func(r rune) rune {
		switch {
		case unicode.Is(unicode.Cf, r):
			return -1
		case unicode.IsDigit(r):
			return asciiDigit(r)
		}
		return r
	}, norm.NFKC.String(apostrophes.Replace(text)))
	return strings.Join(strings.Fields(text), " ")
}

// asciiDigit relies on Unicode's promise that each script's digits run from 0 to 9.
func asciiDigit(r rune) rune {
	zero := r
	for unicode.IsDigit(zero - 1) {
		zero--
	}
	return '0' + (r-zero)%10
}

// amountOf returns the value of a figure, or 0 if that is in doubt. It asks partsThousands about
// the one mark in a figure such as 1.299.
func amountOf(figure string, partsThousands func(mark string) bool) float64 {
	if scientific.MatchString(figure) {
		amount, _ := strconv.ParseFloat(strings.Replace(figure, ",", ".", 1), 64) // The pattern has checked it.
		return amount
	}
	whole, fraction, hasPoint := strings.Cut(figure, surePoint)
	marks := keep(whole, func(r rune) bool { return !isDigit(r) })
	switch {
	case hasPoint || !strings.ContainsAny(marks, ".,"):
	case len(marks) == 1 && inThousands.MatchString(whole):
		if !partsThousands(marks) {
			return 0
		}
	case len(marks) == 1 || marks[len(marks)-1] != marks[0]:
		whole, fraction, _ = strings.Cut(whole, marks[len(marks)-1:])
	}
	if strings.ContainsAny(whole, ".,") && !inThousands.MatchString(whole) {
		return 0
	}
	amount, _ := strconv.ParseFloat(cmp.Or(keep(whole, isDigit), "0")+"."+fraction, 64) // It is 0 if the fraction has another mark.
	return amount
}

// partsThousands reports whether the one mark in a figure such as 1.299 surely does so. Fuel, parts and
// the dinars are priced to three decimals, with the mark that the currency's users write as a point.
func (d denomination) partsThousands(mark string, signLeads bool, home country) bool {
	isEnglish := signLeads && mark == "," && home.point != "," // as in €1,299
	mayBePoint := func(code string) bool {
		decimals := decimalsOf(code)
		return decimals > 2 || decimals > 0 && mark == pointOf(code, home) && !isEnglish
	}
	return len(d.likely) > 0 && !slices.ContainsFunc(d.likely, mayBePoint)
}

// plainPrice takes a price from a field for machines, where a point is the decimal one, and respells
// 19.990 as 19.99 and 1.299 as 1.2990. Shops whose currency has no cents write their thousands there
// as they do for people, as in 19.990 CLP.
func plainPrice(price string) string {
	if !plainInDoubt.MatchString(price) {
		return price
	}
	if code := ParsePrice(price, "").Currency; decimalsOf(code) == 0 && pointOf(code, country{}) == "," {
		return price
	}
	return plainInDoubt.ReplaceAllStringFunc(price, func(figure string) string {
		digits := strings.TrimSpace(figure)
		return strings.Replace(figure, digits, strings.TrimSuffix(digits+"0", "00"), 1)
	})
}

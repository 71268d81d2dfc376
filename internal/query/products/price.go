package products

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// A price is cut into figures and words. The words beside its figures give the currency
// (currency.go), whose habits then settle what a point or a comma means (amount.go).
// "ab 1.299 € (12,99 €/kg) inkl. 19% USt" loses its rates, and the sign makes 1299 of what is left.

// Money is a price as far as it is beyond doubt. An unknown amount is 0, and an unknown currency "".
type Money struct {
	Amount   float64
	Currency string // in ISO 4217
}

var (
	token = regexp.MustCompile(`\d(?:[.,]\d+)?[eE](?:[+-]\d\d?|\d)\b` + // 1.295E+02
		`|\d{1,3}(?:[ ']\d{3})+(?:[.,٫]\d+)?\d*|\d+(?:[.,٫]\d+)*` + // 1 299,50 and 1.299,50
		`|\b[SB]/\.?|\p{Han}|[\p{Latin}\p{Sc}]+(?:\.\p{Latin}\b)*|[^\PL\p{Latin}\p{Han}][\pL\pM.]*`) // a word or a sign
	endsInCents = regexp.MustCompile(`[.,]\d\d$`)
	notAmerican = regexp.MustCompile(`\d,\d\d(?:$|[^\d,])|\.\d{3}\.`) // as Quebec and South America write their $
	bareCents   = regexp.MustCompile(`(^|[$ ])\.(\d)`)
	percentage  = regexp.MustCompile(`-?\d[\d.,]* ?%`)
	negative    = regexp.MustCompile(`^(?:-|\(\P{L}*\)$|\D*-\p{Sc}?\d)`)
	rangeWord   = regexp.MustCompile(`(?i)[-–—~〜]|(?:^| )(?:to|bis|tot|till|a|à|до) `)

	// per is what a rate is the price of. Only a piece leaves it the price of the product.
	per   = regexp.MustCompile(`(?i)^[^\pL\d]*?(?:/|(?:per|pro|je|par|por|al|le|la|an?|за) ) ?(\d[\d.,]*)? ?(\pL+)`)
	piece = regexp.MustCompile(`(?i)^(?:ea|each|item|piece|pcs?|unit|pack|pair|set|box|st|stk|stück|stuk|pièce|unité|ud|unidad|pz|szt|ks|шт|個|件)$`)
	// notInFull are the words after which a figure is not the amount to pay.
	notInFull = regexp.MustCompile(`(?i)^(?:[kmbpc]|¢|ct|cents?|pence|mil|mio|mln|bn|[mb]illions?|lakhs?|lacs?|cr|crores?|rb|ribu|jt|juta|` +
		`тыс|млн|[万萬千億亿]|[만천억].*|monthly)\.?$`)
)

// part is a figure or a word, with the text that lies between it and the next.
type part struct {
	text, gap string
	end       int
}

func (p part) isFigure() bool { return p.text != "" && isDigit(rune(p.text[0])) }

// isCapitals is true of the "US" in "US $5".
func (p part) isCapitals() bool {
	return p.text != "" && len(p.text) <= len("USD") && !strings.ContainsFunc(p.text, func(r rune) bool { return !unicode.IsUpper(r) })
}

// written is a price in its parts.
type written struct {
	text  string
	parts []part
}

func cutPrice(text string) written {
	text = percentage.ReplaceAllString(toASCIIFigures(text), "")
	text = symbolAsPoint.ReplaceAllString(strings.TrimSpace(text), "$1"+surePoint+"$3 $2")
	w := written{text: bareCents.ReplaceAllString(text, "${1}0.$2")} // After a letter, as in Rs.99, a dot ends a word.
	for i, at := range token.FindAllStringIndex(w.text, -1) {
		if i > 0 {
			w.parts[i-1].gap = w.text[w.parts[i-1].end:at[0]]
		}
		w.parts = append(w.parts, part{text: w.text[at[0]:at[1]], end: at[1]})
	}
	return w
}

// at returns the empty part beyond either end.
func (w written) at(i int) part {
	if i < 0 || i >= len(w.parts) {
		return part{}
	}
	return w.parts[i]
}

// signAt reads a part as a sign, with the capitals on its far side if they belong to it.
func (w written) signAt(i, outward int) sign {
	text := w.at(i).text
	if symbol := strings.IndexFunc(text, isSymbol); symbol > len("USD") {
		text = text[symbol:] // A word has run into it.
	}
	if far := w.at(i + outward); far.isCapitals() && hasSymbol(text) {
		// Unknown capitals, as in CDN $5, leave a dollar in doubt.
		if longer := signOf(far.text + text); longer.codes != nil || text == "$" {
			return longer
		}
	}
	return signOf(text)
}

// figure is an amount as written, with what stands beside it.
type figure struct {
	part
	signs     []sign
	signLeads bool
	isRate    bool // as for a kilogram or a month
	isInDoubt bool
	reach     int // where its signs end, or what it is the price of
}

// figures returns the amounts, without the quantities that they are for.
func (w written) figures() (figures []figure) {
	reach := 0
	for i, p := range w.parts {
		if p.isFigure() && p.end > reach {
			figures = append(figures, w.figureAt(i))
			reach = figures[len(figures)-1].reach
		}
	}
	return figures
}

func (w written) figureAt(i int) figure {
	f := figure{part: w.parts[i], reach: w.parts[i].end}
	before, after := w.signAt(i-1, -1), w.signAt(i+1, 1)
	if before.text == "$" && w.at(i+1).isCapitals() {
		after = signOf(w.at(i+1).text + "$")
	}
	if f.signLeads = before.exists(); f.signLeads {
		f.signs = append(f.signs, before)
	}
	rest := w.at(i + 1)
	leadsNext := f.signLeads && w.at(i+2).isFigure() && rest.gap == ""
	if after.exists() && !strings.Contains(f.gap, "/") && !leadsNext {
		f.signs = append(f.signs, after)
		f.reach = rest.end
		rest = w.at(i + 2)
	}
	if m := per.FindStringSubmatch(w.text[f.reach:]); m != nil && !isSecondPrice(m[1], m[2]) {
		f.isRate = m[1] != "" && m[1] != "1" || !piece.MatchString(m[2])
		f.reach += len(m[0])
		return f
	}
	isCount := f.signs == nil && rest.text != "" && !rest.isFigure() && !endsInCents.MatchString(f.text) && !rangeWord.MatchString(rest.text+" ")
	hasStrayDot := w.at(i-1).gap == "." && hasSymbol(before.text) // ₹.99 may be either.
	f.isInDoubt = notInFull.MatchString(w.at(i+1).text) || strings.EqualFold(rest.text, "off") || isCount || hasStrayDot
	return f
}

// isSecondPrice tells the end of "10 a 20 EUR" from that of "10 € al 100 g".
func isSecondPrice(quantity, unit string) bool {
	return quantity != "" && len(unit) > 1 && meaningsOf(unit) != nil
}

// looksLikePrice reports whether a text is one amount or a range, with a sign. What its marks mean may be in doubt.
func looksLikePrice(text string) bool {
	w := cutPrice(text)
	figures := w.figures()
	return w.amount(figures, func(string) bool { return true }) > 0 && signsOf(figures) != nil
}

func signsOf(figures []figure) (signs []sign) {
	for _, f := range figures {
		signs = append(signs, f.signs...)
	}
	return signs
}

// amount returns what the figures agree on, or the lower end of their range, or 0.
func (w written) amount(figures []figure, partsThousands func(mark string) bool) float64 {
	figures = slices.DeleteFunc(slices.Clone(figures), func(f figure) bool { return f.isRate })
	var amounts []float64
	for _, f := range figures {
		if f.isInDoubt {
			return 0
		}
		amounts = append(amounts, amountOf(f.text, partsThousands))
	}
	isRange := len(figures) == 2 && rangeWord.MatchString(w.text[figures[0].end:figures[1].end])
	if len(amounts) == 0 || negative.MatchString(w.text) || !isRange && slices.Min(amounts) != slices.Max(amounts) {
		return 0
	}
	return slices.Min(amounts)
}

// ParsePrice reads a price as a shop writes it. Of a range it gives the lowest.
func ParsePrice(text, shop string) Money {
	const longest = 200
	if text == "" || len(text) > longest {
		return Money{}
	}
	w, home := cutPrice(text), countryOf(shop)
	figures := w.figures()
	d := denominationOf(signsOf(figures), home)
	if len(figures) > 1 && signsOf(figures) != nil && d.likely == nil { // They are in different currencies.
		return Money{}
	}
	amount := w.amount(figures, func(mark string) bool { return d.partsThousands(mark, figures[0].signLeads, home) })
	if d.isAssumed && notAmerican.MatchString(w.text) {
		d.code = ""
	}
	return Money{Amount: amount, Currency: d.code}
}

package products

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/thresh/thresh/internal/files/textfile"
)

// A table does not say whether it was written for people or for machines, so a bare 2.500 in it may
// be either number. The other prices of its column may tell.

// cell is a file's price, and the currency that another field gives it.
type cell struct {
	text, currency string
	isNumber       bool // in JSON
}

var decimalMark = regexp.MustCompile(`^(?:[\d.,]*([.,])\d\d?|(?:0|\d{4,})([.,])\d+)$`)

// pointIn returns the decimal mark of a column's bare figures, or "" unless they show just one.
func pointIn(column []cell) string {
	marks := map[string]bool{}
	for _, c := range column {
		if m := decimalMark.FindStringSubmatch(c.text); m != nil && !c.isNumber {
			marks[m[1]+m[2]] = true
		}
	}
	switch {
	case marks["."] == marks[","]:
		return ""
	case marks["."]:
		return "."
	}
	return ","
}

// price spells a cell so that [ParsePrice] reads it as its column means it, or else finds it in doubt.
func (c cell) price(point string) string {
	price := withCurrency(c.text, c.currency)
	switch {
	case c.isNumber:
		return plainPrice(price)
	case !inThousands.MatchString(c.text) || strings.Count(c.text, ".") != 1 || strings.Contains(c.text, ","):
		return price
	case point == ".":
		return plainPrice(price)
	case point == ",":
		return withCurrency(c.text+",00", c.currency)
	case ParsePrice(plainPrice(price), "") != ParsePrice(price, "") && ParsePrice(price, "").Amount > 0:
		return c.text // The currency's habits would settle what only the file's writer knows.
	}
	return price
}

// restoreGTINs undoes a spreadsheet's scientific notation. It drops a GTIN that has lost digits to
// it, since what is left is the same for all of a maker's products.
func restoreGTINs(attributes map[string]string) (err error) {
	for name, value := range attributes {
		if !scientific.MatchString(value) || !gtinKey.MatchString(textfile.FieldName(name)) {
			continue
		}
		attributes[name] = strconv.FormatFloat(amountOf(value, nil), 'f', 0, 64)
		mantissa, _, _ := strings.Cut(strings.ToUpper(value), "E")
		if len(keep(mantissa, isDigit)) < len(attributes[name]) {
			delete(attributes, name)
			err = fmt.Errorf("the %s %s has lost digits and is ignored; save that column as text", name, value)
		}
	}
	return err
}

package products

import (
	"slices"
	"strings"

	"github.com/thresh/thresh/internal/files/textfile"
)

// gtinsIn returns the valid GTINs among some attributes, sorted and without leading zeros: a UPC is
// an EAN less its first zero, and a spreadsheet drops more.
func gtinsIn(attributes map[string]string) (gtins []string) {
	for name, value := range attributes {
		if !gtinKey.MatchString(textfile.FieldName(name)) {
			continue
		}
		candidates := append(strings.FieldsFunc(value, func(r rune) bool { return !isDigit(r) }), keep(value, isDigit))
		for _, digits := range slices.DeleteFunc(candidates, func(digits string) bool { return !isGTIN(digits) }) {
			gtins = append(gtins, strings.TrimLeft(digits, "0"))
		}
	}
	return set(gtins)
}

// isGTIN checks the length and the last digit (GS1 General Specifications, section 7.9). Zeros are a placeholder.
func isGTIN(digits string) bool {
	sum := 0
	for i := range len(digits) {
		sum += int(digits[len(digits)-1-i]-'0') * (1 + 2*(i%2))
	}
	isLong := 11 <= len(digits) && len(digits) <= 14
	return (isLong || len(digits) == 8) && sum > 0 && sum%10 == 0
}

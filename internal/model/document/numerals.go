package document

import (
	"strconv"
	"strings"
)

var romans = []struct {
	value   int
	letters string
}{
	{1000, "M"}, {900, "CM"}, {500, "D"}, {400, "CD"}, {100, "C"}, {90, "XC"},
	{50, "L"}, {40, "XL"}, {10, "X"}, {9, "IX"}, {5, "V"}, {4, "IV"}, {1, "I"},
}

// Numeral spells the number of an item in the style whose first is "a", "A", "i" or "I". In any other style,
// and where that has no form for it, it has digits.
func Numeral(number int, style string) string {
	const letters, largestRoman = 26, 3999
	text := ""
	switch {
	case number > 0 && strings.EqualFold(style, "a"):
		for ; number > 0; number = (number - 1) / letters {
			text = string(rune('A'+(number-1)%letters)) + text
		}
	case number > 0 && number <= largestRoman && strings.EqualFold(style, "i"):
		for _, r := range romans {
			text += strings.Repeat(r.letters, number/r.value)
			number %= r.value
		}
	default:
		return strconv.Itoa(number)
	}
	if style == strings.ToLower(style) {
		return strings.ToLower(text)
	}
	return text
}

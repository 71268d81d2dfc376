package products

import "testing"

func TestParsePrice(t *testing.T) {
	for text, want := range map[string]Money{
		"1.299,00 €":           {1299, "EUR"},
		"$1,299":               {1299, "USD"},
		"1\u00a0299,50 zł":     {1299.5, "PLN"},
		"CHF 1'299.90":         {1299.9, "CHF"},
		"₹1,29,900":            {129900, "INR"},
		"12€99":                {12.99, "EUR"},
		"9,99 € inkl. 19% USt": {9.99, "EUR"},
		"$25 – $19.50":         {19.5, "USD"},
		"¥500":                 {500, ""},
		"1.299":                {},
		"KWD 1.250":            {0, "KWD"},
		"$30 $25":              {0, "USD"},
		"-5 €":                 {0, "EUR"},
		"on request":           {},
	} {
		if got := ParsePrice(text, "shop.example"); got != want {
			t.Errorf("%q: got %v, want %v", text, got, want)
		}
	}
	if got := ParsePrice("$20", "shop.example.ca"); got != (Money{Amount: 20}) {
		t.Errorf("a Canadian shop's dollar: got %v", got)
	}
}

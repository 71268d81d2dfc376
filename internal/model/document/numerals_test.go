package document

import "testing"

func TestNumerals(t *testing.T) {
	for _, c := range []struct {
		number      int
		style, want string
	}{{3, "", "3"}, {1, "a", "a"}, {27, "A", "AA"}, {1994, "I", "MCMXCIV"}, {4, "i", "iv"}, {0, "a", "0"}, {4000, "i", "4000"}} {
		if got := Numeral(c.number, c.style); got != c.want {
			t.Errorf("%d in style %q: got %q", c.number, c.style, got)
		}
	}
}

package robots

import "testing"

func TestDirectives(t *testing.T) {
	for value, want := range map[string][2]bool{
		"none":                        {true, true},
		"NoIndex; follow":             {true, false},
		"otherbot: noindex, nofollow": {},
		"thresh: nofollow":            {false, true},
		"max-image-preview: none":     {},
	} {
		if noIndex, noFollow := Directives(value); [2]bool{noIndex, noFollow} != want {
			t.Errorf("%q: got %v, %v", value, noIndex, noFollow)
		}
	}
}

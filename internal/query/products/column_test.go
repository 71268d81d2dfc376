package products

import (
	"slices"
	"strings"
	"testing"
)

func TestAColumnSaysWhatItsPointsMean(t *testing.T) {
	for rows, want := range map[string]float64{
		"2.500;USD\nb;y;19,99;USD": 2500,
		"2.500;EUR\nb;y;19.99;EUR": 2.5,
		"2.500;EUR\nb;y;0.125;EUR": 2.5,
		"2.500;EUR\nb;y;19;EUR":    0,
		"2.500;CLP\nb;y;19;CLP":    2500,
	} {
		offers, err := Read(strings.NewReader("shop;title;price;currency\na;x;"+rows), "offers.csv", func(err error) { t.Error(err) })
		if err != nil || ParsePrice(offers[0].Price, "a").Amount != want {
			t.Errorf("%q: got %v and %v, want %v", rows, offers, err, want)
		}
	}
}

func TestGTINsInScientificNotation(t *testing.T) {
	var faults []string
	file := "shop,title,ean\na,x,4.006381333931E+12\nb,y,4.00638E+12\n"
	offers, err := Read(strings.NewReader(file), "offers.csv", func(err error) { faults = append(faults, err.Error()) })
	if err != nil || len(offers) != 2 || offers[0].Attributes["ean"] != "4006381333931" || len(offers[1].Attributes) > 0 {
		t.Errorf("got %v and %v", offers, err)
	}
	if want := []string{"offers.csv:3: the ean 4.00638E+12 has lost digits and is ignored; save that column as text"}; !slices.Equal(faults, want) {
		t.Errorf("got %q", faults)
	}
}

package products

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"testing"
)

func TestNearMissesStayApart(t *testing.T) {
	gtin := func(code string) map[string]string { return map[string]string{"gtin": code} }
	for name, offers := range map[string][]Offer{
		"two GTINs by way of a third": {
			{Shop: "a", Title: "Orla Kettle K9000", Attributes: gtin("012345678905")},
			{Shop: "b", Title: "Orla Kettle K9000"},
			{Shop: "c", Title: "Orla Kettle K9000", Attributes: gtin("4006381333931")},
		},
		"a dearer model": {
			{Shop: "a", Title: "Orla Stand Mixer steel bowl red", Price: "€200"},
			{Shop: "b", Title: "Orla Stand Mixer, red, steel bowl", Price: "€205"},
			{Shop: "c", Title: "Orla Stand Mixer Max steel bowl red", Price: "€290"},
		},
		"an accessory": {
			{Shop: "a", Title: "Orla Stand Mixer red", Price: "€200"},
			{Shop: "b", Title: "Orla Stand Mixer red", Price: "€205"},
			{Shop: "c", Title: "Dust cover for Orla Stand Mixer red", Price: "€12"},
		},
	} {
		if got := Match(offers).Clusters; !slices.Equal(got, []int{0, 0, 2}) {
			t.Errorf("%s: got %v", name, got)
		}
	}
}

func televisions() (offers []Offer, gold []string) {
	for i := range 40 {
		for shop, pattern := range []string{"Acme %dinch LED TV QX%d00", "ACME %dinch television QX%d00 black"} {
			offers = append(offers, Offer{Shop: strconv.Itoa(shop), Title: fmt.Sprintf(pattern, 30+i%7, 10+i), Price: strconv.Itoa(300 + 90*shop)})
			gold = append(gold, strconv.Itoa(i))
		}
	}
	return offers, gold
}

func TestThePartsOfAScoreAddUp(t *testing.T) {
	offers, _ := televisions()
	links := slices.Concat(Match(offers).Links, DefaultMSMP().Match(offers).Links)
	if len(links) < 40 {
		t.Fatalf("only %d links", len(links))
	}
	for _, l := range links {
		sum := 0.0
		for _, part := range regexp.MustCompile(`[-+]\d\.\d\d`).FindAllString(l.Why, -1) {
			points, _ := strconv.ParseFloat(part, 64)
			sum += points
		}
		if math.Abs(sum-l.Score) > 1e-9 {
			t.Errorf("%s is not %f", l.Why, l.Score)
		}
	}
}

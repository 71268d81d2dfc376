package products

import (
	"slices"
	"strings"
	"testing"
)

// offersIn reads offers of the form "title @ price @ name=value", parted by " | ". Shops gives a letter for each.
func offersIn(shops, line string) (offers []Offer) {
	for i, text := range strings.Split(line, " | ") {
		fields := append(strings.Split(text, " @ "), "")
		o := Offer{Shop: shops[i : i+1], Title: fields[0], Attributes: map[string]string{}}
		for _, field := range fields[1:] {
			if name, value, ok := strings.Cut(field, "="); ok {
				o.Attributes[name] = value
			} else if field != "" {
				o.Price = field
			}
		}
		offers = append(offers, o)
	}
	return offers
}

func TestVariantsInTwoShopsStayApart(t *testing.T) {
	for _, line := range []string{
		"Borel Comet S24 256GB Onyx Black | Borel Comet S24+ 256GB Onyx Black",
		"Borel Comet S24 5G Smartphone, 256 GB, black | Borel Comet S24+ (256GB) Black, unlocked",
		"Borel Comet S24 128GB grey | Borel Comet S23 128GB grey",
		"Borel Comet A54 128GB grey | Borel Comet M54 128GB grey",
		"Corvid Phone 15 128 GB black | Corvid Phone 15 Pro 128 GB black",
		"Corvid Phone 15 Pro 256GB titanium @ €1199 | Corvid Phone 15 Pro Max Smartphone 256 GB titanium @ €1299",
		"Corvid Phone 13 mini, 128 GB, blue | Phone 13, 128 GB, blue",
		"Corvid Slate T14s Gen 4 256 GB | Corvid Slate T14s Gen 4 1 TB",
		"Corvid Slate T14s Gen 4 laptop | Corvid Slate T14 Gen 4 laptop",
		"Corvid Slate T14s Gen 4 @ size=256 GB | Corvid Slate T14s Gen 4 1 TB",
		"Acme Play OLED console white | Acme Play Lite console white",
		"Acme Play OLED handheld games console, white @ €349 | Acme Play Lite console (white) @ €219",
		"Acme Box Series X console | Acme Box Series S console",
		"Acme Station 5 console @ €549 | Acme Station 5 Digital Edition console @ €449",
		"Orla WH-900XM5 headphones black @ €299 | Orla WH-900XM5 wireless headphones silver @ €299",
		"Orla WH-900XM5 headphones black | Orla WH-900XM4 headphones black",
		"Orla WH-900XM5 headphones @ €299 | Hard case for Orla WH-900XM5 headphones @ €19",
		"Fenn Glide 40 running shoe men's size 42 | Fenn Glide 40 running shoe men's size 43",
		"Fenn Glide 40 running shoe men's blue | Fenn Glide 40 running shoe women's blue",
		"Fenn Glide 40 Laufschuh Herren Gr. 42 | Fenn Glide 40 Laufschuh Herren Gr. 42,5",
		"Fenn Glide trail shoe @ color=red | Fenn Glide trail shoe @ color=blue",
		"Fenn merino crew shirt navy XL | Fenn merino crew shirt navy XXL",
		"Hale Farm butter salted 250 g | Hale Farm butter unsalted 250g",
		"Hale Cola 6 x 330 ml cans | Hale Cola 24 x 330 ml cans",
		"Hale Cola 330 ml can @ €0.99 | Hale Cola 330 ml can, pack of 24 @ €17.99",
		"Hale Cola Zero 1,5 l Flasche | Hale Cola 1,5 l Flasche",
		"Café Miro grains arabica bio 500 g | Café Miro grains arabica bio 1 kg",
		"Leche Valdés entera botella 1,5 L | Leche Valdés desnatada botella 1,5 L",
		"The Salt Road, Volume 2, by Ida Marsh | The Salt Road, Volume 3, by Ida Marsh",
		"The Salt Road by Ida Marsh (paperback) | The Salt Road by Ida Marsh (hardcover)",
		"Kingdoms of Ash II strategy game | Kingdoms of Ash III strategy game",
		"Torv Akku-Bohrschrauber TSR 12V-15 solo | Torv Akku-Bohrschrauber TSR 18V-55 solo",
		"Torv HSS drill bit 6.5 mm | Torv HSS drill bit 65 mm",
		"Torv socket wrench 1/2 inch drive | Torv socket wrench 1/4 inch drive",
		"Смартфон Борел Комета 12 128 ГБ чёрный | Смартфон Борел Комета 12 256 ГБ чёрный",
		"星河手机14 256GB 黑色 | 星河手机14 256GB 白色",
		"هاتف بوريل كوميت أسود ١٢٨ جيجابايت | هاتف بوريل كوميت أسود ٢٥٦ جيجابايت",
		"Corvid Book Pro 14 inch M3 Pro 512GB black | Corvid Book Pro 14 inch M3 Max 512GB black",
		"Borel Comet Tab S9 FE 128GB grey | Borel Comet Tab S9 FE+ 128GB grey",
		"Borel SM-S921B Comet 8GB 128GB black | Borel Comet SM-S921B 8GB RAM 256GB black smartphone",
		"Fenn 501 straight jeans W32 L34 | Fenn 501 straight jeans W34 L32",
		"Torv alkaline AA batteries pack of 8 | Torv alkaline AA batteries 12 pack",
		"Hale Cola Original 330ml | Hale Cola Original 6 x 330ml",
		"Miro Arpeggio 10 capsules | Miro Arpeggio Decaffeinato 10 capsules",
		"Wireless mouse, black @ brand=Orla | Wireless mouse, black @ brand=Torv",
	} {
		if r := Match(offersIn("ab", line)); len(r.Links) > 0 {
			t.Errorf("%s: %s", line, r.Links[0].Why)
		}
	}
}

func TestOneProductInOtherWordsIsFound(t *testing.T) {
	for _, line := range []string{
		"Borel Comet S24+ 256GB Onyx Black | Borel Comet S24 Plus 256 GB Onyx Black",
		"Borel Comet S24 256GB Onyx Black @ €799 | Borel Comet S24 Smartphone, Onyx Black, 256 GB @ €779",
		"Corvid Phone 15 Pro 128 GB black @ €1099 | Phone 15 Pro (128GB) - Black @ €1049",
		"Corvid Slate T14s Gen 4 @ size=1 TB | Corvid Slate T14s Gen 4 1TB",
		"Acme Play OLED console white @ €319 | Acme Play OLED white games console @ €309",
		"Acme QX4200 42 inch TV | Acme QX-4200 42 in television",
		"Orla WH-900XM5 headphones black @ €299 | Orla WH900XM5 wireless noise cancelling headphones, black @ €249",
		"Orla WH-900XM5 headphones black | Orla WH-900XM5 Kopfhörer schwarz",
		"Fenn Glide 40 running shoe men's blue | Fenn Men's Glide 40 Running Shoes, Blue",
		"Fenn Glide trail shoe @ color=red | Fenn Glide trail shoe red",
		"Hale Farm butter salted 250 g @ €2.49 | Hale Farm Salted Butter 250g @ €3.19",
		"Hale Cola Zero 1,5 l Flasche | Hale Cola Zero Flasche 1.5L",
		"Hale Farm whole milk 1 l carton | Hale Farm whole milk 1000 ml carton",
		"Café Miro grains arabica bio 500 g | Cafe Miro arabica bio en grains 500g",
		"The Salt Road by Ida Marsh (paperback) | Ida Marsh: The Salt Road, paperback",
		"Torv Akku-Bohrschrauber TSR 18V-55 solo | Torv TSR 18V-55 Akkubohrschrauber, solo",
		"Смартфон Борел Комета 12 128 ГБ чёрный | Борел Комета 12 128ГБ, чёрный",
		"星河手机14 256GB 黑色 | 星河 手机 14 黑色 256GB",
	} {
		if len(Match(offersIn("ab", line)).Links) == 0 {
			t.Error(line)
		}
	}
}

func TestARepeatIsRightOrSilent(t *testing.T) {
	for line, want := range map[string]bool{
		"Corvid Slate T14s @ €1099 @ sku=50001 | Corvid Slate T14s @ €1099 @ sku=50001":                     true,
		"Fenn Glide trail shoe @ €90 @ size=42 | Fenn Glide Trail Shoe @ €90 @ size=42":                     true,
		"Orla Kettle @ €30 @ ean=4006381333931 | Orla Kettle, brushed steel @ €30 @ ean=4006381333931":      true,
		"Corvid Slate T14s @ €1099 | Corvid Slate T14s @ €1899":                                             false,
		"Corvid Slate T14s @ €1099 @ sku=50001 | Corvid Slate T14s @ €1099 @ sku=50002":                     false,
		"Corvid Slate T14s @ €1099 @ Artikelnummer=50001 | Corvid Slate T14s @ €1099 @ Artikelnummer=50002": false,
		"Fenn GL400 shoe @ €90 @ Farbe=Blau | Fenn GL400 shoe @ €90 @ Farbe=Blau meliert":                   false,
		"Fenn GL400 shoe @ €90 @ size=42 | Fenn GL400 shoe @ €90":                                           false,
		"Fenn shirt @ ean=4006381333931 @ size=M | Fenn shirt @ ean=4006381333931 @ size=L":                 false,
		"Fenn shirt red @ ean=4006381333931 | Fenn shirt blue @ ean=4006381333931":                          false,
		"Borel Comet S24 SM921B @ €799 | Borel Comet S24+ SM921B @ €799":                                    false,
		"Torv TB200 bit 6.5 mm @ €3 | Torv TB200 bit 65 mm @ €3":                                            false,
		"Corvid Slate T14s @ 1.099 | Corvid Slate T14s @ 1.899":                                             false,
		"Gift card | Gift card": false,
	} {
		if got := len(Match(offersIn("aa", line)).Links) > 0; got != want {
			t.Errorf("%s: got %t", line, got)
		}
	}
}

func TestEachVariantFindsItsOwn(t *testing.T) {
	for _, c := range []struct {
		shops, line string
		want        []int
	}{
		{"aab", "Corvid Slate T14s @ €1099 @ size=256 GB | Corvid Slate T14s @ €1899 @ size=1 TB | Corvid Slate T14s 1 TB @ €1849", []int{0, 1, 1}},
		{"aab", "Fenn Glide Laufschuh @ Farbe=rot | Fenn Glide Laufschuh @ Farbe=blau | Fenn Glide Laufschuh blau", []int{0, 1, 1}},
		{"aab", "Fenn Glide Laufschuh @ Farbe=rot | Fenn Glide Laufschuh @ Farbe=blau | Fenn Glide Laufschuh grün", []int{0, 1, 2}},
		{"aab", "Corvid Phone 15 black 128 GB | Corvid Phone 15 black 256 GB | Corvid Phone 15 black", []int{0, 1, 2}},
		{"aab", "Orla Sweep V15 Detect | Orla Sweep V15 Detect Absolute | Orla Sweep V15 Detect Absolute vacuum", []int{0, 1, 1}},
		{"aab", "Corvid Slate T14s @ €1099 | Corvid Slate T14s @ €1899 | Corvid Slate T14s @ €1849", []int{0, 1, 1}},
		{"aab", "Fenn Glide trail shoe @ €90 @ sku=1 | Fenn Glide trail shoe @ €90 @ sku=2 | Fenn Glide trail shoe @ €85", []int{0, 1, 2}},
		{"abc", "Orla Kettle K9000 steel 1.2 l | Orla Kettle K9000 steel | Orla Kettle K9000 in steel, cordless, 1.7 l", []int{0, 0, 2}},
	} {
		if got := Match(offersIn(c.shops, c.line)).Clusters; !slices.Equal(got, c.want) {
			t.Errorf("%s: got %v", c.line, got)
		}
	}
}

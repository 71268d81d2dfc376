package products

import (
	"maps"
	"slices"
	"strings"

	"github.com/thresh/thresh/internal/files/textfile"
)

// longestOption is the most bytes of a value that names a variant. A longer one is a description.
const longestOption = 30

// addOptions adds to each title the attributes that name a variant: its size and colour, and the
// few that differ between the listings that its shop has under that title.
func addOptions(listings []listing) {
	families := map[shopItem][]*listing{}
	for i := range listings {
		l := &listings[i]
		title := shopItem{shop: l.shop, item: strings.Join(wordsIn(l.terms), " ")}
		families[title] = append(families[title], l)
	}
	for _, family := range families {
		varying := varyingIn(family)
		variesInPrice := slices.ContainsFunc(family, func(l *listing) bool { return l.priceText != family[0].priceText })
		for _, l := range family {
			l.variesInPrice = variesInPrice
			for _, name := range slices.Sorted(maps.Keys(l.attributes)) {
				if key := textfile.FieldName(name); varying[name] || optionKey.MatchString(key) {
					l.addOption(key, l.attributes[name])
				}
			}
		}
	}
}

// varyingIn returns the attributes by which some listings of one title vary. Where those are many,
// the listings are not variants but other products.
func varyingIn(family []*listing) map[string]bool {
	const most = 4
	varying := map[string]bool{}
	for _, l := range family {
		for name, value := range l.attributes {
			if first := family[0].attributes[name]; first != "" && !sameValue(first, value) && !isIdentifier(textfile.FieldName(name)) {
				varying[name] = true
			}
		}
	}
	if len(varying) > most {
		return nil
	}
	return varying
}

func isIdentifier(key string) bool {
	return key == "sku" || priceKey.MatchString(key) || gtinKey.MatchString(key)
}

func (l *listing) addOption(key, value string) {
	if len(value) > longestOption {
		return
	}
	for _, t := range termsOf(value) {
		t.option = key
		if at := l.find(t.text); at >= 0 {
			l.terms[at].option = key
		} else if t.code == "" {
			l.terms = append(l.terms, t)
		}
	}
}

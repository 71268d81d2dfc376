package products

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/thresh/thresh/internal/files/textfile"
)

// variantName matches the attributes by which a product most often comes in variants.
var variantName = regexp.MustCompile(`^(size|colou?r|capacity|storage)$`)

// Attribute is a name with its value.
type Attribute struct{ Name, Value string }

// Variants returns, for each offer, the attributes that say which variant it is: a size or colour that
// its title leaves out, and what differs among its shop's offers of the same title.
func Variants(offers []Offer) [][]Attribute {
	namesakes := map[[2]string][]int{}
	for i, o := range offers {
		key := [2]string{o.Shop, strings.ToLower(o.Title)}
		namesakes[key] = append(namesakes[key], i)
	}
	variants := make([][]Attribute, len(offers))
	for _, places := range namesakes {
		counts := map[Attribute]int{}
		for _, i := range places {
			for name, value := range offers[i].Attributes {
				counts[Attribute{Name: name, Value: value}]++
			}
		}
		for _, i := range places {
			variants[i] = variantOf(offers[i], func(a Attribute) bool { return counts[a] < len(places) })
		}
	}
	return variants
}

// variantOf puts the usual attributes first, and stops before a whole table of specifications.
func variantOf(o Offer, differs func(Attribute) bool) []Attribute {
	const most = 5
	var usual, others []Attribute
	for _, name := range slices.Sorted(maps.Keys(o.Attributes)) {
		a := Attribute{Name: name, Value: o.Attributes[name]}
		isUsual := variantName.MatchString(textfile.FieldName(name))
		switch {
		case a.Value == "":
		case isUsual && (differs(a) || !strings.Contains(spaced(o.Title), spaced(a.Value))):
			usual = append(usual, a)
		case differs(a):
			others = append(others, a)
		}
	}
	slices.SortStableFunc(others, func(a, b Attribute) int { return cmp.Compare(len(a.Value), len(b.Value)) })
	all := slices.Concat(usual, others)
	return all[:min(len(all), most)]
}

// spaced sets each word between spaces, so that size S is not found in "Shirt".
func spaced(text string) string {
	isBreak := func(r rune) bool { return textfile.IsBlank(r) || strings.ContainsRune(",()/|-", r) }
	return " " + strings.Join(strings.FieldsFunc(strings.ToLower(text), isBreak), " ") + " "
}

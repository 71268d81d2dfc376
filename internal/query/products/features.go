package products

import (
	"cmp"
	"maps"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/zeebo/xxh3"

	"github.com/thresh/thresh/internal/files/textfile"
)

// The only words that the default method knows are these names of attributes.
var (
	gtinKey   = regexp.MustCompile(`^(upc|ean|gtin|isbn)`)
	codeKey   = regexp.MustCompile(`^(mpn|(item|product|manufacturer|mfr|mfg)?(model|part)(number|no|id|name)?)$`)
	brandKey  = regexp.MustCompile(`^(brand|brandname|manufacturer|make)$`)
	priceKey  = regexp.MustCompile(`price`)
	optionKey = regexp.MustCompile(`^(colou?r|size|capacity)$`)

	measure = regexp.MustCompile(`^\d{1,4}\pL+$|^\d+x\d+`) // a number and its unit, or a size
	decimal = regexp.MustCompile(`\d+(\.\d+|,\d\d?\b)`)
)

func isBrandKey(key string) bool { return brandKey.MatchString(textfile.FieldName(key)) }

// vector is a sorted set of features with weights of length 1.
type vector []component

type component struct {
	feature int32
	weight  float32
}

func (a vector) cosine(b vector) (dot float64) {
	for i, j := 0, 0; i < len(a) && j < len(b); {
		switch {
		case a[i].feature < b[j].feature:
			i++
		case a[i].feature > b[j].feature:
			j++
		default:
			dot += float64(a[i].weight * b[j].weight)
			i++
			j++
		}
	}
	return dot
}

// vocabulary numbers features, and counts the offers that have each.
type vocabulary struct {
	numbers map[uint64]int32
	offers  []int32
}

func (v *vocabulary) vector(features []string) vector {
	if v.numbers == nil {
		v.numbers = map[uint64]int32{}
	}
	features = set(slices.Clone(features))
	out := make(vector, len(features))
	for i, feature := range features {
		hash := xxh3.HashString(feature)
		n, ok := v.numbers[hash]
		if !ok {
			n = int32(len(v.offers))
			v.numbers[hash] = n
			v.offers = append(v.offers, 0)
		}
		v.offers[n]++
		out[i].feature = n
	}
	slices.SortFunc(out, func(a, b component) int { return int(a.feature - b.feature) })
	return out
}

// among returns the sorted numbers of those features that the vocabulary has.
func (v *vocabulary) among(features []string) (numbers []int32) {
	for _, feature := range features {
		if n, ok := v.numbers[xxh3.HashString(feature)]; ok {
			numbers = append(numbers, n)
		}
	}
	return set(numbers)
}

// weigh gives each feature its inverse document frequency among n offers.
func (v *vocabulary) weigh(x vector, n int) {
	var squares float64
	for i, c := range x {
		w := math.Log(1 + float64(n)/float64(v.offers[c.feature]))
		x[i].weight = float32(w)
		squares += w * w
	}
	for i := range x {
		x[i].weight /= float32(math.Sqrt(squares))
	}
}

// listing is an offer as the default method sees it.
type listing struct {
	shop, title, priceText string
	attributes             map[string]string
	price                  Money
	variesInPrice          bool // its shop has the title at another price too

	terms               []titleTerm // of the title and the options
	tokens              []string    // the same, with each code in one piece
	text                string      // the tokens and codes, joined
	codes, gtins, brand []string    // sorted

	words, trigrams, decimals vector
	keys                      vector  // under which it is found
	described                 []int32 // the numbers of the words that its attributes have and its title lacks
}

// isCode reports whether a token looks like a model's code, and not like 1920x1080 or 120hz.
func isCode(token string) bool {
	const manyDigits, shortest = 5, 4
	digits := len(keep(token, isDigit))
	if digits >= manyDigits && !strings.Contains(token, "x") {
		return true
	}
	mixed := 0 < digits && digits < len(token)
	return mixed && len(token) >= shortest && !measure.MatchString(token)
}

func codesAmong(tokens []string) (codes []string) {
	for _, token := range tokens {
		if isCode(token) {
			codes = append(codes, token)
		}
	}
	return codes
}

func windows(s string, size int) (parts []string) {
	for i := 0; i+size <= len(s); i++ {
		parts = append(parts, s[i:i+size])
	}
	return parts
}

// tally counts, for each string, the offers that have it: those of each shop, and of allShops.
type tally map[shopItem]int

type shopItem struct{ shop, item string }

// allShops is no listing's shop, since those start with "@".
const allShops = ""

func (t tally) add(shop string, items []string) {
	for _, item := range set(slices.Clone(items)) {
		t[shopItem{shop: shop, item: item}]++
		t[shopItem{shop: allShops, item: item}]++
	}
}

func (t tally) count(shop, item string) int { return t[shopItem{shop: shop, item: item}] }

// longestTitle is how many bytes of one are compared.
const longestTitle = 500

func listingsOf(offers []Offer) []listing {
	var words, trigrams, decimals, keys vocabulary
	listings := make([]listing, len(offers))
	for i, o := range offers {
		l := &listings[i]
		l.shop = "@" + o.Shop
		l.title = o.Title[:min(len(o.Title), longestTitle)]
		l.terms = termsOf(l.title)
		l.gtins = gtinsIn(o.Attributes)
		l.attributes = o.Attributes
		l.priceText = o.Price
		l.price = ParsePrice(o.Price, o.Shop)
		l.decimals = decimals.vector(l.readAttributes(o.Attributes))
	}
	dropBoilerplate(listings)
	addOptions(listings)
	for i := range listings {
		l := &listings[i]
		l.tokens = wordsIn(l.terms)
		l.codes = append(l.codes, codesAmong(l.tokens)...)
	}
	dropCommonCodes(listings)
	for i := range listings {
		l := &listings[i]
		title := strings.Join(l.tokens, "")
		l.text = title + " " + strings.Join(l.codes, " ")
		// A word with a hyphen counts as a whole too, unless it was boilerplate.
		wholes := slices.DeleteFunc(tokensOf(l.title), func(word string) bool { return !strings.Contains(title, word) })
		l.words = words.vector(append(wholes, l.tokens...))
		l.trigrams = trigrams.vector(windows(title, 3))
		l.keys = keys.vector(l.searchKeys())
	}
	for i := range listings {
		l := &listings[i]
		l.described = words.among(l.attributeWords())
		words.weigh(l.words, len(offers))
		trigrams.weigh(l.trigrams, len(offers))
		decimals.weigh(l.decimals, len(offers))
		keys.weigh(l.keys, len(offers))
	}
	return listings
}

// dropBoilerplate removes the tokens that are in most of a shop's own titles, and in few of the others'.
func dropBoilerplate(listings []listing) {
	const (
		fewOwn       = 3  // titles, which are too few to tell
		rareInOthers = 20 // less than one title in so many
	)
	tokens := tally{}
	sizes := map[string]int{}
	for _, l := range listings {
		tokens.add(l.shop, wordsIn(l.terms))
		sizes[l.shop]++
	}
	for i := range listings {
		l := &listings[i]
		size := sizes[l.shop]
		l.terms = slices.DeleteFunc(l.terms, func(t titleTerm) bool {
			token := cmp.Or(t.code, t.text)
			own := tokens.count(l.shop, token)
			if own <= max(size/2, fewOwn) {
				return false
			}
			others := tokens.count(allShops, token) - own
			return rareInOthers*others < len(listings)-size
		})
	}
}

// dropCommonCodes removes the codes that some shop gives to many products, and sorts the rest.
func dropCommonCodes(listings []listing) {
	const mostTitles = 3 // of one shop with one code
	codes := tally{}
	seen := map[string]bool{}
	for _, l := range listings {
		title := l.shop + l.title
		if !seen[title] { // Repeated listings do not make a code common.
			seen[title] = true
			codes.add(l.shop, l.codes)
		}
	}
	common := map[string]bool{}
	for key, n := range codes {
		if key.shop != allShops && n > mostTitles {
			common[key.item] = true
		}
	}
	for i := range listings {
		l := &listings[i]
		l.codes = set(slices.DeleteFunc(l.codes, func(code string) bool { return common[code] }))
	}
}

// searchKeys returns the features under which a listing is found. A number alone is too common, so
// it goes with the title's first word, which is often the brand.
func (l *listing) searchKeys() []string {
	const codePart = 4 // bytes
	keys := slices.Concat(l.tokens, l.gtins, l.codes)
	for _, t := range l.terms {
		if t.isNumber() && t.code == "" {
			keys = append(keys, l.tokens[0]+" "+t.text)
		}
	}
	for _, code := range l.codes {
		keys = append(keys, windows(code, codePart)...)
	}
	return keys
}

// attributeWords returns the words at the start of each value, less those of the title.
func (l *listing) attributeWords() (words []string) {
	const longest = 300
	for _, value := range l.attributes {
		words = append(words, tokensOf(value[:min(len(value), longest)])...)
	}
	return slices.DeleteFunc(words, func(word string) bool { return slices.Contains(l.tokens, word) })
}

// readAttributes takes the codes and the brand, and returns the decimal numbers.
func (l *listing) readAttributes(attributes map[string]string) (decimals []string) {
	for _, name := range slices.Sorted(maps.Keys(attributes)) {
		key := textfile.FieldName(name)
		value := attributes[name]
		switch {
		case gtinKey.MatchString(key):
		case codeKey.MatchString(key):
			l.codes = append(l.codes, codesAmong(tokensOf(value))...)
		case brandKey.MatchString(key):
			l.brand = set(append(l.brand, tokensOf(value)...))
		case !priceKey.MatchString(key) && strings.ContainsAny(value, ".,"):
			for _, n := range decimal.FindAllString(value, -1) {
				decimals = append(decimals, strings.Replace(n, ",", ".", 1))
			}
		}
	}
	return decimals
}

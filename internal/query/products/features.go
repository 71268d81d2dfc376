package products

import (
	"maps"
	"math"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/zeebo/xxh3"

	"github.com/thresh/thresh/internal/files/textfile"
	"github.com/thresh/thresh/textproc"
)

// The only words that the default method knows are these names of attributes.
var (
	gtinKey  = regexp.MustCompile(`^(upc|ean|gtin|isbn)`)
	codeKey  = regexp.MustCompile(`^(mpn|(item|product|manufacturer|mfr|mfg)?(model|part)(number|no|id|name)?)$`)
	brandKey = regexp.MustCompile(`^(brand|brandname|manufacturer|make)$`)
	priceKey = regexp.MustCompile(`price`)

	measure = regexp.MustCompile(`^\d{1,4}\pL+$|^\d+x\d+`) // a number and its unit, or a size
	number  = regexp.MustCompile(`\d+`)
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
	shop                         string
	tokens                       []string
	price                        Money
	sizes                        []size
	telling                      []string
	text                         string   // the tokens and codes, joined
	codes, gtins, numbers, brand []string // sorted
	words, trigrams, decimals    vector
	everything                   vector // the words of title and attributes
	keys                         vector // under which it is found
}

// tokensOf splits a text, and strips the punctuation inside its tokens: LC-70 and LC70 are one.
func tokensOf(text string) (tokens []string) {
	isBreak := func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(",;:()[]|+&", r) }
	isKept := func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }
	for word := range strings.FieldsFuncSeq(textproc.Fold(text), isBreak) {
		if token := keep(word, isKept); token != "" {
			tokens = append(tokens, token)
		}
	}
	return tokens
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
	var words, trigrams, decimals, everything, keys vocabulary
	listings := make([]listing, len(offers))
	for i, o := range offers {
		l := &listings[i]
		l.shop = "@" + o.Shop
		l.tokens = tokensOf(o.Title[:min(len(o.Title), longestTitle)])
		l.codes = codesAmong(l.tokens)
		l.gtins = gtinsIn(o.Attributes)
		l.sizes = sizesIn(o.Title[:min(len(o.Title), longestTitle)])
		l.price = ParsePrice(o.Price, o.Shop)
		l.decimals = decimals.vector(l.readAttributes(o.Attributes))
	}
	dropBoilerplate(listings)
	dropCommonCodes(listings, offers)
	findTelling(listings)
	for i := range listings {
		l := &listings[i]
		title := strings.Join(l.tokens, "")
		l.text = title + " " + strings.Join(l.codes, " ")
		l.numbers = numbersAmong(l.tokens)
		l.words = words.vector(l.tokens)
		l.trigrams = trigrams.vector(windows(title, 3))
		l.keys = keys.vector(l.searchKeys())
		l.everything = everything.vector(append(attributeWords(offers[i].Attributes), l.tokens...))
	}
	for _, l := range listings {
		words.weigh(l.words, len(offers))
		trigrams.weigh(l.trigrams, len(offers))
		decimals.weigh(l.decimals, len(offers))
		everything.weigh(l.everything, len(offers))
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
		tokens.add(l.shop, l.tokens)
		sizes[l.shop]++
	}
	for i := range listings {
		l := &listings[i]
		size := sizes[l.shop]
		l.tokens = slices.DeleteFunc(l.tokens, func(token string) bool {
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
func dropCommonCodes(listings []listing, offers []Offer) {
	const mostTitles = 3 // of one shop with one code
	codes := tally{}
	seen := map[string]bool{}
	for i, l := range listings {
		title := l.shop + offers[i].Title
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

// numbersAmong returns the set of the numbers in the tokens that are not codes.
func numbersAmong(tokens []string) (numbers []string) {
	for _, token := range tokens {
		if !isCode(token) {
			numbers = append(numbers, number.FindAllString(token, -1)...)
		}
	}
	return set(numbers)
}

// searchKeys returns the features under which a listing is found. A number alone is too common, so
// it goes with the title's first word, which is often the brand.
func (l *listing) searchKeys() []string {
	const codePart = 4 // bytes
	keys := slices.Concat(l.tokens, l.gtins, l.codes)
	for _, n := range l.numbers {
		keys = append(keys, l.tokens[0]+" "+n)
	}
	for _, code := range l.codes {
		keys = append(keys, windows(code, codePart)...)
	}
	return keys
}

// attributeWords returns the words at the start of each value.
func attributeWords(attributes map[string]string) (words []string) {
	const longest = 300
	for _, value := range attributes {
		words = append(words, tokensOf(value[:min(len(value), longest)])...)
	}
	return words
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

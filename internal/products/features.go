package products

import (
	"maps"
	"math"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/zeebo/xxh3"

	"github.com/thresh/thresh/internal/textfile"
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
			dot, i, j = dot+float64(a[i].weight*b[j].weight), i+1, j+1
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
			v.numbers[hash], v.offers = n, append(v.offers, 0)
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
		x[i].weight, squares = float32(w), squares+w*w
	}
	for i := range x {
		x[i].weight /= float32(math.Sqrt(squares))
	}
}

// listing is an offer as the default method sees it.
type listing struct {
	shop                         string
	tokens                       []string
	text                         string   // the tokens and codes, joined
	codes, gtins, numbers, brand []string // sorted
	words, trigrams, decimals    vector
	everything                   vector // the words of title and attributes
	keys                         vector // under which it is found
}

// tokensOf splits a text, and strips the punctuation inside its tokens: LC-70 and LC70 are one.
func tokensOf(text string) (tokens []string) {
	for word := range strings.FieldsFuncSeq(textproc.Fold(text), func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(",;:()[]|+&", r) }) {
		if token := keep(word, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }); token != "" {
			tokens = append(tokens, token)
		}
	}
	return tokens
}

func isCode(token string) bool {
	digits := len(keep(token, isDigit))
	return digits >= 5 && !strings.Contains(token, "x") || digits > 0 && digits < len(token) && len(token) >= 4 && !measure.MatchString(token)
}

func windows(s string, size int) (parts []string) {
	for i := 0; i+size <= len(s); i++ {
		parts = append(parts, s[i:i+size])
	}
	return parts
}

// tally counts, for each string, the offers of each shop that have it.
type tally map[[2]string]int

func (t tally) add(shop string, items []string) {
	for _, item := range set(slices.Clone(items)) {
		t[[2]string{shop, item}]++
		t[[2]string{"", item}]++
	}
}

func listingsOf(offers []Offer) []listing {
	const longestTitle, commonCode = 500, 3
	listings, tokens, codes, sizes := make([]listing, len(offers)), tally{}, tally{}, map[string]int{}
	var words, trigrams, decimals, everything, keys vocabulary
	for i, o := range offers {
		l := &listings[i]
		l.shop, l.tokens = "@"+o.Shop, tokensOf(o.Title[:min(len(o.Title), longestTitle)])
		l.codes = slices.DeleteFunc(slices.Clone(l.tokens), func(t string) bool { return !isCode(t) })
		l.decimals = decimals.vector(l.readAttributes(o.Attributes))
		tokens.add(l.shop, l.tokens)
		sizes[l.shop]++
	}
	seen := map[string]bool{}
	for i, l := range listings {
		if repeat := l.shop + offers[i].Title; !seen[repeat] { // repeated listings do not make a code common
			seen[repeat] = true
			codes.add(l.shop, l.codes)
		}
	}
	common := map[string]bool{}
	for key, n := range codes {
		common[key[1]] = common[key[1]] || key[0] != "" && n > commonCode
	}
	for i := range listings {
		l := &listings[i]
		// A shop's boilerplate is in most of its own titles, and in few of the others'.
		l.tokens = slices.DeleteFunc(l.tokens, func(t string) bool {
			own, size := tokens[[2]string{l.shop, t}], sizes[l.shop]
			return own > max(size/2, 3) && 20*(tokens[[2]string{"", t}]-own) < len(offers)-size
		})
		l.codes = set(slices.DeleteFunc(l.codes, func(c string) bool { return common[c] }))
		found := slices.Concat(l.tokens, l.gtins, l.codes)
		for _, token := range l.tokens {
			if !isCode(token) {
				l.numbers = append(l.numbers, number.FindAllString(token, -1)...)
			}
		}
		for _, n := range l.numbers {
			found = append(found, l.tokens[0]+" "+n)
		}
		for _, code := range l.codes {
			found = append(found, windows(code, 4)...)
		}
		l.numbers, l.text = set(l.numbers), strings.Join(l.tokens, "")
		l.words, l.trigrams, l.keys = words.vector(l.tokens), trigrams.vector(windows(l.text, 3)), keys.vector(found)
		l.everything = everything.vector(append(attributeWords(offers[i].Attributes), l.tokens...))
		l.text += " " + strings.Join(l.codes, " ")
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
		key, value := textfile.FieldName(name), attributes[name]
		switch digits := keep(value, isDigit); {
		case gtinKey.MatchString(key) && len(digits) >= 8 && len(digits) <= 14 && strings.Trim(digits, "0") != "":
			l.gtins = set(append(l.gtins, strings.TrimLeft(digits, "0"))) // a UPC is an EAN less its first zero
		case codeKey.MatchString(key):
			l.codes = append(l.codes, slices.DeleteFunc(tokensOf(value), func(t string) bool { return !isCode(t) })...)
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

package products

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"
)

// The Multi-component Similarity Method is from van Bezu and others, "Multi-component similarity
// method for web product duplicate detection" (2015). It adds up three views of a pair: the values
// of attributes whose keys match, the model words of the other attributes (HSM), and the titles (TMWM).

type msmOffer struct {
	shop       string
	brands     []string
	words      map[string]float64 // of the title
	modelWords []modelWord
	attributes []msmAttribute
}

type msmAttribute struct {
	key        int // in msm.keys
	value      qgrams
	modelWords []string
}

type msm struct {
	MSMP
	offers     []msmOffer
	keys       []qgrams
	keyNumbers map[string]int
	keySims    map[Pair]float64
}

func newMSM(p MSMP, offers []Offer) *msm {
	m := &msm{MSMP: p, keyNumbers: map[string]int{}, keySims: map[Pair]float64{}}
	brands := p.Brands
	if len(brands) == 0 {
		brands = brandsIn(offers)
	}
	isBrand := map[string]bool{}
	for _, brand := range brands {
		isBrand[normalize(brand)] = true
	}
	for _, offer := range offers {
		m.add(offer, isBrand)
	}
	return m
}

func (m *msm) add(offer Offer, isBrand map[string]bool) {
	title := normalize(offer.Title)
	o := msmOffer{shop: offer.Shop, words: map[string]float64{}}
	for word := range strings.FieldsSeq(title) {
		o.words[word]++
		if isBrand[word] {
			o.brands = set(append(o.brands, word))
		}
	}
	for _, word := range modelWords(title) {
		o.modelWords = append(o.modelWords, modelWordOf(word))
	}
	for _, name := range slices.Sorted(maps.Keys(offer.Attributes)) {
		value := normalize(offer.Attributes[name])
		o.attributes = append(o.attributes, msmAttribute{
			key:        m.keyNumber(normalize(name)),
			value:      qgramsOf(value),
			modelWords: modelWords(value),
		})
	}
	m.offers = append(m.offers, o)
}

// keyNumber returns a key's place in m.keys, and adds the key if it is new.
func (m *msm) keyNumber(key string) int {
	n, ok := m.keyNumbers[key]
	if !ok {
		n = len(m.keys)
		m.keyNumbers[key] = n
		m.keys = append(m.keys, qgramsOf(key))
	}
	return n
}

// brandsIn returns the first words of the offers' brand attributes.
func brandsIn(offers []Offer) (brands []string) {
	for _, o := range offers {
		for key, value := range o.Attributes {
			first, _, _ := strings.Cut(normalize(value), " ")
			if isBrandKey(key) && first != "" {
				brands = append(brands, first)
			}
		}
	}
	return set(brands)
}

func (m *msm) blocked(p Pair) bool {
	a, b := &m.offers[p.A], &m.offers[p.B]
	return a.shop == b.shop || conflict(a.brands, b.brands)
}

// keySimilarity is cached, since shops use the same few keys over and over.
func (m *msm) keySimilarity(a, b int) float64 {
	const most = 1 << 20
	s, ok := m.keySims[pairOf(a, b)]
	if !ok {
		s = m.keys[a].similarity(m.keys[b])
		if len(m.keySims) >= most {
			clear(m.keySims)
		}
		m.keySims[pairOf(a, b)] = s
	}
	return s
}

// msmScore is a pair's similarity with its parts.
type msmScore struct {
	total, values, keyShare, modelWords, title float64
	titleWeight                                float64 // 0 where the title does not count
}

// explain returns the similarity as the sum of its weighed parts.
func (s msmScore) explain() (total float64, why string) {
	card := scorecard{reasons: new([]string)}
	card.add(s.titleWeight*s.title, "title")
	card.add((1-s.titleWeight)*s.keyShare*s.values, "values of matching keys")
	card.add((1-s.titleWeight)*(1-s.keyShare)*s.modelWords, "other model words")
	return card.total, strings.Join(*card.reasons, ", ")
}

func (m *msm) score(p Pair) msmScore {
	a, b := &m.offers[p.A], &m.offers[p.B]
	s := m.attributeScore(a, b)
	if title, counts := m.titleScore(a, b); counts {
		s.title = title
		s.titleWeight = m.Mu
		s.total = (1-m.Mu)*s.total + m.Mu*title
	}
	return s
}

func (m *msm) attributeScore(a, b *msmOffer) (s msmScore) {
	matchedA, matchedB := make([]bool, len(a.attributes)), make([]bool, len(b.attributes))
	var matches, weights float64
	for i, x := range a.attributes {
		for j, y := range b.attributes {
			if w := m.keySimilarity(x.key, y.key); w > m.Gamma {
				matchedA[i], matchedB[j] = true, true
				matches++
				weights += w
				s.values += w * x.value.similarity(y.value)
			}
		}
	}
	s.values /= cmp.Or(weights, 1)
	fewer := min(len(a.attributes), len(b.attributes))
	s.keyShare = min(1, matches/float64(max(1, fewer)))
	s.modelWords = overlap(a.unmatched(matchedA), b.unmatched(matchedB))
	s.total = s.keyShare*s.values + (1-s.keyShare)*s.modelWords
	return s
}

func (o *msmOffer) unmatched(matched []bool) (words []string) {
	for i, attribute := range o.attributes {
		if !matched[i] {
			words = append(words, attribute.modelWords...)
		}
	}
	return words
}

// overlap returns the share of both lists' entries that the other list has too.
func overlap(a, b []string) float64 {
	return float64(countIn(a, b)+countIn(b, a)) / float64(max(1, len(a)+len(b)))
}

func countIn(words, list []string) (found int) {
	for _, word := range words {
		if slices.Contains(list, word) {
			found++
		}
	}
	return found
}

// likeness is a mean of 1 − distance over pairs of words, weighed by their lengths.
type likeness struct{ sum, weight float64 }

func (l *likeness) add(x, y string) {
	w := float64(utf8.RuneCountInString(x) + utf8.RuneCountInString(y))
	l.sum += w * (1 - distance(x, y))
	l.weight += w
}

// titleScore returns the likeness of two titles, and whether it counts. It does not when two model
// words are alike but for their digits, as 40inch and 46inch are.
func (m *msm) titleScore(a, b *msmOffer) (float64, bool) {
	const alike = 0.5 // the distance below which two parts of model words are nearly the same
	cosine := wordCosine(a.words, b.words)
	if cosine > m.Alpha {
		return 1, true
	}
	var all, near likeness
	for _, x := range a.modelWords {
		for _, y := range b.modelWords {
			if x.digits != y.digits && distance(x.others, y.others) < alike {
				return 0, false
			}
			all.add(x.text, y.text)
			if x.letters == y.letters && distance(x.digits, y.digits) < alike {
				near.add(x.text, y.text)
			}
		}
	}
	if near.weight == 0 {
		return 0, false
	}
	base := m.W*cosine + (1-m.W)*all.sum/all.weight
	score := m.Delta*near.sum/near.weight + (1-m.Delta)*base
	return score, score > m.Beta
}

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
	keySims    map[uint64]float64 // by the numbers of both keys
}

func newMSM(p MSMP, offers []Offer) *msm {
	m := &msm{MSMP: p, keyNumbers: map[string]int{}, keySims: map[uint64]float64{}}
	for _, offer := range offers {
		m.add(offer)
	}
	return m
}

// withOwnCache returns a copy that another goroutine may score with.
func (m *msm) withOwnCache() *msm {
	own := *m
	own.keySims = map[uint64]float64{}
	return &own
}

func (m *msm) add(offer Offer) {
	title := normalize(offer.Title)
	o := msmOffer{words: map[string]float64{}}
	for word := range strings.FieldsSeq(title) {
		o.words[word]++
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

// keySimilarity is cached, since shops use the same few keys over and over.
func (m *msm) keySimilarity(a, b int) float64 {
	const most = 1 << 20
	both := uint64(min(a, b))<<32 | uint64(max(a, b))
	s, ok := m.keySims[both]
	if !ok {
		s = m.keys[a].similarity(m.keys[b])
		if len(m.keySims) >= most {
			clear(m.keySims)
		}
		m.keySims[both] = s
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
	return m.addTitles(attributeScore(a, b, m.matchKeys(a, b, m.Gamma), m.Gamma), m.compareTitles(a, b))
}

// addTitles adds the titles to the score of the attributes, if they count.
func (p *MSMP) addTitles(s msmScore, titles titleLikeness) msmScore {
	switch {
	case titles.cosine > p.Alpha:
		s.title = 1
	case titles.score > p.Beta:
		s.title = titles.score
	default:
		return s
	}
	s.titleWeight = p.Mu
	s.total = (1-p.Mu)*s.total + p.Mu*s.title
	return s
}

// keyMatch is two attributes, by their places in their offers, and how alike they are.
type keyMatch struct {
	a, b         int
	keys, values float64
}

// matchKeys returns the attributes whose keys are more alike than γ.
func (m *msm) matchKeys(a, b *msmOffer, gamma float64) (matches []keyMatch) {
	for i := range a.attributes {
		for j := range b.attributes {
			x, y := &a.attributes[i], &b.attributes[j]
			if keys := m.keySimilarity(x.key, y.key); keys > gamma {
				matches = append(matches, keyMatch{a: i, b: j, keys: keys, values: x.value.similarity(y.value)})
			}
		}
	}
	return matches
}

// attributeScore takes the keys that match at this γ or at a lower one.
func attributeScore(a, b *msmOffer, found []keyMatch, gamma float64) (s msmScore) {
	matchedA, matchedB := make([]bool, len(a.attributes)), make([]bool, len(b.attributes))
	var matches, weights float64
	for _, match := range found {
		if match.keys > gamma {
			matchedA[match.a], matchedB[match.b] = true, true
			matches++
			weights += match.keys
			s.values += match.keys * match.values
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

// titleLikeness compares two titles by their words, and by their model words too.
type titleLikeness struct{ cosine, score float64 }

// compareTitles gives no score where no model words are near, or where two are alike but for their
// digits, as 40inch and 46inch are.
func (m *msm) compareTitles(a, b *msmOffer) titleLikeness {
	const alike = 0.5 // the distance below which two parts of model words are nearly the same
	t := titleLikeness{cosine: wordCosine(a.words, b.words)}
	var all, near likeness
	for _, x := range a.modelWords {
		for _, y := range b.modelWords {
			if x.digits != y.digits && distance(x.others, y.others) < alike {
				return t
			}
			all.add(x.text, y.text)
			if x.letters == y.letters && distance(x.digits, y.digits) < alike {
				near.add(x.text, y.text)
			}
		}
	}
	if near.weight == 0 {
		return t
	}
	base := m.W*t.cosine + (1-m.W)*all.sum/all.weight
	t.score = m.Delta*near.sum/near.weight + (1-m.Delta)*base
	return t
}

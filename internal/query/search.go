package query

import (
	"errors"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/thresh/thresh/internal/model/document"
	"github.com/thresh/thresh/internal/store"
	"github.com/thresh/thresh/textproc"
)

// ErrQuery is returned for a query that cannot be searched for.
var ErrQuery = errors.New("a query needs between 1 and 100 words or phrases that a page must have")

// Hit is a page that matches a query.
type Hit struct {
	URL       string  `json:"url"`
	Title     string  `json:"title"`
	Score     float64 `json:"score"`
	Snippet   string  `json:"snippet"`
	Positions []int   `json:"positions"` // of the matching words in the page's text, from 0
	Marked    []Run   `json:"-"`         // the snippet, with those words marked
}

// Run is a stretch of text, marked or not.
type Run struct {
	Text   string
	Marked bool
}

var clause = regexp.MustCompile(`(-?)(?:["“”„]([^"“”]*)["“”]?|([^\s"“”]+))`)

// search is a parsed query: what the index is asked for, and the sites that filter its answer.
type search struct {
	terms           store.Query
	sites, notSites []string
}

func (s search) allows(url string) bool {
	on := func(site string) bool { return onSite(url, site) }
	if slices.ContainsFunc(s.notSites, on) {
		return false
	}
	return len(s.sites) == 0 || slices.ContainsFunc(s.sites, on)
}

// parseQuery reads words, "phrases", -exclusions, OR and site:. Only stems reach the store, so no
// query text can be taken for its syntax.
func (v View) parseQuery(text string) (search, error) {
	const maxPhrases, maxWords = 100, 1000
	var s search
	var phrases, words int
	afterOr := false
	for _, match := range clause.FindAllStringSubmatch(text, -1) {
		whole, minus, quoted, bare := match[0], match[1], match[2], match[3]
		if whole == "OR" || whole == "AND" {
			afterOr = whole == "OR" && len(s.terms.All) > 0
			continue
		}
		var stems []string
		for _, t := range v.analyzer().AppendTerms(nil, quoted+bare) {
			stems = append(stems, t.Stem)
		}
		phrase := strings.Join(stems, " ")
		negated := minus != ""
		site, isSite := strings.CutPrefix(bare, "site:")
		switch {
		case isSite && negated:
			s.notSites = append(s.notSites, site)
		case isSite:
			s.sites = append(s.sites, site)
		case phrase == "": // Punctuation alone asks for nothing.
		case negated:
			s.terms.None = append(s.terms.None, phrase)
		case afterOr:
			last := len(s.terms.All) - 1
			s.terms.All[last] = append(s.terms.All[last], phrase)
		default:
			s.terms.All = append(s.terms.All, []string{phrase})
		}
		afterOr = false
		phrases++
		words += len(stems)
	}
	if len(s.terms.All) == 0 || phrases > maxPhrases || words > maxWords {
		return search{}, ErrQuery
	}
	return s, nil
}

// Hits returns the kept pages that match a query, best first by BM25.
func (v View) Hits(text string, offset, limit int) ([]Hit, error) {
	s, err := v.parseQuery(text)
	if err != nil {
		return nil, err
	}
	ranked := offset + limit
	if len(s.sites)+len(s.notSites) > 0 {
		ranked = math.MaxInt32
	}
	var ids []int64
	scores := map[int64]float64{}
	v.tx.Index.Search(s.terms, ranked, func(id int64, url string, score float64) bool {
		if s.allows(url) {
			ids = append(ids, id)
			scores[id] = score
		}
		return len(ids) < offset+limit
	})
	var hits []Hit
	for _, p := range v.tx.Pages.Get(ids[min(offset, len(ids)):]...) {
		doc, err := v.tx.Pages.Document(p.ID)
		if err != nil {
			return nil, err
		}
		body := doc.Text()
		tokens := v.analyzer().Tokens(body)
		hit := Hit{URL: p.URL, Title: p.Title, Score: fineScore(scores[p.ID])}
		hit.Positions = positions(tokens, slices.Concat(s.terms.All...))
		hit.Marked = snippet(body, tokens, hit.Positions)
		for _, run := range hit.Marked {
			hit.Snippet += run.Text
		}
		hit.Snippet = document.Clean(hit.Snippet)
		hits = append(hits, hit)
	}
	return hits, nil
}

// positions returns the places of the words that match a phrase, counted as the index counts them.
func positions(tokens []textproc.Token, phrases []string) []int {
	found := []int{}
	for _, phrase := range phrases {
		stems := strings.Fields(phrase)
		for at := 0; at+len(stems) <= len(tokens); at++ {
			if slices.EqualFunc(tokens[at:at+len(stems)], stems, func(t textproc.Token, stem string) bool { return t.Stem == stem }) {
				for i := range stems {
					found = append(found, at+i)
				}
			}
		}
	}
	slices.Sort(found)
	return slices.Compact(found)
}

// snippet returns the stretch of text with the most distinct matching words.
func snippet(text string, tokens []textproc.Token, positions []int) (runs []Run) {
	const before, length = 6, 28
	from, best := 0, 0
	for i, start := range positions {
		distinct := map[string]bool{}
		for _, at := range positions[i:min(i+length, len(positions))] {
			if at < start+length-before {
				distinct[tokens[at].Stem] = true
			}
		}
		if len(distinct) > best {
			from = max(0, start-before)
			best = len(distinct)
		}
	}
	if from > 0 {
		runs = append(runs, Run{Text: "… "})
	}
	to := min(from+length, len(tokens))
	for i := from; i < to; i++ {
		_, marked := slices.BinarySearch(positions, i)
		word := Run{Text: text[tokens[i].Start:tokens[i].End], Marked: marked}
		runs = append(runs, word, Run{Text: gapAfter(text, tokens, i)})
	}
	if to < len(tokens) {
		runs = append(runs, Run{Text: "…"})
	}
	return runs
}

// gapAfter returns the spaces and punctuation that follow token i.
func gapAfter(text string, tokens []textproc.Token, i int) string {
	if i+1 < len(tokens) {
		return text[tokens[i].End:tokens[i+1].Start]
	}
	return text[tokens[i].End:]
}

package query

import (
	"errors"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/thresh/thresh/internal/document"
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

// parseQuery reads words, "phrases", -exclusions, OR and site:. Only stems reach the store, so no
// query text can be taken for its syntax.
func (v View) parseQuery(text string) (q store.Query, sites, notSites []string, err error) {
	const maxPhrases, maxWords = 100, 1000
	or, phrases, words := false, 0, 0
	for _, m := range clause.FindAllStringSubmatch(text, -1) {
		var stems []string
		for _, t := range v.analyzer().AppendTerms(nil, m[2]+m[3]) {
			stems = append(stems, t.Stem)
		}
		phrase, negated := strings.Join(stems, " "), m[1] != ""
		switch site, isSite := strings.CutPrefix(m[3], "site:"); {
		case m[0] == "OR" || m[0] == "AND":
			or = m[0] == "OR" && len(q.All) > 0
			continue
		case isSite && negated:
			notSites = append(notSites, site)
		case isSite:
			sites = append(sites, site)
		case phrase == "":
		case negated:
			q.None = append(q.None, phrase)
		case or:
			q.All[len(q.All)-1] = append(q.All[len(q.All)-1], phrase)
		default:
			q.All = append(q.All, []string{phrase})
		}
		or, phrases, words = false, phrases+1, words+len(stems)
	}
	if len(q.All) == 0 || phrases > maxPhrases || words > maxWords {
		err = ErrQuery
	}
	return q, sites, notSites, err
}

// Hits returns the kept pages that match a query, best first by BM25.
func (v View) Hits(query string, offset, limit int) ([]Hit, error) {
	q, sites, notSites, err := v.parseQuery(query)
	if err != nil {
		return nil, err
	}
	ranked := offset + limit
	if len(sites)+len(notSites) > 0 {
		ranked = math.MaxInt32
	}
	var ids []int64
	scores := map[int64]float64{}
	v.Tx.Search(q, ranked, func(id int64, url string, score float64) bool {
		on := func(site string) bool { return onSite(url, site) }
		if (len(sites) == 0 || slices.ContainsFunc(sites, on)) && !slices.ContainsFunc(notSites, on) {
			ids, scores[id] = append(ids, id), score
		}
		return len(ids) < offset+limit
	})
	var hits []Hit
	for _, p := range v.Tx.Pages(ids[min(offset, len(ids)):]...) {
		doc, err := v.Tx.Document(p.ID)
		if err != nil {
			return nil, err
		}
		text := doc.Text()
		tokens := v.analyzer().Tokens(text)
		hit := Hit{URL: p.URL, Title: p.Title, Score: math.Round(scores[p.ID]*1e8) / 1e8, Positions: positions(tokens, slices.Concat(q.All...))}
		for _, run := range snippet(text, tokens, hit.Positions) {
			hit.Marked, hit.Snippet = append(hit.Marked, run), hit.Snippet+run.Text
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
			from, best = max(0, start-before), len(distinct)
		}
	}
	if from > 0 {
		runs = append(runs, Run{Text: "… "})
	}
	to := min(from+length, len(tokens))
	for i := from; i < to; i++ {
		_, marked := slices.BinarySearch(positions, i)
		runs = append(runs, Run{text[tokens[i].Start:tokens[i].End], marked}, Run{Text: gapAfter(text, tokens, i)})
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

package query

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/thresh/thresh/internal/model"
	"github.com/thresh/thresh/internal/model/document"
	"github.com/thresh/thresh/internal/store"
)

// Results are a stretch of the pages that a search has found.
type Results struct {
	Hits    []Hit
	Total   int  // on all stretches
	Partial bool // no page has all the words, so these are the pages that have some
}

// Hit is a page that matches a query.
type Hit struct {
	URL       string  `json:"url"`
	Title     string  `json:"title"`
	Score     float64 `json:"score"`
	Snippet   string  `json:"snippet"`
	Positions []int   `json:"positions"` // of the matching words in the page's text, from 0
	Partial   bool    `json:"partial"`   // as in [Results]
	Marked    []Run   `json:"-"`         // the snippet, with those words marked
}

// Search returns the kept pages that match a query, best first by BM25. If there are none, it returns
// those that have some of its words, the ones with the most first.
func (v View) Search(text string, offset, limit int) (Results, error) {
	q, err := v.parse(text)
	if err != nil {
		return Results{}, err
	}
	var results Results
	matches := v.onSites(q, v.withAll(q))
	if len(matches) == 0 {
		q.all = v.keywords(q)
		matches = v.onSites(q, v.withSome(q))
		results.Partial = len(matches) > 0
	}
	results.Total = len(matches)
	matches = v.best(matches, offset+limit)
	phrases := map[string][]string{} // by stemmer
	for _, m := range matches[min(offset, len(matches)):] {
		for _, p := range v.tx.Pages.Get(m.id) {
			if phrases[p.Stemmer] == nil {
				phrases[p.Stemmer] = slices.Concat(q.spelled(v.spellers.Named(p.Stemmer)).All...)
			}
			hit, err := v.hit(p, phrases[p.Stemmer])
			if err != nil {
				return Results{}, err
			}
			hit.Score, hit.Partial = fineScore(m.score), results.Partial
			results.Hits = append(results.Hits, hit)
		}
	}
	return results, v.Err()
}

func (v View) hit(p *model.Page, phrases []string) (Hit, error) {
	doc, err := v.tx.Pages.Document(p.ID)
	if err != nil {
		return Hit{}, err
	}
	body := doc.Text()
	tokens := v.analyzer().Tokens(body)
	hit := Hit{URL: p.URL, Title: p.Title, Positions: positions(tokens, v.spellers.Named(p.Stemmer), phrases)}
	hit.Marked = snippet(body, tokens, hit.Positions)
	for _, run := range hit.Marked {
		hit.Snippet += run.Text
	}
	hit.Snippet = document.Clean(hit.Snippet)
	return hit, nil
}

// match is a page that the index has found.
type match struct {
	id     int64
	groups int // how many of the question's it has, where that may differ
	score  float64
}

// compare puts the better match first. It ignores the last digits of a score, in which the engines differ.
func (m match) compare(other match) int {
	const precision = 1e12
	return cmp.Or(other.groups-m.groups, cmp.Compare(math.Round(other.score*precision), math.Round(m.score*precision)))
}

// withAll returns the pages that have all groups of a question, each as its own language spells them.
func (v View) withAll(q question) (matches []match) {
	var queries []store.Query
	for _, stemmer := range v.tx.Index.Stemmers() {
		query := q.spelled(v.spellers.Named(stemmer))
		at := slices.IndexFunc(queries, func(other store.Query) bool {
			return slices.EqualFunc(query.All, other.All, slices.Equal) && slices.Equal(query.None, other.None)
		})
		if at < 0 {
			at, queries = len(queries), append(queries, query)
		}
		queries[at].Stemmers = append(queries[at].Stemmers, stemmer)
	}
	for _, query := range queries {
		if len(queries) == 1 {
			query.Stemmers = nil // which saves a look at each page
		}
		v.tx.Index.Search(query, func(id int64, score float64) { matches = append(matches, match{id: id, score: score}) })
	}
	return matches
}

// withSome returns the pages that have any group of a question. BM25 is a sum, so each is asked for alone.
func (v View) withSome(q question) []match {
	sums := map[int64]match{}
	for _, group := range q.all {
		for _, m := range v.withAll(question{all: [][]phrase{group}, none: q.none}) {
			sum := sums[m.id]
			sums[m.id] = match{id: m.id, groups: sum.groups + 1, score: sum.score + m.score}
		}
	}
	return slices.Collect(maps.Values(sums))
}

func (v View) onSites(q question, matches []match) []match {
	if len(q.sites)+len(q.notSites) == 0 {
		return matches
	}
	var allowed []match
	for chunk := range slices.Chunk(matches, store.BatchCount) {
		urls := v.urlsOf(chunk)
		for _, m := range chunk {
			if q.allows(urls[m.id]) {
				allowed = append(allowed, m)
			}
		}
	}
	return allowed
}

// best returns the first n matches. Equal ones are in the order of their URLs, whatever n is.
func (v View) best(matches []match, n int) []match {
	slices.SortFunc(matches, match.compare)
	n = min(n, len(matches))
	end := n
	for 0 < end && end < len(matches) && matches[end].compare(matches[end-1]) == 0 {
		end++
	}
	urls := v.urlsOf(matches[:end])
	slices.SortFunc(matches[:end], func(a, b match) int { return cmp.Or(a.compare(b), cmp.Compare(urls[a.id], urls[b.id])) })
	return matches[:n]
}

func (v View) urlsOf(matches []match) map[int64]string {
	ids := make([]int64, len(matches))
	for i, m := range matches {
		ids[i] = m.id
	}
	return v.tx.Index.URLs(ids)
}

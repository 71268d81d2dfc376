package store

import (
	"fmt"
	"math"
	"strings"

	"github.com/thresh/thresh/internal/model"
)

// Index is the search index, which holds the stems of the kept pages.
type Index struct{ tx *Tx }

// Query is a search. A phrase is one or more stems, parted by single spaces.
type Query struct {
	All  [][]string // a page must have one phrase of each group
	None []string
}

// Add adds a kept page's terms to the search index.
func (s Index) Add(id int64, terms string) { s.tx.exec(s.tx.dialect.indexInsert, id, terms) }

// Remove removes a page from the search index.
func (s Index) Remove(id int64) {
	s.tx.exec(`DELETE FROM terms WHERE `+s.tx.dialect.indexID+` = ?`, id)
}

// Search calls fn, which must not use the transaction, with up to limit matching pages, best
// first, until it returns false.
func (s Index) Search(q Query, limit int, fn func(id int64, url string, score float64) bool) {
	ranking, args := s.tx.dialect.ranking(s.tx, q)
	var id int64
	var url string
	var score float64
	s.tx.each([]any{&id, &url, &score}, func() bool { return fn(id, url, score) },
		`SELECT hit.id, url, score FROM (`+ranking+` ORDER BY score DESC, 1 LIMIT ?) hit
		JOIN pages p ON p.id = hit.id JOIN urls u ON u.id = url_id ORDER BY score DESC, url`, append(args, limit)...)
}

func rankFTS5(_ *Tx, q Query) (string, []any) {
	either := func(phrases []string) string { return `("` + strings.Join(phrases, `" OR "`) + `")` }
	var groups []string
	for _, group := range q.All {
		groups = append(groups, either(group))
	}
	match := "(" + strings.Join(groups, " AND ") + ")"
	if len(q.None) > 0 {
		match += " NOT " + either(q.None)
	}
	return `SELECT rowid AS id, -bm25(terms) AS score FROM terms WHERE terms MATCH ?`, []any{match}
}

// The constants of BM25, as FTS5 has them.
const (
	saturation   = 1.2  // k1
	lengthWeight = 0.75 // b
	leastIDF     = 1e-6
)

// rankPostgres scores as FTS5 does, so that both engines rank alike. A page's size counts all its
// terms, those of its title too.
func rankPostgres(t *Tx, q Query) (string, []any) {
	pages := float64(t.URLs.Count(model.Kept))
	meanSize := one[float64](t, `SELECT coalesce(avg(size), 1) FROM terms`)
	var scores, tests []string
	var scoreArgs, testArgs []any
	for _, group := range q.All {
		test, args := hasAny(group...)
		tests = append(tests, test)
		testArgs = append(testArgs, args...)
		for _, phrase := range group {
			test, args := hasAny(phrase)
			having := one[float64](t, `SELECT count(*) FROM terms WHERE `+test, args...)
			idf := max(math.Log((pages-having+0.5)/(having+0.5)), leastIDF)
			scores = append(scores, phraseScore(phrase, idf, meanSize))
			scoreArgs = append(scoreArgs, spaced(phrase))
		}
	}
	if len(q.None) > 0 {
		test, args := hasAny(q.None...)
		tests = append(tests, "NOT "+test)
		testArgs = append(testArgs, args...)
	}
	query := `SELECT id, ` + strings.Join(scores, " + ") + ` AS score FROM terms WHERE ` + strings.Join(tests, " AND ")
	return query, append(scoreArgs, testArgs...)
}

// spaced spells a phrase as PostgreSQL's index holds it, with each stem between its own two spaces.
func spaced(phrase string) string { return " " + strings.ReplaceAll(phrase, " ", "  ") + " " }

// hasAny returns the condition that a page has one of the phrases.
func hasAny(phrases ...string) (test string, args []any) {
	var tests []string
	for _, phrase := range phrases {
		tests = append(tests, `(string_to_array(words, '  ') @> ? AND strpos(words, ?) > 0)`)
		args = append(args, strings.Fields(phrase), spaced(phrase))
	}
	return "(" + strings.Join(tests, " OR ") + ")", args
}

// phraseScore returns the expression for one phrase's part of the score. It takes the spaced phrase.
func phraseScore(phrase string, idf, meanSize float64) string {
	frequency := fmt.Sprintf(`(octet_length(words) - octet_length(replace(words, ?, ''))) / %d`, len(spaced(phrase)))
	damping := fmt.Sprintf(`%g * (%g + %g * size / %g)`, saturation, 1-lengthWeight, lengthWeight, meanSize)
	return fmt.Sprintf(`(SELECT %g * f / (f + %s) FROM CAST(%s AS DOUBLE PRECISION) f)`, idf*(saturation+1), damping, frequency)
}

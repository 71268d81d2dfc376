package store

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/thresh/thresh/internal/model"
)

// Index is the search index, which holds the stems of the kept pages.
type Index struct{ tx *Tx }

// Query is a search. A phrase is one or more stems, parted by single spaces. With a star at its end,
// its last stem is a prefix.
type Query struct {
	All      [][]string // a page must have one phrase of each group
	None     []string
	Stemmers []string // a page must have been indexed with one of these; nil allows all
}

// Add adds a kept page's terms to the search index.
func (s Index) Add(id int64, terms string) { s.tx.exec(s.tx.dialect.indexInsert, id, terms) }

// Remove removes a page from the search index.
func (s Index) Remove(id int64) {
	s.tx.exec(`DELETE FROM terms WHERE `+s.tx.dialect.indexID+` = ?`, id)
}

// Stemmers returns those that the pages were indexed with, in order.
func (s Index) Stemmers() []string {
	// DISTINCT would read the whole index, where this steps from one value to the next.
	return column[string](s.tx, `WITH RECURSIVE used (name) AS (SELECT min(stemmer) FROM pages
		UNION ALL SELECT (SELECT min(stemmer) FROM pages WHERE stemmer > name) FROM used WHERE name IS NOT NULL)
		SELECT name FROM used WHERE name IS NOT NULL`)
}

// Search calls fn, which must not use the transaction, with each matching page and its score by BM25, in no order.
func (s Index) Search(q Query, fn func(id int64, score float64)) {
	query, args := s.tx.dialect.ranking(s.tx, q)
	if q.Stemmers != nil {
		query += ` AND (SELECT stemmer FROM pages p WHERE p.id = terms.` + s.tx.dialect.indexID + `) IN (` + marks(strings.Join(q.Stemmers, ",")) + `)`
		for _, stemmer := range q.Stemmers {
			args = append(args, stemmer)
		}
	}
	var id int64
	var score float64
	s.tx.each([]any{&id, &score}, func() bool {
		fn(id, score)
		return true
	}, query, args...)
}

// URLs returns the addresses of pages by their ids.
func (s Index) URLs(ids []int64) map[int64]string {
	urls := make(map[int64]string, len(ids))
	var id int64
	var url string
	for chunk := range slices.Chunk(ids, chunkSize) {
		s.tx.each([]any{&id, &url}, func() bool {
			urls[id] = url
			return true
		}, `SELECT p.id, url FROM pages p JOIN urls u ON u.id = url_id WHERE p.id`+s.tx.dialect.inIDs, chunk)
	}
	return urls
}

func rankFTS5(_ *Tx, q Query) (string, []any) {
	either := func(phrases []string) string {
		return strings.ReplaceAll(`("`+strings.Join(phrases, `" OR "`)+`")`, `*"`, `"*`)
	}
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
			count, arg := frequency(phrase)
			scores = append(scores, phraseScore(count, idf, meanSize))
			scoreArgs = append(scoreArgs, arg)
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
func spaced(phrase string) string {
	return strings.TrimSuffix(" "+strings.ReplaceAll(phrase, " ", "  ")+" ", "* ")
}

// hasAny returns the condition that a page has one of the phrases.
func hasAny(phrases ...string) (test string, args []any) {
	var tests []string
	for _, phrase := range phrases {
		test := `strpos(words, ?) > 0`
		whole := slices.DeleteFunc(strings.Fields(phrase), func(stem string) bool { return strings.HasSuffix(stem, "*") })
		if len(whole) > 0 {
			test = `string_to_array(words, '  ') @> ? AND ` + test
			args = append(args, whole)
		}
		tests = append(tests, test)
		args = append(args, spaced(phrase))
	}
	return "(" + strings.Join(tests, " OR ") + ")", args
}

// frequency returns the expression for how often a page has a phrase, and its argument.
func frequency(phrase string) (count, arg string) {
	first, rest, isLong := strings.Cut(phrase, " ")
	if isLong && slices.Contains(strings.Fields(rest), first) { // It can overlap itself, as 1.1 does in 1.1.1.
		return `(SELECT count(*) FROM regexp_matches(words, ?, 'g'))`, spaced(first) + "(?=" + spaced(rest) + ")"
	}
	return fmt.Sprintf(`(octet_length(words) - octet_length(replace(words, ?, ''))) / %d`, len(spaced(phrase))), spaced(phrase)
}

// phraseScore returns the expression for one phrase's part of the score.
func phraseScore(count string, idf, meanSize float64) string {
	damping := fmt.Sprintf(`%g * (%g + %g * size / %g)`, saturation, 1-lengthWeight, lengthWeight, meanSize)
	return fmt.Sprintf(`(SELECT %g * f / (f + %s) FROM CAST(%s AS DOUBLE PRECISION) f)`, idf*(saturation+1), damping, count)
}

package store

import (
	"fmt"
	"math"
	"slices"
	"strings"
)

// dialect holds all the SQL that differs between the engines.
type dialect struct {
	types   *strings.Replacer // for the schema
	now     string            // the database's clock
	hasMeta string
	check   string // returns a row for each fault in the database's own files

	// These follow a column, and take an []int64 and a [][]byte.
	inIDs, inKeys string

	searchIndex []string
	indexID     string // the column of the table terms that holds the page's id
	indexInsert string
	ranking     func(t *Tx, q Query) (query string, args []any) // selects id and score
}

var sqliteDialect = dialect{
	types:   strings.NewReplacer(" ID,", " INTEGER PRIMARY KEY,"),
	now:     `CAST(unixepoch('subsec') * 1000 AS INTEGER)`,
	hasMeta: `SELECT count(*) FROM sqlite_schema WHERE name = 'meta'`,
	check:   `SELECT quick_check FROM pragma_quick_check WHERE quick_check <> 'ok'`,
	inIDs:   ` IN (SELECT value FROM json_each(?))`,
	inKeys:  ` IN (SELECT unhex(value) FROM json_each(?))`,
	searchIndex: []string{
		`CREATE VIRTUAL TABLE terms USING fts5(words, content='', contentless_delete=1, tokenize=ascii)`,
		// Merging less often than by default makes indexing a third faster.
		`INSERT INTO terms (terms, rank) VALUES ('automerge', 16), ('crisismerge', 64), ('hashsize', 16777216)`,
	},
	indexID:     "rowid",
	indexInsert: `INSERT INTO terms (rowid, words) VALUES (?, ?)`,
	ranking:     rankFTS5,
}

var postgresDialect = dialect{
	types:   strings.NewReplacer(" ID,", " BIGINT PRIMARY KEY,", " BLOB", " BYTEA", "url TEXT", `url TEXT COLLATE "C"`),
	now:     `CAST(extract(epoch FROM clock_timestamp()) * 1000 AS BIGINT)`,
	hasMeta: `SELECT count(*) FROM pg_tables WHERE tablename = 'meta' AND schemaname = current_schema()`,
	check:   `SELECT 'the index ' || CAST(indexrelid AS regclass) || ' is invalid' FROM pg_index WHERE NOT indisvalid`,
	inIDs:   ` = ANY (?)`,
	inKeys:  ` = ANY (?)`,
	// A tsvector loses positions past 16,383. So the stems are kept as text, each between its own
	// two spaces, and the index only nominates.
	searchIndex: []string{
		`CREATE TABLE terms (id BIGINT PRIMARY KEY, words TEXT COLLATE "C" NOT NULL)`,
		`CREATE INDEX terms_words ON terms USING gin (string_to_array(words, '  '))`,
		`ALTER TABLE bodies ALTER data SET STORAGE EXTERNAL`, // these two are compressed already
		`ALTER TABLE texts ALTER blocks SET STORAGE EXTERNAL`,
	},
	indexID:     "id",
	indexInsert: `INSERT INTO terms VALUES (?, '  ' || replace(?, ' ', '  ') || '  ')`,
	ranking:     rankPostgres,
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

// rankPostgres scores by BM25 with the constants of FTS5, so that both engines rank alike.
func rankPostgres(t *Tx, q Query) (string, []any) {
	const has = `(string_to_array(words, '  ') @> ? AND strpos(words, ?) > 0)`
	spaced := func(phrase string) string { return " " + strings.ReplaceAll(phrase, " ", "  ") + " " }
	either := func(phrases []string) (test string, args []any) {
		for _, phrase := range phrases {
			args = append(args, strings.Fields(phrase), spaced(phrase))
		}
		return "(" + strings.Join(slices.Repeat([]string{has}, len(phrases)), " OR ") + ")", args
	}
	pages := float64(t.Count(Kept))
	mean := one[float64](t, `SELECT coalesce(avg(words), 1) FROM pages WHERE words > 0 AND NOT duplicate`)
	var scores, tests []string
	var scoreArgs, testArgs []any
	for _, group := range q.All {
		test, args := either(group)
		tests, testArgs = append(tests, test), append(testArgs, args...)
		for _, phrase := range group {
			test, args := either([]string{phrase})
			n := float64(one[int](t, `SELECT count(*) FROM terms WHERE `+test, args...))
			idf := max(math.Log((pages-n+0.5)/(n+0.5)), 1e-6)
			scores = append(scores, fmt.Sprintf(`(SELECT %g * 2.2 * f / (f + 1.2 * (0.25 + 0.75 * size / %g)) FROM
				CAST((octet_length(words) - octet_length(replace(words, ?, ''))) / %d AS DOUBLE PRECISION) f)`, idf, mean+1, len(spaced(phrase))))
			scoreArgs = append(scoreArgs, spaced(phrase))
		}
	}
	if len(q.None) > 0 {
		test, args := either(q.None)
		tests, testArgs = append(tests, "NOT "+test), append(testArgs, args...)
	}
	return `SELECT id, ` + strings.Join(scores, " + ") + ` AS score FROM terms JOIN (SELECT id, words + 1 AS size FROM pages) p USING (id)
		WHERE ` + strings.Join(tests, " AND "), append(scoreArgs, testArgs...)
}

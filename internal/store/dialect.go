package store

import (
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

	skipLocked string // ends a query that picks rows to change

	searchIndex []string
	indexID     string // the column of the table terms that holds the page's id
	indexInsert string
	ranking     func(t *Tx, q Query) (query string, args []any) // selects id and score from terms, and ends in its conditions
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
	types: strings.NewReplacer(" ID,", " BIGINT PRIMARY KEY,", " BLOB", " BYTEA", "url TEXT", `url TEXT COLLATE "C"`),
	now:   `CAST(extract(epoch FROM clock_timestamp()) * 1000 AS BIGINT)`,
	hasMeta: `SELECT count(*) FROM (SELECT 1 FROM pg_attribute JOIN pg_class c ON c.oid = attrelid JOIN pg_namespace n ON n.oid = relnamespace
		WHERE relname = 'meta' AND nspname = current_schema() AND attnum > 0
		HAVING string_agg(attname || ' ' || CAST(atttypid AS regtype), ', ' ORDER BY attnum) = 'name text, value text') ours`,
	check: `SELECT 'the index ' || CAST(indexrelid AS regclass) || ' is invalid' FROM pg_index JOIN pg_class c ON c.oid = indrelid
		JOIN pg_namespace n ON n.oid = relnamespace WHERE NOT indisvalid AND nspname = current_schema()`,
	skipLocked: ` FOR UPDATE SKIP LOCKED`,
	inIDs:      ` = ANY (?)`,
	inKeys:     ` = ANY (?)`,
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

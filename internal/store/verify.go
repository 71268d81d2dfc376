package store

import (
	"fmt"
	"strings"

	"github.com/thresh/thresh/internal/model"
)

// Verify checks that queue, log and index agree, and returns a line for each kind of fault.
func (t *Tx) Verify() (faults []string) {
	const joined = `SELECT url FROM urls u JOIN pages p ON url_id = u.id WHERE `
	indexed := `p.id IN (SELECT ` + t.dialect.indexID + ` FROM terms)`
	for _, check := range [][2]string{
		{"the database is damaged", t.dialect.check},
		{"queued URLs are not due", `SELECT url FROM urls WHERE state = 'queued' AND NOT due`},
		{"due URLs are on no waiting host", `SELECT url FROM urls u WHERE due AND NOT EXISTS (SELECT 1 FROM hosts WHERE id = u.host AND pending)`},
		{"URLs have no reason for their outcome", `SELECT url FROM urls WHERE state IN ('skipped', 'failed') AND reason = ''`},
		{"URLs have lost their page", `SELECT url FROM urls u WHERE state IN ('kept', 'duplicate', 'empty')
			AND NOT EXISTS (SELECT 1 FROM pages WHERE url_id = u.id)`},
		{"pages have no URL", `SELECT title FROM pages WHERE NOT EXISTS (SELECT 1 FROM urls u WHERE u.id = url_id)`},
		{"URLs disagree with their page's verdict",
			joined + `state <> CASE WHEN words = 0 THEN 'empty' WHEN duplicate THEN 'duplicate' ELSE 'kept' END`},
		{"pages have lost their text", joined + `NOT EXISTS (SELECT 1 FROM texts WHERE id = p.id)`},
		{"links belong to no page", `SELECT 'page ' || id FROM links l WHERE id > 0 AND NOT EXISTS (SELECT 1 FROM pages p WHERE p.id = l.id)`},
		{"kept pages are not in the change log", joined + `state = 'kept' AND u.id IN (SELECT url_id FROM pages EXCEPT SELECT url_id FROM changes)`},
		{"pages have lost their body", joined + `NOT EXISTS (SELECT 1 FROM bodies b WHERE b.hash = p.body)`},
		{"bodies belong to no page", `SELECT 'a body' FROM bodies b LEFT JOIN (SELECT body, count(*) AS n FROM pages GROUP BY body) c
			ON body = b.hash WHERE uses <> coalesce(n, 0)`},
		{"duplicates name no kept page", joined + `duplicate AND NOT EXISTS (SELECT 1 FROM pages o WHERE o.id = p.other AND NOT o.duplicate)
			AND p.other NOT IN (SELECT page FROM unsettled)`},
		{"kept pages are not in the search index", joined + `state = 'kept' AND NOT ` + indexed},
		{"pages in the search index are not kept", `SELECT 'page ' || t.` + t.dialect.indexID + ` FROM terms t WHERE NOT EXISTS
			(SELECT 1 FROM pages p WHERE p.id = t.` + t.dialect.indexID + ` AND p.words > 0 AND NOT duplicate)`},
	} {
		if found := column[string](t, check[1]+` LIMIT 3`); len(found) > 0 {
			faults = append(faults, fmt.Sprintf("%s: %s", check[0], strings.Join(found, ", ")))
		}
	}
	counted := map[model.State]int{}
	for _, c := range t.tallies(`SELECT 0, '', state, count(*) FROM urls GROUP BY state`) {
		counted[c.State] = c.N
	}
	for _, state := range model.States {
		if counted[state] != t.URLs.Count(state) {
			faults = append(faults, fmt.Sprintf("%d URLs are %s, and the count says %d", counted[state], state, t.URLs.Count(state)))
		}
	}
	return faults
}

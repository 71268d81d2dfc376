package store

import (
	"cmp"
	"crypto/rand"
	"strings"

	"github.com/zeebo/xxh3"

	"github.com/thresh/thresh/internal/model"
	"github.com/thresh/thresh/internal/model/reason"
)

// migrations[i] brings a store from format i to format i+1. A released step never changes: add a
// step, and stores of the format before it to crawler/testdata.
var migrations = []func(*Tx){createFormat1, upgradeToFormat2, upgradeToFormat3}

func createFormat1(t *Tx) {
	t.script(schema1)
	for _, statement := range t.dialect.searchIndex {
		t.exec(statement)
	}
	t.Meta.Set("id", cmp.Or(t.Meta.Get("id"), rand.Text()))
}

func upgradeToFormat2(t *Tx) {
	t.script(schema2)
	if t.dialect == &postgresDialect {
		t.exec(`ALTER TABLE terms ADD size INTEGER GENERATED ALWAYS AS (` + termCount + `) STORED`)
		t.exec(`ALTER TABLE links ALTER list SET STORAGE EXTERNAL`) // it is compressed already
		t.prepareForSideBySide()
	}
	t.setNumber("last.change", t.Pages.Last())
	for _, table := range []string{"urls", "pages", "hosts"} {
		t.recodeReasons(table)
	}
}

func upgradeToFormat3(t *Tx) {
	t.script(schema3)
	t.setNumber(lastCounted, t.Changes.Last())
	if t.dialect == &postgresDialect {
		t.script(`ALTER TABLE mail RENAME TO outbox;
			ALTER TABLE outbox RENAME letter TO message`)
	}
}

// fillInFormat1 gives pages what format 1 did not store: their links, where they have a body, and
// the hash of their text. Their texts and verdicts stay as they are.
func (t *Tx) fillInFormat1(linksIn func(*model.Page, []byte) Packed) {
	for pages := t.Pages.After(0, chunkSize); len(pages) > 0; pages = t.Pages.After(pages[len(pages)-1].ID, chunkSize) {
		for _, p := range pages {
			doc, err := t.Pages.Document(p.ID)
			if err != nil {
				return // the transaction has the error
			}
			t.exec(`UPDATE pages SET text_hash = ? WHERE id = ?`, int64(xxh3.HashString(doc.Text())), p.ID)
			t.Links.put(p.ID, linksIn(p, t.Pages.Body(p)))
		}
	}
}

func (t *Tx) script(statements string) {
	for statement := range strings.SplitSeq(t.dialect.types.Replace(statements), ";\n") {
		t.exec(statement)
	}
}

// recodeReasons turns the sentences of format 1 into codes.
func (t *Tx) recodeReasons(table string) {
	sentences := column[string](t, `SELECT DISTINCT reason FROM `+table+` WHERE reason <> ''`)
	if len(sentences) == 0 {
		return
	}
	codes := table + "_codes"
	t.exec(`CREATE TABLE ` + codes + ` (sentence TEXT, code TEXT)`)
	for _, sentence := range sentences {
		t.exec(`INSERT INTO `+codes+` VALUES (?, ?)`, sentence, string(reason.FromFormat1(sentence)))
	}
	t.exec(`UPDATE ` + table + ` SET reason = code FROM ` + codes + ` WHERE reason = sentence`)
	t.exec(`DROP TABLE ` + codes)
}

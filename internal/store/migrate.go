package store

import (
	"cmp"
	"crypto/rand"
	"slices"
	"strings"

	"github.com/zeebo/xxh3"

	"github.com/thresh/thresh/internal/model"
	"github.com/thresh/thresh/internal/model/document"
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

// fillIn gives pages what their format did not store. Formats 1 and 2 lack the tags of a text, and format 1 its hash
// and the links. Texts and verdicts stay as they are.
func (t *Tx) fillIn(format int, reread func(*model.Response) (*document.Document, error)) {
	for pages := t.Pages.After(0, chunkSize); len(pages) > 0; pages = t.Pages.After(pages[len(pages)-1].ID, chunkSize) {
		for _, p := range pages {
			fresh := t.rereadMarkup(p, reread)
			if fresh == nil && format > 1 {
				continue
			}
			doc, err := t.Pages.Document(p.ID)
			if err != nil {
				return // the transaction has the error
			}
			textHash := int64(xxh3.HashString(doc.Text()))
			if fresh != nil {
				doc.AdoptTags(fresh)
				t.exec(`UPDATE texts SET blocks = ? WHERE id = ?`, []byte(Pack(doc.Encode())), p.ID)
				if format == 1 && p.Format == document.HTML {
					t.Links.put(p.ID, Pack(document.EncodeLinks(fresh.Links)))
				}
			}
			t.exec(`UPDATE pages SET text_hash = ?, markup_hash = ? WHERE id = ?`, textHash, doc.MarkupHash(), p.ID)
		}
	}
}

// rereadMarkup returns what the body of a page says now, or nil if it has no markup that can be read.
func (t *Tx) rereadMarkup(p *model.Page, reread func(*model.Response) (*document.Document, error)) *document.Document {
	if !slices.Contains([]document.Format{document.HTML, "markdown", "office"}, p.Format) { // as formats 1 and 2 named them
		return nil
	}
	body := t.Pages.Body(p)
	if len(body) == 0 {
		return nil
	}
	fresh, _ := reread(p.Response(body))
	return fresh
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

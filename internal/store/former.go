package store

import (
	"fmt"
	"time"

	"github.com/thresh/thresh/internal/model"
	"github.com/thresh/thresh/internal/model/document"
)

// FormerTime is how long the store remembers a text that has left the export. An export needs it to tell
// which of that text's passages are gone.
const FormerTime = 90 * 24 * time.Hour

// keepFormer remembers a kept page as it is stored, before it changes or goes. It has VALUES, since SQLite
// writes out its search index before any INSERT that might add several rows.
func (s Changes) keepFormer(p *model.Page) {
	s.tx.exec(`INSERT INTO former VALUES (?, ?, `+s.tx.dialect.now+`, ?, ?, ?, ?, ?, ?, (SELECT blocks FROM texts WHERE id = ?))
		ON CONFLICT (url_id, content) DO UPDATE SET ended = excluded.ended`,
		p.URLID, StandingOf(p).Content, text(p.Title), p.Canonical, string(p.Format), text(p.ContentType), p.IsArchive, text(p.Locale), p.ID)
}

// dropFormer forgets a text that has come back.
func (s Changes) dropFormer(p *model.Page) {
	s.tx.exec(`DELETE FROM former WHERE url_id = ? AND content = ?`, p.URLID, StandingOf(p).Content)
}

// ForgetOld removes the texts whose [FormerTime] is over.
func (s Changes) ForgetOld() {
	s.tx.exec(`DELETE FROM former WHERE ended < `+s.tx.dialect.now+` - ?`, FormerTime.Milliseconds())
}

// Former returns the page that a URL had with that [Standing.Content], as far as an export shows it, or nil.
func (s Changes) Former(urlID, content int64) (p *model.Page, doc *document.Document) {
	var packed []byte
	p = &model.Page{URLID: urlID}
	s.tx.each([]any{&p.URL, &p.Title, &p.Canonical, &p.Format, &p.ContentType, &p.IsArchive, &p.Locale, &packed}, func() bool { return false },
		`SELECT url, title, canonical, format, content_type, archive, locale, blocks FROM former JOIN urls ON id = url_id
		WHERE url_id = ? AND content = ?`, urlID, content)
	if packed == nil {
		return nil, nil
	}
	doc, err := Unpack(packed, document.Decode)
	if err != nil {
		s.tx.fail(fmt.Errorf("a former text of %s: %w", p.URL, err))
		return nil, nil
	}
	doc.Format = p.Format
	return p, doc
}

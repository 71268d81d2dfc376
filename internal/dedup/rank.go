package dedup

import (
	"cmp"
	"slices"
	"strings"

	"github.com/thresh/thresh/internal/model"
	"github.com/thresh/thresh/internal/model/document"
	"github.com/thresh/thresh/internal/model/language"
	"github.com/thresh/thresh/internal/model/reason"
	"github.com/thresh/thresh/internal/protocol/weburl"
)

// standing is what decides between the addresses of one text.
type standing struct {
	page       *model.Page
	edition    weburl.Edition
	version    string // a URL without one counts as the newest among its like
	preference int    // its place in dedup.prefer
	claimed    bool   // a copy names it as canonical
	isForeign  bool   // its text is in another language than its locale
}

// criteria order two pages, the better first. The first that tells them apart decides.
var criteria = []struct {
	why     reason.Reason
	compare func(a, b *standing) int
}{
	{reason.Readable, func(a, b *standing) int { return a.page.Unreadable - b.page.Unreadable }},
	{reason.Preferred, func(a, b *standing) int { return cmp.Compare(a.preference, b.preference) }},
	{reason.NamedCanonical, having(func(s *standing) bool { return s.claimed })},
	{reason.OwnCanonical, having(func(s *standing) bool { return s.page.Canonical == s.page.URL })},
	{reason.NoArchive, having(func(s *standing) bool { return !s.page.IsArchive })},
	{reason.InItsLanguage, having(func(s *standing) bool { return !s.isForeign })},
	{reason.IsHTML, having(func(s *standing) bool { return s.page.Format == document.HTML })},
	{reason.OnHTTPS, having(func(s *standing) bool { return strings.HasPrefix(s.page.URL, "https:") })},
	{reason.NoQuery, having(func(s *standing) bool { return !strings.Contains(s.page.URL, "?") })},
	{reason.NewerVersion, func(a, b *standing) int { return weburl.CompareVersions(b.version, a.version) }},
	{reason.ShorterURL, func(a, b *standing) int { return len(a.edition.Versionless) - len(b.edition.Versionless) }},
	{reason.SortsFirst, func(a, b *standing) int { return cmp.Compare(a.edition.Versionless, b.edition.Versionless) }},
	{reason.NoVersion, having(func(s *standing) bool { return s.edition.Version == "" })},
	{reason.SortsFirst, func(a, b *standing) int { return cmp.Compare(a.page.URL, b.page.URL) }},
}

// having puts a page that has a merit before one that lacks it.
func having(merit func(*standing) bool) func(a, b *standing) int {
	return func(a, b *standing) int {
		switch {
		case merit(a) == merit(b):
			return 0
		case merit(a):
			return -1
		}
		return 1
	}
}

// rank returns a negative order when a is the better page, and the criterion that decides.
func rank(a, b *standing) (order int, why reason.Reason) {
	for _, c := range criteria {
		if order := c.compare(a, b); order != 0 {
			return order, c.why
		}
	}
	return 0, ""
}

func byRank(a, b *standing) int {
	order, _ := rank(a, b)
	return order
}

// BestFor returns the best of some pages that all have a text.
func (r *Rules) BestFor(text string, pages []*model.Page) *model.Page {
	doc := document.Plain(text)
	standings, _ := r.standings(func(int64) (*document.Document, error) { return doc, nil }, pages...) // Only that could fail.
	return slices.MinFunc(standings, byRank).page
}

// standings returns those of some pages, of which none is claimed.
func (r *Rules) standings(documentOf func(id int64) (*document.Document, error), pages ...*model.Page) ([]*standing, error) {
	all := &rivals{rules: r, documentOf: documentOf}
	for _, page := range pages {
		all.add(page)
	}
	standings := make([]*standing, len(pages))
	for i, page := range pages {
		isForeign, err := all.isForeign(page)
		if err != nil {
			return nil, err
		}
		standings[i] = all.standingOf(page)
		standings[i].isForeign = isForeign
	}
	return standings, nil
}

// rivals holds what a page's standing takes from the pages that it is ranked with. All are added first.
type rivals struct {
	rules      *Rules
	documentOf func(id int64) (*document.Document, error)

	locales []string // up to two
	newest  string   // version

	told     *document.Document // the last whose language was found
	language string
}

func (r *rivals) add(page *model.Page) {
	if len(r.locales) < 2 && !slices.Contains(r.locales, page.Locale) {
		r.locales = append(r.locales, page.Locale)
	}
	if version := weburl.EditionOf(page.URL).Version; weburl.CompareVersions(version, r.newest) > 0 {
		r.newest = version
	}
}

// standingOf returns as much of a standing as needs no text.
func (r *rivals) standingOf(page *model.Page) *standing {
	s := &standing{page: page, edition: weburl.EditionOf(page.URL), preference: r.rules.Prefer.Index(page.URL)}
	s.version = cmp.Or(s.edition.Version, r.newest)
	if s.preference < 0 {
		s.preference = len(r.rules.Prefer)
	}
	return s
}

func (r *rivals) isForeign(page *model.Page) (bool, error) {
	if len(r.locales) < 2 || page.Locale == "" {
		return false, nil // Telling a text's language is dear, and matters only between locales.
	}
	doc, err := r.documentOf(page.ID)
	if err != nil {
		return false, err
	}
	if doc != r.told {
		r.told, r.language = doc, language.Of(doc.Text())
	}
	return language.Contradicts(r.language, page.Locale), nil
}

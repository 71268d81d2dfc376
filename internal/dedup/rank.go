package dedup

import (
	"cmp"
	"slices"
	"strings"

	"github.com/thresh/thresh/internal/model"
	"github.com/thresh/thresh/internal/model/document"
	"github.com/thresh/thresh/internal/model/language"
	"github.com/thresh/thresh/internal/protocol/weburl"
)

// standing is what decides between the addresses of one text.
type standing struct {
	page       *model.Page
	edition    weburl.Edition
	version    string // a URL without one counts as the newest among its like
	preference int    // its place in dedup.prefer
	claimed    bool   // a copy names it as canonical
	native     bool   // its locale is the language of its text
}

// criteria order two pages, the better first. The first that tells them apart decides.
var criteria = []struct {
	why     string
	compare func(a, b *standing) int
}{
	{"it comes first in dedup.prefer", func(a, b *standing) int { return cmp.Compare(a.preference, b.preference) }},
	{"a copy names it as rel=canonical", having(func(s *standing) bool { return s.claimed })},
	{"it names itself as rel=canonical", having(func(s *standing) bool { return s.page.Canonical == s.page.URL })},
	{"the copy is an archive that shows it", having(func(s *standing) bool { return !s.page.IsArchive })},
	{"its locale is the language of its text", having(func(s *standing) bool { return s.native })},
	{"it is HTML", having(func(s *standing) bool { return s.page.Format == document.HTML })},
	{"it is on https", having(func(s *standing) bool { return strings.HasPrefix(s.page.URL, "https:") })},
	{"its URL has no query", having(func(s *standing) bool { return !strings.Contains(s.page.URL, "?") })},
	{"it is of a newer version", func(a, b *standing) int { return weburl.CompareVersions(b.version, a.version) }},
	{"its URL is shorter", func(a, b *standing) int { return len(a.edition.Versionless) - len(b.edition.Versionless) }},
	{"its URL sorts first", func(a, b *standing) int { return cmp.Compare(a.edition.Versionless, b.edition.Versionless) }},
	{"its URL has no version", having(func(s *standing) bool { return s.edition.Version == "" })},
	{"its URL sorts first", func(a, b *standing) int { return cmp.Compare(a.page.URL, b.page.URL) }},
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
func rank(a, b *standing) (order int, why string) {
	for _, c := range criteria {
		if order := c.compare(a, b); order != 0 {
			return order, c.why
		}
	}
	return 0, ""
}

// standings returns those of some pages, of which none is claimed yet.
func (r *Rules) standings(source Source, pages ...*model.Page) ([]*standing, error) {
	// Telling a text's language is dear, and matters only between locales.
	severalLocales := slices.ContainsFunc(pages, func(p *model.Page) bool { return p.Locale != pages[0].Locale })
	standings := make([]*standing, len(pages))
	for i, page := range pages {
		s := &standing{page: page, edition: weburl.EditionOf(page.URL), preference: r.Prefer.Index(page.URL)}
		if s.preference < 0 {
			s.preference = len(r.Prefer)
		}
		if severalLocales && page.Locale != "" {
			doc, err := source.Document(page.ID)
			if err != nil {
				return nil, err
			}
			s.native = language.Of(doc.Text()) == page.Locale
		}
		standings[i] = s
	}
	fillVersions(standings)
	return standings, nil
}

func fillVersions(standings []*standing) {
	newest := ""
	for _, s := range standings {
		if weburl.CompareVersions(s.edition.Version, newest) > 0 {
			newest = s.edition.Version
		}
	}
	for _, s := range standings {
		s.version = cmp.Or(s.edition.Version, newest)
	}
}

// WhyKept says in words why the page kept outranks the page dropped. Claimed tells whether one of
// its copies names it as canonical.
func (r *Rules) WhyKept(source Source, kept, dropped *model.Page, claimed bool) (string, error) {
	pair, err := r.standings(source, kept, dropped)
	if err != nil {
		return "", err
	}
	pair[0].claimed = claimed
	order, why := rank(pair[0], pair[1])
	if order > 0 {
		return "it came first, and the crawl has not settled yet", nil
	}
	return why, nil
}

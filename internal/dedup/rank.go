package dedup

import (
	"cmp"
	"strings"

	"github.com/thresh/thresh/internal/document"
	"github.com/thresh/thresh/internal/stored"
)

// standing is what decides between the addresses of one text.
type standing struct {
	page       *stored.Page
	preference int  // its place in dedup.prefer
	claimed    bool // a copy names it as canonical
}

// criteria order two pages, the better first. The first that tells them apart decides.
var criteria = []struct {
	why     string
	compare func(a, b *standing) int
}{
	{"it comes first in dedup.prefer", func(a, b *standing) int { return cmp.Compare(a.preference, b.preference) }},
	{"a copy names it as rel=canonical", having(func(s *standing) bool { return s.claimed })},
	{"it is HTML", having(func(s *standing) bool { return s.page.Format == document.HTML })},
	{"it is on https", having(func(s *standing) bool { return strings.HasPrefix(s.page.URL, "https:") })},
	{"its URL has no query", having(func(s *standing) bool { return !strings.Contains(s.page.URL, "?") })},
	{"its URL is shorter", func(a, b *standing) int { return cmp.Compare(len(a.page.URL), len(b.page.URL)) }},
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

func (r *Rules) standingOf(page *stored.Page, claimed bool) *standing {
	preference := r.Prefer.Index(page.URL)
	if preference < 0 {
		preference = len(r.Prefer)
	}
	return &standing{page: page, preference: preference, claimed: claimed}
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

// WhyKept says in words why the page kept outranks the page dropped. Claimed tells whether one of
// its copies names it as canonical.
func (r *Rules) WhyKept(kept, dropped *stored.Page, claimed bool) string {
	order, why := rank(r.standingOf(kept, claimed), r.standingOf(dropped, false))
	if order > 0 {
		return "it came first, and the crawl has not settled yet"
	}
	return why
}

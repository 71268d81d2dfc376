package ingest

import (
	"bytes"
	"cmp"
	"net/http"
	"strings"

	"github.com/thresh/thresh/internal/model"
	"github.com/thresh/thresh/internal/model/reason"
	"github.com/thresh/thresh/internal/store"
)

// Of all captures of one URL, the store has the greatest by [capture.compare]. That order needs
// only what a URL's row and page keep, so the result is the same in whatever order, files and runs
// the captures arrive.

// capture is the outcome of one visit to a URL, stored or offered.
type capture struct {
	at     int64 // Unix milliseconds
	page   *model.Page
	status int
	reason reason.Reason
	target string
	moved  bool // for good, to another URL
}

func storedCapture(u *store.URL, page *model.Page) capture {
	c := capture{at: u.FetchedAt, page: page, status: u.Status, reason: u.Reason, target: u.Target}
	c.moved = u.State == model.Redirect && isLastingRedirect(u.Status) && u.Target != u.URL
	return c
}

func offeredCapture(d *Draft) capture {
	c := capture{at: d.At.UnixMilli(), page: d.Page, status: d.Status, reason: d.Reason, target: d.Target}
	c.moved = d.State == model.Redirect && d.Gone
	return c
}

// isLastingRedirect takes a redirect with a 2xx status, which is an instant refresh, as permanent.
func isLastingRedirect(status int) bool {
	return status == http.StatusMovedPermanently || status == http.StatusPermanentRedirect || status/100 == 2
}

// isDecisive reports whether a capture shows the page or says that there is none. An outage, a
// temporary redirect or an unreadable record does neither.
func (c capture) isDecisive() bool {
	gone := c.status == http.StatusNotFound || c.status == http.StatusGone || c.reason == reason.NotFoundPage
	return c.page != nil || gone || c.moved || c.reason == reason.NoIndex
}

// compare puts decisive captures over others, then newer over older, then a page over none. What
// follows only breaks ties. Records that are no HTTP responses stay tied, since many of them have
// only their file's time, and there the later line is the correction.
func (c capture) compare(other capture) int {
	order := cmp.Or(
		compareBools(c.isDecisive(), other.isDecisive()),
		cmp.Compare(c.at, other.at),
		compareBools(c.page != nil, other.page != nil),
		cmp.Compare(c.status, other.status),
	)
	switch {
	case order != 0:
		return order
	case c.page == nil:
		return cmp.Or(cmp.Compare(c.reason, other.reason), cmp.Compare(c.target, other.target))
	case c.status == 0:
		return 0
	}
	return cmp.Or(bytes.Compare(c.page.BodyHash[:], other.page.BodyHash[:]), cmp.Compare(c.page.ContentType, other.page.ContentType))
}

func compareBools(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return 1
	}
	return -1
}

// supersedes reports whether a draft is to replace the outcome of a known URL, whose page is old or nil.
func supersedes(d *Draft, u *store.URL, old *model.Page) bool {
	held, offered := storedCapture(u, old), offeredCapture(d)
	switch {
	case u.State == model.Queued:
		return true
	case old != nil && d.Page != nil && isSame(old, d.Page):
		return offered.at > held.at
	case strings.HasPrefix(u.URL, "file:"): // A file is what it is now, whatever its date.
		return old != nil || d.Page != nil || d.State != u.State || d.Reason != u.Reason
	case d.At.IsZero(): // A record from a stream may have no time, and then counts as new.
		offered.at = held.at + 1
	}
	order := offered.compare(held)
	return order > 0 || order == 0 && d.Page != nil
}

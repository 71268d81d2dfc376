package model

import (
	"time"

	"github.com/thresh/thresh/internal/model/document"
	"github.com/thresh/thresh/internal/model/reason"
)

// Outcome is what a visit to a URL came to. It has a Page, or is NotModified, or has a State that
// says why there is no page.
type Outcome struct {
	Page        *Page // without id and verdict until it is written
	NotModified bool  // the server says that the stored page still holds

	State  State
	Rule   Rule
	Reason reason.Reason
	Target string // of a redirect
	Gone   bool   // a page that the URL had is to be removed

	Status         int
	ETag, Modified string
	At             time.Time

	Links     []document.Link
	NoFollow  bool
	Canonical string

	Missing Missing // of a rendered page
}

// Missing tells of the requests of a rendered page that failed. The zero value is none.
type Missing struct {
	Keys string // one for each, parted by spaces

	// These are of the gravest one.
	Why       reason.Reason
	IsNew     bool // it did not fail when the URL's page was stored, so that page may owe it text
	IsOwn     bool // it went to the page's own site
	IsRefused bool // by a server that is well, or by its robots.txt
	MayPass   bool
}

// Failure returns the outcome of a URL that could not be fetched or read. It is skipped rather than
// failed where our own limits are the cause.
func Failure(why reason.Reason, status int) Outcome {
	o := Outcome{State: Skipped, Reason: why, Status: status, At: time.Now()}
	switch why.Code() {
	case reason.BodyTooLarge, reason.EndlessBody:
		o.Rule = BySize
	case reason.PrivateAddress:
		o.Rule = ByAddress
	case reason.BlockPage:
		o.Rule = ByBlockPage
	case reason.Unsupported:
	default:
		o.State = Failed
	}
	return o
}

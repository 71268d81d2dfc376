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

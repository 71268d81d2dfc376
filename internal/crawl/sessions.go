package crawl

import (
	"context"
	"errors"

	"github.com/thresh/thresh/internal/crawl/login"
	"github.com/thresh/thresh/internal/crawl/queue"
	"github.com/thresh/thresh/internal/model"
	"github.com/thresh/thresh/internal/model/reason"
	"github.com/thresh/thresh/internal/source/fetch"
)

// fetchLoggedIn makes a request within its host's session, if that has a login form. It returns a
// response, or else the fault of the login.
func (c *crawl) fetchLoggedIn(ctx context.Context, request fetch.Request, slots slotDesk) (*model.Response, *queue.Fault) {
	session := c.sessions.For(request.URL)
	if session == nil || request.IsAnonymous() {
		return c.fetch(ctx, request), nil
	}
	response, err := session.Fetch(ctx, loginNetwork{crawl: c, slots: slots}, request)
	if err == nil {
		return response, nil
	}
	fault := &queue.Fault{Reason: reason.Of(err), Permanent: true}
	if setback, ok := errors.AsType[login.Setback](err); ok {
		fault = faultOf(setback.Response)
	}
	fault.Reason, fault.OfLogin = reason.LoginFailed.Because(fault.Reason), true
	return nil, fault
}

// loginNetwork keeps a login's requests as far apart as those for pages.
type loginNetwork struct {
	crawl *crawl
	slots slotDesk
}

func (n loginNetwork) Fetch(ctx context.Context, request fetch.Request) *model.Response {
	return n.crawl.fetch(ctx, request)
}

func (n loginNetwork) FetchLater(ctx context.Context, request fetch.Request) *model.Response {
	if err := n.slots.awaitTurn(ctx, request.URL); err != nil {
		return &model.Response{URL: request.URL, Err: &fetch.Error{Kind: fetch.Passing, Reason: reason.Of(err)}}
	}
	return n.crawl.fetch(ctx, request)
}

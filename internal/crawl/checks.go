package crawl

import (
	"context"
	"fmt"

	"github.com/thresh/thresh/internal/crawl/queue"
	"github.com/thresh/thresh/internal/model"
	"github.com/thresh/thresh/internal/model/reason"
	"github.com/thresh/thresh/internal/source/fetch"
	"github.com/thresh/thresh/internal/store"
)

// nextChecks queues the links that leave the scope and are still to be checked, and reports whether there are any.
func (c *crawl) nextChecks(ctx context.Context) (hasAny bool, err error) {
	err = c.retry(ctx, func(t *store.Tx) error {
		c.queue.Intake.CatchUp(t)
		hasAny = c.queue.NextChecks(t)
		return nil
	})
	return hasAny, err
}

// checkLink asks for a URL outside the scope, and reads only the start of its body. It uses GET, since many servers
// answer HEAD otherwise.
func (c *crawl) checkLink(ctx context.Context, r *queue.Request, slots slotDesk) {
	limit := func(string, []byte) (int64, error) { return model.SmallReply, nil }
	response, loginFault := c.fetchLoggedIn(ctx, fetch.Request{URL: r.URL, Trusted: r.Trusted, Truncate: true, Limit: limit}, slots)
	if r.Fault = loginFault; r.Fault != nil {
		return
	}
	defer release(response)
	if r.Fault = passingFault(response); r.Fault == nil {
		r.Task.Outcome = new(c.outcomeOfCheck(response))
	}
}

func (c *crawl) outcomeOfCheck(response *model.Response) model.Outcome {
	location := response.Header.Get("Location")
	switch {
	case response.Err != nil:
		return model.Failure(reason.Of(response.Err), response.Status)
	case response.Status/100 == 3 && location != "":
		target, err := c.resolver.Resolve(response.URL, location)
		if err != nil {
			return model.Failure(reason.BadRedirect.With(fmt.Sprintf("%.100s", location), err.Error()), response.Status)
		}
		return model.Outcome{State: model.Redirect, Status: response.Status, Target: target}
	case response.Status >= 400:
		return model.Failure(reason.Status(response.Status), response.Status)
	}
	return model.Outcome{State: model.Skipped, Status: response.Status}
}

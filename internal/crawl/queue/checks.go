package queue

import (
	"math"
	"net/http"
	"slices"

	"github.com/thresh/thresh/internal/model"
	"github.com/thresh/thresh/internal/model/reason"
	"github.com/thresh/thresh/internal/protocol/weburl"
	"github.com/thresh/thresh/internal/store"
)

// A link that leaves the scope is checked by making its URL due while it stays skipped. It then takes a page's way
// through the lender and the scheduler, so it is as polite and outlasts a kill. Its answer goes to [store.Checks],
// past the screen and the writer.
//
// Checks come in rounds, each when nothing else is left to fetch. A redirect's target is asked for in the next.

// isOutside reports whether all that keeps a URL from the crawl is that the scope does not reach it.
func isOutside(why reason.Reason) bool {
	return why == reason.NotIncluded || why == reason.NotUnderSeed
}

// isCheck reports whether a URL that is due is only to be checked.
func (ld *Lender) isCheck(u *store.URL) bool {
	return ld.ChecksLinks && u.State == model.Skipped && isOutside(u.Reason) && isOutside(ld.rules.exclusion(u))
}

// NextChecks ends a round of checks and starts the next. It reports whether that has any.
func (q *Queue) NextChecks(t *store.Tx) (hasAny bool) {
	q.giveUpChecks(t)
	var linked map[weburl.Key]bool
	t.Checks.EachOpen(func(u *store.URL) {
		if linked == nil {
			linked = linkedURLs(t)
		}
		if linked[weburl.KeyOf(u.URL)] && q.Lender.isCheck(u) && !weburl.IsLogout(u.URL) {
			u.Due, u.Attempts = true, 0
			t.URLs.Save(u)
			hasAny = true
		}
	})
	return hasAny
}

// linkedURLs returns those that a page links to now, and those that they redirect to. The store also has the URLs
// of links that are gone, and of sitemaps' entries.
func linkedURLs(t *store.Tx) map[weburl.Key]bool {
	redirects := t.Checks.Redirects()
	t.URLs.EachCrawled(model.Redirect, func(u *store.URL) { redirects[u.URL] = u.Target })
	linked := map[weburl.Key]bool{}
	t.Links.Each(func(list *store.LinkList) {
		for _, link := range list.Links {
			for url := link.URL; url != "" && !list.IsSitemap && !linked[weburl.KeyOf(url)]; url = redirects[url] {
				linked[weburl.KeyOf(url)] = true
			}
		}
	})
	return linked
}

// giveUpChecks ends those whose host is down or has asked for a long wait. Such a host does not keep a crawl unfinished.
func (q *Queue) giveUpChecks(t *store.Tx) {
	for _, host := range t.Hosts.Paused(math.MaxInt32) {
		hasOtherWork := false
		t.URLs.EachOnHost(host.ID, func(u *store.URL) {
			if u.Due && q.Lender.isCheck(u) {
				endCheck(t, u, store.Check{State: model.Skipped, Reason: reason.NotChecked.Because(host.Reason)})
			}
			hasOtherWork = hasOtherWork || u.Due
		})
		if !hasOtherWork && host.Pause != store.Asked {
			host.ResumeAt, host.Pause, host.Reason = 0, store.NoPause, ""
		}
		t.Hosts.Release(host)
	}
}

func (q *Queue) recordCheck(t *store.Tx, task *Task) {
	u := task.Row
	q.Lender.unlend(q.Member.LeaseOf(task), u.ID)
	if u.State != model.Skipped {
		return // The scope has grown to hold it meanwhile.
	}
	endCheck(t, u, checkOf(task.Outcome))
	if target := task.Outcome.Target; target != "" {
		q.Intake.found = append(q.Intake.found, link{URL: target, From: u.ID, Depth: u.Depth, Hops: u.Hops + 1})
	}
}

func endCheck(t *store.Tx, u *store.URL, c store.Check) {
	u.Due = false
	t.URLs.Save(u)
	t.Checks.Put(u.ID, c)
}

func checkOf(o *model.Outcome) store.Check {
	c := store.Check{State: o.State, Status: o.Status, Reason: o.Reason, Target: o.Target}
	if o.Reason != "" && !provesBroken(o) {
		c.State, c.Reason = model.Skipped, reason.NotChecked.Because(o.Reason)
	}
	return c
}

// refusals are the statuses by which a server turns a robot away from a page that may well be there.
var refusals = []int{
	http.StatusUnauthorized, http.StatusPaymentRequired, http.StatusForbidden, http.StatusNotAcceptable, http.StatusProxyAuthRequired,
	http.StatusRequestTimeout, http.StatusTooManyRequests, http.StatusUnavailableForLegalReasons, http.StatusServiceUnavailable,
}

// provesBroken reports whether a visitor who follows the link would fail too.
func provesBroken(o *model.Outcome) bool {
	switch o.Reason.Code() {
	case reason.HTTPStatus:
		return o.Status/100 <= 5 && !slices.Contains(refusals, o.Status) // Some sites refuse robots with 999.
	case reason.BadCertificate, reason.NotHTTPS, reason.InvalidURL:
		return true
	}
	return false
}

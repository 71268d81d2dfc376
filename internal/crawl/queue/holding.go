package queue

import (
	"github.com/thresh/thresh/internal/model"
	"github.com/thresh/thresh/internal/model/reason"
	"github.com/thresh/thresh/internal/store"
)

// An answer that is held leads nowhere and teaches nothing. Only the target of a redirect is fetched, on
// trial: its answer is held too, and shows whether the page has moved.

// Hold ends the loan of a task whose answer is held. A page or redirect that its URL has stays.
func (q *Queue) Hold(t *store.Tx, task *Task, held *store.HeldAnswer) {
	u := task.Row
	q.Lender.unlend(q.Member.LeaseOf(task), u.ID)
	endHurry(u)
	u.Due = false
	u.Attempts++
	switch {
	case u.State.HasPage() && held.Harm != store.Arrival:
		u.Status, u.Rule, u.Reason = task.Outcome.Status, task.Outcome.Rule, reason.NotRefreshed.Because(held.Reason)
		if u.Rule != model.ByRendering {
			u.Rule = model.NoRule
		}
	case u.IsOnTrial():
		u.State, u.Status = model.Skipped, task.Outcome.Status
	case u.State == model.Queued:
		u.State, u.Status, u.Reason = model.Skipped, task.Outcome.Status, reason.SharedNews
	}
	t.URLs.Save(u)
	if held.Target != "" && (held.Harm != store.Arrival || u.IsOnTrial()) {
		target := targetOf(u, held.Target)
		target.OnTrial = true
		q.Intake.found = append(q.Intake.found, target)
	}
}

// RecordHeld is [Queue.Record] for a held answer that was written.
func (q *Queue) RecordHeld(t *store.Tx, u *store.URL, o *model.Outcome) {
	task := &Task{Row: u, Outcome: o, fetched: true, isNew: true, askedBefore: true}
	if host := t.Hosts.Get(u.Host); host != nil && u.State == model.Kept {
		l := newLease(host)
		q.learnFrom(t, l, task)
		l.save(t)
	}
	q.Intake.found = append(q.Intake.found, q.Intake.linksOf(t, task)...)
}

// AskAgain makes a URL due whose held answer cannot be used.
func (q *Queue) AskAgain(t *store.Tx, u *store.URL) {
	if u.State == model.Skipped {
		q.Rules.admit(u)
	} else {
		u.Due = true
	}
	t.URLs.Save(u)
}

// GoRoundAgain asks again for a stored page whose redirects lead back to it, if it has a round left.
// Sites do that to set a cookie.
func (q *Queue) GoRoundAgain(t *store.Tx, u *store.URL) bool {
	if u.Attempts >= loopRounds {
		return false
	}
	t.Held.Drop(u.ID)
	q.AskAgain(t, u)
	return true
}

// PageBehind returns the stored page of a URL, or the one that its stored redirects lead to, or nil.
func (q *Queue) PageBehind(t *store.Tx, u *store.URL) *model.Page {
	for hops := 0; u != nil && u.State == model.Redirect && hops <= q.config.Fetch.MaxRedirects; hops++ {
		u = t.URLs.Get(u.Target)
	}
	if u == nil || !u.State.HasPage() {
		return nil
	}
	return t.Pages.OfURL(u.ID)
}

// WouldWiden reports whether a seed's redirect to a URL would widen the scope.
func (r *Rules) WouldWiden(url string) bool { return r.scope.Check(url) == reason.NotUnderSeed }

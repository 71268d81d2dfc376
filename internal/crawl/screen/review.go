package screen

import (
	"cmp"
	"context"

	"github.com/thresh/thresh/config"
	"github.com/thresh/thresh/internal/crawl/queue"
	"github.com/thresh/thresh/internal/ingest"
	"github.com/thresh/thresh/internal/model"
	"github.com/thresh/thresh/internal/model/reason"
	"github.com/thresh/thresh/internal/store"
)

// Review decides on the held answers when nothing is left to fetch. It works a batch at a time, and
// all that it knows follows from the store, so any worker can take over after a kill.
type Review struct {
	Config       *config.Config
	AcceptLosses bool
	Queue        *queue.Queue
	Writer       *ingest.Writer

	// Transact runs a step that can be done twice, alone.
	Transact func(context.Context, func(*store.Tx) error) error
}

// Run reports whether the crawl must go on, and then be reviewed again: what is applied may bring links.
func (r *Review) Run(ctx context.Context) (goOn bool, err error) {
	if goOn, err := r.sweep(ctx, r.applyIfHarmless); goOn || err != nil {
		return goOn, err
	}
	var n *night
	err = r.Transact(ctx, func(t *store.Tx) error {
		if goOn = !r.Queue.Lender.IsIdle(t); goOn { // Another worker has applied something.
			return nil
		}
		if goOn, err = r.narrow(t); !goOn && len(t.Held.After(0)) > 0 {
			n = newNight(r.Config.Refresh, r.AcceptLosses, t.Held.Hosts(), t.Held.All(), t.Held.ServedSeeds())
		}
		return err
	})
	if goOn || n == nil || err != nil {
		return goOn, err
	}
	return r.sweep(ctx, func(t *store.Tx, a *store.HeldAnswer) (bool, error) { return r.applyIfLost(t, a, n) })
}

// narrow removes the pages that were in scope only by a seed's former redirect. They are no losses: the end
// of that redirect was a move, or was accepted.
func (r *Review) narrow(t *store.Tx) (hasNarrowed bool, err error) {
	hasNarrowed = r.Queue.Narrow(t, func(u *store.URL) {
		t.Held.Drop(u.ID)
		outside := model.Outcome{State: model.Skipped, Rule: model.ByScope, Reason: reason.NotUnderSeed, Gone: true}
		err = cmp.Or(err, r.Writer.Write(t, u, ingest.DraftOf(outside)))
	})
	return hasNarrowed, err
}

// sweep calls decide for each held answer, and reports whether it applied any.
func (r *Review) sweep(ctx context.Context, decide func(*store.Tx, *store.HeldAnswer) (bool, error)) (hasApplied bool, err error) {
	for last := int64(0); ; {
		var batch []*store.HeldAnswer
		err := r.Transact(ctx, func(t *store.Tx) error {
			batch = t.Held.After(last)
			r.Queue.Intake.CatchUp(t)
			for _, a := range batch {
				isApplied, err := decide(t, a)
				if err != nil {
					return err
				}
				hasApplied = hasApplied || isApplied
			}
			return r.Queue.Intake.Flush(t)
		})
		if err != nil || len(batch) == 0 {
			return hasApplied, err
		}
		last = batch[len(batch)-1].URLID
	}
}

// applyIfHarmless applies a text that no other page got, and a move.
func (r *Review) applyIfHarmless(t *store.Tx, a *store.HeldAnswer) (bool, error) {
	switch {
	case a.OnTrial:
		return false, nil // it shares the fate of the redirect
	case (a.Harm == store.Arrival || a.Harm == store.Rewrite) && !a.IsShared:
		return true, r.apply(t, a)
	case a.Harm == store.Arrival || a.Target == "":
		return false, nil
	}
	u := t.URLs.Get(a.URL)
	way, end, err := r.follow(t, a)
	if err != nil || u == nil {
		return false, err
	}
	if end == nil && len(way) > 1 && way[len(way)-1] == a {
		return r.Queue.GoRoundAgain(t, u), nil
	}
	if old := r.Queue.PageBehind(t, u); old == nil || !storedText(t, old).survivesIn(end) {
		return false, nil
	}
	return true, r.apply(t, way...)
}

// follow returns the text that a held redirect leads to, or nil. The way there starts with that answer, has
// those of the new URLs after it, and ends with it again if it is a loop.
func (r *Review) follow(t *store.Tx, redirect *store.HeldAnswer) (way []*store.HeldAnswer, end *text, err error) {
	way = append(way, redirect)
	for target, hops := redirect.Target, 0; target != "" && hops <= r.Config.Fetch.MaxRedirects; hops++ {
		u := t.URLs.Get(target)
		if u == nil {
			break
		}
		if u.ID == redirect.URLID {
			return append(way, redirect), nil, nil
		}
		held := t.Held.Get(u.ID)
		if held == nil && u.State.HasPage() {
			return way, storedText(t, t.Pages.OfURL(u.ID)), nil
		}
		if held == nil {
			target = u.Target
			continue
		}
		if held.Harm == store.Arrival {
			way = append(way, held)
		}
		if target = held.Target; target == "" {
			d, err := r.Writer.Thaw(t.Held.Draft(u.ID))
			return way, freshText(d), err
		}
	}
	return way, nil, nil
}

func (r *Review) applyIfLost(t *store.Tx, a *store.HeldAnswer, n *night) (bool, error) {
	if n.applies(a) {
		return true, r.apply(t, a)
	}
	heldBy := n.heldBy(a)
	t.Held.SetHeldBy(a.URLID, heldBy)
	if u := t.URLs.Get(a.URL); u != nil && u.State.HasPage() && a.Harm != store.Arrival && n.servedOthers(a) {
		u.Misses = a.Misses
		t.URLs.SetUnreadable(u, u.IsUnreadable || heldBy == "")
		t.URLs.Save(u)
	}
	return false, nil
}

func (r *Review) apply(t *store.Tx, answers ...*store.HeldAnswer) error {
	for _, a := range answers {
		u, frozen := t.URLs.Get(a.URL), t.Held.Draft(a.URLID)
		if u == nil || frozen == nil { // It may lie on the way of an earlier move.
			continue
		}
		d, err := r.Writer.Thaw(frozen)
		if err != nil {
			return err
		}
		t.Held.Drop(u.ID)
		if d != nil {
			r.Writer.DropListing(d)
		}
		if d == nil || d.Page != nil && !u.State.HasPage() && !r.Queue.Lender.HasRoom(t) {
			r.Queue.AskAgain(t, u)
			continue
		}
		d.Gone = true
		if err := r.Writer.Write(t, u, d); err != nil {
			return err
		}
		r.Queue.RecordHeld(t, u, &d.Outcome)
	}
	return nil
}

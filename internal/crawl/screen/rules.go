package screen

import (
	"iter"

	"github.com/thresh/thresh/config"
	"github.com/thresh/thresh/internal/model/reason"
	"github.com/thresh/thresh/internal/protocol/weburl"
	"github.com/thresh/thresh/internal/store"
)

// A loss is a stored page that an answer would remove, or whose text it would replace by one that
// other pages got too. Two rules say what becomes of it:
//
//  1. Many losses at once are held, and so are those below a seed that is itself lost.
//  2. A page that stays unreadable is a loss, after some refreshes in which its host served others.

// fewLosses is how many on one host are never too many.
const fewLosses = 5

// night is what the answers of a run add up to, once the harmless ones are applied.
type night struct {
	limits config.Refresh
	accept bool // all losses

	hosts            map[int64]store.HostPages
	losses, refusals map[int64]int   // by host; the latter are no losses yet
	lost             map[string]bool // the directories whose seeds are all lost
}

func newNight(limits config.Refresh, accept bool, hosts []*store.HostPages, answers iter.Seq[*store.HeldAnswer], servedSeeds iter.Seq[*string]) *night {
	n := &night{limits: limits, accept: accept, hosts: map[int64]store.HostPages{}, lost: map[string]bool{}}
	n.losses, n.refusals = map[int64]int{}, map[int64]int{}
	for _, h := range hosts {
		n.hosts[h.Host] = *h
	}
	for a := range answers {
		if n.isLoss(a) {
			n.losses[a.Host]++
		} else if a.Harm == store.Refusal {
			n.refusals[a.Host]++
		}
		if a.IsSeed && a.Harm > store.Fault {
			n.lost[weburl.Directory(a.URL)] = true
		}
	}
	if len(n.lost) > 0 {
		for seed := range servedSeeds {
			delete(n.lost, weburl.Directory(*seed))
		}
	}
	return n
}

// servedOthers reports whether an answer's host was well, so that the answer says something of the page.
func (n *night) servedOthers(a *store.HeldAnswer) bool { return n.hosts[a.Host].Served > 0 }

// isOverdue is the second rule.
func (n *night) isOverdue(a *store.HeldAnswer) bool {
	return a.Misses >= n.limits.Grace && n.servedOthers(a)
}

func (n *night) isLoss(a *store.HeldAnswer) bool {
	return a.Harm > store.Refusal || a.Harm == store.Refusal && n.isOverdue(a)
}

// heldBy is the first rule. It returns why a loss is held, or "".
func (n *night) heldBy(a *store.HeldAnswer) reason.Reason {
	losses := n.losses[a.Host]
	if a.Harm == store.Refusal {
		losses += n.refusals[a.Host] // A night that refuses many must not be the last for some.
	}
	switch {
	case n.accept || !n.isLoss(a):
		return ""
	case losses > fewLosses && float64(losses) > n.limits.MaxLoss*float64(n.hosts[a.Host].Pages):
		return reason.ManyLosses
	case n.isBelowLostSeed(a.URL), a.IsSeed && a.Target != "":
		return reason.SeedLost
	}
	return ""
}

func (n *night) isBelowLostSeed(url string) bool {
	directory := weburl.Directory(url)
	for i := range len(directory) {
		if directory[i] == '/' && n.lost[directory[:i+1]] {
			return true
		}
	}
	return false
}

// applies reports whether an answer takes the place of its page. A removal says what it means, but a
// placeholder may yet pass.
func (n *night) applies(a *store.HeldAnswer) bool {
	return n.isLoss(a) && n.heldBy(a) == "" && (a.Harm == store.Removal || n.accept || n.isOverdue(a))
}

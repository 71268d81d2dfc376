package screen

import (
	"slices"

	"github.com/thresh/thresh/internal/crawl/queue"
	"github.com/thresh/thresh/internal/ingest"
	"github.com/thresh/thresh/internal/model"
	"github.com/thresh/thresh/internal/model/reason"
	"github.com/thresh/thresh/internal/store"
)

const (
	blockRun = 5   // answers in a row after which a host is left
	maxHeld  = 200 // placeholders that are held back on one host

	// A page whose sketch agrees this well with the stored one was only edited.
	editedAgreement = 0.3
)

// host is what one lease has seen of a host's placeholders.
type host struct {
	lease   *queue.Lease
	held    []*Answer
	run     int // the last answers that were all one placeholder
	served  int // answers that were surely pages
	sighted map[uint64][]string
	probed  bool // a lease tries only one made-up URL
}

// holds reports whether an answer must wait, and then keeps it.
func (h *host) holds(t *store.Tx, a *Answer, mayBeBlockPage bool) bool {
	if a.Placeholder != nil && a.Task.Row.State.HasPage() {
		compareWithStored(t, a)
	}
	switch {
	case a.Placeholder == nil:
	case a.replaces, mayBeBlockPage, h.suspectsNotFound(a):
		h.hold(a)
		return true
	case h.isNotFound(a):
		a.Draft = notFound(a)
		return false
	}
	if a.Draft.IsPage() {
		h.served++
		h.run = 0
	}
	return false
}

// compareWithStored notes whether an answer's placeholder would replace its page, and not only edit it.
func compareWithStored(t *store.Tx, a *Answer) {
	old, fresh, n := t.Pages.OfURL(a.Task.Row.ID), a.Draft.Page, a.Placeholder
	if old == nil || fresh == nil {
		a.replaces = true
		return
	}
	if old.Rendered && !fresh.Rendered && a.Draft.LacksScripts && n.Kind == Unnamed {
		a.Placeholder = nil // It is only the page's shell, which never replaces it.
		return
	}
	a.oldDigest = old.Digest
	a.replaces = old.BodyHash != fresh.BodyHash && old.Sketch.Agreement(&fresh.Sketch) < editedAgreement
	if n.Kind.IsBlockPage() && fresh.Title == old.Title && n.Name == old.Title {
		n.Kind = Unnamed // the page has always been called so
	}
}

func (h *host) hold(a *Answer) {
	n := a.Placeholder
	if a.replaces && n.Kind == NotFound {
		h.wantProbe(a)
	}
	if len(h.held) > 0 && h.held[len(h.held)-1].Placeholder.Signature != n.Signature {
		h.run = 0
	}
	h.run++
	h.held = append(h.held, a)
}

// resolve returns the held answers whose meaning is now known, or leaves the host. With isLast, it has no other URL.
func (h *host) resolve(isLast bool) []*Answer {
	if h.isBlocked(isLast) {
		last := h.held[len(h.held)-1].Placeholder
		h.lease.Leave(reason.BlockPage.With(last.Name))
		h.lease.Remember(queue.Signatures{NotFound: h.lease.Signatures().NotFound, BlockPage: last.Signature})
		return nil
	}
	var resolved, still []*Answer
	for _, a := range h.held {
		onlyAwaitsProbe := !a.replaces && !a.Placeholder.Kind.IsBlockPage()
		if isLast || len(h.held) >= maxHeld || onlyAwaitsProbe && !h.lease.IsProbing() {
			resolved = append(resolved, a)
		} else {
			still = append(still, a)
		}
	}
	drafts := make([]*ingest.Draft, len(resolved))
	for i, a := range resolved {
		drafts[i] = h.outcomeOfHeld(a)
	}
	for i, a := range resolved {
		a.Draft = drafts[i]
	}
	h.held = still
	h.run = min(h.run, len(still))
	return resolved
}

// isBlocked reports whether the host's last answers were all one placeholder that stands before its pages.
func (h *host) isBlocked(isLast bool) bool {
	last := h.held[len(h.held)-1]
	n := last.Placeholder
	switch {
	case h.run == 0, !h.standsForOthers(last):
		return false
	case h.served == 0:
		return isLast || h.run >= blockRun
	case n.Kind == NotFound, h.isNotFound(last):
		return false
	case n.Kind == Unnamed && n.Signature == h.lease.Signatures().BlockPage:
		return false // it stopped the last run too, amid real pages: the site has withdrawn those behind it
	}
	return h.run >= blockRun || isLast && h.run >= 2
}

// standsForOthers reports whether a held placeholder is no page's own text: it calls itself a block page, was
// one before, or has replaced different pages.
func (h *host) standsForOthers(a *Answer) bool {
	n := a.Placeholder
	if n.Kind.IsBlockPage() || n.Signature == h.lease.Signatures().BlockPage {
		return true
	}
	return a.replaces && slices.ContainsFunc(h.held, func(other *Answer) bool {
		wereCopies := other.oldDigest == a.oldDigest && a.Draft.Page != nil
		return other != a && other.replaces && !wereCopies && other.Placeholder.Signature == n.Signature
	})
}

func (h *host) outcomeOfHeld(a *Answer) *ingest.Draft {
	n := a.Placeholder
	switch {
	case h.isNotFound(a):
		return notFound(a)
	case !a.replaces && n.Kind != Challenge, !h.standsForOthers(a):
		return a.Draft
	}
	return ingest.DraftOf(model.Failure(reason.BlockPage.With(n.Name), a.Draft.Status))
}

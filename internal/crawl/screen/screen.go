// Package screen is the stage between reading and writing: is an answer a page, or only a placeholder
// for one, such as a bot challenge, a login form, a maintenance page or "not found"?
//
// One answer proves little, since real pages are short too and may have such titles. So a placeholder
// that would replace a stored page is held, with its URL still due, until the host's other answers
// show what it is:
//
//   - When different pages turn into one and the same placeholder, they stay as they are stored. When
//     a run of answers is nothing else, it is a block page, and the host is left until the next run.
//   - When a made-up URL gives the same placeholder, it means "not found".
//   - A placeholder that stays alone is the page's new text.
package screen

import (
	"github.com/thresh/thresh/internal/crawl/queue"
	"github.com/thresh/thresh/internal/ingest"
	"github.com/thresh/thresh/internal/model"
	"github.com/thresh/thresh/internal/model/reason"
	"github.com/thresh/thresh/internal/store"
)

// Answer is a task with what was read of its response.
type Answer struct {
	Task        *queue.Task
	Draft       *ingest.Draft
	Placeholder *Placeholder // that it may be, or nil

	replaces  bool     // it would replace a stored page, and not only edit it
	oldDigest [16]byte // of that page
}

// Read gives an answer its draft.
func (a *Answer) Read(d *ingest.Draft) {
	a.Draft, a.Placeholder = d, nil
	switch {
	case d.Target != "":
		a.Placeholder = OfRedirect(a.Task.Row.URL, d.Target)
	case d.Doc != nil:
		a.Placeholder = Of(a.Task.Row.URL, d.Doc)
	}
}

// Fail makes an answer a failure.
func (a *Answer) Fail(why reason.Reason) { a.Read(ingest.DraftOf(model.Failure(why, a.Draft.Status))) }

// Screen holds the changes that are in doubt. It is not safe for concurrent use.
type Screen struct {
	queue *queue.Queue
	hosts map[*queue.Lease]*host
}

// New returns the screen for one lease of a worker.
func New(q *queue.Queue) *Screen { return &Screen{queue: q, hosts: map[*queue.Lease]*host{}} }

// Pass returns the answers that are beyond doubt, and holds the others.
func (s *Screen) Pass(t *store.Tx, answers []*Answer) (passed []*Answer) {
	for _, a := range answers {
		lease := s.queue.Member.LeaseOf(a.Task)
		if s.hosts[lease] == nil {
			s.hosts[lease] = &host{lease: lease}
		}
		h := s.hosts[lease]
		if a.Task.IsProbe {
			h.learnFromProbe(t, a)
		} else if !h.holds(t, a, s.mayBeBlockPage(a)) {
			passed = append(passed, a)
		}
	}
	return passed
}

// mayBeBlockPage reports whether a new URL's placeholder may stand before the site. A login page
// blocks nothing unless the crawl meant to get past it.
func (s *Screen) mayBeBlockPage(a *Answer) bool {
	const frontPageLinks = 20 // a front page may have a login form, and much else
	if a.Placeholder == nil || a.Task.Row.State.HasPage() {
		return false
	}
	isSeed := a.Task.Row.Kind >= store.MovedSeed && len(a.Draft.Links) < frontPageLinks
	lostSession := a.Draft.Target != "" && s.queue.Rules.HasCredentials(a.Task.Row.URL)
	return a.Placeholder.Kind == Challenge || a.Placeholder.Kind.IsBlockPage() && (isSeed || lostSession)
}

// Resolve returns the held answers whose meaning is now known, and leaves the hosts that are blocked.
func (s *Screen) Resolve(t *store.Tx) (resolved []*Answer, err error) {
	for lease, h := range s.hosts {
		if lease.IsOver() {
			delete(s.hosts, lease)
		} else if len(h.held) > 0 {
			isLast := !lease.IsProbing() && s.queue.Lender.HasOnly(t, lease, len(h.held))
			resolved = append(resolved, h.resolve(isLast)...)
		}
	}
	tasks := make([]*queue.Task, len(resolved))
	for i, a := range resolved {
		tasks[i] = a.Task
	}
	return resolved, queue.Reload(t, tasks)
}

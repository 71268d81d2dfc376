// Package screen is the stage between reading and writing. It sees to it that a bad night destroys
// nothing, and that what is gone goes.
//
// One answer proves little: a 404 may be a deleted page or a lost session, and a new text may be an edit or
// a parked domain. So every answer that would cost a stored page its text is held in the store (harm.go).
// When nothing is left to fetch, a [Review] applies those that have proved harmless, and puts the others
// to two rules (rules.go).
//
// A URL without a page has no text to compare with. There a "not found" page is known by asking for a made-up
// URL (notfound.go), and a block page by its title (placeholder.go).
package screen

import (
	"strings"

	"github.com/thresh/thresh/internal/crawl/queue"
	"github.com/thresh/thresh/internal/ingest"
	"github.com/thresh/thresh/internal/model"
	"github.com/thresh/thresh/internal/model/reason"
	"github.com/thresh/thresh/internal/store"
)

// blockRun is the number of block pages in a row after which a host is left until the next run.
const blockRun = 5

// Answer is a task with what was read of its response.
type Answer struct {
	Task        *queue.Task
	Draft       *ingest.Draft
	Placeholder *Placeholder // that it may be, or nil
}

// Read gives an answer its draft.
func (a *Answer) Read(d *ingest.Draft) {
	a.Draft, a.Placeholder = d, nil
	if d.Doc != nil && d.Target == "" {
		a.Placeholder = Of(a.Task.Row.URL, d.Doc)
	}
}

// Fail makes an answer a failure.
func (a *Answer) Fail(why reason.Reason) { a.Read(ingest.DraftOf(model.Failure(why, a.Draft.Status))) }

// Screen screens the answers of one worker. It is not safe for concurrent use.
type Screen struct {
	queue  *queue.Queue
	writer *ingest.Writer
	hosts  map[*queue.Lease]*host
}

// New returns the screen for one lease of a worker.
func New(q *queue.Queue, w *ingest.Writer) *Screen {
	return &Screen{queue: q, writer: w, hosts: map[*queue.Lease]*host{}}
}

// Pass returns the answers that are beyond doubt, and holds the others. It counts the stored pages among those.
func (s *Screen) Pass(t *store.Tx, answers []*Answer) (passed []*Answer, stale int, err error) {
	answers, err = s.afterProbes(t, answers)
	if err != nil {
		return nil, 0, err
	}
	for _, a := range answers {
		held, err := s.screen(t, a)
		switch {
		case err != nil:
			return nil, 0, err
		case held == nil:
			passed = append(passed, a)
		case held.Harm != store.Arrival:
			stale++
		}
	}
	return passed, stale, nil
}

func (s *Screen) hostOf(a *Answer) *host {
	lease := s.queue.Member.LeaseOf(a.Task)
	if s.hosts[lease] == nil {
		s.hosts[lease] = &host{lease: lease}
	}
	return s.hosts[lease]
}

// screen holds an answer and returns its description, or returns nil to let it pass.
func (s *Screen) screen(t *store.Tx, a *Answer) (*store.HeldAnswer, error) {
	u := a.Task.Row
	if u.HadAnswer() || u.IsOnTrial() {
		t.Held.Drop(u.ID) // this answer takes the place of an earlier one
	}
	standIn := s.standIn(t, a)
	var held *store.HeldAnswer
	if page := s.atStake(t, a); page != nil {
		held = harmTo(storedText(t, page), u, a.Draft, standIn)
	} else if standIn == nil || u.IsOnTrial() {
		held = arrival(t, u, a.Draft)
	}
	if standIn != nil {
		a.Read(ingest.DraftOf(*standIn))
	}
	if held == nil {
		a.Draft.Gone = true // No text is at stake, or else the answer has it.
		return nil, nil
	}
	draft, err := s.writer.Freeze(a.Draft)
	t.Held.Put(held, draft)
	a.Task.Outcome = &a.Draft.Outcome
	s.queue.Hold(t, a.Task, held)
	return held, err
}

// standIn returns the outcome of an answer that is known to be no page, though it was served as one, or nil.
func (s *Screen) standIn(t *store.Tx, a *Answer) *model.Outcome {
	h := s.hostOf(a)
	name, isBlockPage := s.blockPage(a)
	if isBlockPage {
		why := reason.BlockPage.With(name)
		if h.blockPages++; h.blockPages >= blockRun && !t.Refresh.IsUnderWay() { // A refresh must reach the pages behind them.
			h.lease.Leave(why)
		}
		return new(model.Failure(why, a.Draft.Status))
	}
	h.blockPages = 0
	if !h.isNotFound(a) {
		return nil
	}
	failure := model.Failure(reason.NotFoundPage, a.Draft.Status)
	failure.Gone = a.Placeholder.Kind == NotFound
	return &failure
}

// blockPage returns the name of a bot challenge, or of a login or maintenance page that stands where
// the crawl was meant to begin or to get past it.
func (s *Screen) blockPage(a *Answer) (name string, is bool) {
	const frontPageLinks = 20 // a front page may have a login form, and much else
	u, n := a.Task.Row, a.Placeholder
	isSeed := u.Kind >= store.MovedSeed
	switch {
	case n != nil && n.Kind == Challenge:
		return n.Name, true
	case u.State != model.Queued:
		return "", false
	case n != nil:
		return n.Name, n.Kind == Closed && isSeed && len(a.Draft.Links) < frontPageLinks
	}
	name, _, _ = strings.Cut(a.Draft.Target, "?")
	return name, isToLogin(u.URL, a.Draft.Target) && (isSeed || s.queue.Rules.HasCredentials(u.URL))
}

// atStake returns the stored page that an answer may harm, or nil. For a seed that redirects, that is the page at the end.
func (s *Screen) atStake(t *store.Tx, a *Answer) *model.Page {
	u, d := a.Task.Row, a.Draft
	isSeedAstray := u.Kind >= store.MovedSeed && (d.Target == "" || s.queue.Rules.WouldWiden(d.Target))
	if d.NotModified || !u.State.HasPage() && !isSeedAstray {
		return nil
	}
	page := s.queue.PageBehind(t, u)
	if page != nil && page.Words == 0 && (!isSeedAstray || d.Page != nil) {
		return nil
	}
	return page
}

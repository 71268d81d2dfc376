package queue

import (
	"container/heap"
	"fmt"
	"log/slog"
	"time"

	"github.com/thresh/thresh/config"
	"github.com/thresh/thresh/internal/model"
	"github.com/thresh/thresh/internal/model/reason"
	"github.com/thresh/thresh/internal/protocol/robots"
	"github.com/thresh/thresh/internal/protocol/weburl"
)

// Scheduler says which request may start when. It does no I/O and has no clock: each call is told
// the time. It lasts for one lease, and is not safe for concurrent use.
//
// The invariant: a host's requests start a delay apart, and no more than per_host are in flight.
// All of them pass through [Scheduler.Next], so this holds for pages, robots.txt, redirects and
// retries alike. TestRequestsKeepTheirDistance proves it.
type Scheduler struct {
	config *config.Config
	log    *slog.Logger
	robots *robots.Cache

	hosts      map[int64]*host
	paces      map[int64]*pace // by host
	pacesSwept time.Time
	ready      hostHeap // the hosts that have a request to start, the earliest first
	inFlight   int
	backlog    int // of the pages that are with the browser
	leaseEnds  time.Time
	gathered   gathering
}

// NewScheduler returns a scheduler that holds no host yet.
func NewScheduler(cfg *config.Config, cache *robots.Cache, log *slog.Logger) *Scheduler {
	return &Scheduler{
		config: cfg, log: log, robots: cache,
		hosts: map[int64]*host{}, paces: map[int64]*pace{}, gathered: newGathering(),
	}
}

// Next returns a request that is to start now, or nil.
func (s *Scheduler) Next(now time.Time) *Request {
	for s.mayStart(now) && !s.ready[0].wake.After(now) {
		h := s.ready[0]
		task, _ := h.upcoming(now)
		request := s.requestFor(h, task, now)
		if request != nil {
			h.started(request, now)
			s.inFlight++
			s.updatePace(request.pace, now)
		}
		s.update(h, now)
		if request != nil {
			return request
		}
	}
	return nil
}

// Wake returns when a request may start or a batch is due, unless something finishes before.
func (s *Scheduler) Wake(now time.Time) time.Time {
	wake := now.Add(time.Hour)
	if s.mayStart(now) {
		wake = s.ready[0].wake
	}
	if due := s.batchDue(); !s.gathered.committing && due.Before(wake) {
		return due
	}
	return wake
}

func (s *Scheduler) mayStart(now time.Time) bool {
	return len(s.ready) > 0 && s.hasIdleWorker() && !s.gathered.full() && now.Before(s.leaseEnds)
}

func (s *Scheduler) hasIdleWorker() bool { return s.inFlight < s.config.Fetch.Workers }

// requestFor returns the request that a task needs next, or nil when it has its outcome without one.
func (s *Scheduler) requestFor(h *host, task *Task, now time.Time) *Request {
	origin := weburl.Origin(task.Row.URL)
	rules := s.rulesOf(origin, now)
	if rules == nil || h.chase.hops > 0 {
		return s.robotsRequest(h, task, now)
	}
	request := &Request{URL: task.Row.URL, Trusted: task.trusted, Task: task, host: h, pace: h.pace}
	h.pace.crawlDelay = rules.Delay
	if h.mustProbe {
		h.goodIsBarred = h.health.Good != "" && !s.isKnownAllowed(h.health.Good, now)
		request.Purpose = ForProbe
		request.URL = h.probeURL(origin)
		return request
	}
	h.remove(task)
	if !rules.Allowed(weburl.Path(weburl.Resource(task.Row.URL))) {
		task.Outcome = &model.Outcome{State: model.Skipped, Rule: model.ByRobots, Reason: reason.Disallowed}
		s.gathered.add(h, now, task)
		return nil
	}
	return request
}

func (s *Scheduler) isKnownAllowed(url string, now time.Time) bool {
	rules := s.rulesOf(weburl.Origin(url), now)
	return rules != nil && rules.Allowed(weburl.Path(weburl.Resource(url)))
}

// Finish takes a request back with its result.
func (s *Scheduler) Finish(r *Request, now time.Time) {
	h := r.host
	if r.backlog > 0 {
		s.addBacklog(h, -r.backlog)
	} else {
		s.endFlight(r)
	}
	h.finished(r, now)
	wasLeaving := h.leaving != nil
	switch {
	case r.Purpose == ForRobots:
		s.share(r, now)
		s.finishRobots(r, now)
	case r.Purpose == ForProbe:
		s.gathered.add(h, now, h.probed(r.Fault, now)...)
	case r.Fault != nil && r.Fault.OfLogin:
		h.loginFault(r.Task, r.Fault, now)
	case r.Fault != nil:
		s.gathered.add(h, now, h.pageFault(r.Task, r.Fault, now)...)
	default:
		r.Task.fetched = true
		h.served(r.Task, now)
		s.gathered.add(h, now, r.Task)
	}
	if h.leaving != nil && !wasLeaving {
		s.log.Warn(fmt.Sprintf("%s is paused with its URLs still queued: %s", weburl.Host(r.Task.Row.URL), h.leaving.reason))
	}
	s.updatePace(r.pace, now)
	s.update(h, now)
}

// update follows any change to a host, which may also be a change to its guests.
func (s *Scheduler) update(h *host, now time.Time) {
	s.place(h, now)
	if len(h.pace.guests) > 0 {
		s.place(h.pace.guests[0], now)
	}
	if h.visiting != nil {
		s.updatePace(h.visiting, now)
	}
}

// place puts a host where it belongs among those that are ready.
func (s *Scheduler) place(h *host, now time.Time) {
	h.leaveIfAsked(now)
	if h.leaving != nil && h.visiting != nil {
		s.endVisit(h, now)
	}
	s.noteWaits(h)
	task, wake := h.upcoming(now)
	h.wake = wake
	switch {
	case task != nil && h.place == notInHeap:
		heap.Push(&s.ready, h)
	case task != nil:
		heap.Fix(&s.ready, h.place)
	case h.place != notInHeap:
		heap.Remove(&s.ready, h.place)
	}
	s.gathered.noteNeed(h)
}

package queue

import (
	"slices"
	"time"

	"github.com/thresh/thresh/internal/protocol/weburl"
	"github.com/thresh/thresh/internal/store"
)

// A page of a host with a login may need more requests than its own. They follow each other in the
// page's place among those in flight, and each books its start.

// Book returns when one more request for a canonical URL may start, and keeps its host's others a delay
// away from that. It books nothing while the host has asked to wait.
func (s *Scheduler) Book(url string, now time.Time) (start time.Time, ok bool) {
	p := s.paceOf(store.HostID(weburl.Host(url)))
	if p.asked.Status != 0 && now.UnixMilli() < p.asked.Until {
		return start, false
	}
	p.lastStart = later(now, p.nextStart)
	p.nextStart = p.lastStart.Add(p.delay())
	s.updatePace(p, now)
	return p.lastStart, true
}

// loginFault puts a task back in line, since the fault is not its page's. A permanent one ends the host.
func (h *host) loginFault(task *Task, f *Fault, now time.Time) {
	switch {
	case h.leaving != nil:
	case f.Permanent:
		h.leave(&pause{kind: store.GivenUp, length: time.Hour, reason: f.Reason})
	default:
		h.waiting = slices.Insert(h.waiting, 0, task)
		h.hostFault(f, now)
	}
}

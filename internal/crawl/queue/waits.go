package queue

import (
	"time"

	"github.com/thresh/thresh/internal/model/reason"
	"github.com/thresh/thresh/internal/store"
)

// A host's Retry-After and Crawl-delay go to the store as soon as they are known, as part of its
// health. So they bind whoever holds the host next, however this run ends.

// noteWaits puts a change in a host's waits into the next batch.
func (s *Scheduler) noteWaits(h *host) {
	if h.leaving != nil && h.pace.crawlDelay > 0 {
		// The next run ends a pause early, and must still keep the delay.
		h.pace.obey(wait{Until: h.pace.lastStart.Add(h.pace.crawlDelay).UnixMilli()})
	}
	if h.health.Wait != h.pace.asked || h.health.CrawlDelay != h.pace.crawlDelay {
		h.health.Wait = h.pace.asked
		h.health.CrawlDelay = h.pace.crawlDelay
		s.gathered.noteHealth(h)
	}
}

// resumeWaits applies what is remembered of a host that was just leased.
func (s *Scheduler) resumeWaits(h *host) {
	h.pace.obey(h.health.Wait)
	if s.config.Politeness.Robots {
		h.pace.crawlDelay = h.health.CrawlDelay
	}
}

// leaveIfAsked pauses a host whose next request would go where a long Retry-After still holds.
func (h *host) leaveIfAsked(now time.Time) {
	asked := h.nextPace().asked
	left := time.UnixMilli(asked.Until).Sub(now)
	if asked.Status == 0 || left <= longWait {
		return
	}
	cause := reason.Status(asked.Status)
	if h.visiting != nil {
		cause = reason.RobotsFault.Because(cause)
	}
	h.leave(askedPause(left, cause))
}

func askedPause(length time.Duration, cause reason.Reason) *pause {
	why := reason.AskedToWait.With(length.Round(time.Second).String()).Because(cause)
	return &pause{kind: store.Asked, length: length, reason: why}
}

// rememberHealth keeps the health that a batch brings beside its asks.
func (m *Member) rememberHealth(batch *Batch) {
	for id, health := range batch.health {
		if l := m.leases[id]; l != nil {
			l.memory.health = health
			l.changed = true
		}
	}
}

package queue

import (
	"time"

	"github.com/thresh/thresh/config"
)

// paceLifetime is how long a pace is kept after its host was last busy.
const paceLifetime = time.Minute

// pace holds the limits of one host. It is apart from [host] because requests also go to hosts that
// this worker does not hold: the robots.txt of one host may redirect to any other.
type pace struct {
	settings *config.Politeness
	owner    *host   // nil while this worker does not hold the host
	guests   []*host // whose robots.txt redirects here, in turn; they go before the owner

	slotsAsked []*Slot
	slotsHeld  int // they count in inFlight too

	inFlight             int
	lastStart, nextStart time.Time
	crawlDelay           time.Duration
	brake                time.Duration // a further delay, after the host said that it is overloaded
	asked                wait
	shared               *sharedFile // the last robots.txt that a guest was given
}

// wait is a time before which a host is asked nothing.
type wait struct {
	Until  int64 `json:"until"`            // Unix milliseconds
	Status int   `json:"status,omitempty"` // of the answer that had a Retry-After; 0 for a Crawl-delay
}

func (p *pace) delay() time.Duration { return max(p.settings.Delay, p.crawlDelay, p.brake) }

func (p *pace) holdUntil(t time.Time) { p.nextStart = later(p.nextStart, t) }

func (p *pace) obey(w wait) {
	if w.Until > p.asked.Until {
		p.asked = w
		p.holdUntil(time.UnixMilli(w.Until))
	}
}

// admits reports whether it is h's turn, and there is room for its request.
func (p *pace) admits(h *host) bool {
	hasTurn := len(p.guests) == 0 || p.guests[0] == h
	return hasTurn && p.inFlight < p.settings.PerHost
}

func (p *pace) started(now time.Time) {
	p.inFlight++
	p.lastStart = now
	p.nextStart = now.Add(p.delay())
}

func (s *Scheduler) paceOf(id int64) *pace {
	if s.paces[id] == nil {
		s.paces[id] = &pace{settings: &s.config.Politeness}
	}
	return s.paces[id]
}

// updatePace puts the hosts that wait for a pace in their places, after any change to it.
func (s *Scheduler) updatePace(p *pace, now time.Time) {
	p.grantSlots(now)
	if p.owner != nil {
		s.place(p.owner, now)
	}
	if len(p.guests) > 0 {
		s.place(p.guests[0], now)
	}
}

// forgetPaces drops, now and then, the paces that no longer hold anything back.
func (s *Scheduler) forgetPaces(now time.Time) {
	if now.Sub(s.pacesSwept) < paceLifetime {
		return
	}
	s.pacesSwept = now
	for id, p := range s.paces {
		inUse := p.owner != nil || len(p.guests) > 0 || p.inFlight > 0
		if !inUse && now.Sub(p.nextStart) > paceLifetime {
			delete(s.paces, id)
		}
	}
}

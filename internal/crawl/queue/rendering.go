package queue

import (
	"slices"
	"time"

	"github.com/thresh/thresh/internal/protocol/weburl"
	"github.com/thresh/thresh/internal/store"
)

// A page that goes on to the browser gives up its worker and its place among the host's requests, so
// that it holds up no plain page. Each request of its scripts then borrows such a place, as a Slot.

// The pages that wait for the browser are bounded by their bytes, and each counts as at least
// leastBacklog. Past the bound, only hosts without such a page are fetched from.
const (
	maxBacklog   = 32 << 20
	leastBacklog = maxBacklog / 128
)

// HandOver takes note that a request's page, of size bytes, is fetched and now waits for the
// browser. [Scheduler.Finish] follows when it is rendered.
func (s *Scheduler) HandOver(r *Request, size int, now time.Time) {
	s.endFlight(r)
	r.backlog = max(size, leastBacklog)
	s.addBacklog(r.host, r.backlog)
	s.updatePace(r.pace, now)
}

func (s *Scheduler) endFlight(r *Request) {
	s.inFlight--
	r.pace.inFlight--
}

func (s *Scheduler) addBacklog(h *host, bytes int) {
	s.backlog += bytes
	h.backlog += bytes
	h.awaitsBrowser = h.backlog > 0 && s.backlog >= maxBacklog
}

// Slot is one place among a host's requests in flight. It knows no delay.
type Slot struct {
	// Granted receives true when the request may start, or false if the host has asked to wait.
	Granted chan bool

	host int64
	held bool
}

// NewSlot returns the slot for a request to a canonical URL.
func NewSlot(url string) *Slot {
	return &Slot{Granted: make(chan bool, 1), host: store.HostID(weburl.Host(url))}
}

// AskSlot puts a slot in line. [Scheduler.ReturnSlot] must follow.
func (s *Scheduler) AskSlot(slot *Slot, now time.Time) {
	p := s.paceOf(slot.host)
	p.slotsAsked = append(p.slotsAsked, slot)
	s.updatePace(p, now)
}

// ReturnSlot frees a slot, or takes it out of the line.
func (s *Scheduler) ReturnSlot(slot *Slot, now time.Time) {
	p := s.paceOf(slot.host)
	if slot.held {
		p.inFlight--
		p.slotsHeld--
	}
	p.slotsAsked = slices.DeleteFunc(p.slotsAsked, func(other *Slot) bool { return other == slot })
	s.updatePace(p, now)
}

func (p *pace) grantSlots(now time.Time) {
	mustWait := p.asked.Status != 0 && now.UnixMilli() < p.asked.Until
	for len(p.slotsAsked) > 0 && (mustWait || p.hasSlot(now)) {
		slot := p.slotsAsked[0]
		p.slotsAsked = p.slotsAsked[1:]
		if !mustWait {
			slot.held = true
			p.inFlight++
			p.slotsHeld++
		}
		slot.Granted <- slot.held
	}
}

// hasSlot leaves one place to the host's pages while any are waiting, unless it has only one.
func (p *pace) hasSlot(now time.Time) bool {
	if p.inFlight >= p.settings.PerHost {
		return false
	}
	if p.owner == nil || p.slotsHeld < max(p.settings.PerHost-1, 1) {
		return true
	}
	page, _ := p.owner.upcoming(now)
	return page == nil
}

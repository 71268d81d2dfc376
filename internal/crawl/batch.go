package crawl

import (
	"time"

	"github.com/thresh/thresh/internal/corpus"
)

const (
	// maxHeld bounds the URLs in memory over all hosts, and maxWant those of one.
	maxHeld = 16_000
	maxWant = 512

	hurriedGap = 10 * time.Millisecond  // between rounds while a host waits for URLs
	idleGap    = 200 * time.Millisecond // between rounds that only look for work
)

// batch gathers what the next round will carry.
type batch struct {
	results []result
	bytes   int
	oldest  time.Time
	asking  map[*host]bool
	hurry   bool // a host has nothing to fetch until the next round

	writing   bool
	lastRound time.Time
}

// full reports whether fetching must wait for the store.
func (b *batch) full() bool {
	return len(b.results) >= corpus.BatchCount || b.bytes >= corpus.BatchBytes
}

func (b *batch) add(h *host, results ...result) {
	for _, r := range results {
		if r.host = h.id; len(b.results) == 0 {
			b.oldest = time.Now()
		}
		if b.results, b.bytes = append(b.results, r), b.bytes+100*len(r.entries); r.outcome != nil {
			b.bytes += r.outcome.Size()
		}
		h.unsaved++
	}
}

// noteNeed marks a host for the next round when it runs low on URLs, or is to be given up.
func (b *batch) noteNeed(h *host) {
	switch {
	case h.holds() == 0, h.leaving != nil && h.active == 0:
		b.asking[h], b.hurry = true, true
	case h.leaving == nil && len(h.queue) <= h.want/2 && len(h.retries) < maxWant && (h.more || h.unsaved > 0):
		b.asking[h], b.hurry = true, b.hurry || h.more && len(h.queue) == 0
	}
}

func (s *scheduler) roundDue() time.Time {
	gap := min(s.Config.Frontier.Lease/5, time.Second)
	switch {
	case s.full(), s.hurry && s.active == 0 && len(s.ready) == 0:
		gap = 0
	case s.hurry && (s.active < cap(s.jobs) || len(s.ready) == 0):
		gap = hurriedGap
	case len(s.results) > 0:
		return s.oldest.Add(corpus.BatchAge)
	case len(s.hosts) == 0 || len(s.asking) > 0:
		gap = min(gap, idleGap)
	}
	return s.lastRound.Add(gap)
}

func (s *scheduler) takeRound(now time.Time) round {
	r := round{results: s.results}
	for h := range s.asking {
		if len(h.queue) == 0 && h.more { // it ran dry, so it takes more at a time
			h.want = max(h.want, min(2*h.want, maxWant, maxHeld/len(s.hosts)))
		}
		a := ask{host: h.id, want: h.want, health: h.health, rest: h.next.Sub(now)}
		if h.active == 0 {
			a.leave = h.leaving
		}
		if h.leaving == nil || a.leave != nil {
			r.asks = append(r.asks, a)
		}
		h.unsaved = 0
	}
	s.batch = batch{asking: map[*host]bool{}, writing: true, lastRound: now}
	return r
}

func (s *scheduler) apply(r reply) {
	if s.writing, s.deadline = false, r.deadline; r.careful {
		s.fetcher.careful.Store(carefulPages)
	}
	for _, g := range r.grants {
		h := s.hosts[g.host]
		if h == nil {
			h = &host{id: g.host, settings: &s.Config.Politeness, health: g.health, want: 2 * s.Config.Politeness.PerHost, place: -1}
			s.hosts[g.host] = h
		}
		if delete(s.asking, h); g.released {
			delete(s.hosts, g.host)
			continue
		}
		if h.more = g.more; h.leaving == nil {
			h.queue = append(h.queue, g.tasks...)
		}
		s.update(h)
	}
	for _, h := range s.hosts {
		if r.surplus > 0 && h.leaving != nil {
			r.surplus--
		}
	}
	for _, h := range s.hosts {
		if r.surplus > 0 && h.leaving == nil {
			r.surplus--
			h.leave(&pause{})
			s.update(h)
		}
	}
	s.hurry = false
	for h := range s.asking {
		s.noteNeed(h)
	}
}

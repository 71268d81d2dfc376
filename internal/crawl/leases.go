package crawl

import (
	"cmp"
	"encoding/json"
	"fmt"
	"time"

	"github.com/thresh/thresh/internal/steer"
	"github.com/thresh/thresh/internal/store"
)

// maxHosts bounds the hosts that one worker holds at a time.
const maxHosts = 2048

// Memory is what is stored about a host between leases.
type Memory struct {
	health
	Steer  steer.Host `json:"steer,omitzero"`
	Pages  int        `json:"pages,omitempty"`
	Robots uint64     `json:"robots,omitempty"` // a hash of its robots.txt
}

// MemoryOf returns a host's memory. One that cannot be read is empty, and is learned again.
func MemoryOf(h *store.Host) (m Memory) {
	if json.Unmarshal([]byte(h.Memory), &m) != nil {
		return Memory{}
	}
	return m
}

// lease is the ledger's side of a host that this worker holds.
type lease struct {
	*store.Host
	memory  Memory
	changed bool
	held    map[int64]bool // URLs that the scheduler has, and whether each would be a new page
}

// ask is the scheduler's word on one host.
type ask struct {
	host   int64
	want   int // URLs
	health health
	rest   time.Duration // until its next request may start
	leave  *pause        // give the host up now
}

// grant answers an ask, or brings a new host.
type grant struct {
	host     int64
	health   health
	tasks    []*task
	more     bool // the store has more
	released bool
}

func (l *ledger) claim(t *store.Tx, workers int, out *reply) {
	share := max(maxHosts, 2*l.Config.Fetch.Workers)
	if workers > 1 {
		share = (t.Busy(0, share*workers, false) + workers - 1) / workers
	}
	out.surplus = len(l.leases) - share
	if room := l.room(t); out.surplus < 0 && (room > l.held || room <= 0) {
		limit := -out.surplus
		if room > 0 {
			limit = min(limit, room-l.held)
		}
		for _, h := range t.Claim(l.worker, limit, room <= 0) {
			s := &lease{Host: h, memory: MemoryOf(h), held: map[int64]bool{}}
			l.leases[h.ID] = s
			out.grants = append(out.grants, l.answer(t, ask{host: h.ID, want: 2 * l.Config.Politeness.PerHost, health: s.memory.health}))
		}
	}
}

func (l *ledger) answer(t *store.Tx, a ask) grant {
	s := l.leases[a.host]
	g := grant{host: a.host, health: a.health}
	if s.memory.health != a.health {
		s.memory.health, s.changed = a.health, true
	}
	if a.leave == nil {
		if l.take(t, s, a.want, &g); len(s.held) > 0 || g.more {
			return g
		}
	}
	p := cmp.Or(a.leave, &pause{})
	s.ResumeAt, s.Pause, s.Reason = t.Now()+max(a.rest, p.length).Milliseconds(), p.kind, p.reason
	for id := range s.held {
		l.unhold(s, id)
	}
	s.save(t)
	t.Release(s.Host)
	delete(l.leases, s.ID)
	g.released = true
	return g
}

func (l *ledger) unhold(s *lease, url int64) {
	if s.held[url] {
		l.held--
	}
	delete(s.held, url)
}

func (l *ledger) remember(t *store.Tx) {
	for _, s := range l.leases {
		s.save(t)
	}
}

func (s *lease) save(t *store.Tx) {
	if s.changed {
		encoded, _ := json.Marshal(s.memory) // it holds only strings and numbers
		s.Memory, s.changed = string(encoded), false
		t.Remember(s.Host)
	}
}

// take hands out a host's next URLs. Rules are applied here and not only when a URL is found, since
// they change and are learned while it waits.
func (l *ledger) take(t *store.Tx, s *lease, want int, g *grant) {
	const whileLearning, skipsPerRound = 8, 2000
	if s.memory.Steer.Learning() {
		want = min(want, whileLearning)
	}
	room := l.room(t)
	for skipped := 0; len(g.tasks) < want && t.Err() == nil; {
		limit, before := len(s.held)+want-len(g.tasks)+skipped, skipped
		rows := t.Due(s.ID, limit, room <= l.held)
		for _, w := range rows {
			isNew := w.State == store.Queued
			if _, held := s.held[w.ID]; held || len(g.tasks) == want || isNew && room <= l.held {
				continue
			}
			k := &task{URL: w.URL}
			if l.rulesOut(t, s, w, k) {
				if !w.Due {
					t.Save(&w.URL)
					skipped++
				}
				continue
			}
			_, k.trusted = l.trusted[hostKey(s.Name)]
			if g.tasks, s.held[w.ID] = append(g.tasks, k), isNew; isNew {
				l.held++
			}
		}
		if g.more = len(rows) >= limit; skipped == before || skipped > skipsPerRound {
			break
		}
	}
}

// rulesOut reports whether a waiting URL is not to be fetched now. It marks one that is skipped.
func (l *ledger) rulesOut(t *store.Tx, s *lease, w *store.Waiting, k *task) bool {
	c, learned := &l.Config, &s.memory.Steer
	if reason := l.exclusion(&w.URL); reason != "" {
		skip(&w.URL, store.ByScope, reason)
		if len(c.Scope.IgnoreParams) > 0 {
			l.offer(t, []link{{url: l.plain(w.URL.URL), from: w.FoundOn, depth: w.Depth}})
		}
		return true
	}
	if w.Kind != store.Link || w.State != store.Queued {
		return false
	}
	if c.Scope.HostBudget > 0 && s.memory.Pages+len(s.held) >= c.Scope.HostBudget {
		skip(&w.URL, store.ByBudget, fmt.Sprintf("trap: the host has used its budget of %d pages (scope.host_budget)", c.Scope.HostBudget))
		return true
	}
	var reason string
	if c.Frontier.Traps {
		reason = learned.Trapped(w.URL.URL, w.Source == store.Duplicate || w.Source == store.Empty)
	}
	if plain, name := learned.Variant(w.URL.URL); reason == "" && name != "" && c.Frontier.LearnParams {
		first := t.FirstVariant(plain, &w.URL)
		switch _, inFlight := s.held[first.ID]; {
		case !inFlight && !first.State.HasPage(): // it is the first, or overtakes it
		case !steer.IsSampled(plain):
			reason = learned.Skip(name)
		case inFlight:
			return true // a sample proves something only after the page that it should equal
		default:
			if k.sample = t.FirstVariant(plain+"#sample", &w.URL).ID == w.ID; !k.sample {
				reason = learned.Skip(name)
			}
		}
	}
	if reason != "" {
		skip(&w.URL, store.ByLearning, reason)
		s.changed = true
	}
	return reason != ""
}

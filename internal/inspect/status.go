package inspect

import (
	"strings"
	"time"

	"github.com/thresh/thresh/internal/crawl"
	"github.com/thresh/thresh/internal/store"
)

// Status is the state of a store.
type Status struct {
	Queued       int      `json:"queued"`
	Kept         int      `json:"kept"`
	Duplicate    int      `json:"duplicate"`
	Empty        int      `json:"empty"`
	Redirect     int      `json:"redirect"`
	Skipped      int      `json:"skipped"`
	Failed       int      `json:"failed"`
	Settled      bool     `json:"settled"`
	Threshold    float64  `json:"threshold"`
	FetchesSaved int      `json:"fetches_saved"`
	Rules        []Rule   `json:"rules"`
	Paused       []Paused `json:"paused"`
	Workers      []Worker `json:"workers"`
}

// Rule is something learned about a host.
type Rule struct {
	Host    string `json:"host"`
	Rule    string `json:"rule"`
	Applied bool   `json:"applied"` // or only suggested
	Saved   int    `json:"fetches_saved"`
}

// Paused is a host that is left alone with URLs still queued.
type Paused struct {
	Host   string `json:"host"`
	Reason string `json:"reason"`
}

// Worker is a process that has joined the crawl and not left it.
type Worker struct {
	Name    string    `json:"name"`
	Alive   bool      `json:"alive"` // its lease has not run out
	Started time.Time `json:"started"`
	Hosts   int       `json:"hosts"`
	Fetched int       `json:"fetched"`
}

// Status returns the counts, the learned rules, and who is at work.
func (v View) Status() Status {
	const mostPaused = 100
	s := Status{
		Queued: v.Count(store.Queued), Kept: v.Count(store.Kept), Duplicate: v.Count(store.Duplicate), Empty: v.Count(store.Empty),
		Redirect: v.Count(store.Redirect), Skipped: v.Count(store.Skipped), Failed: v.Count(store.Failed),
		Settled: v.IsSettled(), Threshold: v.Config.Dedup.Threshold, Rules: []Rule{}, Paused: []Paused{}, Workers: []Worker{},
	}
	v.EachHost(func(h *store.Host) {
		if strings.Contains(h.Memory, `"steer"`) {
			memory := crawl.MemoryOf(h)
			for _, rule := range memory.Steer.Rules() {
				s.Rules = append(s.Rules, Rule{Host: h.Name, Rule: rule.Text, Applied: rule.Applied})
			}
		}
	})
	for i, rule := range s.Rules {
		for _, tally := range v.SkippedByLearning(store.HostID(rule.Host)) {
			if tally.Name == rule.Rule {
				s.Rules[i].Saved, s.FetchesSaved = tally.N, s.FetchesSaved+tally.N
			}
		}
	}
	for _, h := range v.Paused(mostPaused) {
		s.Paused = append(s.Paused, Paused{h.Name, h.Reason})
	}
	for _, w := range v.Workers() {
		s.Workers = append(s.Workers, Worker{w.Name, w.Expires >= v.Now(), timeOf(w.Started), w.Hosts, w.Fetched})
	}
	return s
}

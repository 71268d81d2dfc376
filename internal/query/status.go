package query

import (
	"maps"
	"slices"
	"time"

	"github.com/thresh/thresh/internal/model"
	"github.com/thresh/thresh/internal/model/reason"
	"github.com/thresh/thresh/internal/protocol/scope/learn"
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
	LookAlikes   int      `json:"look_alikes"` // among the kept

	SkippedByReason []Skips `json:"skipped_by_reason"`
	CrawlState      string  `json:"crawl"` // as in [Crawl], or empty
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
		Queued: v.Tx.Count(model.Queued), Kept: v.Tx.Count(model.Kept), Duplicate: v.Tx.Count(model.Duplicate), Empty: v.Tx.Count(model.Empty),
		Redirect: v.Tx.Count(model.Redirect), Skipped: v.Tx.Count(model.Skipped), Failed: v.Tx.Count(model.Failed),
		Settled: v.Tx.IsSettled(), Threshold: v.Config.Dedup.Threshold, Paused: []Paused{}, Workers: []Worker{},
	}
	s.LookAlikes = v.Tx.CountLookAlikes()
	s.SkippedByReason = v.SkippedByReason()
	if crawl := v.Crawl(); crawl != nil {
		s.CrawlState = crawl.State
	}
	s.Rules = v.learnedRules()
	for _, rule := range s.Rules {
		s.FetchesSaved += rule.Saved
	}
	for _, h := range v.Tx.Paused(mostPaused) {
		s.Paused = append(s.Paused, Paused{Host: h.Name, Reason: h.Reason.String()})
	}
	for _, w := range v.Tx.Workers() {
		alive := w.Expires >= v.Tx.Now() && (v.Store.Shared() || v.Store.HasWriter(v.Tx))
		s.Workers = append(s.Workers, Worker{Name: w.Name, Alive: alive, Started: timeOf(w.Started), Hosts: w.Hosts, Fetched: w.Fetched})
	}
	return s
}

func (v View) learnedRules() []Rule {
	learned := map[string][]learn.Rule{}
	v.Tx.EachHost(func(h *store.Host) {
		if rules := learn.FromMemory(h.Memory).Rules(); len(rules) > 0 {
			learned[h.Name] = rules
		}
	})
	rows := []Rule{}
	for _, host := range slices.Sorted(maps.Keys(learned)) {
		saved := map[reason.Reason]int{}
		for _, tally := range v.Tx.SkippedByLearning(store.HostID(host)) {
			saved[tally.Reason] += tally.N
		}
		for _, rule := range learned[host] {
			rows = append(rows, Rule{Host: host, Rule: rule.Reason.String(), Applied: rule.Applied, Saved: saved[rule.Reason]})
		}
	}
	return rows
}

// Crawl says whether a crawl is under way, or how the last one ended.
type Crawl struct{ State, Meaning string }

const killed store.Ending = "killed"

var endings = map[store.Ending]string{
	store.Unfinished:  "A crawl is under way.",
	store.Finished:    "The last crawl has finished: no URL was left to fetch.",
	store.Capped:      "The last crawl stopped at the limit of --max-pages. A higher one goes on from there.",
	store.HostsPaused: "The last crawl stopped with URLs still queued on paused hosts. The same command tries them again.",
	store.Interrupted: "The last crawl was interrupted. The same command goes on from there.",
	store.Broken:      "The last crawl stopped at an error. The same command goes on from there.",
	killed:            "The last crawl fell silent before its end, so it was probably killed. The same command goes on from there.",
}

// Crawl returns nil for a store that knows of none.
func (v View) Crawl() *Crawl {
	ending := v.Tx.Ending()
	if len(v.Tx.Workers()) > 0 { // Another worker may have ended, or an older thresh be at work.
		ending = store.Unfinished
	}
	if ending == store.Unfinished && !v.Store.HasWriter(v.Tx) {
		ending = killed
	}
	if ending == store.NoEnding {
		return nil
	}
	return &Crawl{State: string(ending), Meaning: endings[ending]}
}

package query

import (
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/thresh/thresh/internal/ingest/settings"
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
	Held         []Held   `json:"held"`
	Stale        []Held   `json:"stale"`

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

// Count returns the number of URLs in these states.
func (v View) Count(states ...model.State) int { return v.tx.URLs.Count(states...) }

// CountUnrendered returns the number of URLs that wait for a crawl with a browser.
func (v View) CountUnrendered() int { return v.tx.URLs.CountByRule(model.ByRendering) }

// Verify checks that queue, log and index agree, and returns a line for each kind of fault.
func (v View) Verify() []string { return v.tx.Verify() }

// HasWriter reports whether some process is writing to the store.
func (v View) HasWriter() bool { return v.store.HasWriter(v.tx) }

// IsChanging reports whether the counts may yet change. On PostgreSQL, a writer is known only by its
// last sign of life, which is still recent just after the end of a crawl.
func (v View) IsChanging() bool {
	if crawl := v.Crawl(); crawl != nil && v.store.Shared() {
		return crawl.State == string(store.Unfinished)
	}
	return v.HasWriter()
}

// Version tells the states of a store apart. Store also changes with the settings that answers depend on.
type Version struct{ Store, Content string }

// Version returns that of the snapshot.
func (v View) Version() Version {
	t := v.tx
	return Version{
		Store:   t.Meta.ID() + settings.Stamp(t) + fmt.Sprintf("%q %q", v.configured(excludeKey), v.configured(ignoreParamsKey)),
		Content: fmt.Sprint(t.Meta.Edition(), t.URLs.Counts(), t.Settling.IsDone(), t.Meta.Ending(), t.Workers.Last()),
	}
}

// Status returns the counts, the learned rules, and who is at work.
func (v View) Status() Status {
	const mostPaused = 100
	s := Status{
		Queued: v.Count(model.Queued), Kept: v.Count(model.Kept), Duplicate: v.Count(model.Duplicate), Empty: v.Count(model.Empty),
		Redirect: v.Count(model.Redirect), Skipped: v.Count(model.Skipped), Failed: v.Count(model.Failed),
		Settled: v.tx.Settling.IsDone(), Threshold: v.Config.Dedup.Threshold, Paused: []Paused{}, Workers: []Worker{},
	}
	s.LookAlikes = v.Verdicts.CountLookAlikes()
	s.Held, s.Stale = v.Held()
	s.SkippedByReason = v.SkippedByReason()
	if crawl := v.Crawl(); crawl != nil {
		s.CrawlState = crawl.State
	}
	s.Rules = v.learnedRules()
	for _, rule := range s.Rules {
		s.FetchesSaved += rule.Saved
	}
	for _, h := range v.tx.Hosts.Paused(mostPaused) {
		s.Paused = append(s.Paused, Paused{Host: h.Name, Reason: h.Reason.String()})
	}
	for _, w := range v.tx.Workers.All() {
		alive := w.Expires >= v.tx.Now() && (v.store.Shared() || v.HasWriter())
		s.Workers = append(s.Workers, Worker{Name: w.Name, Alive: alive, Started: model.TimeOf(w.Started), Hosts: w.Hosts, Fetched: w.Fetched})
	}
	return s
}

func (v View) learnedRules() []Rule {
	learned := map[string][]learn.Rule{}
	for h := range v.tx.Hosts.All() {
		if rules := learn.FromMemory(h.Memory).Rules(); len(rules) > 0 {
			learned[h.Name] = rules
		}
	}
	rows := []Rule{}
	for _, host := range slices.Sorted(maps.Keys(learned)) {
		saved := map[reason.Reason]int{}
		for _, tally := range v.Reports.SkippedByLearning(store.HostID(host)) {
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
	ending := v.tx.Meta.Ending()
	if len(v.tx.Workers.All()) > 0 { // Another worker may have ended.
		ending = store.Unfinished
	}
	if ending == store.Unfinished && !v.HasWriter() {
		ending = killed
	}
	if ending == store.NoEnding {
		return nil
	}
	return &Crawl{State: string(ending), Meaning: endings[ending]}
}

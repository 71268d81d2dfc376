package crawl

import (
	"errors"
	"fmt"
	"net/http"
	"slices"
	"time"

	"github.com/thresh/thresh/config"
	"github.com/thresh/thresh/internal/corpus"
	"github.com/thresh/thresh/internal/fetch"
	"github.com/thresh/thresh/internal/reason"
	"github.com/thresh/thresh/internal/sitemap"
	"github.com/thresh/thresh/internal/store"
)

// A failing page must be told from a failing host, or an outage would drain the queue into failed.
// So a page fails only when its retries are used up and the host is seen to be well: by another
// page, or else by a probe. A host that fails its probes is paused, with its URLs still queued.
const (
	suspicious = 5                // pages that fail in a row before the host is probed
	longWait   = 30 * time.Second // a host that asks for more is paused
	maxPause   = 5 * time.Minute
)

// task is a URL in the scheduler's hands.
type task struct {
	store.URL
	trusted, sample bool

	tries     int
	fault     *fault
	at, retry time.Time // of its last fault, and of its next try
}

func (k *task) isSitemap(head []byte) bool { return sitemap.Is(head, k.Kind != store.Link) }

// health is what is remembered of a host's faults.
type health struct {
	Good      string `json:"good,omitempty"`       // a page that it has served
	DownSince int64  `json:"down_since,omitempty"` // Unix seconds
}

type pause struct {
	kind   store.Pause
	length time.Duration
	reason string
}

// host is the scheduler's side of a host that this worker holds.
type host struct {
	id       int64
	settings *config.Politeness
	health

	queue    []*task
	retries  []*task // by their time
	suspects []*task // out of retries, and waiting for the probe
	active   int
	unsaved  int
	more     bool // the store has more URLs
	want     int  // how many to take at a time

	last, next        time.Time // request starts
	crawlDelay, brake time.Duration
	exclusive         bool // a robots.txt or a probe is in flight
	robotsURL         string
	robotsHops        int

	lastGood   time.Time
	streak     int // pages that have failed since lastGood
	overloaded bool
	probe      bool
	faults     int // of robots.txt and probes, in a row
	leaving    *pause
	wake       time.Time
	place      int // in the scheduler's heap, or -1
}

// upcoming returns the task that is next, and when it may start.
func (h *host) upcoming() (*task, time.Time) {
	switch {
	case h.leaving != nil || h.exclusive || h.active >= h.settings.PerHost:
	case h.probe && len(h.suspects) > 0:
		return h.suspects[0], h.next
	case len(h.retries) > 0 && (len(h.queue) == 0 || h.probe || !h.retries[0].retry.After(time.Now())):
		if h.probe || h.retries[0].retry.Before(h.next) {
			return h.retries[0], h.next
		}
		return h.retries[0], h.retries[0].retry
	case len(h.queue) > 0:
		return h.queue[0], h.next
	}
	return nil, time.Time{}
}

func (h *host) remove(k *task) {
	if len(h.queue) > 0 && h.queue[0] == k {
		h.queue[0], h.queue = nil, h.queue[1:]
	} else {
		h.retries = slices.DeleteFunc(h.retries, func(r *task) bool { return r == k })
	}
}

func (h *host) holds() int { return len(h.queue) + len(h.retries) + len(h.suspects) + h.active }

func (h *host) delay() time.Duration { return max(h.settings.Delay, h.crawlDelay, h.brake) }

func (h *host) holdUntil(t time.Time) {
	if t.After(h.next) {
		h.next = t
	}
}

func (h *host) backoff(n int) time.Duration { return h.settings.RetryDelay << min(n-1, 10) }

// served notes an answer that is no passing fault.
func (h *host) served(j *job, now time.Time) {
	h.lastGood, h.streak, h.overloaded, h.DownSince = now, 0, false, 0
	if h.brake = h.brake * 3 / 4; j.outcome.Status/100 == 2 && (h.Good == "" || j.task.Depth == 0 && len(j.url) < len(h.Good)) {
		h.Good = j.url
	}
}

// pageFault schedules a retry, or returns what is to be recorded.
func (h *host) pageFault(k *task, f *fault, now time.Time) []result {
	wellSince := h.lastGood.After(k.at) && k.tries > 0
	if k.tries == 0 || wellSince {
		h.streak++
	}
	k.tries, k.fault, k.at = k.tries+1, f, now
	if f.status == http.StatusTooManyRequests || f.status == http.StatusServiceUnavailable || f.wait > 0 {
		h.overloaded, h.brake = true, min(max(2*h.brake, h.settings.RetryDelay/20), h.settings.RetryDelay)
		h.holdUntil(now.Add(min(max(f.wait, h.settings.RetryDelay), longWait)))
	}
	switch {
	case h.leaving != nil:
	case f.wait > longWait && k.Attempts < h.settings.Retries:
		h.pause(f, now)
		return []result{{host: h.id, task: k}}
	case k.tries <= h.settings.Retries && f.wait <= longWait:
		k.retry = now.Add(h.backoff(k.tries))
		at, _ := slices.BinarySearchFunc(h.retries, k, func(a, b *task) int { return a.retry.Compare(b.retry) })
		h.retries, h.probe = slices.Insert(h.retries, at, k), h.probe || h.streak >= suspicious
	case wellSince:
		return h.fail(k)
	default:
		h.suspects, h.probe = append(h.suspects, k), true
	}
	return nil
}

func (h *host) fail(tasks ...*task) (failed []result) {
	for _, k := range tasks {
		failed = append(failed, result{host: h.id, task: k, outcome: corpus.Failure(k.fault.err, k.fault.status), fetched: true})
	}
	return failed
}

// probeURL returns a page that the host has served, when many pages fail or it says that it is
// overloaded. Else robots.txt will do.
func (h *host) probeURL(origin string) string {
	if h.Good != "" && (h.streak > 2 || h.overloaded || h.DownSince != 0) {
		return h.Good
	}
	return origin + "/robots.txt"
}

// probed takes a probe's answer, and returns the pages that have failed for good.
func (h *host) probed(j *job, now time.Time) []result {
	if j.fault == nil && h.Good == "" && h.overloaded && len(h.suspects) > 0 && h.holds() > 2 {
		h.pause(h.suspects[0].fault, now) // robots.txt is all that it serves
		return nil
	}
	if j.fault != nil {
		h.hostFault(j.fault, now)
		return nil
	}
	suspects, wasDown := h.suspects, h.faults > 0
	h.suspects, h.probe, h.streak, h.faults, h.lastGood = nil, false, 0, 0, now
	if !wasDown {
		return h.fail(suspects...)
	}
	h.queue, h.retries = slices.Concat(suspects, h.retries, h.queue), nil
	for _, k := range h.queue {
		k.tries = 0
	}
	return nil
}

func (h *host) hostFault(f *fault, now time.Time) {
	if h.faults++; h.faults > h.settings.Retries || f.wait > longWait {
		h.pause(f, now)
	} else {
		h.holdUntil(now.Add(max(f.wait, h.backoff(h.faults))))
	}
}

// refuses reports whether a fault in getting robots.txt is the outcome of the host's pages too.
func (h *host) refuses(f *fault) bool {
	failed, ok := errors.AsType[*fetch.Error](f.err)
	return ok && (failed.Reason.Code() == reason.PrivateAddress || failed.Kind == fetch.Permanent && h.Good == "")
}

func (h *host) pause(f *fault, now time.Time) {
	if h.DownSince == 0 {
		h.DownSince = now.Unix()
	}
	down := now.Sub(time.Unix(h.DownSince, 0))
	switch {
	case f.wait > longWait:
		h.leave(&pause{store.Asked, f.wait, fmt.Sprintf("the host asked to wait %v: %v", f.wait.Round(time.Second), f.err)})
	case h.Good == "" || down >= h.settings.MaxWait:
		h.leave(&pause{store.GivenUp, time.Hour, "the host is down: " + f.err.Error()})
	default:
		h.leave(&pause{store.Outage, min(max(down/2, h.backoff(2)), maxPause), "the host is down: " + f.err.Error()})
	}
}

func (h *host) leave(p *pause) {
	if h.leaving == nil || h.leaving.kind == store.NoPause {
		h.leaving, h.queue, h.retries, h.suspects = p, nil, nil, nil
	}
}

// byWake is a heap of the hosts that have a request to start.
type byWake []*host

func (b byWake) Len() int           { return len(b) }
func (b byWake) Less(i, j int) bool { return b[i].wake.Before(b[j].wake) }

func (b byWake) Swap(i, j int) {
	b[i], b[j] = b[j], b[i]
	b[i].place, b[j].place = i, j
}

func (b *byWake) Push(h any) {
	h.(*host).place = len(*b)
	*b = append(*b, h.(*host))
}

func (b *byWake) Pop() any {
	h := (*b)[len(*b)-1]
	*b, h.place = (*b)[:len(*b)-1], -1
	return h
}

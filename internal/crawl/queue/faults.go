package queue

import (
	"net/http"
	"slices"
	"time"

	"github.com/thresh/thresh/internal/model"
	"github.com/thresh/thresh/internal/model/reason"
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

// health is what is remembered of a host's faults, and of the waits that it asks for.
type health struct {
	Good      string `json:"good,omitempty"`       // a page that it has served
	DownSince int64  `json:"down_since,omitempty"` // Unix seconds

	Wait       wait          `json:"wait,omitzero"`
	CrawlDelay time.Duration `json:"crawl_delay,omitempty"`
}

// pause says how long a host that is given back is to be left alone. The zero value is no pause.
type pause struct {
	kind   store.Pause
	length time.Duration
	reason reason.Reason
}

// backoff returns the wait after the nth fault in a row.
func (h *host) backoff(n int) time.Duration { return h.settings.RetryDelay << min(n-1, 10) }

// served notes an answer that is no passing fault.
func (h *host) served(task *Task, now time.Time) {
	h.lastServed = now
	h.streak = 0
	h.overloaded = false
	h.health.DownSince = 0
	h.pace.brake = h.pace.brake * 3 / 4

	// The shortest seed is the page that is most likely to stay.
	url := task.Row.URL
	isBetter := !h.hasGoodPage() || task.Row.Depth == 0 && len(url) < len(h.health.Good)
	if task.Outcome.Status/100 == 2 && isBetter {
		h.health.Good = url
		h.goodIsBarred = false
	}
}

// hasGoodPage reports whether there is a page that a probe may ask for.
func (h *host) hasGoodPage() bool { return h.health.Good != "" && !h.goodIsBarred }

// pageFault schedules a retry, or returns the task for the next batch.
func (h *host) pageFault(task *Task, f *Fault, now time.Time) []*Task {
	servedSinceLastTry := task.tries > 0 && h.lastServed.After(task.faultAt)
	if task.tries == 0 || servedSinceLastTry {
		h.streak++
	}
	task.tries++
	task.fault = f
	task.faultAt = now
	if f.Status == http.StatusTooManyRequests || f.Status == http.StatusServiceUnavailable || f.Wait > 0 {
		h.slowDown(now)
	}
	switch {
	case h.leaving != nil:
	case f.Wait > longWait:
		h.pause(f, now)
		if task.Row.Attempts >= h.settings.Retries && !h.lastServed.IsZero() {
			return fail(task)
		}
		return []*Task{task} // without an outcome, so that only the attempt is counted
	case task.tries <= h.settings.Retries:
		h.retry(task, now)
	case servedSinceLastTry:
		return fail(task)
	default:
		h.suspects = append(h.suspects, task)
		h.mustProbe = true
	}
	return nil
}

// isOnLastTry reports whether a task has used up its retries on long waits. No probe may follow
// such an answer, so the probe goes before the last try.
func (h *host) isOnLastTry(task *Task) bool {
	return h.health.DownSince != 0 && task.Row.Attempts >= max(h.settings.Retries, 1)
}

func (h *host) slowDown(now time.Time) {
	retryDelay := h.settings.RetryDelay
	h.overloaded = true
	h.pace.brake = min(max(2*h.pace.brake, retryDelay/20), retryDelay)
	h.pace.holdUntil(now.Add(min(retryDelay, longWait)))
}

func (h *host) retry(task *Task, now time.Time) {
	task.retryAt = now.Add(h.backoff(task.tries))
	place, _ := slices.BinarySearchFunc(h.retries, task, func(a, b *Task) int { return a.retryAt.Compare(b.retryAt) })
	h.retries = slices.Insert(h.retries, place, task)
	if h.streak >= suspicious {
		h.mustProbe = true
	}
}

// fail makes the last fault of each task its outcome.
func fail(tasks ...*Task) []*Task {
	for _, task := range tasks {
		task.Outcome = new(model.Failure(task.fault.Reason, task.fault.Status))
		task.fetched = true
	}
	return tasks
}

// probeURL returns a page that the host has served, when many pages fail or it says that it is
// overloaded. Else robots.txt will do.
func (h *host) probeURL(origin string) string {
	inDoubt := h.streak > 2 || h.overloaded || h.health.DownSince != 0
	if h.hasGoodPage() && inDoubt {
		return h.health.Good
	}
	return origin + "/robots.txt"
}

// probed takes a probe's fault, if it had one, and returns the tasks that have failed for good.
func (h *host) probed(f *Fault, now time.Time) []*Task {
	if f != nil {
		h.hostFault(f, now)
		return nil
	}
	servesOnlyRobots := !h.hasGoodPage() && h.overloaded && len(h.suspects) > 0 && h.tasks() > 2
	if servesOnlyRobots {
		h.pause(h.suspects[0].fault, now)
		return nil
	}
	suspects := h.suspects
	wasDown := h.faults > 0
	h.suspects = nil
	h.mustProbe = false
	h.streak = 0
	h.faults = 0
	h.lastServed = now
	if !wasDown {
		return fail(suspects...)
	}
	// The faults were the host's, so its pages start afresh.
	h.waiting = slices.Concat(suspects, h.retries, h.waiting)
	h.retries = nil
	for _, task := range h.waiting {
		task.tries = 0
	}
	return nil
}

func (h *host) hostFault(f *Fault, now time.Time) {
	h.faults++
	if h.faults > h.settings.Retries || f.Wait > longWait {
		h.pause(f, now)
	} else {
		h.pace.holdUntil(now.Add(max(f.Wait, h.backoff(h.faults))))
	}
}

// refuses reports whether a fault in getting robots.txt is the outcome of the host's pages too.
func (h *host) refuses(f *Fault) bool {
	return f.Reason.Code() == reason.PrivateAddress || f.Permanent && h.health.Good == ""
}

func (h *host) pause(f *Fault, now time.Time) {
	if h.health.DownSince == 0 {
		h.health.DownSince = now.Unix()
	}
	downFor := now.Sub(time.Unix(h.health.DownSince, 0))
	down := reason.HostDown.Because(f.Reason)
	if f.Permanent {
		down = f.Reason // such as a certificate that has expired: the host is up
	}
	switch {
	case f.Wait > longWait:
		h.leave(askedPause(f.Wait, f.Reason))
	case h.health.Good == "" || downFor >= h.settings.MaxWait:
		h.leave(&pause{kind: store.GivenUp, length: time.Hour, reason: down})
	default:
		h.leave(&pause{kind: store.Outage, length: min(max(downFor/2, h.backoff(2)), maxPause), reason: down})
	}
}

// leave lets go of the host's tasks, which are still due in the store. The first real pause stands.
func (h *host) leave(p *pause) {
	if h.leaving != nil && h.leaving.kind != store.NoPause {
		return
	}
	h.leaving = p
	h.waiting = nil
	h.retries = nil
	h.suspects = nil
}

package queue

import (
	"cmp"
	"slices"
	"time"

	"github.com/thresh/thresh/config"
)

// host is the scheduler's side of a host that this worker holds.
type host struct {
	id       int64
	settings *config.Politeness
	health   health

	waiting  []*Task
	retries  []*Task // by their time
	suspects []*Task // out of retries, and waiting for the probe
	inFlight int
	unsaved  int  // outcomes that wait for the next batch, and may bring links
	more     bool // the store has more URLs
	want     int  // how many to borrow at a time

	pace      *pace
	visiting  *pace // of the host that its robots.txt redirects to, while it waits for its turn there
	chase     robotsChase
	exclusive bool // a robots.txt or a probe is in flight

	backlog       int  // of its pages that are with the browser
	awaitsBrowser bool // it fetches no more until one of them is done

	goodIsBarred bool // robots.txt is not known to allow health.Good
	lastServed   time.Time
	streak       int // pages that have failed since lastServed
	overloaded   bool
	mustProbe    bool
	faults       int    // of robots.txt and probes, in a row
	leaving      *pause // set when the host is to be given back

	wake  time.Time
	place int // in the scheduler's heap
}

// upcoming returns the task that is next, if any, and when it may start.
func (h *host) upcoming(now time.Time) (*Task, time.Time) {
	start := h.nextPace().nextStart
	switch {
	case h.leaving != nil, h.exclusive, h.awaitsBrowser, !h.nextPace().admits(h):
		return nil, time.Time{}
	case h.mustProbe && len(h.suspects) > 0:
		return h.suspects[0], start
	case h.mustProbe && len(h.retries) > 0:
		return h.retries[0], start
	case len(h.retries) > 0 && (len(h.waiting) == 0 || !h.retries[0].retryAt.After(now)):
		return h.retries[0], later(start, h.retries[0].retryAt)
	case len(h.waiting) > 0:
		return h.waiting[0], start
	}
	return nil, time.Time{}
}

// nextPace returns the pace of the host that the next request goes to.
func (h *host) nextPace() *pace { return cmp.Or(h.visiting, h.pace) }

func later(a, b time.Time) time.Time {
	if b.After(a) {
		return b
	}
	return a
}

func (h *host) started(r *Request, now time.Time) {
	h.inFlight++
	h.exclusive = r.Purpose != ForPage
	r.pace.started(now)
}

func (h *host) finished(r *Request, now time.Time) {
	h.inFlight--
	if r.AskedToWait() {
		const roundUp = time.Millisecond - 1
		r.pace.obey(wait{Until: now.Add(r.Fault.Wait + roundUp).UnixMilli(), Status: r.Fault.Status})
	}
	if r.Purpose != ForPage {
		h.exclusive = false
	}
}

func (h *host) remove(task *Task) {
	if len(h.waiting) > 0 && h.waiting[0] == task {
		h.waiting[0] = nil // or the array would hold on to its page
		h.waiting = h.waiting[1:]
		return
	}
	h.retries = slices.DeleteFunc(h.retries, func(t *Task) bool { return t == task })
}

// tasks counts the host's tasks that have no outcome yet.
func (h *host) tasks() int { return len(h.waiting) + len(h.retries) + len(h.suspects) + h.inFlight }

const notInHeap = -1

// hostHeap implements [heap.Interface].
type hostHeap []*host

func (b hostHeap) Len() int           { return len(b) }
func (b hostHeap) Less(i, j int) bool { return b[i].wake.Before(b[j].wake) }

func (b hostHeap) Swap(i, j int) {
	b[i], b[j] = b[j], b[i]
	b[i].place = i
	b[j].place = j
}

func (b *hostHeap) Push(value any) {
	h := value.(*host)
	h.place = len(*b)
	*b = append(*b, h)
}

func (b *hostHeap) Pop() any {
	h := (*b)[len(*b)-1]
	*b = (*b)[:len(*b)-1]
	h.place = notInHeap
	return h
}

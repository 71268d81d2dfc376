package crawl

import (
	"cmp"
	"container/heap"
	"context"
	"fmt"
	"sync"
	"time"

	"github.com/thresh/thresh/config"
	"github.com/thresh/thresh/internal/corpus"
	"github.com/thresh/thresh/internal/robots"
	"github.com/thresh/thresh/internal/store"
	"github.com/thresh/thresh/internal/weburl"
)

const (
	maxRobotsHops = 5 // RFC 9309 section 2.3.1.2
	robotsBytes   = 32 << 20
)

func newRobotsCache(c *config.Config) *robots.Cache {
	return robots.NewCache(robotsBytes, c.Politeness.RobotsTTL)
}

// scheduler runs on one goroutine, for one lease.
type scheduler struct {
	*corpus.Corpus
	ledger  *ledger
	fetcher *fetcher
	robots  *robots.Cache

	hosts    map[int64]*host
	ready    byWake
	active   int
	deadline time.Time
	jobs     chan *job
	batch
}

func newScheduler(c *corpus.Corpus, l *ledger, f *fetcher, cache *robots.Cache) *scheduler {
	return &scheduler{
		Corpus: c, ledger: l, fetcher: f, robots: cache, hosts: map[int64]*host{},
		jobs: make(chan *job, c.Config.Fetch.Workers), batch: batch{asking: map[*host]bool{}},
	}
}

func (s *scheduler) run(ctx context.Context) error {
	// A round in flight may finish after an interrupt, but a stuck database must not hold the exit.
	writing, abort := context.WithCancel(context.WithoutCancel(ctx))
	defer abort()
	defer context.AfterFunc(ctx, func() { time.AfterFunc(3*time.Second, abort) })()
	fetching, stop := context.WithCancel(ctx)
	done, replies := make(chan *job, cap(s.jobs)), make(chan reply, 1)
	var running sync.WaitGroup
	defer running.Wait()
	defer close(s.jobs)
	defer stop()
	for range cap(s.jobs) {
		running.Go(func() {
			for j := range s.jobs {
				s.fetcher.do(fetching, j)
				done <- j
			}
		})
	}
	timer := time.NewTimer(0)
	for {
		now := time.Now()
		wake := s.start(now)
		if due := s.roundDue(); !s.writing && !due.After(now) {
			r := s.takeRound(now)
			running.Go(func() { replies <- s.ledger.run(writing, r) })
		} else if !s.writing && due.Before(wake) {
			wake = due
		}
		timer.Reset(wake.Sub(now))
		select {
		case <-timer.C:
		case j := <-done:
			if ctx.Err() == nil { // or the interrupt may be what it failed of
				if s.finish(j, time.Now()); j.err != nil {
					return j.err
				}
			}
		case r := <-replies:
			if s.apply(r); r.err != nil || r.done {
				return r.err
			}
		case <-ctx.Done():
			var err error
			if s.writing {
				err = (<-replies).err
			}
			if err == nil && len(s.results) > 0 {
				err = s.ledger.run(writing, round{results: s.results, last: true}).err
			}
			if isSetback(err) {
				err = nil // what was not recorded is still queued
			}
			return cmp.Or(err, ctx.Err())
		}
	}
}

// start starts every request that may start now, and returns when the next one may.
func (s *scheduler) start(now time.Time) time.Time {
	for len(s.ready) > 0 && s.active < cap(s.jobs) && !s.full() && now.Before(s.deadline) {
		h := s.ready[0]
		if h.wake.After(now) {
			return h.wake
		}
		k, _ := h.upcoming()
		if j := s.jobFor(h, k, now); j != nil {
			h.exclusive, h.last, h.next = j.kind != pageJob, now, now.Add(h.delay())
			h.active++
			s.active++
			s.jobs <- j
		}
		s.update(h)
	}
	return now.Add(time.Hour)
}

// jobFor returns the request that a task needs next, or nil when it has its outcome without one.
func (s *scheduler) jobFor(h *host, k *task, now time.Time) *job {
	origin := weburl.Origin(k.URL.URL)
	j := &job{host: h, url: k.URL.URL, trusted: k.trusted, result: result{task: k}}
	rules := &robots.Rules{}
	if s.Config.Politeness.Robots {
		rules = s.robots.Get(origin, now)
	}
	switch {
	case rules == nil:
		j.kind, j.url = robotsJob, cmp.Or(h.robotsURL, origin+"/robots.txt")
		j.trusted = j.trusted && hostKey(weburl.Host(j.url)) == hostKey(weburl.Host(origin))
	case h.probe:
		j.kind, j.url = probeJob, h.probeURL(origin)
	case !rules.Allowed(weburl.Path(j.url)):
		h.remove(k)
		s.add(h, result{task: k, outcome: &corpus.Outcome{State: store.Skipped, Rule: store.ByRobots, Reason: "disallowed by robots.txt"}})
		return nil
	default:
		h.remove(k)
	}
	if rules != nil {
		h.crawlDelay = rules.Delay
	}
	return j
}

func (s *scheduler) finish(j *job, now time.Time) {
	h := j.host
	s.active--
	if h.active--; j.kind != pageJob {
		h.exclusive = false
	}
	paused := h.leaving != nil
	switch {
	case j.kind == robotsJob:
		s.finishRobots(j, now)
	case j.kind == probeJob:
		s.add(h, h.probed(j, now)...)
	case j.fault != nil:
		s.add(h, h.pageFault(j.task, j.fault, now)...)
	default:
		h.served(j, now)
		s.add(h, j.result)
	}
	if p := h.leaving; p != nil && !paused {
		s.Log.Warn(fmt.Sprintf("%s is paused with its URLs still queued: %s", weburl.Host(j.task.URL.URL), p.reason))
	}
	s.update(h)
}

func (s *scheduler) finishRobots(j *job, now time.Time) {
	h := j.host
	switch {
	case j.moved != "" && h.robotsHops < maxRobotsHops:
		h.robotsURL, h.robotsHops = j.moved, h.robotsHops+1
		return
	case j.fault == nil, h.robotsHops > 0 && h.refuses(j.fault):
		rules := cmp.Or(j.rules, &robots.Rules{})
		s.robots.Put(weburl.Origin(j.task.URL.URL), rules, now, h.delay())
		h.crawlDelay, h.faults = rules.Delay, 0
		h.holdUntil(h.last.Add(h.delay()))
		if rules.Delay > longWait {
			s.Log.Warn(fmt.Sprintf("%s asks for %v between requests", j.url, rules.Delay))
		}
		s.add(h, result{entries: j.entries, robots: j.robots})
	case h.refuses(j.fault) && h.leaving == nil:
		h.remove(j.task)
		h.next, h.probe = now, false
		s.add(h, result{task: j.task, outcome: corpus.Failure(j.fault.err, 0)})
	default:
		j.fault.err = fmt.Errorf("robots.txt: %w", j.fault.err)
		h.hostFault(j.fault, now)
	}
	h.robotsURL, h.robotsHops = "", 0
}

// update puts a host in its place after any change to it.
func (s *scheduler) update(h *host) {
	var k *task
	switch k, h.wake = h.upcoming(); {
	case k != nil && h.place < 0:
		heap.Push(&s.ready, h)
	case k != nil:
		heap.Fix(&s.ready, h.place)
	case h.place >= 0:
		heap.Remove(&s.ready, h.place)
	}
	s.noteNeed(h)
}

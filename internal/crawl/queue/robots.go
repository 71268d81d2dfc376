package queue

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/thresh/thresh/internal/model"
	"github.com/thresh/thresh/internal/model/reason"
	"github.com/thresh/thresh/internal/protocol/robots"
	"github.com/thresh/thresh/internal/protocol/weburl"
	"github.com/thresh/thresh/internal/store"
)

// robotsChase is the way to one origin's robots.txt. Its zero value is none.
type robotsChase struct {
	origin string
	url    string // where the file has redirected to
	hops   int
}

// sharedFile is a robots.txt that serves all the hosts that redirect to it.
type sharedFile struct {
	url     string
	trusted bool // its address may be private, so only a trusted request shares it
	expires time.Time
	file    RobotsFile
}

func (f *sharedFile) answers(r *Request, now time.Time) bool {
	return f != nil && f.url == r.URL && now.Before(f.expires) && (r.Trusted || !f.trusted)
}

// rulesOf returns what an origin's robots.txt says, or nil when that must be fetched first.
func (s *Scheduler) rulesOf(origin string, now time.Time) *robots.Rules {
	if !s.config.Politeness.Robots {
		return &robots.Rules{}
	}
	return s.robots.Get(origin, now)
}

// robotsRequest returns the next request on the way to a robots.txt, or nil when that step needs none.
func (s *Scheduler) robotsRequest(h *host, task *Task, now time.Time) *Request {
	if h.chase.hops == 0 {
		h.chase.origin = weburl.Origin(task.Row.URL)
	}
	r := &Request{Purpose: ForRobots, URL: cmp.Or(h.chase.url, h.chase.origin+"/robots.txt"), Task: task, host: h, pace: h.nextPace()}
	r.Trusted = task.trusted && hostKey(weburl.Host(r.URL)) == hostKey(weburl.Host(task.Row.URL))
	if h.visiting == nil {
		return r
	}
	s.endVisit(h, now)
	if r.pace.shared.answers(r, now) {
		file := r.pace.shared.file
		r.Robots = &file
		s.finishRobots(r, now)
		return nil
	}
	return r
}

func (s *Scheduler) finishRobots(r *Request, now time.Time) {
	h := r.host
	switch {
	case r.Fault == nil && r.Robots.MovedTo != "" && h.chase.hops < robots.MaxRedirects:
		s.followRobots(h, r.Robots.MovedTo)
		return
	case r.Fault == nil:
		s.useRobots(r, r.Robots, now)
	case h.refuses(r.Fault) && h.chase.hops > 0: // the host is well, and its file is unavailable
		s.useRobots(r, &RobotsFile{Rules: &robots.Rules{}}, now)
	case h.refuses(r.Fault) && h.leaving == nil:
		h.remove(r.Task)
		h.pace.nextStart = now
		h.mustProbe = false
		r.Task.Outcome = new(model.Failure(r.Fault.Reason, 0))
		s.gathered.add(h, now, r.Task)
	default:
		r.Fault.Reason = reason.RobotsFault.Because(r.Fault.Reason)
		h.hostFault(r.Fault, now)
	}
	h.chase = robotsChase{}
}

// followRobots takes a redirect. If that leads to another host, h waits for its turn there.
func (s *Scheduler) followRobots(h *host, url string) {
	h.chase.url = url
	h.chase.hops++
	target := s.paceOf(store.HostID(weburl.Host(url)))
	if target != h.pace {
		h.visiting = target
		target.guests = append(target.guests, h)
	}
}

// endVisit takes a host out of the line at another host.
func (s *Scheduler) endVisit(h *host, now time.Time) {
	target := h.visiting
	h.visiting = nil
	target.guests = slices.DeleteFunc(target.guests, func(guest *host) bool { return guest == h })
	s.updatePace(target, now)
}

// share keeps what a guest was given for the guests after it.
func (s *Scheduler) share(r *Request, now time.Time) {
	if r.pace != r.host.pace && r.Robots != nil {
		expires := now.Add(s.config.Politeness.RobotsTTL)
		r.pace.shared = &sharedFile{url: r.URL, trusted: r.Trusted, expires: expires, file: *r.Robots}
	}
}

func (s *Scheduler) useRobots(r *Request, file *RobotsFile, now time.Time) {
	h := r.host
	s.robots.Put(h.chase.origin, file.Rules, now, h.pace.delay())
	h.pace.crawlDelay = file.Rules.Delay
	h.faults = 0
	h.pace.holdUntil(h.pace.lastStart.Add(h.pace.delay()))
	if file.Rules.Delay > longWait {
		s.log.Warn(fmt.Sprintf("%s asks for %v between requests", r.URL, file.Rules.Delay))
	}
	if r.Task.isOutside {
		file.Sitemaps = nil // they are of a site that is not being crawled
	}
	s.gathered.addRobots(h, now, file)
}

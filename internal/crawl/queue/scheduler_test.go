package queue

import (
	"fmt"
	"log/slog"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/thresh/thresh/config"
	"github.com/thresh/thresh/internal/model"
	"github.com/thresh/thresh/internal/model/reason"
	"github.com/thresh/thresh/internal/protocol/robots"
	"github.com/thresh/thresh/internal/protocol/weburl"
	"github.com/thresh/thresh/internal/store"
)

// answer is what a simulated server does with a request.
type answer struct {
	takes  time.Duration
	status int // 0 is 200
	wait   time.Duration
	body   string // of a robots.txt
	moved  string // where a robots.txt redirects to
}

// simulation runs a scheduler on a fake clock, with a server and a store made of functions.
type simulation struct {
	config   config.Config
	serve    func(path string, try int) answer
	health   health // that each host starts with
	attempts int    // that each URL starts with

	starts   []string // of requests, as "path@seconds"
	peak     int
	outcomes []string // as "path: reason"
	pauses   []string
}

func newSimulation(serve func(path string, try int) answer) *simulation {
	s := &simulation{config: config.Default(), serve: serve}
	s.config.Politeness.Delay = time.Second
	return s
}

type flight struct {
	request *Request
	answer  answer
	ends    time.Time
}

func (s *simulation) run(lease time.Duration, urls ...string) {
	began := time.Date(2030, 1, 1, 0, 0, 0, 0, time.UTC)
	scheduler := NewScheduler(&s.config, robots.NewCache(1<<20, time.Hour), slog.New(slog.DiscardHandler))
	first := Reply{leaseEnds: began.Add(lease)}
	for _, url := range urls {
		task := &Task{Row: &store.URL{URL: url, Attempts: s.attempts}}
		first.loans = append(first.loans, loan{host: store.HostID(weburl.Host(url)), health: s.health, tasks: []*Task{task}})
	}
	scheduler.Apply(first, began)

	var flights []flight
	tries := map[string]int{}
	for now := began; len(scheduler.hosts) > 0 && now.Sub(began) < time.Hour; {
		for r := scheduler.Next(now); r != nil; r = scheduler.Next(now) {
			path := strings.TrimPrefix(strings.TrimPrefix(r.URL, "http://h"), "http://")
			tries[path]++
			a := s.serve(path, tries[path])
			flights = append(flights, flight{r, a, now.Add(a.takes)})
			s.starts = append(s.starts, fmt.Sprint(path, "@", now.Sub(began).Seconds()))
			s.peak = max(s.peak, len(flights))
		}
		if batch := scheduler.TakeBatch(now); batch != nil {
			scheduler.Apply(s.commit(scheduler, batch, first.leaseEnds), now)
			continue
		}
		slices.SortStableFunc(flights, func(a, b flight) int { return a.ends.Compare(b.ends) })
		now = later(now, scheduler.Wake(now))
		if len(flights) > 0 && !flights[0].ends.After(now) {
			now = flights[0].ends
			scheduler.Finish(flights[0].land(), now)
			flights = flights[1:]
		}
	}
}

func (f flight) land() *Request {
	r, a := f.request, f.answer
	switch {
	case a.status != 0:
		r.Fault = &Fault{Reason: reason.Status(a.status), Status: a.status, Wait: a.wait}
	case r.Purpose == ForRobots:
		r.Robots = &RobotsFile{Rules: robots.Parse([]byte(a.body), robots.Agent), MovedTo: a.moved}
	case r.Purpose == ForPage:
		r.Task.Outcome = &model.Outcome{Status: 200}
	}
	return r
}

func (s *simulation) commit(scheduler *Scheduler, batch *Batch, leaseEnds time.Time) Reply {
	for _, task := range batch.tasks {
		if task.Outcome != nil && task.Outcome.Reason != "" {
			s.outcomes = append(s.outcomes, weburl.Path(task.Row.URL)+": "+task.Outcome.Reason.String())
		}
	}
	reply := Reply{leaseEnds: leaseEnds}
	for _, a := range batch.asks {
		if a.leave != nil {
			s.pauses = append(s.pauses, a.leave.reason.String())
		}
		reply.loans = append(reply.loans, loan{host: a.host, released: scheduler.hosts[a.host].tasks() == 0})
	}
	return reply
}

// only answers one path in its own way, for its first tries.
func only(path string, tries int, a answer) func(string, int) answer {
	return func(p string, try int) answer {
		if p == path && try <= tries {
			return a
		}
		return answer{}
	}
}

var pages = []string{"http://h/a", "http://h/b", "http://h/c"}

func TestRequestsKeepTheirDistance(t *testing.T) {
	for name, c := range map[string]struct {
		serve func(string, int) answer
		want  string
	}{
		"the delay":              {only("", 0, answer{}), "/robots.txt@0 /a@1 /b@2 /c@3"},
		"no burst after a stall": {only("/robots.txt", 1, answer{takes: 10 * time.Second}), "/robots.txt@0 /a@10 /b@11 /c@12"},
		"Crawl-delay":            {only("/robots.txt", 1, answer{body: "User-agent: *\nCrawl-delay: 5"}), "/robots.txt@0 /a@5 /b@10 /c@15"},
		"a disallowed page":      {only("/robots.txt", 1, answer{body: "User-agent: *\nDisallow: /b"}), "/robots.txt@0 /a@1 /c@2"},
		"retries back off":       {only("/c", 3, answer{status: 500}), "/robots.txt@0 /a@1 /b@2 /c@3 /c@4 /c@6 /c@10"},
		"Retry-After":            {only("/a", 1, answer{status: 429, wait: 7 * time.Second}), "/robots.txt@0 /a@1 /a@8 /b@9 /c@10"},
		"a failing robots.txt":   {only("/robots.txt", 2, answer{status: 500}), "/robots.txt@0 /robots.txt@1 /robots.txt@3 /a@4 /b@5 /c@6"},
		"per_host": {
			func(string, int) answer { return answer{takes: 10 * time.Second} }, "/robots.txt@0 /a@10 /b@11 /c@20",
		},
	} {
		s := newSimulation(c.serve)
		s.run(time.Hour, pages...)
		if got := strings.Join(s.starts, " "); got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}

func TestAFailingPageIsToldFromAFailingHost(t *testing.T) {
	downAfterOne := func(path string, try int) answer {
		if try == 1 && (path == "/robots.txt" || path == "/a") {
			return answer{}
		}
		return answer{status: 500}
	}
	for name, c := range map[string]struct {
		serve          func(string, int) answer
		outcome, pause string
	}{
		"one page":    {only("/b", 99, answer{status: 500}), "/b: HTTP 500 Internal Server Error", ""},
		"the host":    {downAfterOne, "", "the host is down: HTTP 500 Internal Server Error"},
		"robots.txt":  {only("/robots.txt", 99, answer{status: 502}), "", "the host is down: robots.txt: HTTP 502 Bad Gateway"},
		"a long wait": {only("/b", 1, answer{status: 503, wait: time.Hour}), "", "the host asked to wait 1h0m0s: HTTP 503 Service Unavailable"},
	} {
		s := newSimulation(c.serve)
		s.run(time.Hour, pages...)
		if strings.Join(s.outcomes, "; ") != c.outcome || strings.Join(s.pauses, "; ") != c.pause {
			t.Errorf("%s: got the outcomes %q and the pauses %q", name, s.outcomes, s.pauses)
		}
	}
}

func TestNoRequestStartsPastTheLease(t *testing.T) {
	s := newSimulation(only("", 0, answer{}))
	s.run(1500*time.Millisecond, pages...)
	if got := strings.Join(s.starts, " "); got != "/robots.txt@0 /a@1" {
		t.Errorf("got %s", got)
	}
}

func TestHostsShareTheWorkers(t *testing.T) {
	s := newSimulation(func(string, int) answer { return answer{takes: 3 * time.Second} })
	s.config.Fetch.Workers = 3
	s.run(time.Hour, "http://a/", "http://b/", "http://c/", "http://d/", "http://e/")
	if s.peak != 3 || len(s.starts) != 10 {
		t.Errorf("%d at once: %v", s.peak, s.starts)
	}
}

func TestAPermanentFaultOfAKnownHostIsNoOutage(t *testing.T) {
	h := &host{settings: &newSimulation(nil).config.Politeness, health: health{Good: "https://h/"}}
	fault := &Fault{Reason: reason.TLSMismatch.With("no common version"), Permanent: true}
	h.pause(fault, time.Now())
	if h.leaving.reason != fault.Reason {
		t.Errorf("got %q", h.leaving.reason)
	}
}

package queue

import (
	"strings"
	"testing"
	"time"
)

func TestRedirectedRobotsRequestsKeepTheTargetsLimits(t *testing.T) {
	for name, c := range map[string]struct {
		file   answer
		shared bool
		want   string
	}{
		"the delay":   {answer{}, false, "0 1 2 3"},
		"per_host":    {answer{takes: 10 * time.Second}, false, "0 1 10 11"},
		"one file":    {answer{}, true, "0"},
		"a long wait": {answer{status: 429, wait: 2 * time.Hour}, false, "0"},
	} {
		s := newSimulation(func(path string, _ int) answer {
			site, isRobots := strings.CutSuffix(path, "/robots.txt")
			switch {
			case strings.HasPrefix(path, "central/"):
				return c.file
			case isRobots && c.shared:
				return answer{moved: "http://central/all"}
			case isRobots:
				return answer{moved: "http://central/" + site}
			}
			return answer{}
		})
		s.run(time.Hour, "http://a/", "http://b/", "http://c/", "http://d/")
		var times []string
		done := len(s.pauses)
		for _, start := range s.starts {
			path, at, _ := strings.Cut(start, "@")
			if strings.HasPrefix(path, "central/") {
				times = append(times, at)
			} else if strings.HasSuffix(path, "/") {
				done++
			}
		}
		if strings.Join(times, " ") != c.want || done != 4 {
			t.Errorf("%s: got %v and the pauses %q", name, s.starts, s.pauses)
		}
	}
}

func TestAHostAndItsGuestsShareOneDelay(t *testing.T) {
	s := newSimulation(only("a/robots.txt", 1, answer{takes: 1500 * time.Millisecond, moved: "http://h/for-a"}))
	s.run(time.Hour, append([]string{"http://a/"}, pages...)...)
	if got := strings.Join(s.starts, " "); !strings.HasSuffix(got, "/a@1 /for-a@2 a/@2 /b@3 /c@4") {
		t.Errorf("got %s", got)
	}
}

func TestAProbeKeepsToRobotsTxt(t *testing.T) {
	for rules, wantProbe := range map[string]bool{"Disallow: /good": false, "Disallow: /other": true} {
		s := newSimulation(func(path string, _ int) answer {
			if path == "/robots.txt" {
				return answer{body: "User-agent: *\n" + rules}
			}
			return answer{status: 503}
		})
		s.health.Good = "http://h/good"
		s.run(time.Hour, pages...)
		if strings.Contains(strings.Join(s.starts, " "), "/good") != wantProbe || len(s.outcomes) > 0 {
			t.Errorf("%s: got %v and the outcomes %q", rules, s.starts, s.outcomes)
		}
	}
}

func TestALongWaitHoldsAfterTheLastRetry(t *testing.T) {
	busy := answer{status: 429, wait: 2 * time.Hour}
	for _, c := range []struct{ busy, starts, outcome string }{
		{"/a", "/robots.txt@0 /good@1 /a@2", "/a: HTTP 429 Too Many Requests"},
		{"/good", "/robots.txt@0 /good@1", ""},
	} {
		s := newSimulation(only(c.busy, 99, busy))
		s.health = health{Good: "http://h/good", DownSince: 1}
		s.attempts = s.config.Politeness.Retries
		s.run(time.Hour, pages...)
		if strings.Join(s.starts, " ") != c.starts || strings.Join(s.outcomes, "; ") != c.outcome || len(s.pauses) != 1 {
			t.Errorf("%s: got %v, the outcomes %q and the pauses %q", c.busy, s.starts, s.outcomes, s.pauses)
		}
	}
}

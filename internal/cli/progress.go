package cli

import (
	"fmt"
	"strings"
	"sync/atomic"
	"time"

	"github.com/thresh/thresh/crawler"
)

// progress shows a run's counts: on a terminal in one changing line, and else as a log line now and then.
type progress struct {
	*app
	verb         string
	began, shown time.Time
	latest       atomic.Pointer[crawler.Progress]
	read         int     // when it was last shown
	rate         float64 // pages a second, smoothed
}

func (a *app) newProgress(verb string) *progress {
	p := &progress{app: a, verb: verb, began: time.Now(), shown: time.Now()}
	p.latest.Store(&crawler.Progress{})
	return p
}

func (p *progress) update(now crawler.Progress) {
	p.latest.Store(&now)
	every, since := 5*time.Second, time.Since(p.shown)
	if p.console.live {
		every = 200 * time.Millisecond
	}
	if since < every {
		return
	}
	weight := since.Seconds() / min(5, time.Since(p.began).Seconds())
	p.rate += min(1, weight) * (float64(now.Read-p.read)/since.Seconds() - p.rate)
	if p.shown, p.read = time.Now(), now.Read; p.console.live {
		p.console.show(fmt.Sprintf("%s %d  kept %d  duplicates %d  queued %d  failed %d  %.1f pages/s",
			p.verb, now.Read, now.Kept, now.Duplicate, now.Queued, now.Failed, p.rate))
	} else {
		p.log.Info("progress", append(p.attributes(now), "pages_per_second", float64(int(p.rate*10))/10)...)
	}
}

func (p *progress) attributes(n crawler.Progress) []any {
	return []any{p.verb, n.Read, "kept", n.Kept, "duplicates", n.Duplicate, "queued", n.Queued, "failed", n.Failed}
}

func (p *progress) end() {
	if p.console.live {
		p.console.show("")
	}
}

// summarize says why the run ended, what the store holds, and what to type next.
func (p *progress) summarize(n crawler.Progress, ending string, next [][2]string) {
	if p.logFormat == "json" {
		p.log.Info(ending, p.attributes(n)...)
		return
	}
	counts := []string{fmt.Sprint(n.Kept, " kept"), plural(n.Duplicate, "duplicate", "duplicates")}
	for _, other := range []struct {
		n    int
		name string
	}{{n.Empty, "empty"}, {n.Redirect, "redirected"}, {n.Skipped, "skipped"}, {n.Failed, "failed"}, {n.Queued, "queued"}} {
		if other.n > 0 {
			counts = append(counts, fmt.Sprint(other.n, " ", other.name))
		}
	}
	text := fmt.Sprintf("%s\n%d %s in %v. The store has %s.\n", ending, n.Read, p.verb,
		time.Since(p.began).Round(10*time.Millisecond), strings.Join(counts, ", "))
	if n.Bad > 0 {
		text += plural(n.Bad, "line or record", "lines or records") + " could not be used; see the warnings above.\n"
	}
	text += "\nNext:"
	next = append([][2]string{{"dups", "what was dropped"}, {"why URL", "why it was"}, {"search WORDS", "search what was kept"}}, next...)
	for _, step := range next {
		text += fmt.Sprintf("\n  %-*s # %s", 28+len(p.where), "thresh "+step[0]+p.where, step[1])
	}
	p.log.Info(text)
}

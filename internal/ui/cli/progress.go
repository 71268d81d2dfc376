package cli

import (
	"context"
	"fmt"
	"strings"
	"sync/atomic"
	"time"

	"github.com/thresh/thresh/crawler"
	"github.com/thresh/thresh/internal/query"
)

// progress shows a run's counts: on a terminal in one changing line, and else as a log line now and then.
type progress struct {
	app          *app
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
	since := time.Since(p.shown)
	if since < p.app.console.progressEvery() {
		return
	}
	weight := since.Seconds() / min(5, time.Since(p.began).Seconds())
	p.rate += min(1, weight) * (float64(now.Read-p.read)/since.Seconds() - p.rate)
	p.shown = time.Now()
	p.read = now.Read
	if p.app.console.live {
		p.app.console.show(fmt.Sprintf("%s %d  kept %d  duplicates %d  queued %d  failed %d  %.1f pages/s",
			p.verb, now.Read, now.Kept, now.Duplicate, now.Queued, now.Failed, p.rate))
	} else {
		p.app.log.Info("progress", append(p.attributes(now), "pages_per_second", float64(int(p.rate*10))/10)...)
	}
}

func (p *progress) attributes(n crawler.Progress) []any {
	return []any{p.verb, n.Read, "kept", n.Kept, "duplicates", n.Duplicate, "queued", n.Queued, "failed", n.Failed}
}

func (p *progress) end() { p.app.endProgress() }

// hint is a command that the user may want to run next.
type hint struct{ command, purpose string }

// summarize says why the run ended, what the store holds, and what to type next.
func (p *progress) summarize(ctx context.Context, n crawler.Progress, ending string, next []hint) error {
	var lookAlikes, unrendered int
	var skips []query.Skips
	var losses, stale []query.Held
	err := p.app.look(ctx, func(v query.View) error {
		lookAlikes = v.Verdicts.CountLookAlikes()
		unrendered = v.CountUnrendered()
		skips = v.SkippedByReason()
		losses, stale = v.Held()
		return nil
	})
	if err != nil {
		return err
	}
	if p.app.logFormat == "json" {
		p.app.log.Info(ending, append(p.attributes(n), "look_alikes", lookAlikes, "need_rendering", unrendered, "skipped_by_reason", skips,
			"held", losses, "stale", stale)...)
		return nil
	}
	counts := []string{fmt.Sprint(n.Kept, " kept"), plural(n.Duplicate, "duplicate", "duplicates")}
	add := func(count int, name string) {
		if count > 0 {
			counts = append(counts, fmt.Sprint(count, " ", name))
		}
	}
	add(n.Empty, "empty")
	add(n.Redirect, "redirected")
	add(n.Skipped, "skipped")
	add(n.Failed, "failed")
	add(n.Queued, "queued")
	text := fmt.Sprintf("%s\n%d %s in %v. The store has %s.\n", ending, n.Read, p.verb,
		time.Since(p.began).Round(10*time.Millisecond), strings.Join(counts, ", "))
	if lookAlikes > 0 {
		text += fmt.Sprintf("%d of the kept pages are look-alikes: nearly the same, and about different things.\n", lookAlikes)
		next = append(next, hint{command: "dups --look-alikes", purpose: "why they stay"})
	}
	if unrendered > 0 {
		text += plural(unrendered, "page seems", "pages seem") + " to need JavaScript for text or links.\n"
		next = append(next, hint{command: "crawl --render auto", purpose: "take them up in a browser"})
	}
	if n.Bad > 0 {
		text += plural(n.Bad, "line or record", "lines or records") + " could not be used; see the warnings above.\n"
	}
	if len(skips) > 0 {
		text += "\nSkipped:\n  " + strings.Join(skippedLines(skips), "\n  ") + "\n"
	}
	text += p.app.describeHeld(losses, stale) + "\nNext:"
	always := []hint{
		{command: "dups", purpose: "what was dropped"},
		{command: "why URL", purpose: "why it was"},
		{command: "search WORDS", purpose: "search what was kept"},
	}
	for _, h := range append(always, next...) {
		text += fmt.Sprintf("\n  %-*s # %s", 28+len(p.app.where), "thresh "+h.command+p.app.where, h.purpose)
	}
	p.app.log.Info(text)
	return nil
}

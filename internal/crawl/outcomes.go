package crawl

import (
	"slices"

	"github.com/thresh/thresh/internal/corpus"
	"github.com/thresh/thresh/internal/sitemap"
	"github.com/thresh/thresh/internal/steer"
	"github.com/thresh/thresh/internal/store"
	"github.com/thresh/thresh/internal/weburl"
)

const sitemapRead = "a sitemap: its URLs were queued"

// result is something to record: a URL's outcome, an attempt that left it queued, or a robots.txt.
type result struct {
	host    int64
	task    *task // nil for a robots.txt
	outcome *corpus.Outcome
	entries []sitemap.Entry // canonical, of a sitemap or robots.txt
	robots  uint64
	fetched bool
}

func (l *ledger) record(t *store.Tx, r round) error {
	var urls []string
	for _, res := range r.results {
		if res.task != nil {
			urls = append(urls, res.task.URL.URL)
		}
	}
	rows := t.URLs(urls) // a shorter way to one may have been found since it was handed out
	var links []link
	for _, res := range r.results {
		s := l.leases[res.host]
		if res.task == nil {
			links = append(links, l.recordRobots(t, s, res)...)
			continue
		}
		u := rows[res.task.URL.URL]
		if l.unhold(s, res.task.ID); u == nil {
			return t.Err()
		}
		switch {
		case res.outcome == nil:
			u.Attempts++
			t.Save(u)
		case res.outcome.Draft != nil && !u.State.HasPage() && l.room(t) <= 0: // other workers filled the store
		default:
			if err := l.recordOutcome(t, s, u, res); err != nil {
				return err
			}
			links = append(links, l.linksOf(t, u, res)...)
		}
	}
	l.offer(t, links)
	l.progress.Read += r.fetched()
	return nil
}

func (l *ledger) recordRobots(t *store.Tx, s *lease, res result) (links []link) {
	if s.memory.Robots != res.robots {
		s.memory.Robots, s.changed = res.robots, true
		t.EachSkipped(s.ID, store.ByRobots, func(u *store.URL) { l.requeue(t, u) })
	}
	for _, e := range res.entries {
		links = append(links, link{url: e.URL, depth: 1, kind: store.Sitemap})
	}
	return links
}

func (l *ledger) recordOutcome(t *store.Tx, s *lease, u *store.URL, res result) error {
	isNew := !u.State.HasPage()
	page, err := l.Record(t, u, res.outcome)
	if isNew && res.fetched {
		s.memory.Pages, s.changed = s.memory.Pages+1, true
	}
	if page == nil || !isNew || err != nil {
		return err
	}
	o := steer.Outcome{URL: u.URL, Kept: u.State == store.Kept, Sample: res.task.sample}
	if page.Duplicate {
		o.Original = page.OtherURL
	}
	if revoked := s.memory.Steer.Observe(o); len(revoked) > 0 {
		l.Log.Info("a learned rule proved wrong, and what it skipped is queued again", "url", u.URL, "rule", revoked[0])
		t.EachSkipped(s.ID, store.ByLearning, func(u *store.URL) {
			if slices.Contains(revoked, u.Reason) {
				l.requeue(t, u)
			}
		})
	}
	return nil
}

func (l *ledger) linksOf(t *store.Tx, u *store.URL, res result) []link {
	o := res.outcome
	links := linksFrom(u, o.Links, o.NoFollow)
	if len(res.entries) > 0 && u.Kind >= store.MovedSeed {
		l.widen(t, weburl.Origin(u.URL)+"/", "the seed "+u.URL+" is a sitemap")
	}
	for _, e := range res.entries {
		k := link{url: e.URL, from: u.ID, depth: u.Depth + 1}
		if u.Kind == store.Sitemap { // it stands beside the seeds' links, and so do its URLs
			k.depth = u.Depth
		}
		if e.Sitemap {
			k.kind = store.Sitemap
		}
		links = append(links, k)
	}
	if u.State == store.Redirect && !l.closesLoop(t, u) {
		k := link{url: o.Target, from: u.ID, depth: u.Depth, hops: u.Hops + 1, kind: min(u.Kind, store.MovedSeed)}
		if k.kind == store.MovedSeed {
			l.widen(t, o.Target, "the seed "+u.URL+" redirects")
		}
		links = append([]link{k}, links...)
	}
	return links
}

// closesLoop reports whether a redirect leads back to itself. Sites do that to set a cookie, so the
// loop is gone round twice more before it fails.
func (l *ledger) closesLoop(t *store.Tx, u *store.URL) bool {
	const rounds = 3
	target := t.URL(u.Target)
	for hop, n := target, 0; hop == nil || hop.ID != u.ID; hop, n = t.URL(hop.Target), n+1 {
		if hop == nil || hop.State != store.Redirect || n > l.Config.Fetch.MaxRedirects {
			return false
		}
	}
	if target.Attempts < rounds {
		l.admit(target)
	} else {
		target.State, target.Reason = store.Failed, "a redirect loop"
	}
	t.Save(target)
	return true
}

package queue

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/thresh/thresh/internal/model"
	"github.com/thresh/thresh/internal/protocol/scope"
	"github.com/thresh/thresh/internal/protocol/weburl"
	"github.com/thresh/thresh/internal/store"
)

// When the scope grows, the URLs that it had skipped on that host are reviewed. A review for each
// seed that redirects would take quadratic time. So outcomes pay for the rows that a review has read
// before the next one starts, and a last review comes before the crawl ends. After a kill,
// [Queue.Start] sees the new roots and reviews every host.

// rowsPerOutcome keeps reviews cheaper than the pages that pay for them.
const rowsPerOutcome = 20

const everyHost = 0 // as store.URLs.EachSkipped takes it

type widening struct {
	happened bool
	hosts    map[int64]bool // that wait for a review
	unpaid   int            // rows
}

// forget takes it that a failed transaction has undone a review.
func (w *widening) forget() {
	w.hosts = map[int64]bool{}
	if w.happened {
		w.hosts[everyHost] = true
	}
}

// widen takes the directory of url into the default scope while the crawl runs.
func (in *Intake) widen(t *store.Tx, url, why string) {
	if !t.IsAlone() {
		if !in.rules.scope.Holds(url) {
			post(t, everyHost, message{Root: url, Why: why})
			in.member.mustBeAlone = true
		}
		return
	}
	if !in.rules.addRoot(t, url, false) {
		return
	}
	in.log.Info(fmt.Sprintf("%s, so %s is in scope now", why, weburl.Directory(url)))
	in.widening.happened = true
	for _, host := range withAndWithoutWWW(url) {
		in.widening.hosts[host] = true
	}
}

// reviewIfPaid credits a batch's outcomes, and reviews if the last review is paid for.
func (in *Intake) reviewIfPaid(t *store.Tx, outcomes int) {
	in.widening.unpaid = max(0, in.widening.unpaid-outcomes*rowsPerOutcome)
	if in.widening.unpaid == 0 && t.IsAlone() {
		in.review(t)
	}
}

// review queues the skipped URLs that the scope has grown to hold. It reports whether any host waited for that.
func (in *Intake) review(t *store.Tx) bool {
	hosts := slices.Sorted(maps.Keys(in.widening.hosts))
	clear(in.widening.hosts)
	for _, host := range hosts {
		t.URLs.EachSkipped(host, model.ByScope, func(u *store.URL) {
			in.widening.unpaid++
			in.rules.requeue(t, u)
		})
	}
	return len(hosts) > 0
}

// Narrow takes the directories out of the scope again that a seed no longer redirects to, and calls drop
// with each URL that this leaves outside. It reports whether there was any such directory.
func (q *Queue) Narrow(t *store.Tx, drop func(*store.URL)) (hasNarrowed bool) {
	for _, root := range t.Roots.Untyped() {
		if !isAbandoned(t, root.URL) {
			continue
		}
		hasNarrowed = true
		t.Roots.Remove(root.ID)
		q.Forget()
		q.Intake.CatchUp(t)
		for _, host := range withAndWithoutWWW(root.URL) {
			t.URLs.EachOnHost(host, func(u *store.URL) {
				if u.Kind != store.Seed && q.Rules.WouldWiden(u.URL) && (u.Kind != store.Sitemap || q.Rules.foreignSitemap(u) != "") {
					u.Kind = store.Link
					drop(u)
				}
			})
		}
	}
	return hasNarrowed
}

// isAbandoned reports whether the seed that led to a root has given another answer, and neither another seed
// nor any redirect from outside leads into its directory.
func isAbandoned(t *store.Tx, root string) bool {
	target := t.URLs.Get(root)
	if target == nil || target.Kind != store.MovedSeed {
		return false
	}
	seed := t.URLs.ByID(target.FoundOn)
	if seed == nil || seed.Target == root || seed.Due || seed.State == model.Failed {
		return false
	}
	directory, _ := scope.New(nil, nil) // there is no pattern to be wrong
	directory.Add(root)
	isUsed := false
	t.URLs.EachSeedOrRedirect(func(u *store.URL) {
		if directory.Holds(u.URL) {
			isUsed = isUsed || u.Kind == store.Seed
		} else {
			isUsed = isUsed || u.State == model.Redirect && directory.Holds(u.Target)
		}
	})
	return !isUsed
}

func withAndWithoutWWW(url string) []int64 {
	bare := strings.TrimPrefix(weburl.Host(url), "www.")
	return []int64{store.HostID(bare), store.HostID("www." + bare)}
}

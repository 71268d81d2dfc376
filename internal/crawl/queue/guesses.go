package queue

import (
	"strings"

	"github.com/thresh/thresh/internal/model/reason"
	"github.com/thresh/thresh/internal/protocol/weburl"
	"github.com/thresh/thresh/internal/store"
)

// Where robots.txt names no sitemap, one is looked for at the host's root and in the directory of a seed.
// Such a guess is queued as any sitemap is. Nothing has named it, so a miss leaves no row behind: a link
// to it that turns up later is new, and the next refresh guesses again.

// maxGuesses is for one host, whose seeds may lie in a thousand directories.
const maxGuesses = 8

// guessSitemaps makes the guesses that the answer of a seed or front page calls for.
func (q *Queue) guessSitemaps(l *Lease, task *Task) {
	u := task.Row
	isStart := u.Kind >= store.MovedSeed || weburl.Path(u.URL) == "/"
	if !isStart || l.memory.NamesSitemap || !u.State.HasPage() && len(task.Outcome.Links) == 0 {
		return
	}
	for _, directory := range []string{weburl.Origin(u.URL) + "/", weburl.Directory(u.URL)} {
		if len(l.guessed) < maxGuesses {
			q.guess(l, link{URL: directory + "sitemap.xml", Depth: u.Depth + 1})
		}
	}
}

func (q *Queue) guess(l *Lease, to link) {
	to.Kind, to.IsGuess = store.Sitemap, true
	row := &store.URL{URL: to.URL, Kind: to.Kind, Depth: to.Depth, Hops: to.Hops}
	if l.guessed[to.URL] || q.Rules.exclusion(row) != "" || q.Rules.foreignSitemap(row) != "" {
		return
	}
	l.guessed[to.URL] = true
	q.Intake.found = append(q.Intake.found, to)
}

func isMiss(task *Task) bool {
	return task.IsGuess && task.Outcome != nil && !listsURLs(task.Outcome.Reason)
}

func listsURLs(why reason.Reason) bool {
	return why == reason.Sitemap || why.Code() == reason.BrokenSitemap
}

// forgetMiss follows a redirect only to what is named as a sitemap, as /wp-sitemap.xml is. Others lead to a
// front page or a login.
func (q *Queue) forgetMiss(t *store.Tx, task *Task) {
	l, u := q.Member.LeaseOf(task), task.Row
	q.Lender.unlend(l, u.ID)
	if !u.IsGuess() {
		return // A link to it has come since. It is still due, and is asked for as that.
	}
	t.URLs.Remove(u)
	if path, _ := weburl.CutQuery(task.Outcome.Target); path != "" && strings.Contains(strings.ToLower(weburl.Path(path)), "sitemap") {
		q.guess(l, link{URL: task.Outcome.Target, Depth: u.Depth, Hops: u.Hops + 1})
	}
}

package queue

import (
	"cmp"
	"net/http"
	"slices"
	"strings"

	"github.com/thresh/thresh/internal/model"
	"github.com/thresh/thresh/internal/model/reason"
	"github.com/thresh/thresh/internal/protocol/scope/learn"
	"github.com/thresh/thresh/internal/store"
)

// TakeBack takes the tasks of a batch back, and returns those that have an outcome. Each of these is
// lent until [Queue.Accept] or [Queue.Hold] takes it, or its host is released.
func (q *Queue) TakeBack(t *store.Tx, batch *Batch) (tasks []*Task, err error) {
	for _, file := range batch.robots {
		q.recordRobots(t, file)
	}
	if err := Reload(t, batch.tasks); err != nil {
		return nil, err
	}
	for _, task := range batch.tasks {
		switch {
		case task.IsProbe:
			tasks = append(tasks, task)
		case task.IsCheck && task.Outcome != nil:
			q.recordCheck(t, task)
		case isMiss(task):
			q.forgetMiss(t, task)
		case task.Outcome == nil, isRolledBack(task):
			q.Lender.unlend(q.Member.LeaseOf(task), task.Row.ID)
			task.Row.Attempts++
			if task.Outcome != nil {
				task.Row.FetchInFull()
			}
			t.URLs.Save(task.Row)
		default:
			tasks = append(tasks, task)
		}
	}
	return tasks, nil
}

// Accept ends the loan of a task, and reports whether its outcome is to be written. [Queue.Record] then follows.
func (q *Queue) Accept(t *store.Tx, task *Task) bool {
	q.Lender.unlend(q.Member.LeaseOf(task), task.Row.ID)
	endHurry(task.Row)
	hurryMoved(t, task)
	task.isNew = !task.Row.State.HasPage()
	task.askedBefore = task.Row.Status != 0
	return task.Outcome.Page == nil || !task.isNew || q.Lender.HasRoom(t) // Other workers may have filled the store.
}

// Record learns from an outcome that was written, and notes its links for [Intake.Flush].
func (q *Queue) Record(t *store.Tx, task *Task) {
	links := q.Intake.linksOf(t, task)
	task.isIdle = q.Intake.markSpare(t, task.Row, links)
	q.learnFrom(t, q.Member.LeaseOf(task), task)
	q.Intake.found = append(q.Intake.found, links...)
	q.guessSitemaps(q.Member.LeaseOf(task), task)
}

// Reload reads the rows of tasks again, as a shorter way to one may have been found since it was lent.
func Reload(t *store.Tx, tasks []*Task) error {
	urls := make([]string, len(tasks))
	for i, task := range tasks {
		urls[i] = task.Row.URL
	}
	rows := t.URLs.Known(urls)
	for _, task := range tasks {
		task.Row = cmp.Or(rows[task.Row.URL], task.Row) // A probe has none.
	}
	return t.Err()
}

func (q *Queue) recordRobots(t *store.Tx, file *RobotsFile) {
	l := q.Member.leases[file.host]
	if l.memory.Robots != file.Hash {
		l.memory.Robots = file.Hash
		l.changed = true
		q.Rules.requeueSkipped(t, file.host, model.ByRobots)
	}
	if names := len(file.Sitemaps) > 0; names != l.memory.NamesSitemap {
		l.memory.NamesSitemap, l.changed = names, true
	}
	for _, url := range file.Sitemaps {
		q.Intake.found = append(q.Intake.found, link{URL: url, Depth: 1, Kind: store.Sitemap})
	}
}

// learnFrom lets only the first answer of a URL count toward a rule, and any kept page count against one.
func (q *Queue) learnFrom(t *store.Tx, l *Lease, task *Task) {
	u, learned := task.Row, &l.memory.Learned
	isFirst := task.isNew && !task.askedBefore
	if !task.fetched {
		return
	}
	if isFirst {
		l.memory.Pages++
		learned.ObserveYield(u.URL, u.State == model.Kept)
		if u.State == model.Kept && task.ledFrom != "" {
			learned.ObserveYield(task.ledFrom, true)
		}
	}
	l.memory.SawShells = l.memory.SawShells || task.isNew && task.Outcome.Rule == model.ByRendering
	var revoked []reason.Reason
	switch page := task.Outcome.Page; {
	case isFirst && task.Outcome.Reason == reason.NoIndex:
		learned.ObserveNoIndex(u.URL)
	case isFirst && task.Outcome.Reason == reason.FollowOnly:
		revoked = learned.ObserveListing(u.URL, q.Rules.listsMore(t, task))
	case task.isNew && page != nil && (isFirst || u.State == model.Kept && !page.IsThin):
		outcome := learn.Outcome{URL: page.URL, Kept: u.State == model.Kept, IsThin: page.IsThin, Sample: task.sample, LedFrom: task.ledFrom}
		if page.Duplicate {
			outcome.Original = page.OtherURL
		}
		revoked = learned.Observe(outcome)
		if task.askedBefore && u.Kind >= store.MovedSeed { // the whole site may have been noindex for a time
			revoked = append(revoked, learned.ForgetNoIndex()...)
		}
	case u.State == model.Kept:
		revoked = learned.ObserveStored(u.URL)
	}
	if isFirst && len(task.Outcome.Links) > 0 && strings.Contains(u.URL, "?") {
		revoked = append(revoked, learned.ObserveStep(foundOn(t, u), u.URL, !task.isIdle, u.Turn == spareTurn)...)
	}
	l.changed = true
	if len(revoked) == 0 {
		return
	}
	q.log.Info("a learned rule proved wrong, and what it skipped is queued again", "url", u.URL, "rule", revoked[0].String())
	t.URLs.EachSkipped(l.row.ID, model.ByLearning, func(u *store.URL) {
		if slices.Contains(revoked, u.Reason) {
			q.Rules.requeue(t, u)
		}
	})
}

// loopRounds is how often a URL that redirects to itself is asked for.
const loopRounds = 3

// isRolledBack reports whether a 304 is of an older page than the stored one. A server that compares
// dates says that after old files were restored.
func isRolledBack(task *Task) bool {
	if !task.Outcome.NotModified {
		return false
	}
	stored, _ := http.ParseTime(task.Row.Modified) // without one, no time is before it
	served, err := http.ParseTime(task.Outcome.Modified)
	return err == nil && served.Before(stored)
}

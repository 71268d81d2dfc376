package queue

import (
	"slices"
	"time"

	"github.com/thresh/thresh/internal/crawl/screen"
	"github.com/thresh/thresh/internal/ingest"
	"github.com/thresh/thresh/internal/model/reason"
	"github.com/thresh/thresh/internal/store"
)

// A bad night destroys nothing. So a notice that would replace a stored page is held back, with its
// URL still due, until the host's other answers show what it is:
//
//   - When different pages turn into one and the same notice, they stay as they are stored. When a
//     run of answers is nothing else, it is a wall, and the host is left until the next run.
//   - When a made-up URL gives the same notice, it means "not found".
//   - A notice that stays alone is the page's new text.
const (
	wallRun   = 5   // answers in a row after which a host is left
	maxDoubts = 200 // notices that are held back on one host

	// A page whose sketch agrees this well with the stored one was only edited.
	editedAgreement = 0.3
)

// doubts is what a lease knows of its host's notices.
type doubts struct {
	held    []*Task
	run     int // the last answers that were all one notice
	served  int // answers that were surely pages
	sighted map[uint64][]string

	probe      *Task // for a made-up URL; a lease tries only one
	probeState probeState
}

// holdsBack reports whether a task's outcome must wait, and then keeps the task.
func (q *Queue) holdsBack(t *store.Tx, l *lease, task *Task) bool {
	if task.Draft.Notice != nil && !task.isNew {
		compareWithStored(t, task)
	}
	switch {
	case task.Draft.Notice == nil:
	case task.replaces, task.isNew && q.mayBeWall(task), l.suspectsNotFound(task):
		l.doubts.hold(task)
		return true
	case l.isNotFound(task):
		task.Draft = notFound(task.Draft)
		return false
	}
	if task.Draft.IsPage() {
		l.doubts.served++
		l.doubts.run = 0
	}
	return false
}

// compareWithStored notes whether a task's notice would replace its page, and not only edit it.
func compareWithStored(t *store.Tx, task *Task) {
	old, fresh, n := t.PageOf(task.Row.ID), task.Draft.Page, task.Draft.Notice
	if old == nil || fresh == nil {
		task.replaces = true
		return
	}
	if old.Rendered && !fresh.Rendered && task.Draft.LacksScripts && n.Kind == screen.Unnamed {
		task.Draft.Notice = nil // It is only the page's shell, which never replaces it.
		return
	}
	task.oldDigest = old.Digest
	task.replaces = old.BodyHash != fresh.BodyHash && old.Sketch.Agreement(&fresh.Sketch) < editedAgreement
	if n.Kind.IsWall() && fresh.Title == old.Title && n.Name == old.Title {
		n.Kind = screen.Unnamed // the page has always been called so
	}
}

// mayBeWall reports whether a new URL's notice may stand before the site. A login page is no wall
// unless the crawl meant to get past it.
func (q *Queue) mayBeWall(task *Task) bool {
	const frontPageLinks = 20 // a front page may have a login form, and much else
	kind := task.Draft.Notice.Kind
	isSeed := task.Row.Kind >= store.MovedSeed && len(task.Draft.Links) < frontPageLinks
	lostSession := task.Draft.Target != "" && q.hasCredentials(task.Row.URL)
	return kind == screen.Challenge || kind.IsWall() && (isSeed || lostSession)
}

func (d *doubts) hold(task *Task) {
	n := task.Draft.Notice
	if task.replaces && n.Kind == screen.NotFound {
		d.wantProbe(task)
	}
	if len(d.held) > 0 && d.held[len(d.held)-1].Draft.Notice.Signature != n.Signature {
		d.run = 0
	}
	d.run++
	d.held = append(d.held, task)
}

// resolveDoubts returns the held tasks whose outcome is now known, or marks the host as walled.
func (q *Queue) resolveDoubts(t *store.Tx, l *lease) []*Task {
	d := &l.doubts
	if len(d.held) == 0 || l.wall != nil {
		return nil
	}
	isLast := len(l.lent) == len(d.held) && !d.isProbing() && len(t.Due(l.row.ID, len(d.held)+1, q.room(t) <= q.lentNew)) <= len(d.held)
	if l.isWalled(isLast) {
		n := d.held[len(d.held)-1].Draft.Notice
		l.wall = &pause{kind: store.GivenUp, length: time.Hour, reason: reason.Wall.With(n.Name)}
		l.memory.Wall = n.Signature
		l.changed = true
		return nil
	}
	var resolved, still []*Task
	for _, task := range d.held {
		onlyAwaitsProbe := !task.replaces && !task.Draft.Notice.Kind.IsWall()
		if isLast || len(d.held) >= maxDoubts || onlyAwaitsProbe && !d.isProbing() {
			resolved = append(resolved, task)
		} else {
			still = append(still, task)
		}
	}
	drafts := make([]*ingest.Draft, len(resolved))
	for i, task := range resolved {
		drafts[i] = l.outcomeOfHeld(task)
	}
	for i, task := range resolved {
		task.Draft = drafts[i]
	}
	d.held = still
	d.run = min(d.run, len(still))
	return resolved
}

// isWalled reports whether the host's last answers were all one notice that stands before its pages.
func (l *lease) isWalled(isLast bool) bool {
	d := &l.doubts
	last := d.held[len(d.held)-1]
	n := last.Draft.Notice
	switch {
	case d.run == 0, !l.standsForOthers(last):
		return false
	case d.served == 0:
		return isLast || d.run >= wallRun
	case n.Kind == screen.NotFound, l.isNotFound(last):
		return false
	case n.Kind == screen.Unnamed && n.Signature == l.memory.Wall:
		return false // it stopped the last run too, amid real pages: the site has withdrawn those behind it
	}
	return d.run >= wallRun || isLast && d.run >= 2
}

// standsForOthers reports whether a held notice is no page's own text: it calls itself a wall, was
// one before, or has replaced different pages.
func (l *lease) standsForOthers(task *Task) bool {
	n := task.Draft.Notice
	if n.Kind.IsWall() || n.Signature == l.memory.Wall {
		return true
	}
	return task.replaces && slices.ContainsFunc(l.doubts.held, func(other *Task) bool {
		wereCopies := other.oldDigest == task.oldDigest && task.Draft.Page != nil
		return other != task && other.replaces && !wereCopies && other.Draft.Notice.Signature == n.Signature
	})
}

func (l *lease) outcomeOfHeld(task *Task) *ingest.Draft {
	n := task.Draft.Notice
	switch {
	case l.isNotFound(task):
		return notFound(task.Draft)
	case !task.replaces && n.Kind != screen.Challenge, !l.standsForOthers(task):
		return task.Draft
	}
	return ingest.Failure(reason.Wall.With(n.Name), task.Draft.Status)
}

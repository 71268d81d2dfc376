package queue

import (
	"slices"

	"github.com/thresh/thresh/internal/model"
	"github.com/thresh/thresh/internal/model/reason"
	"github.com/thresh/thresh/internal/protocol/scope/learn"
	"github.com/thresh/thresh/internal/protocol/weburl"
	"github.com/thresh/thresh/internal/store"
)

// Record takes the tasks of a batch back. It calls write with each whose outcome is beyond doubt,
// then learns from that outcome and queues its links.
func (q *Queue) Record(t *store.Tx, batch *Batch, write func(*Task) error) error {
	var links []link
	for _, file := range batch.robots {
		links = append(links, q.recordRobots(t, file)...)
	}
	believed, err := q.sortOutDoubts(t, batch.tasks)
	if err != nil {
		return err
	}
	found, err := q.recordOutcomes(t, believed, write)
	if err != nil {
		return err
	}
	q.offer(t, append(links, found...))

	var resolved []*Task
	for _, l := range q.leases {
		resolved = append(resolved, q.resolveDoubts(t, l)...)
	}
	if err := reload(t, resolved); err != nil {
		return err
	}
	found, err = q.recordOutcomes(t, resolved, write)
	if err != nil {
		return err
	}
	q.offer(t, found)
	return q.readMail(t)
}

// sortOutDoubts returns the tasks that are not held back.
func (q *Queue) sortOutDoubts(t *store.Tx, tasks []*Task) (believed []*Task, err error) {
	if err := reload(t, tasks); err != nil {
		return nil, err
	}
	for _, task := range tasks {
		l := q.leases[task.Row.Host]
		task.isNew = !task.Row.State.HasPage()
		switch {
		case task.isProbe:
			q.recordProbe(t, l, task)
		case task.Draft == nil || !q.holdsBack(t, l, task):
			believed = append(believed, task)
		}
	}
	return believed, nil
}

func (q *Queue) recordOutcomes(t *store.Tx, tasks []*Task, write func(*Task) error) (links []link, err error) {
	for _, task := range tasks {
		l := q.leases[task.Row.Host]
		q.unlend(l, task.Row.ID)
		if task.Draft == nil || sendsRoundAgain(task) {
			task.Row.Attempts++
			t.Save(task.Row)
			continue
		}
		if task.Draft.Page != nil && task.isNew && q.room(t) <= 0 {
			continue // other workers have filled the store
		}
		task.askedBefore = task.Row.Status != 0
		if err := write(task); err != nil {
			return nil, err
		}
		q.learnFrom(t, l, task)
		links = append(links, q.linksOf(t, task)...)
	}
	return links, nil
}

// reload reads the rows again, as a shorter way to one may have been found since it was lent.
func reload(t *store.Tx, tasks []*Task) error {
	urls := make([]string, len(tasks))
	for i, task := range tasks {
		urls[i] = task.Row.URL
	}
	rows := t.URLs(urls)
	if err := t.Err(); err != nil {
		return err
	}
	for _, task := range tasks {
		if !task.isProbe {
			task.Row = rows[task.Row.URL]
		}
	}
	return nil
}

func (q *Queue) recordRobots(t *store.Tx, file *RobotsFile) (sitemaps []link) {
	l := q.leases[file.host]
	if l.memory.Robots != file.Hash {
		l.memory.Robots = file.Hash
		l.changed = true
		q.requeueSkipped(t, file.host, model.ByRobots)
	}
	for _, url := range file.Sitemaps {
		sitemaps = append(sitemaps, link{URL: url, Depth: 1, Kind: store.Sitemap})
	}
	return sitemaps
}

func (q *Queue) learnFrom(t *store.Tx, l *lease, task *Task) {
	if !task.isNew || !task.fetched {
		return
	}
	if !task.askedBefore {
		l.memory.Pages++
	}
	l.changed = true
	l.memory.SawShells = l.memory.SawShells || task.Draft.Rule == model.ByRendering
	learned := &l.memory.Learned
	if task.Draft.Reason == reason.NoIndex {
		learned.ObserveNoIndex(task.Row.URL)
	}
	page := task.Draft.Page
	if page == nil {
		return
	}
	outcome := learn.Outcome{URL: page.URL, Kept: task.Row.State == model.Kept, Sample: task.sample, LedFrom: task.ledFrom}
	if page.Duplicate {
		outcome.Original = page.OtherURL
	}
	revoked := learned.Observe(outcome)
	if task.askedBefore && task.Row.Kind >= store.MovedSeed { // the whole site may have been noindex for a time
		revoked = append(revoked, learned.ForgetNoIndex()...)
	}
	if len(revoked) == 0 {
		return
	}
	q.log.Info("a learned rule proved wrong, and what it skipped is queued again", "url", page.URL, "rule", revoked[0].String())
	t.EachSkipped(l.row.ID, model.ByLearning, func(u *store.URL) {
		if slices.Contains(revoked, u.Reason) {
			q.requeue(t, u)
		}
	})
}

// linksOf returns where an outcome leads: its redirect's target, its links, and what it lists.
func (q *Queue) linksOf(t *store.Tx, task *Task) []link {
	u := task.Row
	var links []link
	if u.State == model.Redirect {
		target := link{URL: u.Target, From: u.ID, Depth: u.Depth, Hops: u.Hops + 1, Kind: min(u.Kind, store.MovedSeed)}
		target.ClosesLoop = q.leadsTo(t, t.URL(u.Target), u)
		if target.Kind == store.MovedSeed && !target.ClosesLoop {
			q.widen(t, u.Target, "the seed "+u.URL+" redirects")
		}
		links = append(links, target)
	}
	links = append(links, q.linksFrom(u, task.Draft.Links, task.Draft.NoFollow)...)
	if canonical := task.Draft.Canonical; canonical != "" && canonical != u.URL && q.scope.Check(canonical) == "" {
		links = append(links, link{URL: canonical, From: u.ID, Depth: u.Depth + 1})
	}
	return append(links, q.listedIn(t, task)...)
}

func (q *Queue) listedIn(t *store.Tx, task *Task) (links []link) {
	u := task.Row
	if len(task.Sitemap) > 0 && u.Kind >= store.MovedSeed {
		q.widen(t, weburl.Origin(u.URL)+"/", "the seed "+u.URL+" is a sitemap")
	}
	depth := u.Depth + 1
	if u.Kind == store.Sitemap {
		depth = u.Depth // it stands beside the seeds' links, and so do its URLs
	}
	for _, entry := range task.Sitemap {
		l := link{URL: entry.URL, From: u.ID, Depth: depth}
		if entry.Sitemap {
			l.Kind = store.Sitemap
		}
		links = append(links, l)
	}
	return links
}

// loopRounds is how often a URL that redirects to itself is asked for.
const loopRounds = 3

// sendsRoundAgain reports whether a stored page redirects to itself, to set a cookie or respell an
// escape, and has a round left. It then stays due, or no refresh would ever reach it.
func sendsRoundAgain(task *Task) bool {
	u := task.Row
	return u.State.HasPage() && task.Draft.Target == u.URL && u.Attempts+1 < loopRounds
}

// goRound takes the target of a redirect that closes a loop. Sites do that to set a cookie, so the
// loop is gone round twice more before it fails.
func (q *Queue) goRound(t *store.Tx, target *store.URL) {
	if target.State != model.Redirect {
		return // it has been taken up since
	}
	if target.Attempts < loopRounds {
		q.admit(target)
	} else {
		target.State = model.Failed
		target.Reason = reason.RedirectLoop
	}
	t.Save(target)
}

// leadsTo reports whether the stored redirects lead from one URL, which may be nil, to another.
func (q *Queue) leadsTo(t *store.Tx, from, to *store.URL) bool {
	for hops := 0; from != nil; hops++ {
		if from.ID == to.ID {
			return true
		}
		if from.State != model.Redirect || hops > q.config.Fetch.MaxRedirects {
			return false
		}
		from = t.URL(from.Target)
	}
	return false
}

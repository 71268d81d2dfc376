package queue

import (
	"slices"

	"github.com/thresh/thresh/internal/queue/learn"
	"github.com/thresh/thresh/internal/reason"
	"github.com/thresh/thresh/internal/store"
	"github.com/thresh/thresh/internal/weburl"
)

// Record takes the tasks of a batch back. It calls write with each that has an outcome, then learns
// from that outcome and queues its links.
func (q *Queue) Record(t *store.Tx, batch *Batch, write func(*Task) error) error {
	var links []link
	for _, file := range batch.robots {
		links = append(links, q.recordRobots(t, file)...)
	}
	if err := reload(t, batch.tasks); err != nil {
		return err
	}
	for _, task := range batch.tasks {
		l := q.leases[task.Row.Host]
		q.unlend(l, task.Row.ID)
		task.isNew = !task.Row.State.HasPage()
		if task.Draft == nil {
			task.Row.Attempts++
			t.Save(task.Row)
			continue
		}
		if task.Draft.Page != nil && task.isNew && q.room(t) <= 0 {
			continue // other workers have filled the store
		}
		if err := write(task); err != nil {
			return err
		}
		q.learnFrom(t, l, task)
		links = append(links, q.linksOf(t, task)...)
	}
	q.offer(t, links)
	return nil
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
		task.Row = rows[task.Row.URL]
	}
	return nil
}

func (q *Queue) recordRobots(t *store.Tx, file *RobotsFile) (sitemaps []link) {
	l := q.leases[file.host]
	if l.memory.Robots != file.Hash {
		l.memory.Robots = file.Hash
		l.changed = true
		q.requeueSkipped(t, file.host, store.ByRobots)
	}
	for _, url := range file.Sitemaps {
		sitemaps = append(sitemaps, link{url: url, depth: 1, kind: store.Sitemap})
	}
	return sitemaps
}

func (q *Queue) learnFrom(t *store.Tx, l *lease, task *Task) {
	if !task.isNew || !task.fetched {
		return
	}
	l.memory.Pages++
	l.changed = true
	page := task.Draft.Page
	if page == nil {
		return
	}
	outcome := learn.Outcome{URL: page.URL, Kept: task.Row.State == store.Kept, Sample: task.sample}
	if page.Duplicate {
		outcome.Original = page.OtherURL
	}
	revoked := l.memory.Learned.Observe(outcome)
	if len(revoked) == 0 {
		return
	}
	q.log.Info("a learned rule proved wrong, and what it skipped is queued again", "url", page.URL, "rule", revoked[0].String())
	t.EachSkipped(l.row.ID, store.ByLearning, func(u *store.URL) {
		if slices.Contains(revoked, u.Reason) {
			q.requeue(t, u)
		}
	})
}

// linksOf returns where an outcome leads: its redirect's target, its links, and what it lists.
func (q *Queue) linksOf(t *store.Tx, task *Task) []link {
	u := task.Row
	var links []link
	if u.State == store.Redirect && !q.closesLoop(t, u) {
		target := link{url: u.Target, from: u.ID, depth: u.Depth, hops: u.Hops + 1, kind: min(u.Kind, store.MovedSeed)}
		if target.kind == store.MovedSeed {
			q.widen(t, u.Target, "the seed "+u.URL+" redirects")
		}
		links = append(links, target)
	}
	links = append(links, linksFrom(u, task.Draft.Links, task.Draft.NoFollow)...)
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
		l := link{url: entry.URL, from: u.ID, depth: depth}
		if entry.Sitemap {
			l.kind = store.Sitemap
		}
		links = append(links, l)
	}
	return links
}

// closesLoop reports whether a redirect leads back to itself. Sites do that to set a cookie, so the
// loop is gone round twice more before it fails.
func (q *Queue) closesLoop(t *store.Tx, u *store.URL) bool {
	const rounds = 3
	target := t.URL(u.Target)
	if !q.leadsTo(t, target, u) {
		return false
	}
	if target.Attempts < rounds {
		q.admit(target)
	} else {
		target.State = store.Failed
		target.Reason = reason.RedirectLoop
	}
	t.Save(target)
	return true
}

// leadsTo reports whether the stored redirects lead from one URL, which may be nil, to another.
func (q *Queue) leadsTo(t *store.Tx, from, to *store.URL) bool {
	for hops := 0; from != nil; hops++ {
		if from.ID == to.ID {
			return true
		}
		if from.State != store.Redirect || hops > q.config.Fetch.MaxRedirects {
			return false
		}
		from = t.URL(from.Target)
	}
	return false
}

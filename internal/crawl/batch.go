package crawl

import (
	"cmp"

	"github.com/thresh/thresh/internal/crawl/queue"
	"github.com/thresh/thresh/internal/crawl/screen"
	"github.com/thresh/thresh/internal/ingest"
)

// batch is what the scheduler has gathered, with all that was read for it.
type batch struct {
	*queue.Batch
	read map[*queue.Task]*screen.Answer
}

// add keeps an answer, and tells the scheduler what it needs to know of it.
func (b *batch) add(a *screen.Answer) {
	if a == nil || a.Draft == nil {
		return
	}
	if b.read == nil {
		b.read = map[*queue.Task]*screen.Answer{}
	}
	b.read[a.Task] = a
	a.Task.Outcome, a.Task.Size = &a.Draft.Outcome, a.Draft.Size()
}

// answersOf also gives one to each task that got its outcome without a response to read.
func (b *batch) answersOf(tasks []*queue.Task) []*screen.Answer {
	answers := make([]*screen.Answer, len(tasks))
	for i, task := range tasks {
		answers[i] = cmp.Or(b.read[task], &screen.Answer{Task: task})
		if answers[i].Draft == nil && task.Outcome != nil {
			answers[i].Draft = ingest.DraftOf(*task.Outcome)
		}
	}
	return answers
}

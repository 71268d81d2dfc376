package queue

import (
	"log/slog"
	"testing"
	"time"

	"github.com/thresh/thresh/config"
	"github.com/thresh/thresh/internal/ingest/settings"
	"github.com/thresh/thresh/internal/protocol/robots"
	"github.com/thresh/thresh/internal/store"
)

// worker is both halves of the queue, on a real store.
type worker struct {
	queue     *Queue
	scheduler *Scheduler
}

func newWorker(cfg *config.Config) worker {
	log := slog.New(slog.DiscardHandler)
	return worker{queue: New(cfg, false, log), scheduler: NewScheduler(cfg, robots.NewCache(1<<20, time.Hour), log)}
}

func (w worker) commit(t *testing.T, tx *store.Tx, batch *Batch, now time.Time) {
	reply, err := w.queue.Begin(tx, batch, now)
	if err != nil {
		t.Fatal(err)
	}
	w.queue.Lender.Lend(tx, batch, &reply)
	w.scheduler.Apply(reply, now)
}

func TestWaitsOutlastTheRun(t *testing.T) {
	retryAfter := answer{status: 429, wait: 25 * time.Second}
	crawlDelay := answer{body: "User-agent: *\nCrawl-delay: 25"}
	for name, c := range map[string]struct {
		answer answer
		killed bool
	}{
		"Retry-After, interrupted": {retryAfter, false},
		"Retry-After, killed":      {retryAfter, true},
		"Crawl-delay, interrupted": {crawlDelay, false},
		"Crawl-delay, killed":      {crawlDelay, true},
	} {
		cfg := config.Default()
		cfg.Store.Data = t.TempDir()
		cfg.Politeness.Delay = 0
		s, err := settings.Open(t.Context(), &cfg, settings.Write, slog.New(slog.DiscardHandler))
		if err != nil {
			t.Fatal(err)
		}
		err = s.Write(t.Context(), func(tx *store.Tx) error {
			now := time.UnixMilli(tx.Now())
			first := newWorker(&cfg)
			first.queue.Intake.AddSeeds(tx, pages)
			first.commit(t, tx, first.scheduler.TakeBatch(now), now)
			first.scheduler.Finish(flight{request: first.scheduler.Next(now), answer: c.answer}.land(), now)
			if c.killed {
				first.commit(t, tx, first.scheduler.TakeBatch(now.Add(hurriedGap)), now)
			} else {
				first.commit(t, tx, first.scheduler.LastBatch(), now)
				first.queue.Member.Leave(tx)
			}

			second := newWorker(&cfg)
			second.commit(t, tx, &Batch{}, now)
			var resumes time.Time
			for h := range tx.Hosts.All() {
				resumes = time.UnixMilli(h.ResumeAt)
			}
			for _, h := range second.scheduler.ready {
				resumes = h.wake
			}
			if got := resumes.Sub(now); got != 25*time.Second {
				t.Errorf("%s: the next run waits %v", name, got)
			}
			return nil
		})
		if err != nil {
			t.Error(err)
		}
		s.Close()
	}
}

package queue

import (
	"log/slog"
	"testing"

	"github.com/thresh/thresh/config"
	"github.com/thresh/thresh/internal/ingest/settings"
	"github.com/thresh/thresh/internal/model"
	"github.com/thresh/thresh/internal/model/reason"
	"github.com/thresh/thresh/internal/store"
)

func TestWhatFewerFormatsLeftIsQueuedOnce(t *testing.T) {
	cfg := config.Default()
	cfg.Store.Data = t.TempDir()
	s, err := settings.Open(t.Context(), &cfg, settings.Write, slog.New(slog.DiscardHandler))
	if err != nil {
		t.Fatal(err)
	}
	defer s.Close()
	err = s.Write(t.Context(), func(tx *store.Tx) error {
		q := newWorker(&cfg).queue
		q.Intake.AddSeeds(tx, pages)
		for _, isFirstRun := range []bool{true, false} {
			for i, mediaType := range []string{"application/zip", "image/png"} {
				u := tx.URLs.Get(pages[i])
				u.State, u.Due, u.Reason = model.Skipped, false, reason.Unsupported.With(mediaType)
				tx.URLs.Save(u)
			}
			if err := q.Start(tx); err != nil {
				return err
			}
			if zip, png := tx.URLs.Get(pages[0]).Due, tx.URLs.Get(pages[1]).Due; zip != isFirstRun || png {
				t.Errorf("first run %v: the zip file is due %v, and the picture %v", isFirstRun, zip, png)
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}

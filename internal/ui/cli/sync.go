package cli

import (
	"context"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/thresh/thresh/internal/export"
	"github.com/thresh/thresh/internal/export/engine"
	"github.com/thresh/thresh/internal/ingest/settings"
)

func (a *app) syncCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "sync", Short: "Make a search engine's index equal to the export", Args: cobra.NoArgs,
		Example: "  thresh sync --set sync.engine=meilisearch --set sync.url=http://127.0.0.1:7700\n  thresh sync --dry-run",
	}
	dryRun := cmd.Flags().Bool("dry-run", false, "count what would be sent, and change nothing")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		index, err := engine.Open(&a.cfg, a.log)
		if err != nil {
			return err
		}
		return a.sync(cmd.Context(), index, *dryRun)
	}
	return cmd
}

func (a *app) sync(ctx context.Context, index engine.Index, dryRun bool) error {
	s, err := settings.Open(ctx, &a.cfg, settings.Read, a.log)
	if err != nil {
		return err
	}
	defer s.Close()
	shown := time.Now()
	run := export.Sync{
		Config: &a.cfg, Index: index, DryRun: dryRun,
		Progress: func(n export.Synced) {
			if time.Since(shown) < a.console.progressEvery() {
				return
			}
			if shown = time.Now(); a.console.live {
				a.console.show(fmt.Sprintf("sent %d  deleted %d  unchanged %d", n.Sent, n.Deleted, n.Unchanged))
			} else {
				a.log.Info("progress", syncAttributes(n)...)
			}
		},
		OnRefusal: func(r engine.Refusal) { a.log.Warn(r.Why, "id", r.ID, "url", r.URL) },
	}
	n, err := run.Run(ctx, s)
	if a.console.live {
		a.console.show("")
	}
	if err != nil {
		return err
	}
	a.summarizeSync(n, dryRun)
	if n.Refused > 0 {
		return fmt.Errorf("the engine refused %s, named above. The next sync sends them again", plural(n.Refused, "row", "rows"))
	}
	return nil
}

func syncAttributes(n export.Synced) []any {
	return []any{"sent", n.Sent, "deleted", n.Deleted, "unchanged", n.Unchanged, "refused", n.Refused}
}

func (a *app) summarizeSync(n export.Synced, dryRun bool) {
	format := "Synced the %s of %s: %d sent, %d deleted, %d unchanged."
	if dryRun {
		format = "A sync of the %s of %s would send %d, delete %d and leave %d."
	}
	text := fmt.Sprintf(format, a.cfg.Sync.Unit, a.cfg.Sync.Index, n.Sent, n.Deleted, n.Unchanged)
	if n.Repeats > 0 {
		text += " " + repeatsLeftOut(n.Repeats)
	}
	a.summary(text, append(syncAttributes(n), "repeats", n.Repeats)...)
}

func repeatsLeftOut(n int) string {
	return plural(n, "repeated passage was", "repeated passages were") + " left out."
}

// summary logs a sentence, and for programs its figures too.
func (a *app) summary(text string, figures ...any) {
	if a.logFormat != "json" {
		figures = nil
	}
	a.log.Info(text, figures...)
}

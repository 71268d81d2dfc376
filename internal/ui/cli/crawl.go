package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/thresh/thresh/crawler"
	"github.com/thresh/thresh/internal/export/engine"
	"github.com/thresh/thresh/internal/model"
	"github.com/thresh/thresh/internal/query"
)

func thresholdFlag(cmd *cobra.Command) {
	cmd.Flags().String("threshold", "", "the least `similarity` of a duplicate (default 0.85, or the store's)")
}

func (a *app) crawlCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "crawl [URL…]",
		Short:   "Crawl, or resume a crawl",
		Example: "  thresh crawl https://docs.example.org/\n  thresh crawl --seeds sites.csv --max-depth 2\n  thresh crawl --refresh",
	}
	var options crawler.CrawlOptions
	flags := cmd.Flags()
	seeds := flags.StringArray("seeds", nil, "read seeds from this `file`; - is stdin")
	flags.String("delay", "", "the `time` between request starts on one host (default 500ms)")
	flags.String("per-host", "", "the `number` of requests in flight on one host (default 2)")
	flags.String("workers", "", "the `number` of requests in flight in all (default 64)")
	flags.String("max-pages", "", "stop when the store holds this `number` of pages")
	flags.String("max-depth", "", "follow this `number` of links from a seed; 0 is seeds only")
	flags.String("render", "", "`when` to run a page's scripts in a browser: never, auto or always (default: as before, or never)")
	thresholdFlag(cmd)
	flags.BoolVar(&options.RetryFailed, "retry-failed", false, "queue the failed URLs again")
	flags.BoolVar(&options.Refresh, "refresh", false, "ask again for the stored pages, and follow their changes")
	flags.BoolVar(&options.AcceptLosses, "accept-losses", false, "apply the losses that a refresh holds back")
	flags.BoolVar(&options.CheckLinks, "check-links", false, "also ask for the links that leave the scope, for thresh audit")
	flags.StringVar(&options.WARC, "warc", "", "append the responses to this WARC `file`")
	metrics := flags.String("metrics", "", "serve Prometheus /metrics at this `address`, such as 127.0.0.1:9090")
	syncs := flags.Bool("sync", false, "then run thresh sync")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		a.cfg.Seeds = append(a.cfg.Seeds, args...)
		a.cfg.SeedFiles = append(a.cfg.SeedFiles, *seeds...)
		if err := mustExist(a.cfg.SeedFiles); err != nil {
			return err
		}
		if err := a.checkOutput("--warc", options.WARC, a.cfg.SeedFiles...); err != nil {
			return err
		}
		progress := a.newProgress("fetched")
		if *metrics != "" {
			stop, err := a.serveMetrics(cmd.Context(), *metrics, progress)
			if err != nil {
				return err
			}
			defer stop()
		}
		if *syncs {
			return a.crawlAndSync(cmd.Context(), options, progress)
		}
		return a.crawl(cmd.Context(), options, progress)
	}
	return cmd
}

// crawlAndSync also syncs after a crawl that holds losses, since all else is applied. A failed sync is the graver.
func (a *app) crawlAndSync(ctx context.Context, options crawler.CrawlOptions, progress *progress) error {
	index, err := engine.Open(&a.cfg, a.log)
	if err != nil {
		return err
	}
	err = a.crawl(ctx, options, progress)
	if err != nil && !errors.Is(err, errLossesHeld) {
		return err
	}
	return cmp.Or(a.sync(ctx, index, false), err)
}

func mustExist(paths []string) error {
	for _, path := range paths {
		if _, err := os.Stat(path); err != nil && path != "-" {
			return fmt.Errorf("%s: %w", path, errors.Unwrap(err))
		}
	}
	return nil
}

// write opens the store for writing, and shows progress while fn runs.
func write[T any](ctx context.Context, a *app, progress *progress, fn func(*crawler.Crawler) (T, error)) (end T, err error) {
	a.hasWorkToSave.Store(true)
	c, err := crawler.Open(ctx, a.cfg, crawler.Options{Log: a.log, Progress: progress.update})
	if err != nil {
		return end, err
	}
	end, err = fn(c)
	err = errors.Join(err, c.Close())
	progress.end()
	if ctx.Err() != nil {
		a.log.Info("Interrupted. Nothing is lost: the same command goes on from here.")
	}
	return end, err
}

func (a *app) crawl(ctx context.Context, options crawler.CrawlOptions, progress *progress) error {
	s, err := write(ctx, a, progress, func(c *crawler.Crawler) (crawler.Summary, error) { return c.Crawl(ctx, options) })
	if err != nil {
		return err
	}
	if s.Kept+s.Duplicate+s.Empty == 0 && !s.Capped {
		return a.nothingRead(ctx)
	}
	ending := "Done: no URL is left to fetch."
	switch {
	case s.Capped:
		ending = fmt.Sprintf("Stopped at the limit of %d pages. A higher --max-pages goes on from here.", a.cfg.Scope.MaxPages)
	case len(s.Paused) > 0:
		ending = "Stopped with URLs still queued on paused hosts. The same command tries them again.\n  " + strings.Join(s.Paused, "\n  ")
	case s.Read == 0 && s.Refresh == nil && !options.AcceptLosses:
		ending = "Nothing to fetch: this crawl is finished. --refresh asks for its pages again."
	}
	if s.Refresh != nil {
		ending += "\n" + describeRefresh(s.Refresh)
	}
	var next []hint
	if options.CheckLinks {
		next = append(next, hint{command: "audit", purpose: "the links that are broken, or could not be checked"})
	}
	if s.Failed > 0 {
		next = append(next, hint{command: "urls --state failed", purpose: "what failed; crawl --retry-failed tries again"})
	}
	if s.Skipped > 0 && a.cfg.Scope.MaxDepth >= 0 {
		next = append(next, hint{command: "urls --state skipped", purpose: "what was left out; a higher --max-depth goes on"})
	}
	return errors.Join(progress.summarize(ctx, s.Progress, ending, next), refreshFault(s))
}

// nothingRead names the first seeds and what became of them.
func (a *app) nothingRead(ctx context.Context) error {
	causes := []string{"no seed could be read"}
	err := a.look(ctx, func(v query.View) error {
		for u := range v.AllURLs("") {
			if u.Depth == 0 && u.State != string(model.Redirect) && len(causes) <= 5 {
				causes = append(causes, fmt.Sprintf("  %s: %s", u.URL, u.Reason))
			}
		}
		for _, skips := range v.SkippedByReason() {
			if skips.Stopped {
				causes = append(causes, heldBack(skips))
			}
		}
		if v.Count(model.Failed) > 0 {
			causes = append(causes, "Add --retry-failed to try them again.")
		}
		return nil
	})
	return errors.Join(errors.New(strings.Join(causes, "\n")), err)
}

// describeRefresh says what a refresh has found.
func describeRefresh(r *crawler.Refresh) string {
	var causes []string
	removed := 0
	for _, why := range slices.Sorted(maps.Keys(r.Removed)) {
		causes = append(causes, fmt.Sprintf("%s: %d", why, r.Removed[why]))
		removed += r.Removed[why]
	}
	text := fmt.Sprintf("Refreshed: %d new, %d changed, %d unchanged, %d removed", r.New, r.Changed, r.Unchanged, removed)
	if removed > 0 {
		text += " (" + strings.Join(causes, "; ") + ")"
	}
	if r.NotRefreshed > 0 {
		text += ". " + plural(r.NotRefreshed, "page stays as it is stored", "pages stay as they are stored")
	}
	return text + "."
}

// refreshFault returns the error of a refresh that holds losses or got no word on any page, so that cron reports it.
func refreshFault(s crawler.Summary) error {
	if s.Held > 0 {
		return errLossesHeld
	}
	r := s.Refresh
	if r == nil || r.New+r.Changed+r.Unchanged > 0 || r.NotRefreshed+len(s.Paused) == 0 {
		return nil
	}
	return errors.New("no host could be read, so the stored pages are as they were")
}

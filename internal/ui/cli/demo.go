package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/thresh/thresh/crawler"
	"github.com/thresh/thresh/internal/ingest/settings"
	"github.com/thresh/thresh/internal/model"
	"github.com/thresh/thresh/internal/query"
	"github.com/thresh/thresh/internal/store"
	"github.com/thresh/thresh/internal/ui/demo"
)

// demoMark is a file beside a demo's store that holds the origin of its site. The next demo replaces
// the store only if it has nothing from elsewhere.
const demoMark = "demo"

func (a *app) demoCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "demo", Short: "Crawl a small built-in site into ./thresh-demo, with no network", Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return a.demo(cmd.Context()) },
	}
	cmd.AddCommand(a.demoSiteCommand(), a.demoCorpusCommand())
	return cmd
}

func (a *app) demoSiteCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "site", Short: "Serve the built-in site, to crawl it yourself", Args: cobra.NoArgs}
	port := cmd.Flags().Uint16("port", 8378, "the port to listen on, at 127.0.0.1; 0 picks a free one")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		return a.serveUntilInterrupt(cmd.Context(), fmt.Sprint("127.0.0.1:", *port), demo.Site())
	}
	return cmd
}

func (a *app) demoCorpusCommand() *cobra.Command {
	return &cobra.Command{
		Use: "corpus FOLDER", Short: "Write a small corpus and a test set, to try dedup on", Args: cobra.ExactArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			if err := os.CopyFS(args[0], demo.Corpus()); err != nil { // It replaces no file.
				return fmt.Errorf("write the corpus: %w", err)
			}
			a.log.Info("Wrote shards/ and exam.jsonl into " + args[0] + ".")
			return nil
		},
	}
}

func (a *app) demo(ctx context.Context) error {
	origin, stop, err := listen(ctx, "127.0.0.1:0", demo.Site())
	if err != nil {
		return err
	}
	defer stop()
	if a.cfg.Store.DB == "" {
		if !a.cfg.Given("store.data") {
			a.cfg.Store.Data = "thresh-demo"
			a.where = " --data thresh-demo"
		}
		if err := a.clearDemo(ctx, origin); err != nil {
			return err
		}
	}
	a.cfg.Seeds = []string{origin + "/"}
	a.cfg.SeedFiles = nil
	a.cfg.Politeness.Delay = 0

	progress := a.newProgress("fetched")
	s, err := write(ctx, a, progress, func(c *crawler.Crawler) (crawler.Summary, error) { return c.Crawl(ctx, crawler.CrawlOptions{}) })
	if err != nil {
		return err
	}
	err = a.look(ctx, func(v query.View) error {
		return list(&choice{value: "table"}, v.Duplicates(query.Filter{}), "url", "duplicate_of", "method", "similarity")
	})
	if err != nil {
		return err
	}
	next := []hint{{command: "serve", purpose: "see it all in a browser"}}
	return progress.summarize(ctx, s.Progress, "\nThose pages of the demo site were dropped as copies.", next)
}

// clearDemo makes room for a demo at origin.
func (a *app) clearDemo(ctx context.Context, origin string) error {
	dir := a.cfg.Store.Data
	mark := filepath.Join(dir, demoMark)
	earlier, err := os.ReadFile(mark)
	isMarked := err == nil
	if len(earlier) > 0 && !strings.HasPrefix(string(earlier), demoHost) {
		return fmt.Errorf("%s is not a demo's file: name another folder with --data", mark)
	}
	cfg := a.cfg // Opening gives it the store's settings.
	s, err := settings.Open(ctx, &cfg, settings.Read, a.log)
	if err == nil {
		err = errors.Join(s.Read(ctx, func(t *store.Tx) error {
			if !isMarked || !holdsOnlyDemo(t, string(earlier)) {
				return fmt.Errorf("%s holds a crawl or an import that is not a demo: name another folder with --data", dir)
			}
			if s.HasWriter(t) {
				return fmt.Errorf("%s is locked: %w", dir, store.ErrLocked)
			}
			return nil
		}), s.Close())
	}
	if err != nil && !errors.Is(err, store.ErrMissing) {
		return err
	}
	return errors.Join(os.MkdirAll(dir, 0o777), store.Remove(dir), os.WriteFile(mark, []byte(origin), 0o666))
}

const demoHost = "http://127.0.0.1:"

func holdsOnlyDemo(t *store.Tx, origin string) bool {
	// Earlier releases left the mark empty. Their first URL is the seed.
	if seed := t.URLs.ByID(1); origin == "" && seed != nil && t.URLs.Get(seed.URL+"guides/threshing") != nil {
		origin = strings.TrimSuffix(seed.URL, "/")
	}
	for u := range t.Reports.URLs("") {
		isDemos := origin != "" && strings.HasPrefix(u.URL.URL, origin+"/")
		isMereLink := u.State == model.Skipped && u.Kind == store.Link && u.Host != 0
		if !isDemos && !isMereLink {
			return false
		}
	}
	return true
}

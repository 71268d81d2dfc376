package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/thresh/thresh/crawler"
	"github.com/thresh/thresh/internal/query"
	"github.com/thresh/thresh/internal/ui/demo"
)

// demoMark is a file that tells a demo's store, which the next demo may replace, from a user's.
const demoMark = "demo"

func (a *app) demoCommand() *cobra.Command {
	return &cobra.Command{
		Use: "demo", Short: "Crawl a small built-in site into ./thresh-demo, with no network", Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return a.demo(cmd.Context()) },
	}
}

func (a *app) demo(ctx context.Context) error {
	if a.cfg.Store.DB == "" {
		if !a.cfg.Given("store.data") {
			a.cfg.Store.Data = "thresh-demo"
			a.where = " --data thresh-demo"
		}
		if err := clearDemo(a.cfg.Store.Data); err != nil {
			return err
		}
	}
	origin, stop, err := listen(ctx, "127.0.0.1:0", demo.Site())
	if err != nil {
		return err
	}
	defer stop()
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

func clearDemo(dir string) error {
	stores, _ := filepath.Glob(filepath.Join(dir, "thresh.db*")) // a name that is no pattern matches nothing
	if len(stores) > 0 && !exists(filepath.Join(dir, demoMark)) {
		return fmt.Errorf("%s holds a crawl that is not a demo: name another folder with --data", dir)
	}
	err := os.MkdirAll(dir, 0o777)
	for _, file := range stores {
		err = errors.Join(err, os.Remove(file))
	}
	return errors.Join(err, os.WriteFile(filepath.Join(dir, demoMark), nil, 0o666))
}

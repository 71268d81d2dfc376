// Package crawler is thresh as a library: crawl or import into a store, and read what was kept
// and what was dropped.
package crawler

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"

	"github.com/thresh/thresh/config"
	"github.com/thresh/thresh/internal/crawl"
	"github.com/thresh/thresh/internal/ingest"
	"github.com/thresh/thresh/internal/ingest/settings"
	"github.com/thresh/thresh/internal/model"
	"github.com/thresh/thresh/internal/model/version"
	"github.com/thresh/thresh/internal/query"
	"github.com/thresh/thresh/internal/source/archive"
	"github.com/thresh/thresh/internal/source/fetch"
	"github.com/thresh/thresh/internal/source/render"
	"github.com/thresh/thresh/internal/store"
)

// Options say how a store is opened. The zero value opens it for writing, and creates it if need be.
type Options struct {
	ReadOnly bool           // it may then be in use by a crawl
	Log      *slog.Logger   // for notices and bad input; nil discards them
	Progress func(Progress) // called after each batch, from one goroutine at a time
	Stdin    io.Reader      // what the path "-" reads; nil is the process's
	Markdown bool           // fill Page.Markdown

	// Events is called for each page that this Crawler has kept, dropped, changed or removed: after
	// the commit, in order, and from one goroutine at a time. The run waits for it, and it may query.
	Events func(Event)
}

// Progress counts the URLs of the whole store by state, and what this run has done.
type Progress struct {
	Queued, Kept, Duplicate, Empty, Redirect, Skipped, Failed int

	Read int // responses or records in this run
	Bad  int // seeds or records that could not be used

	Stale int // stored pages that a refresh could not read, and that stay for now
	Held  int // losses that wait for [CrawlOptions.AcceptLosses]

	Unsupported int // imported records of a type that is not read, such as images
}

// Summary is the state in which a crawl ended. With neither Capped nor Paused, it is complete.
type Summary struct {
	Progress
	Capped  bool     // by scope.max_pages
	Paused  []string // some hosts that are down, behind a block page or asked for a long wait, each with its reason
	Refresh *Refresh // nil unless a refresh was asked for
}

// Refresh counts what a refresh has found, over all its runs and workers.
type Refresh struct {
	New, Changed, Unchanged int
	NotRefreshed            int            // stored pages that stay as they are: the stale and the held
	Removed                 map[string]int // by reason
}

// Crawler is an open store. Crawl and Import must not run at the same time as each other; the
// queries may run beside them.
type Crawler struct {
	options Options
	config  *config.Config
	store   *store.Store
	reader  *query.Reader
	writer  *ingest.Writer // nil when the store is read-only

	isModeRemembered bool // render.mode is the store's, not the caller's
}

// Open opens the store that the settings name. Its remembered duplicate settings beat the defaults;
// when writing, another value is a [*config.Error]. Change those with [Settle]. Its render mode beats
// the default too, unless "never" was given by [config.Config.Set] or a file.
func Open(ctx context.Context, cfg config.Config, o Options) (*Crawler, error) {
	mode := settings.Write
	if o.ReadOnly {
		mode = settings.Read
	}
	if o.Stdin == nil {
		o.Stdin = os.Stdin
	}
	if o.Log == nil {
		o.Log = slog.New(slog.DiscardHandler)
	}
	renderMode := cfg.Render.Mode
	s, err := settings.Open(ctx, &cfg, mode, o.Log)
	if err != nil {
		return nil, err
	}
	reader, err := query.NewReader(s, &cfg, o.Log)
	if err != nil {
		return nil, errors.Join(err, s.Close())
	}
	c := &Crawler{options: o, config: &cfg, store: s, reader: reader, isModeRemembered: cfg.Render.Mode != renderMode}
	if o.ReadOnly {
		return c, nil
	}
	if o.Events != nil {
		s.OnChange = func(change store.Change) { o.Events(eventOf(change)) }
	}
	c.writer, err = ingest.NewWriter(ctx, s, &cfg, o.Log)
	if err == nil {
		err = c.writer.Upgrade(ctx)
	}
	if err != nil {
		return nil, errors.Join(err, c.Close())
	}
	return c, nil
}

// Close closes the store.
func (c *Crawler) Close() error {
	if c.writer == nil {
		return c.reader.Close()
	}
	return errors.Join(c.writer.Close(), c.reader.Close())
}

func progressOf(p ingest.Progress) Progress {
	return Progress{
		Queued:    p.Counts[model.Queued],
		Kept:      p.Counts[model.Kept],
		Duplicate: p.Counts[model.Duplicate],
		Empty:     p.Counts[model.Empty],
		Redirect:  p.Counts[model.Redirect],
		Skipped:   p.Counts[model.Skipped],
		Failed:    p.Counts[model.Failed],
		Read:      p.Read,
		Bad:       p.Bad,
		Stale:     p.Stale,
		Held:      p.Held,

		Unsupported: p.Unsupported,
	}
}

func (c *Crawler) report(p ingest.Progress) {
	if c.options.Progress != nil {
		c.options.Progress(progressOf(p))
	}
}

// CrawlOptions say what one crawl does beyond the settings.
type CrawlOptions struct {
	RetryFailed  bool   // queue the failed URLs again
	Refresh      bool   // ask again for the pages that are stored
	AcceptLosses bool   // apply the losses that would be held, or are
	CheckLinks   bool   // also ask for the links that leave the scope, and store no page for them; see [Crawler.Audit]
	WARC         string // a file to append the responses to
}

// Crawl fetches from the seeds, or resumes, and then settles. When ctx ends it records what it has
// fetched and returns ctx's error; the next call goes on from there.
func (c *Crawler) Crawl(ctx context.Context, o CrawlOptions) (s Summary, err error) {
	if c.options.ReadOnly {
		return s, ErrReadOnly
	}
	software := "thresh/" + version.String()
	cfg := *c.config
	cfg.Fetch.UserAgent = cmp.Or(cfg.Fetch.UserAgent, software)
	fetcher, err := fetch.NewColly(cfg.Fetch, cfg.Politeness.PerHost, c.options.Log)
	if err != nil {
		return s, err
	}
	defer fetcher.Close()
	run := crawl.Options{
		Config:       c.config,
		Store:        c.store,
		Writer:       c.writer,
		Fetcher:      fetcher,
		Log:          c.options.Log,
		Report:       c.report,
		Seeds:        untilDone(ctx, c.seeds),
		RetryFailed:  o.RetryFailed,
		Refresh:      o.Refresh,
		AcceptLosses: o.AcceptLosses,
		CheckLinks:   o.CheckLinks,
	}
	if cfg.Render.Mode != "never" {
		run.Browser, err = c.startBrowser(&cfg)
		if err != nil {
			return s, err
		}
		defer run.Browser.Close()
	}
	if o.WARC != "" {
		run.WARC, err = archive.NewWriter(o.WARC, software)
		if err != nil {
			return s, err
		}
		defer func() { err = errors.Join(err, run.WARC.Close()) }()
	}
	end, err := crawl.Run(ctx, run)
	s = Summary{Progress: progressOf(end.Progress), Capped: end.Capped}
	for _, host := range end.Paused {
		s.Paused = append(s.Paused, host.Name+": "+host.Reason.String())
	}
	if err == nil && o.Refresh {
		s.Refresh, err = c.lastRefresh(ctx)
		s.Refresh.NotRefreshed = s.Stale + s.Held
	}
	return s, err
}

func (c *Crawler) startBrowser(cfg *config.Config) (*render.Browser, error) {
	browser, err := render.Start(cfg)
	if err != nil && c.isModeRemembered {
		err = fmt.Errorf("%w. This store was crawled with --render %s, which needs a browser. "+
			"Without one, give --render never: rendered pages then stay as they are", err, cfg.Render.Mode)
	}
	return browser, err
}

func (c *Crawler) lastRefresh(ctx context.Context) (*Refresh, error) {
	r := &Refresh{Removed: map[string]int{}}
	err := c.store.Read(ctx, func(t *store.Tx) error {
		r.New = t.Refresh.Tallied(store.Added)[""]
		r.Changed = t.Refresh.Tallied(store.Changed)[""]
		r.Unchanged = t.Refresh.Tallied(store.Unchanged)[""]
		for why, n := range t.Refresh.Tallied(store.Removed) {
			r.Removed[why.String()] = n
		}
		return nil
	})
	return r, err
}

// Settle decides every stored page afresh without the network. The duplicate settings that cfg
// gives replace the store's. It returns the number of pages whose verdict changed.
func Settle(ctx context.Context, cfg config.Config) (changed int, err error) {
	s, err := ingest.Resettle(ctx, &cfg, false, slog.New(slog.DiscardHandler))
	if err != nil {
		return 0, err
	}
	return len(s.Changes), nil
}

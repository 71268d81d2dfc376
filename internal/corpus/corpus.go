// Package corpus is the pipeline behind a fetch or an import: it reads a body, judges it, stores
// and indexes it, and settles.
package corpus

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"

	"github.com/thresh/thresh/config"
	"github.com/thresh/thresh/internal/judge"
	"github.com/thresh/thresh/internal/read"
	"github.com/thresh/thresh/internal/read/html"
	"github.com/thresh/thresh/internal/store"
	"github.com/thresh/thresh/internal/weburl"
)

// Mode says what a corpus is opened for.
type Mode int

// The modes.
const (
	Read     Mode = iota // under the store's settings, whatever was given
	Write                // create it if need be; given settings must be the store's
	Try                  // read under the given settings, and else the store's
	Resettle             // given settings replace the store's at the next [Corpus.Resettle]
)

// Corpus is a store with the settings that apply to it. One goroutine may write to it at a time.
type Corpus struct {
	Config   config.Config
	Store    *store.Store
	Judge    *judge.Judge
	Log      *slog.Logger
	Resolver weburl.Resolver

	reader    read.Reader
	sites     weburl.Patterns
	selectors []html.Selectors // for no site, then for each
	settings  string           // as the store holds them

	index   *judge.Index // nil until a write needs it
	indexed int64        // the last page that it has seen
	inexact bool         // it holds pages that are gone
}

// Open opens the store that the settings name.
func Open(ctx context.Context, cfg config.Config, mode Mode, log *slog.Logger) (*Corpus, error) {
	if err := cfg.Validate(); err != nil {
		return nil, err
	}
	s, err := store.Open(ctx, store.Options{
		Dir: cfg.Store.Data, URL: cfg.Store.DB, Write: mode == Write || mode == Resettle, Create: mode == Write,
		MinFree: int64(cfg.Store.MinFree), Lease: cfg.Frontier.Lease,
	})
	if err != nil {
		return nil, err
	}
	transact := s.Read
	if mode == Write {
		transact = s.Write
	}
	var c *Corpus
	var outdated bool
	err = transact(ctx, func(t *store.Tx) error {
		if outdated, err = reconcile(t, &cfg, mode, s.Shared()); err != nil {
			return err
		}
		if c, err = Unstored(cfg); err == nil {
			c.Store, c.Log, c.settings = s, log, t.Get(settingsKey)
		}
		return err
	})
	if err == nil && outdated && mode == Write {
		log.Info("this version of thresh reads pages differently: judging the stored pages again")
		_, err = c.Resettle(ctx, false)
	}
	if err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return c, nil
}

// Unstored returns a corpus without a store, which can read and compare files.
func Unstored(cfg config.Config) (*Corpus, error) {
	c := &Corpus{Config: cfg, Resolver: weburl.Resolver{Ignore: cfg.Scope.IgnoreParams}}
	var err error
	if c.Judge, err = judge.New(cfg.Text, cfg.Dedup); err != nil {
		return nil, err
	}
	for i, site := range append([]config.Site{{}}, cfg.Extract.Sites...) {
		selectors, err := html.NewSelectors(cmp.Or(site.Content, cfg.Extract.Content), either(site.Remove, cfg.Extract.Remove))
		if c.selectors = append(c.selectors, selectors); i > 0 && err == nil {
			var pattern weburl.Patterns
			pattern, err = weburl.Compile(site.Match)
			c.sites = append(c.sites, pattern...)
		}
		if err != nil {
			return nil, fmt.Errorf("extract: %w", err)
		}
	}
	return c, nil
}

// either joins two CSS selectors, of which any may be empty.
func either(a, b string) string {
	if a == "" || b == "" {
		return a + b
	}
	return a + ", " + b
}

// Close closes the store.
func (c *Corpus) Close() error {
	if c.Store == nil {
		return c.reader.Close()
	}
	return errors.Join(c.reader.Close(), c.Store.Close())
}

// Write is [store.Store.Write], with the index kept in step with the store.
func (c *Corpus) Write(ctx context.Context, fn func(*store.Tx) error) error {
	err := c.Store.Write(ctx, func(t *store.Tx) error {
		if t.Get(settingsKey) != c.settings {
			return &config.Error{Err: errors.New("another process has changed the duplicate settings: start again")}
		}
		return fn(t)
	})
	if err != nil {
		c.index = nil // it may hold pages that were rolled back
	}
	return err
}

// Retry is [Corpus.Write] for work that can be done twice. It waits out a lost connection.
func (c *Corpus) Retry(ctx context.Context, fn func(*store.Tx) error) error {
	for {
		if err := c.Write(ctx, fn); !errors.Is(err, store.ErrLost) {
			return err
		} else if err := c.Await(ctx, err); err != nil {
			return err
		}
	}
}

// Await waits for the database after it was lost.
func (c *Corpus) Await(ctx context.Context, cause error) error {
	c.Log.Warn("waiting for the database", "cause", cause.Error())
	return c.Store.Await(ctx)
}

// Index returns the LSH index with every page that the transaction can see.
func (c *Corpus) Index(t *store.Tx) *judge.Index {
	if c.index == nil {
		c.index, c.indexed, c.inexact = c.Judge.NewIndex(), 0, false
	}
	for sketch := range t.SketchesAfter(c.indexed) {
		c.index.Add(sketch.ID, &sketch.Sketch, sketch.Duplicate)
	}
	c.indexed = t.LastPage()
	return c.index
}

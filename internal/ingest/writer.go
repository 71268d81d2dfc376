// Package ingest is the one way in which a document enters a store, crawled or imported.
//
// [Writer.Draft] does all the work that needs no store, on any goroutine. [Writer.Write] then
// judges the draft and stores it with its verdict, links and search terms. At the end of a run,
// [Writer.Settle] makes the verdicts independent of the order of arrival.
package ingest

import (
	"cmp"
	"context"
	"errors"
	"log/slog"

	"github.com/thresh/thresh/config"
	"github.com/thresh/thresh/internal/dedup"
	"github.com/thresh/thresh/internal/ingest/settings"
	"github.com/thresh/thresh/internal/protocol/weburl"
	"github.com/thresh/thresh/internal/read"
	"github.com/thresh/thresh/internal/store"
	"github.com/thresh/thresh/internal/store/spelling"
)

// Progress is the state of a crawl or import.
type Progress struct {
	Counts store.Counts // over the whole store
	Read   int          // responses or records in this run
	Bad    int          // seeds or records that could not be used

	Stale, Held int // stored pages that stay as they were: those that could not be read, and losses that are held

	Unsupported int // imported records of a type that is not read, such as images
}

// Writer writes documents to a store. One goroutine may write at a time.
type Writer struct {
	store    *store.Store
	config   *config.Config
	log      *slog.Logger
	resolver weburl.Resolver
	reader   *read.Reader
	rules    *dedup.Rules
	spellers *spelling.Spellers

	followOnly weburl.Patterns
	stamp      string // of the store's settings, which no other process may change meanwhile

	engine     *dedup.Engine // nil until a write needs it
	lastChange int64         // of the change log, up to which the engine knows other workers' pages
	inexact    bool          // the engine knows pages that are gone
	indexer    indexer
}

// NewWriter returns a writer for a store that [settings.Open] has opened with cfg.
func NewWriter(ctx context.Context, s *store.Store, cfg *config.Config, log *slog.Logger) (*Writer, error) {
	rules, err := dedup.NewRules(cfg)
	if err != nil {
		return nil, err
	}
	reader, err := read.New(cfg)
	if err != nil {
		return nil, err
	}
	followOnly, err := weburl.Compile(cfg.Scope.FollowOnly...)
	if err != nil {
		return nil, err
	}
	w := &Writer{
		store:    s,
		config:   cfg,
		log:      log,
		resolver: read.Resolver(cfg),
		reader:   reader,
		rules:    rules,
		spellers: spelling.New(cfg.Text),

		followOnly: followOnly,
	}
	err = s.Read(ctx, func(t *store.Tx) error {
		w.stamp = settings.Stamp(t)
		folder := &sketchFolder{dir: sketchDir(cfg, s, t), rules: rules}
		w.indexer = indexer{store: s, folder: folder, most: mostUnindexed, stats: readStats(t)}
		return nil
	})
	if err != nil {
		return nil, err
	}
	tidyCache(w.indexer.folder.dir)
	return w, nil
}

// useWriter opens the store that cfg names, and calls fn with a writer for it.
func useWriter(ctx context.Context, cfg *config.Config, mode settings.Mode, log *slog.Logger, fn func(*Writer) error) error {
	s, err := settings.Open(ctx, cfg, mode, log)
	if err != nil {
		return err
	}
	w, err := NewWriter(ctx, s, cfg, log)
	if err != nil {
		return errors.Join(err, s.Close())
	}
	return errors.Join(fn(w), w.Close(), s.Close())
}

// Close frees the writer's parsers. The store stays open.
func (w *Writer) Close() error { return errors.Join(w.reader.Close(), w.indexer.open.Close()) }

// Transact is [store.Store.WriteAs], with the dedup engine kept in step with the store.
func (w *Writer) Transact(ctx context.Context, access store.Access, fn func(*store.Tx) error) error {
	committed := false
	defer func() {
		if !committed {
			w.engine = nil // it may know pages that were rolled back
		}
	}()
	isEmptied, err := w.updateSketchIndex(ctx)
	if err != nil {
		return err
	}
	var after indexStats
	err = w.store.WriteAs(ctx, access, func(t *store.Tx) error {
		if settings.Stamp(t) != w.stamp {
			return &config.Error{Err: errors.New("another process has changed the duplicate settings: start again")}
		}
		if isEmptied {
			w.fillEngine(t)
		}
		err := fn(t)
		after = readStats(t)
		return cmp.Or(w.indexer.dropIfDamaged(), err)
	})
	if err != nil {
		return err
	}
	committed = true
	w.indexer.stats = after
	return nil
}

// Retry is [Writer.Transact] for work that can be done twice. It waits out a lost connection.
func (w *Writer) Retry(ctx context.Context, fn func(*store.Tx) error) error {
	for {
		err := w.Transact(ctx, store.Alone, fn)
		if !errors.Is(err, store.ErrLost) {
			return err
		}
		if err := w.Await(ctx, err); err != nil {
			return err
		}
	}
}

// Await waits for the database after it was lost.
func (w *Writer) Await(ctx context.Context, cause error) error {
	if _, isDamage := errors.AsType[damagedIndex](cause); isDamage {
		w.log.Warn("making the sketch index again", "cause", cause.Error())
		return nil
	}
	w.log.Warn("waiting for the database", "cause", cause.Error())
	return w.store.Await(ctx)
}

// currentEngine returns the dedup engine. It learns of other workers' pages from the change log, since
// their ids do not commit in order.
func (w *Writer) currentEngine(t *store.Tx) *dedup.Engine {
	switch {
	case w.engine == nil:
		w.engine = dedup.NewEngine(w.rules)
		w.fillEngine(t)
	case w.store.Shared() && w.lastChange < t.Changes.Last():
		for _, page := range t.Settling.SketchesChangedAfter(w.lastChange) {
			if !w.engine.Knows(page.ID) {
				w.engine.Add(page)
			}
		}
		w.lastChange = t.Changes.Last()
	}
	return w.engine
}

// exactEngine returns an engine that knows all stored pages and, but for its sketch index, no others, as settling needs it.
func (w *Writer) exactEngine(t *store.Tx) *dedup.Engine {
	if w.engine != nil && (w.inexact || w.store.Shared()) {
		w.fillEngine(t)
	}
	return w.currentEngine(t)
}

func (w *Writer) fillEngine(t *store.Tx) {
	index := w.indexer.current(t)
	w.engine.Reset(index)
	for page := range t.Settling.SketchesAfter(index.Last) {
		w.engine.Add(page)
	}
	w.lastChange = t.Changes.Last()
	w.inexact = false
}

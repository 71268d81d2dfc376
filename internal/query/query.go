// Package query answers questions about a store, for the commands and the web view alike.
// The JSON names of its types are what the commands print, and so are fixed.
package query

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"math"

	"github.com/thresh/thresh/config"
	"github.com/thresh/thresh/internal/dedup"
	"github.com/thresh/thresh/internal/ingest/settings"
	"github.com/thresh/thresh/internal/model"
	"github.com/thresh/thresh/internal/model/document"
	"github.com/thresh/thresh/internal/protocol/seeds"
	"github.com/thresh/thresh/internal/protocol/weburl"
	"github.com/thresh/thresh/internal/read"
	"github.com/thresh/thresh/internal/store"
	"github.com/thresh/thresh/internal/store/spelling"
	"github.com/thresh/thresh/textproc"
)

// Reader answers questions about one store. It is safe for concurrent use.
type Reader struct {
	base View // all that does not depend on the snapshot
}

// NewReader returns a reader of a store that [settings.Open] has opened with cfg, or with nil, of
// files alone. Closing the reader closes the store.
func NewReader(s *store.Store, cfg *config.Config, log *slog.Logger) (*Reader, error) {
	rules, err := dedup.NewRules(cfg)
	if err != nil {
		return nil, err
	}
	files, err := read.New(cfg)
	if err != nil {
		return nil, err
	}
	resolver := weburl.Resolver{Ignore: cfg.Scope.IgnoreParams, Routes: true}
	return &Reader{base: View{Config: cfg, store: s, log: log, rules: rules, spellers: spelling.New(cfg.Text), files: files, resolver: resolver}}, nil
}

// Open opens the store that the settings name.
func Open(ctx context.Context, cfg config.Config, mode settings.Mode, log *slog.Logger) (*Reader, error) {
	s, err := settings.Open(ctx, &cfg, mode, log)
	if err != nil {
		return nil, err
	}
	r, err := NewReader(s, &cfg, log)
	if err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return r, nil
}

// Close closes the reader and its store.
func (r *Reader) Close() error {
	if r.base.store == nil {
		return r.base.files.Close()
	}
	return errors.Join(r.base.files.Close(), r.base.store.Close())
}

// View is one snapshot of a store. A view of files alone can only compare them.
type View struct {
	Config   *config.Config
	Verdicts store.Verdicts
	Reports  store.Reports

	store    *store.Store // nil for files alone
	tx       *store.Tx
	log      *slog.Logger
	rules    *dedup.Rules
	spellers *spelling.Spellers
	files    *read.Reader
	resolver weburl.Resolver
}

// Look calls fn with a snapshot, which a running crawl does not disturb.
func (r *Reader) Look(ctx context.Context, fn func(View) error) error {
	v := r.base
	if v.store == nil {
		return fn(v)
	}
	return v.store.Read(ctx, func(t *store.Tx) error {
		v.tx, v.Verdicts, v.Reports = t, t.Verdicts, t.Reports
		return fn(v)
	})
}

// Name names the store, without any password.
func (v View) Name() string { return v.store.String() }

// Err returns the first fault in reading, after which all answers are empty.
func (v View) Err() error { return v.tx.Err() }

func (v View) analyzer() *textproc.Analyzer { return v.rules.Checker.Analyzer }

// ErrUnknownURL is returned for an address that the store has no row for.
var ErrUnknownURL = errors.New("no seed, link or import has named it")

// Find returns the row of an address as a user would type it, or of an imported file's path.
func (v View) Find(address string) (*store.URL, error) {
	spellings := []string{address}
	for _, prefix := range []string{"", "http://"} {
		if url, err := seeds.Parse(prefix+address, v.resolver); err == nil {
			spellings = append(spellings, url, weburl.Resource(url))
		}
	}
	if url, err := weburl.File(address); err == nil {
		spellings = append(spellings, url)
	}
	for _, url := range spellings {
		if u := v.tx.URLs.Get(url); u != nil {
			return u, nil
		}
	}
	return nil, fmt.Errorf("%s is not known: %w", address, ErrUnknownURL)
}

// Page returns a URL's page and its text, or nil if it has none.
func (v View) Page(u *store.URL) (*model.Page, *document.Document, error) {
	p := v.tx.Pages.OfURL(u.ID)
	if p == nil {
		return nil, nil, v.Err()
	}
	doc, err := v.tx.Pages.Document(p.ID)
	return p, doc, err
}

// Pages returns those of the pages with these ids that exist.
func (v View) Pages(ids ...int64) []*model.Page { return v.tx.Pages.Get(ids...) }

// Spell returns the canonical URL of an address, which need not be known: an import queues no links.
func (v View) Spell(address string) (string, error) {
	if u, err := v.Find(address); err == nil {
		return u.URL, nil
	}
	url, err := seeds.Parse(address, v.resolver)
	return weburl.Resource(url), err
}

// score rounds a measure for showing.
func score(x float64) float64 { return math.Round(x*1e4) / 1e4 }

// fineScore rounds a measure whose small differences matter.
func fineScore(x float64) float64 { return math.Round(x*1e8) / 1e8 }

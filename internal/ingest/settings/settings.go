// Package settings keeps a store's verdicts and the settings that they depend on together.
//
// A store remembers its duplicate settings, and the versions of the parts of thresh that read its
// pages. What it remembers beats the defaults, and changes only by settling all pages again. It also
// remembers the render mode, which any crawl may change.
package settings

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"reflect"
	"slices"

	"github.com/thresh/thresh/config"
	"github.com/thresh/thresh/internal/model"
	"github.com/thresh/thresh/internal/model/document"
	"github.com/thresh/thresh/internal/read"
	"github.com/thresh/thresh/internal/store"
)

// Mode says what a store is opened for.
type Mode int

// The modes.
const (
	Read     Mode = iota // under the store's settings, whatever was given
	Write                // create it if need be; given settings must be the store's
	Try                  // read under the given settings, and else the store's
	Resettle             // write under the given settings, which are to replace the store's
)

// Open opens the store that cfg names, and gives cfg the settings that the store remembers.
func Open(ctx context.Context, cfg *config.Config, mode Mode, log *slog.Logger) (*store.Store, error) {
	if err := cfg.Validate(); err != nil {
		return nil, err
	}
	reader, err := read.New(cfg)
	if err != nil {
		return nil, err
	}
	defer reader.Close()
	s, err := store.Open(ctx, store.Options{
		Dir:     cfg.Store.Data,
		URL:     cfg.Store.DB,
		Write:   mode == Write || mode == Resettle,
		Create:  mode == Write,
		MinFree: int64(cfg.Store.MinFree),
		Lease:   cfg.Frontier.Lease,
		Log:     log,
		Reread:  func(res *model.Response) (*document.Document, error) { return reader.Read(ctx, res) },
	})
	if err != nil {
		return nil, err
	}
	transact := s.Read
	if mode == Write {
		transact = s.Write
	}
	err = transact(ctx, func(t *store.Tx) error { return reconcile(t, cfg, mode, s.Shared()) })
	if err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}

func reconcile(t *store.Tx, cfg *config.Config, mode Mode, shared bool) error {
	if err := refuseNewerVersions(t); err != nil {
		return err
	}
	if !cfg.Given(renderKey) && cfg.Render.Mode == "never" {
		cfg.Render.Mode = RenderMode(t)
	}
	theirs, err := storedValues(t)
	if err != nil {
		return err
	}
	// No verdict depends on the settings of a store without pages, unless other workers use them.
	unused := t.Pages.Last() == 0 && !shared
	ours, defaults := values(cfg), values(new(config.Default()))
	for _, key := range slices.Sorted(maps.Keys(theirs)) {
		setting, known := remembered(cfg)[key]
		if !known || slices.Equal(ours[key], theirs[key]) {
			continue
		}
		given := cfg.Given(key) || !slices.Equal(ours[key], defaults[key])
		switch {
		case !given || mode == Read:
			reflect.ValueOf(setting.value).Elem().SetZero() // or a map would be added to
			if err := json.Unmarshal(theirs[key], setting.value); err != nil {
				return fmt.Errorf("the stored %s: %w", key, err)
			}
		case mode == Write && !unused:
			return &config.Error{Key: key, Err: fmt.Errorf("the store was judged with %s, not %s. "+
				"Run `thresh settle` with the new value first, which fetches nothing", theirs[key], ours[key])}
		}
	}
	if mode == Write && (theirs == nil || unused) {
		Remember(t, cfg)
	}
	return nil
}

// RenderMode returns the mode of the last crawl that had a browser, or "never".
func RenderMode(t *store.Tx) string { return cmp.Or(t.Meta.Get(model.ByRendering.StampKey()), "never") }

// ObeysNoIndex reports whether a page that says noindex is skipped.
func ObeysNoIndex(p config.Politeness) bool { return p.Robots && (p.NoIndex == nil || *p.NoIndex) }

// ObeysNoFollow reports whether a link that says nofollow, or whose page does, is skipped.
func ObeysNoFollow(p config.Politeness) bool { return p.Robots && (p.NoFollow == nil || *p.NoFollow) }

// WarnOfPatterns names the patterns that cannot match any URL, since they would fail in silence.
func WarnOfPatterns(cfg *config.Config, log *slog.Logger) {
	resolver := read.Resolver(cfg)
	warn := func(key string, patterns ...string) {
		for _, pattern := range patterns {
			if why := resolver.Unmatchable(pattern); why != nil {
				log.Warn(fmt.Sprintf("%s: the pattern %q cannot match any URL: %v", key, pattern, why))
			}
		}
	}
	warn("scope.include", cfg.Scope.Include...)
	warn("scope.exclude", cfg.Scope.Exclude...)
	warn("scope.follow_only", cfg.Scope.FollowOnly...)
	warn("dedup.prefer", cfg.Dedup.Prefer...)
	warn("dedup.keep", cfg.Dedup.Keep...)
	for _, site := range cfg.Extract.Sites {
		warn("extract.sites", site.Match)
	}
}

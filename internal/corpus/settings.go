package corpus

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/thresh/thresh/config"
	"github.com/thresh/thresh/internal/judge"
	"github.com/thresh/thresh/internal/read/html"
	"github.com/thresh/thresh/internal/store"
)

const settingsKey = "settings"

// stage is how far back the work on stored pages must start when a setting changes.
type stage int

const (
	deciding stage = iota
	fingerprinting
	extracting
)

type setting struct {
	value any // points into a Config
	stage stage
}

// remembered lists the settings on which verdicts depend.
func remembered(c *config.Config) map[string]setting {
	return map[string]setting{
		"dedup.threshold": {&c.Dedup.Threshold, deciding}, "dedup.min_jaccard": {&c.Dedup.MinJaccard, deciding},
		"dedup.max_fuzzy_hamming": {&c.Dedup.MaxFuzzyHamming, deciding}, "dedup.titles": {&c.Dedup.Titles, deciding},
		"dedup.prefer": {&c.Dedup.Prefer, deciding}, "dedup.keep": {&c.Dedup.Keep, deciding},
		"dedup.method": {&c.Dedup.Method, fingerprinting}, "dedup.shingle": {&c.Dedup.Shingle, fingerprinting},
		"text.language": {&c.Text.Language, fingerprinting}, "text.stop_words": {&c.Text.StopWords, fingerprinting},
		"text.stemmer": {&c.Text.Stemmer, fingerprinting}, "text.synonyms": {&c.Text.Synonyms, fingerprinting},
		"extract.content": {&c.Extract.Content, extracting}, "extract.remove": {&c.Extract.Remove, extracting},
		"extract.sites": {&c.Extract.Sites, extracting},
	}
}

// versions lists the parts of thresh on which stored results depend.
var versions = map[string]struct {
	number int
	stage  stage
}{"fingerprint recipe": {judge.Recipe, fingerprinting}, "extractor": {html.Version, extracting}}

// values returns the remembered settings as JSON.
func values(c *config.Config) map[string]json.RawMessage {
	encoded := map[string]json.RawMessage{}
	for key, s := range remembered(c) {
		encoded[key], _ = json.Marshal(s.value) // valid settings always encode
		if string(encoded[key]) == "null" && key != "text.stop_words" {
			encoded[key] = json.RawMessage("[]")
		}
	}
	return encoded
}

func storedValues(t *store.Tx) (stored map[string]json.RawMessage, err error) {
	if text := t.Get(settingsKey); text != "" {
		err = json.Unmarshal([]byte(text), &stored)
	}
	return stored, err
}

func remember(t *store.Tx, c *config.Config) {
	encoded, _ := json.Marshal(values(c))
	t.Set(settingsKey, string(encoded))
	for name, v := range versions {
		t.Set(name, strconv.Itoa(v.number))
	}
}

// reconcile gives cfg the store's settings, and reports whether an older thresh judged its pages.
func reconcile(t *store.Tx, cfg *config.Config, mode Mode, shared bool) (outdated bool, err error) {
	for name, v := range versions {
		stored, err := strconv.Atoi(t.Get(name))
		if stored > v.number {
			return false, fmt.Errorf("the store has %s %d and this thresh knows up to %d: upgrade thresh", name, stored, v.number)
		}
		outdated = outdated || err == nil && stored < v.number
	}
	stored, err := storedValues(t)
	if err != nil {
		return false, fmt.Errorf("the stored settings: %w", err)
	}
	unused := t.LastPage() == 0 && !shared
	ours, defaults := values(cfg), values(new(config.Default()))
	for _, key := range slices.Sorted(maps.Keys(stored)) {
		s, known := remembered(cfg)[key]
		switch given := cfg.Given(key) || string(ours[key]) != string(defaults[key]); {
		case !known || string(ours[key]) == string(stored[key]):
		case !given || mode == Read:
			if err := json.Unmarshal(stored[key], s.value); err != nil {
				return false, fmt.Errorf("the stored %s: %w", key, err)
			}
		case mode == Write && !unused:
			return false, &config.Error{Key: key, Err: fmt.Errorf("the store was judged with %s, not %s. "+
				"Run `thresh settle` with the new value first, which fetches nothing", stored[key], ours[key])}
		}
	}
	if mode == Write && (stored == nil || unused) {
		remember(t, cfg)
	}
	return outdated, nil
}

// staleStage returns how much must be done again for the stored pages to follow cfg.
func staleStage(t *store.Tx, cfg *config.Config) (stale stage, err error) {
	stored, err := storedValues(t)
	for key, value := range values(cfg) {
		if string(value) != string(stored[key]) {
			stale = max(stale, remembered(cfg)[key].stage)
		}
	}
	for name, v := range versions {
		if t.Get(name) != strconv.Itoa(v.number) {
			stale = max(stale, v.stage)
		}
	}
	return stale, err
}

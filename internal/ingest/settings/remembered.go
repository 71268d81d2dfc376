package settings

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"

	"github.com/thresh/thresh/config"
	"github.com/thresh/thresh/internal/dedup"
	"github.com/thresh/thresh/internal/read"
	"github.com/thresh/thresh/internal/store"
)

const (
	settingsKey = "settings"
	fieldsKey   = "extract.fields"
	renderKey   = "render.mode"
)

// Stage is how far back the work on stored pages must start when a setting changes.
type Stage int

// The stages, the cheapest first. Their values are stored.
const (
	Deciding Stage = iota
	Fingerprinting
	Extracting
)

type setting struct {
	value any // points into a Config
	stage Stage
}

// remembered lists the settings on which verdicts depend.
func remembered(c *config.Config) map[string]setting {
	return map[string]setting{
		"dedup.threshold":         {&c.Dedup.Threshold, Deciding},
		"dedup.min_jaccard":       {&c.Dedup.MinJaccard, Deciding},
		"dedup.max_fuzzy_hamming": {&c.Dedup.MaxFuzzyHamming, Deciding},
		"dedup.titles":            {&c.Dedup.Titles, Deciding},
		"dedup.look_alikes":       {&c.Dedup.LookAlikes, Deciding},
		"dedup.prefer":            {&c.Dedup.Prefer, Deciding},
		"dedup.keep":              {&c.Dedup.Keep, Deciding},
		"dedup.method":            {&c.Dedup.Method, Fingerprinting},
		"dedup.shingle":           {&c.Dedup.Shingle, Fingerprinting},
		"text.language":           {&c.Text.Language, Fingerprinting},
		"text.stop_words":         {&c.Text.StopWords, Fingerprinting},
		"text.stemmer":            {&c.Text.Stemmer, Fingerprinting},
		"text.synonyms":           {&c.Text.Synonyms, Fingerprinting},
		"extract.content":         {&c.Extract.Content, Extracting},
		"extract.remove":          {&c.Extract.Remove, Extracting},
		"extract.sites":           {&c.Extract.Sites, Extracting},
		fieldsKey:                 {&c.Extract.Fields, Extracting},
	}
}

// versions lists the parts of thresh on which stored results depend.
var versions = []struct {
	name   string
	number int
	stage  Stage
}{
	{"fingerprint recipe", dedup.Recipe, Fingerprinting},
	{"extractor", read.Version, Extracting},
}

// values returns the remembered settings as JSON.
func values(c *config.Config) map[string]json.RawMessage {
	encoded := map[string]json.RawMessage{}
	for key, s := range remembered(c) {
		encoded[key], _ = json.Marshal(s.value) // valid settings always encode
		// Only for stop words does no list differ from an empty one.
		switch {
		case string(encoded[key]) != "null", key == "text.stop_words":
		case key == fieldsKey:
			encoded[key] = json.RawMessage("{}")
		default:
			encoded[key] = json.RawMessage("[]")
		}
	}
	return encoded
}

// storedValues returns what the store remembers, or nil. A setting that is newer than the store has its default.
func storedValues(t *store.Tx) (map[string]json.RawMessage, error) {
	text := t.Meta.Get(settingsKey)
	if text == "" {
		return nil, nil
	}
	stored := values(new(config.Default()))
	if err := json.Unmarshal([]byte(text), &stored); err != nil {
		return nil, fmt.Errorf("the stored settings: %w", err)
	}
	return stored, nil
}

// Remember makes cfg the store's settings, and this thresh its reader.
func Remember(t *store.Tx, cfg *config.Config) {
	encoded, _ := json.Marshal(values(cfg))
	t.Meta.Set(settingsKey, string(encoded))
	for _, v := range versions {
		t.Meta.Set(v.name, strconv.Itoa(v.number))
	}
}

// Stamp changes whenever the store's settings do.
func Stamp(t *store.Tx) string {
	stored, _ := storedValues(t) // [Open] has refused a store with bad ones
	return fmt.Sprintf("%s", stored)
}

func storedVersion(t *store.Tx, name string) int {
	number, _ := strconv.Atoi(t.Meta.Get(name)) // a store without one is older than any
	return number
}

func refuseNewerVersions(t *store.Tx) error {
	for _, v := range versions {
		if theirs := storedVersion(t, v.name); theirs > v.number {
			return fmt.Errorf("the store has %s %d and this thresh knows up to %d: %w", v.name, theirs, v.number, store.ErrNewer)
		}
	}
	return nil
}

// Outdated reports whether an older thresh read the store's pages.
func Outdated(t *store.Tx) bool {
	for _, v := range versions {
		if storedVersion(t, v.name) < v.number {
			return true
		}
	}
	return false
}

// Stale returns how much must be done again for the stored pages to follow cfg and this thresh.
func Stale(t *store.Tx, cfg *config.Config) (Stage, error) {
	theirs, err := storedValues(t)
	if err != nil {
		return 0, err
	}
	stale := Deciding
	for key, value := range values(cfg) {
		if !slices.Equal(value, theirs[key]) {
			stale = max(stale, remembered(cfg)[key].stage)
		}
	}
	for _, v := range versions {
		if storedVersion(t, v.name) != v.number {
			stale = max(stale, v.stage)
		}
	}
	return stale, nil
}

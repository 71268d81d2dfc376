package dedup

import (
	"github.com/thresh/thresh/config"
	"github.com/thresh/thresh/internal/dedup/verdict"
	"github.com/thresh/thresh/internal/protocol/weburl"
	"github.com/thresh/thresh/textproc"
)

// NewRules returns the duplicate rules that a config asks for.
func NewRules(cfg *config.Config) (*Rules, error) {
	shingling, err := textproc.ParseShingling(cfg.Dedup.Shingle)
	if err != nil {
		return nil, err
	}
	checker, err := verdict.New(verdict.Options{
		Limits: verdict.Limits{
			Threshold:       cfg.Dedup.Threshold,
			MinJaccard:      cfg.Dedup.MinJaccard,
			MaxFuzzyHamming: cfg.Dedup.MaxFuzzyHamming,
		},
		Text: textproc.Options{
			Language:  cfg.Text.Language,
			StopWords: cfg.Text.StopWords,
			Stemmer:   cfg.Text.Stemmer,
			Synonyms:  cfg.Text.Synonyms,
		},
		Shingle:        shingling,
		Method:         cfg.Dedup.Method,
		IgnoreTitles:   !cfg.Dedup.Titles,
		DropLookAlikes: cfg.Dedup.LookAlikes == "drop",
	})
	if err != nil {
		return nil, err
	}
	prefer, err := weburl.Compile(cfg.Dedup.Prefer...)
	if err != nil {
		return nil, err
	}
	keep, err := weburl.Compile(cfg.Dedup.Keep...)
	if err != nil {
		return nil, err
	}
	return &Rules{Checker: checker, Prefer: prefer, Keep: keep}, nil
}

package settings

import (
	"github.com/thresh/thresh/config"
	"github.com/thresh/thresh/internal/dedup"
	"github.com/thresh/thresh/internal/verdict"
	"github.com/thresh/thresh/internal/weburl"
	"github.com/thresh/thresh/textproc"
)

// Rules returns the duplicate rules that a config asks for.
func Rules(cfg *config.Config) (*dedup.Rules, error) {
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
		Shingle:      shingling,
		Method:       cfg.Dedup.Method,
		IgnoreTitles: !cfg.Dedup.Titles,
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
	return &dedup.Rules{Checker: checker, Prefer: prefer, Keep: keep}, nil
}

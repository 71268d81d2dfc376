package settings

import (
	"fmt"
	"log/slog"

	"github.com/thresh/thresh/config"
	"github.com/thresh/thresh/internal/read"
)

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
	warn("dedup.prefer", cfg.Dedup.Prefer...)
	warn("dedup.keep", cfg.Dedup.Keep...)
	for _, site := range cfg.Extract.Sites {
		warn("extract.sites", site.Match)
	}
}

package crawl

import "fmt"

// warnOfPatterns names the patterns that cannot match any URL, since they would fail in silence.
func (c *crawl) warnOfPatterns() {
	warn := func(key string, patterns ...string) {
		for _, pattern := range patterns {
			if why := c.resolver.Unmatchable(pattern); why != nil {
				c.log.Warn(fmt.Sprintf("%s: the pattern %q cannot match any URL: %v", key, pattern, why))
			}
		}
	}
	warn("scope.include", c.config.Scope.Include...)
	warn("scope.exclude", c.config.Scope.Exclude...)
	warn("dedup.prefer", c.config.Dedup.Prefer...)
	warn("dedup.keep", c.config.Dedup.Keep...)
	for _, site := range c.config.Extract.Sites {
		warn("extract.sites", site.Match)
	}
}

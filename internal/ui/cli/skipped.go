package cli

import (
	"fmt"

	"github.com/thresh/thresh/internal/query"
)

// skippedLines returns a line for each reason, and one more if a setting stopped the crawl.
func skippedLines(skips []query.Skips) []string {
	var lines, advice []string
	for _, s := range skips {
		width := len(fmt.Sprint(skips[0].Count))
		lines = append(lines, fmt.Sprintf("%*d  %s", width, s.Count, s.Reason))
		if s.Stopped {
			advice = append(advice, heldBack(s))
		}
	}
	return append(lines, advice...)
}

func heldBack(s query.Skips) string {
	return fmt.Sprintf("The setting %s held back %s (%s).", s.Setting, plural(s.Count, "URL", "URLs"), s.Reason)
}

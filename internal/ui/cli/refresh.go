package cli

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/thresh/thresh/crawler"
)

// describeRefresh says what a refresh has found.
func describeRefresh(r *crawler.Refresh) string {
	var causes []string
	removed := 0
	for _, why := range slices.Sorted(maps.Keys(r.Removed)) {
		causes = append(causes, fmt.Sprintf("%s: %d", why, r.Removed[why]))
		removed += r.Removed[why]
	}
	text := fmt.Sprintf("Refreshed: %d new, %d changed, %d unchanged, %d removed", r.New, r.Changed, r.Unchanged, removed)
	if removed > 0 {
		text += " (" + strings.Join(causes, "; ") + ")"
	}
	if r.NotRefreshed > 0 {
		text += fmt.Sprintf(". %s could not be read, and what is stored stays", plural(r.NotRefreshed, "page", "pages"))
	}
	return text + "."
}

// refreshFault returns the error of a refresh that got no word on any page, so that cron reports it.
func refreshFault(s crawler.Summary) error {
	r := s.Refresh
	if r == nil || r.New+r.Changed+r.Unchanged+len(r.Removed) > 0 || r.NotRefreshed+len(s.Paused) == 0 {
		return nil
	}
	return errors.New("no host could be read, so the stored pages are as they were")
}

package queue

import (
	"slices"

	"github.com/thresh/thresh/internal/model/document"
	"github.com/thresh/thresh/internal/store"
)

// isListing reports whether scope.follow_only matches a URL.
func (r *Rules) isListing(url string) bool { return r.followOnly.Index(url) >= 0 }

// listsMore reports whether a listing names a page that the one which led to it does not. A listing gets no
// verdict, so this is what tells an archive from a calendar without end.
func (r *Rules) listsMore(t *store.Tx, task *Task) bool {
	named := map[string]bool{}
	for _, l := range t.Links.OfURL(task.Row.FoundOn).Links {
		named[l.Text] = true
	}
	return slices.ContainsFunc(task.Outcome.Links, func(l document.Link) bool { return !named[l.Text] && !r.isListing(l.URL) })
}

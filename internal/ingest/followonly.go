package ingest

import (
	"fmt"
	"time"

	"github.com/thresh/thresh/internal/model"
	"github.com/thresh/thresh/internal/model/document"
	"github.com/thresh/thresh/internal/model/reason"
	"github.com/thresh/thresh/internal/store"
)

// followOnlyKey holds the scope.follow_only that the stored pages were last brought in line with.
const followOnlyKey = "follow_only"

// DropListing takes the page from a crawl's draft if scope.follow_only matches it. Its links stay.
func (w *Writer) DropListing(d *Draft) {
	if d.Page == nil || w.followOnly.Index(d.Page.URL) < 0 {
		return
	}
	d.Page, d.State, d.Reason, d.Gone = nil, model.Skipped, reason.FollowOnly, true
	d.profile, d.content = nil, store.Content{Links: d.content.Links}
}

// ApplyFollowOnly acts on a change of scope.follow_only. It removes the stored pages that are listings now,
// and calls askAgain with those that no longer are. The user has asked for this, so they are no losses.
func (w *Writer) ApplyFollowOnly(t *store.Tx, askAgain func(*store.Tx, *store.URL)) (removed int, err error) {
	stamp := ""
	if patterns := w.config.Scope.FollowOnly; len(patterns) > 0 {
		stamp = fmt.Sprintf("%q", patterns)
	}
	if stamp == t.Meta.Get(followOnlyKey) {
		return 0, nil
	}
	t.Meta.Set(followOnlyKey, stamp)
	t.URLs.EachCrawled(model.Skipped, func(u *store.URL) {
		if u.Reason == reason.FollowOnly && w.followOnly.Index(u.URL) < 0 {
			askAgain(t, u)
		}
	})
	for _, state := range []model.State{model.Kept, model.Duplicate, model.Empty} {
		t.URLs.EachCrawled(state, func(u *store.URL) {
			if err != nil || w.followOnly.Index(u.URL) < 0 {
				return
			}
			removed++
			wasDue := u.Due
			if err = w.removeListing(t, u); wasDue {
				askAgain(t, u)
			}
		})
	}
	return removed, err
}

func (w *Writer) removeListing(t *store.Tx, u *store.URL) error {
	d := DraftOf(model.Outcome{State: model.Skipped, Rule: u.Rule, Reason: reason.FollowOnly, Gone: true, Status: u.Status, At: time.UnixMilli(u.FetchedAt)})
	stored := t.Links.OfURL(u.ID)
	d.keepLinksOf(&document.Document{Links: stored.Links, Anchors: stored.Anchors})
	t.Held.Drop(u.ID)
	return w.Write(t, u, d)
}

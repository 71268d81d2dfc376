package queue

import (
	"github.com/thresh/thresh/internal/store"
)

// A refresh reads the sitemaps first, and then asks for the pages whose date in them has moved. Dates are
// compared with those of the sitemap's last reading, so neither their form nor the site's clock matters.
// They only order the work: many sites never update them.
const (
	sitemapTurn = -2
	movedTurn   = -1
)

// hurryMoved must see the stored list of a sitemap before the new one replaces it.
func hurryMoved(t *store.Tx, task *Task) {
	if len(task.Sitemap) == 0 || !t.Refresh.IsUnderWay() {
		return
	}
	before := map[string]string{}
	for _, listed := range t.Links.OfURL(task.Row.ID).Links {
		before[listed.URL] = listed.Text
	}
	var moved []string
	for _, entry := range task.Sitemap {
		if entry.Modified != "" && entry.Modified != before[entry.URL] {
			moved = append(moved, entry.URL)
		}
	}
	for _, u := range t.URLs.Known(moved) {
		isOurs := u.Host == task.Row.Host || t.IsAlone() // Another worker may be writing the rows of its hosts.
		if u.Due && u.State.HasPage() && isOurs {
			u.Turn = movedTurn
			t.URLs.Save(u)
		}
	}
}

// endHurry takes an early turn from a URL that has had it.
func endHurry(u *store.URL) { u.Turn = max(u.Turn, 0) }

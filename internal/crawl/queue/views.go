package queue

import (
	"maps"
	"math"
	"net/url"
	"slices"
	"strings"

	"github.com/thresh/thresh/frontier"
	"github.com/thresh/thresh/internal/model"
	"github.com/thresh/thresh/internal/protocol/scope/learn"
	"github.com/thresh/thresh/internal/protocol/weburl"
	"github.com/thresh/thresh/internal/store"
)

// A view of a listing is idle when it adds no text and no link to the crawl. A view that only idle ones
// link to is spare: it has the last turn, and the rule on filters may skip it. Any other link to it ends
// that. A link is never spare if it turns the page, or has a value that its path has not shown before.

const spareTurn = learn.Turns

// A kept page says nothing of its own when a quarter of its text is links, and its listing has shown
// three quarters of it before. The rest allows for counts and dates.
const listingShare = 4

// markSpare marks the spare ones among the links of an answer, and reports whether it is an idle view.
func (in *Intake) markSpare(t *store.Tx, u *store.URL, links []link) (isIdle bool) {
	path, query := weburl.CutQuery(u.URL)
	var views []*link
	for i, l := range links {
		if learn.IsView(l.URL, path) && l.Hops == 0 && in.follows(l) {
			views = append(views, &links[i])
		}
	}
	if !in.config.Frontier.LearnParams || query == "" && len(views) == 0 {
		return false
	}
	novel := firstToShow(t, u, views, learn.Choices)
	isListing := !addsText(t, u, path)
	leadsOn := slices.ContainsFunc(views, func(l *link) bool { return novel[l] && learn.Leaves(u.URL, l.URL) })
	isIdle = query != "" && isListing && !leadsOn && !in.addsLink(t, path, links)
	for _, l := range views {
		isWayOut := u.Turn != spareTurn && learn.Widens(u.URL, l.URL)
		l.IsSpare = isIdle && !novel[l] && !isWayOut && !learn.TurnsPage(u.URL, l.URL, l.text)
	}
	if isListing {
		markRepeats(t, u, slices.DeleteFunc(views, func(l *link) bool { return l.IsSpare }))
	}
	return isIdle
}

// markRepeats marks the links to views that were found before. Some pagers shuffle their parameters on each page.
func markRepeats(t *store.Tx, u *store.URL, views []*link) {
	isFirst := firstToShow(t, u, views, func(url string) []string {
		return []string{"&" + strings.Join(slices.Sorted(slices.Values(learn.Choices(url))), "&")}
	})
	for _, l := range views {
		l.IsSpare, l.IsRepeat = !isFirst[l], !isFirst[l]
	}
}

// firstToShow returns the links with a part that no earlier page of u's path has shown.
func firstToShow(t *store.Tx, u *store.URL, views []*link, partsOf func(url string) []string) map[*link]bool {
	having := map[string][]*link{}
	for _, l := range views {
		for _, part := range partsOf(l.URL) {
			having[part] = append(having[part], l)
		}
	}
	path, _ := weburl.CutQuery(u.URL)
	isFirst := map[*link]bool{}
	for _, part := range t.URLs.FirstShown(u, path+"?", slices.Collect(maps.Keys(having))) {
		for _, l := range having[part] {
			isFirst[l] = true
		}
	}
	return isFirst
}

func (in *Intake) follows(l link) bool {
	return l.Unfollowed == "" && in.rules.scope.Check(l.URL) == ""
}

// addsText reports whether an answer is a kept page that is more than known rows of its listing.
func addsText(t *store.Tx, u *store.URL, path string) bool {
	if u.State != model.Kept {
		return false
	}
	page := t.Pages.OfURL(u.ID)
	if page == nil {
		return true
	}
	doc, err := t.Pages.Document(page.ID)
	if err != nil {
		return true // the transaction has the error
	}
	var lines, linked []string
	for _, b := range doc.Blocks {
		if b.Main {
			lines = append(lines, b.Text)
		}
		if b.Main && b.Link {
			linked = append(linked, b.Text)
		}
	}
	return listingShare*size(linked) < size(lines) || listingShare*size(t.URLs.FirstShown(u, path+" ", lines)) > size(lines)
}

func size(lines []string) (bytes int) {
	for _, line := range lines {
		bytes += len(line)
	}
	return bytes
}

// addsLink reports whether any link leads from a listing to a URL that nothing has led to yet.
func (in *Intake) addsLink(t *store.Tx, path string, links []link) bool {
	var urls []string
	for _, l := range links {
		if in.seen.Check(weburl.KeyOf(l.URL), math.MaxInt) != frontier.Known && !leadsBack(l.URL, path) && in.follows(l) {
			urls = append(urls, l.URL)
		}
	}
	known := t.URLs.Known(urls)
	return slices.ContainsFunc(urls, func(url string) bool { return known[url] == nil || isUnfollowed(known[url]) })
}

// leadsBack reports whether a URL is a view of a listing, or names one in its query, as a link to log in does.
func leadsBack(to, path string) bool {
	_, query := weburl.CutQuery(to)
	query, _ = url.QueryUnescape(query) // a broken one names nothing
	return learn.IsView(to, path) || strings.Contains(query, weburl.Path(path)+"?")
}

// foundOn returns the URL that led to u, or "".
func foundOn(t *store.Tx, u *store.URL) string {
	if from := t.URLs.ByID(u.FoundOn); from != nil {
		return from.URL
	}
	return ""
}

package queue

import (
	"github.com/thresh/thresh/internal/ingest/settings"
	"github.com/thresh/thresh/internal/model"
	"github.com/thresh/thresh/internal/model/document"
	"github.com/thresh/thresh/internal/model/reason"
	"github.com/thresh/thresh/internal/protocol/weburl"
	"github.com/thresh/thresh/internal/store"
)

// link is a URL as it was just found.
type link struct {
	URL        string        `json:"url"`
	From       int64         `json:"from"`
	Depth      int           `json:"depth"`
	Hops       int           `json:"hops,omitempty"`
	Kind       store.Kind    `json:"kind,omitempty"`
	Unfollowed reason.Reason `json:"unfollowed,omitempty"`  // why it is not to be followed, if it is not
	ClosesLoop bool          `json:"closes_loop,omitempty"` // it is a redirect, and its target leads back to it
	IsGuess    bool          `json:"is_guess,omitempty"`    // nothing has named it
	OnTrial    bool          `json:"on_trial,omitempty"`    // it is a redirect that is held
	IsSpare    bool          `json:"spare,omitempty"`       // it is a view of a listing, and likely to add nothing
	IsRepeat   bool          `json:"repeat,omitempty"`      // it is spare, as its parameters were found before

	text string
}

func targetOf(u *store.URL, url string) link {
	return link{URL: url, From: u.ID, Depth: u.Depth, Hops: u.Hops + 1, Kind: min(u.Kind, store.MovedSeed)}
}

func (in *Intake) linksFrom(u *store.URL, found []document.Link, pageSaysNoFollow bool) []link {
	obey := settings.ObeysNoFollow(in.config.Politeness)
	links := make([]link, len(found))
	for i, f := range found {
		links[i] = link{URL: f.URL, From: u.ID, Depth: u.Depth + 1, text: f.Text}
		switch {
		case obey && pageSaysNoFollow:
			links[i].Unfollowed = reason.NoFollow
		case obey && f.NoFollow:
			links[i].Unfollowed = reason.NoFollowLink
		}
	}
	return links
}

// linksOf returns where an outcome leads: its redirect's target, its links, and what it lists.
func (in *Intake) linksOf(t *store.Tx, task *Task) []link {
	u := task.Row
	var links []link
	if u.State == model.Redirect {
		target := targetOf(u, u.Target)
		target.ClosesLoop = in.leadsTo(t, t.URLs.Get(u.Target), u)
		if target.Kind == store.MovedSeed && !target.ClosesLoop {
			in.widen(t, u.Target, "the seed "+u.URL+" redirects")
		}
		links = append(links, target)
	}
	links = append(links, in.linksFrom(u, task.Outcome.Links, task.Outcome.NoFollow)...)
	if canonical := task.Outcome.Canonical; canonical != "" && canonical != u.URL && in.rules.scope.Check(canonical) == "" {
		links = append(links, link{URL: canonical, From: u.ID, Depth: u.Depth + 1})
	}
	return append(links, in.listedIn(t, task)...)
}

func (in *Intake) listedIn(t *store.Tx, task *Task) (links []link) {
	u := task.Row
	if len(task.Sitemap) > 0 && u.Kind >= store.MovedSeed {
		in.widen(t, weburl.Origin(u.URL)+"/", "the seed "+u.URL+" is a sitemap")
	}
	depth := u.Depth + 1
	if u.Kind == store.Sitemap {
		depth = u.Depth // it stands beside the seeds' links, and so do its URLs
	}
	for _, entry := range task.Sitemap {
		l := link{URL: entry.URL, From: u.ID, Depth: depth}
		if entry.Sitemap {
			l.Kind = store.Sitemap
		}
		links = append(links, l)
	}
	return links
}

// linksBelow returns the links of a URL that was fetched before. Where those were not stored, the
// URL is to be fetched again.
func (in *Intake) linksBelow(t *store.Tx, u *store.URL) []link {
	if u.State == model.Redirect {
		return []link{{URL: u.Target, From: u.ID, Depth: u.Depth, Hops: u.Hops + 1}}
	}
	page := t.Pages.OfURL(u.ID)
	if page == nil {
		return nil
	}
	found, known := t.Links.OfPage(page.ID)
	if !known {
		u.FetchInFull()
		return nil
	}
	doc, err := t.Pages.Document(page.ID)
	if err != nil {
		return nil // the transaction has the error
	}
	return in.linksFrom(u, found, doc.NoFollow)
}

// leadsTo reports whether the stored redirects lead from one URL, which may be nil, to another.
func (in *Intake) leadsTo(t *store.Tx, from, to *store.URL) bool {
	for hops := 0; from != nil; hops++ {
		if from.ID == to.ID {
			return true
		}
		if from.State != model.Redirect || hops > in.config.Fetch.MaxRedirects {
			return false
		}
		from = t.URLs.Get(from.Target)
	}
	return false
}

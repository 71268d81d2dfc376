package queue

import (
	"github.com/thresh/thresh/frontier"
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
}

func (q *Queue) linksFrom(u *store.URL, found []document.Link, pageSaysNoFollow bool) []link {
	obey := settings.ObeysNoFollow(q.config.Politeness)
	links := make([]link, len(found))
	for i, f := range found {
		links[i] = link{URL: f.URL, From: u.ID, Depth: u.Depth + 1}
		switch {
		case obey && pageSaysNoFollow:
			links[i].Unfollowed = reason.NoFollow
		case obey && f.NoFollow:
			links[i].Unfollowed = reason.NoFollowLink
		}
	}
	return links
}

func isUnfollowed(u *store.URL) bool {
	return u.Reason == reason.NoFollow || u.Reason == reason.NoFollowLink
}

// offer stores the links that are new, and lets the others improve on what is stored.
func (q *Queue) offer(t *store.Tx, links []link) {
	for len(links) > 0 && t.Err() == nil {
		doubtful := q.insertSurelyNew(t, links)
		links = q.lookUp(t, q.postForeign(t, doubtful))
	}
	q.lastURL = t.LastURL()
}

// insertSurelyNew stores the links that the Bloom filter has never seen. It returns those about
// which the store must be asked. In a shared store any URL may have been added by another worker.
func (q *Queue) insertSurelyNew(t *store.Tx, links []link) (doubtful []link) {
	for _, l := range links {
		answer := q.seen.Check(weburl.KeyOf(l.URL), l.Depth)
		switch {
		case answer == frontier.New && !q.shared:
			q.insert(t, l)
		case answer != frontier.Known, l.ClosesLoop, l.Kind != store.Link: // a known URL may now be a seed or sitemap
			doubtful = append(doubtful, l)
		}
	}
	return doubtful
}

// lookUp stores or improves each link's URL. It returns the links that got shallower with them.
func (q *Queue) lookUp(t *store.Tx, links []link) (shallower []link) {
	urls := make([]string, len(links))
	for i, l := range links {
		urls[i] = l.URL
	}
	known := t.URLs(urls)
	for _, l := range links {
		u := known[l.URL]
		if u == nil {
			known[l.URL] = q.insert(t, l)
			continue
		}
		if l.ClosesLoop {
			q.goRound(t, u)
			continue
		}
		shallower = append(shallower, q.improve(t, u, l)...)
		q.markSeen(u)
	}
	return shallower
}

func (q *Queue) insert(t *store.Tx, l link) *store.URL {
	u := &store.URL{URL: l.URL, Host: store.HostID(weburl.Host(l.URL)), FoundOn: l.From, Depth: l.Depth, Kind: l.Kind, Hops: l.Hops}
	q.admit(u)
	if l.Unfollowed != "" {
		skip(u, model.ByMeta, l.Unfollowed)
	}
	t.Save(u)
	q.markSeen(u)
	return u
}

func (q *Queue) markSeen(u *store.URL) {
	key := weburl.KeyOf(u.URL)
	if isUnfollowed(u) {
		q.seen.Note(key) // the next link to it must reach the store
	} else {
		q.seen.Add(key, u.Depth)
	}
}

// improve applies a better way to a known URL. It returns the links that got shallower with it.
func (q *Queue) improve(t *store.Tx, u *store.URL, l link) (shallower []link) {
	isShorter := l.Depth < u.Depth
	wasUnfollowed := isUnfollowed(u)
	wasImported := u.Host == 0
	isNewWay := isShorter || wasUnfollowed || wasImported
	if l.Unfollowed != "" || !isNewWay && l.Kind <= u.Kind {
		return nil
	}
	if isNewWay {
		u.Depth = l.Depth
		u.FoundOn = l.From
		u.Hops = l.Hops
	}
	u.Kind = max(u.Kind, l.Kind)
	u.Host = store.HostID(weburl.Host(u.URL))
	seedBeatsRule := u.Kind >= store.MovedSeed && (u.Rule == model.ByLearning || u.Rule == model.ByBudget)
	switch {
	case wasImported: // its links were never followed
		fetchInFull(u)
		if !u.State.HasPage() {
			q.admit(u)
		}
	case wasUnfollowed, u.Rule == model.ByScope, seedBeatsRule:
		q.admit(u)
	case isShorter && q.config.Scope.MaxDepth >= 0:
		shallower = q.linksBelow(t, u)
	}
	t.Save(u)
	return shallower
}

// fetchInFull makes a URL due, without the validators that would spare its body.
func fetchInFull(u *store.URL) {
	u.ETag = ""
	u.Modified = ""
	u.Due = true
}

// linksBelow returns the links of a URL that was fetched before. Where those were not stored, the
// URL is to be fetched again.
func (q *Queue) linksBelow(t *store.Tx, u *store.URL) []link {
	if u.State == model.Redirect {
		return []link{{URL: u.Target, From: u.ID, Depth: u.Depth, Hops: u.Hops + 1}}
	}
	page := t.PageOf(u.ID)
	if page == nil {
		return nil
	}
	found, known := t.Links(page.ID)
	if !known {
		fetchInFull(u)
		return nil
	}
	doc, err := t.Document(page.ID)
	if err != nil {
		return nil // the transaction has the error
	}
	return q.linksFrom(u, found, doc.NoFollow)
}

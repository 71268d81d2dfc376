package queue

import (
	"log/slog"

	"github.com/thresh/thresh/config"
	"github.com/thresh/thresh/frontier"
	"github.com/thresh/thresh/internal/model"
	"github.com/thresh/thresh/internal/model/reason"
	"github.com/thresh/thresh/internal/protocol/weburl"
	"github.com/thresh/thresh/internal/store"
)

// Intake takes links into the queue.
type Intake struct {
	config *config.Config
	log    *slog.Logger
	rules  *Rules
	member *Member

	seen      *frontier.Seen
	lastURL   int64          // how far that mirrors the store
	found     []link         // by this transaction, and not yet offered
	delivered map[int64]bool // the hosts whose messages this transaction has taken
	widening  widening
}

// Flush queues the links that were found, and those that other workers have sent.
func (in *Intake) Flush(t *store.Tx) error {
	in.offer(t, in.found)
	in.found = nil
	return in.readOutbox(t)
}

// isUnfollowed reports whether a URL waits for a link that counts.
func isUnfollowed(u *store.URL) bool {
	return u.Reason == reason.NoFollow || u.Reason == reason.NoFollowLink || u.IsOnTrial() || u.IsGuess()
}

// offer stores the links that are new, and lets the others improve on what is stored.
func (in *Intake) offer(t *store.Tx, links []link) {
	for len(links) > 0 && t.Err() == nil {
		doubtful := in.insertSurelyNew(t, links)
		links = in.lookUp(t, in.postForeign(t, doubtful))
	}
	in.lastURL = t.URLs.Last()
}

// insertSurelyNew stores the links that the Bloom filter has never seen. It returns those about
// which the store must be asked. In a shared store any URL may have been added by another worker.
func (in *Intake) insertSurelyNew(t *store.Tx, links []link) (doubtful []link) {
	for _, l := range links {
		answer := in.seen.Check(weburl.KeyOf(l.URL), l.Depth)
		switch {
		case answer == frontier.New && !in.member.shared:
			in.insert(t, l)
		case answer != frontier.Known, l.ClosesLoop, l.OnTrial, l.Kind != store.Link: // a known URL may now be a seed or sitemap
			doubtful = append(doubtful, l)
		}
	}
	return doubtful
}

// lookUp stores or improves each link's URL. It returns the links that got shallower with them.
func (in *Intake) lookUp(t *store.Tx, links []link) (shallower []link) {
	urls := make([]string, len(links))
	for i, l := range links {
		urls[i] = l.URL
	}
	known := t.URLs.Known(urls)
	for _, l := range links {
		u := known[l.URL]
		if u == nil {
			known[l.URL] = in.insert(t, l)
			continue
		}
		if l.ClosesLoop {
			in.goRound(t, u)
			continue
		}
		shallower = append(shallower, in.improve(t, u, l)...)
		in.markSeen(u)
	}
	return shallower
}

func (in *Intake) insert(t *store.Tx, l link) *store.URL {
	u := &store.URL{URL: l.URL, Host: store.HostID(weburl.Host(l.URL)), FoundOn: l.From, Depth: l.Depth, Kind: l.Kind, Hops: l.Hops}
	in.rules.admitBy(u, l)
	if l.IsSpare {
		u.Turn = spareTurn
	}
	if l.IsRepeat && u.Due {
		skip(u, model.ByLearning, reason.SameView)
	}
	if l.Unfollowed != "" {
		skip(u, model.ByMeta, l.Unfollowed)
	}
	t.URLs.Save(u)
	in.markSeen(u)
	return u
}

func (in *Intake) markSeen(u *store.URL) {
	key := weburl.KeyOf(u.URL)
	if isUnfollowed(u) || u.Turn == spareTurn {
		in.seen.Note(key) // the next link to it must reach the store
	} else {
		in.seen.Add(key, u.Depth)
	}
}

// improve applies a better way to a known URL. It returns the links that got shallower with it.
func (in *Intake) improve(t *store.Tx, u *store.URL, l link) (shallower []link) {
	if l.OnTrial {
		in.try(t, u, l)
		return nil
	}
	if l.IsGuess && (u.State != model.Skipped || u.HadAnswer()) {
		return nil // It is asked for anyway. One that a link has named, and that was left out, is now read as a sitemap.
	}
	isShorter := l.Depth < u.Depth
	wasUnfollowed := isUnfollowed(u) && (l.Kind >= store.MovedSeed || !u.IsOnTrial() || !in.rules.WouldWiden(u.URL))
	wasImported := u.Host == 0
	wasSpare := u.Turn == spareTurn && !l.IsSpare
	isNewWay := isShorter || wasUnfollowed || wasImported
	if l.Unfollowed != "" || !isNewWay && !wasSpare && l.Kind <= u.Kind {
		return nil
	}
	if isNewWay {
		u.Depth = l.Depth
		u.FoundOn = l.From
		u.Hops = l.Hops
	}
	if wasSpare {
		u.Turn = 0
	}
	u.Kind = max(u.Kind, l.Kind)
	u.Host = store.HostID(weburl.Host(u.URL))
	seedBeatsRule := u.Kind >= store.MovedSeed && (u.Rule == model.ByLearning || u.Rule == model.ByBudget)
	switch {
	case wasImported: // its links were never followed
		u.FetchInFull()
		if !u.State.HasPage() {
			in.rules.admit(u)
		}
	case wasUnfollowed, u.Rule == model.ByScope, seedBeatsRule, wasSpare && u.Rule == model.ByLearning:
		in.rules.admit(u)
	case isShorter && in.config.Scope.MaxDepth >= 0 && u.Reason == reason.FollowOnly:
		in.rules.admit(u) // its links get shallower with it
	case isShorter && in.config.Scope.MaxDepth >= 0:
		shallower = in.linksBelow(t, u)
	}
	t.URLs.Save(u)
	return shallower
}

// try has the known target of a held redirect fetched, if nothing else has that done.
func (in *Intake) try(t *store.Tx, u *store.URL, l link) {
	isLeftOut := isUnfollowed(u) || u.Rule == model.ByScope || u.Rule == model.ByLearning
	if isLeftOut && (l.Kind > u.Kind || !u.Due && t.Held.Get(u.ID) == nil) {
		u.Kind, u.Hops = max(u.Kind, l.Kind), l.Hops
		in.rules.admitBy(u, l)
		t.URLs.Save(u)
	}
}

// goRound takes the target of a redirect that closes a loop. Sites do that to set a cookie, so the
// loop is gone round twice more before it fails.
func (in *Intake) goRound(t *store.Tx, target *store.URL) {
	if target.State != model.Redirect {
		return // it has been taken up since
	}
	if target.Attempts < loopRounds {
		in.rules.admit(target)
	} else {
		target.State = model.Failed
		target.Reason = reason.RedirectLoop
	}
	t.URLs.Save(target)
}

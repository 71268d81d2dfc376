package queue

import (
	"cmp"
	"strconv"

	"github.com/thresh/thresh/internal/ingest/settings"
	"github.com/thresh/thresh/internal/model"
	"github.com/thresh/thresh/internal/model/reason"
	"github.com/thresh/thresh/internal/protocol/scope/learn"
	"github.com/thresh/thresh/internal/protocol/weburl"
	"github.com/thresh/thresh/internal/store"
)

// ruling is what is to be done with a URL whose turn has come.
type ruling int

const (
	fetchNow ruling = iota
	fetchAsSample
	fetchLater
	putOff   // it has a later turn, and must be saved
	ruledOut // it is marked as skipped, and must be saved
)

func (ld *Lender) rule(t *store.Tx, l *Lease, u *store.URL) ruling {
	if ld.isCheck(u) {
		return fetchNow
	}
	if why := cmp.Or(ld.rules.exclusion(u), ld.rules.straySitemap(t, u)); why != "" {
		skip(u, model.ByScope, why)
		if plain := ld.rules.withoutIgnoredParams(u.URL); plain != u.URL {
			ld.intake.offer(t, []link{{URL: plain, From: u.FoundOn, Depth: u.Depth}})
		}
		return ruledOut
	}
	if !ld.rules.renders() && !u.State.HasPage() && weburl.Route(u.URL) != "" {
		skip(u, model.ByRendering, reason.NeedsScripts)
		return ruledOut
	}
	if l.memory.SawShells && ld.rules.renders() {
		l.memory = memory{health: l.memory.health, Pages: l.memory.Pages, Robots: l.memory.Robots, NamesSitemap: l.memory.NamesSitemap}
		l.changed = true
	}
	isKnownList := u.Turn == sitemapTurn || u.HadAnswer() && ld.rules.isListing(u.URL) // New pages turn up on these.
	if isKnownList || u.Kind != store.Link || u.State != model.Queued || u.WasPage || u.IsOnTrial() {
		return fetchNow
	}
	if turn := l.memory.Learned.Turn(u.URL); turn > u.Turn {
		u.Turn = turn
		return putOff
	}
	budget := ld.config.Scope.HostBudget
	if budget > 0 && u.Status == 0 && l.memory.Pages+len(l.lent) >= budget {
		skip(u, model.ByBudget, reason.OverBudget.With(strconv.Itoa(budget)))
		return ruledOut
	}
	if ld.config.Frontier.LearnParams && u.Turn == spareTurn {
		if why := l.memory.Learned.OnlyFilters(foundOn(t, u), u.URL); why != "" {
			return l.skipAsLearned(u, why)
		}
	}
	if ld.config.Frontier.Traps {
		if why := l.memory.Learned.Trapped(u.URL, u.FoundOnBarren != ""); why != "" {
			return l.skipAsLearned(u, why)
		}
	}
	if ld.config.Frontier.Traps && settings.ObeysNoIndex(ld.config.Politeness) {
		neverAsked := u.Status == 0 // one that has answered noindex before is no sample
		if why := l.memory.Learned.OnlyNoIndex(u.URL, neverAsked); why != "" {
			return l.skipAsLearned(u, why)
		}
	}
	if ld.config.Frontier.LearnParams {
		return l.ruleOnParams(t, u)
	}
	return fetchNow
}

// ruleOnParams lets one of the URLs through that differ only in useless parameters, and now and
// then a second, to test the rule.
func (l *Lease) ruleOnParams(t *store.Tx, u *store.URL) ruling {
	plain, param := l.memory.Learned.Variant(u.URL)
	if param == "" {
		return fetchNow
	}
	first := t.URLs.FirstVariant(plain, u)
	_, firstIsLent := l.lent[first.ID]
	if !firstIsLent && !first.State.HasPage() {
		return fetchNow // it is the first, or overtakes it
	}
	if learn.IsSampled(plain) {
		if firstIsLent {
			return fetchLater // a sample proves something only after the page that it should equal
		}
		if t.URLs.FirstVariant(plain+"#sample", u).ID == u.ID {
			return fetchAsSample
		}
	}
	return l.skipAsLearned(u, l.memory.Learned.Skip(param))
}

func (l *Lease) skipAsLearned(u *store.URL, why reason.Reason) ruling {
	skip(u, model.ByLearning, why)
	l.changed = true
	return ruledOut
}

// Package dedup applies the verdict on pairs of pages to a whole collection. It picks the pairs
// worth comparing as pages arrive, and settles which pages are kept whatever the order of arrival.
package dedup

import (
	"github.com/thresh/thresh/internal/document"
	"github.com/thresh/thresh/internal/lsh"
	"github.com/thresh/thresh/internal/reason"
	"github.com/thresh/thresh/internal/stored"
	"github.com/thresh/thresh/internal/verdict"
	"github.com/thresh/thresh/internal/weburl"
)

// Source holds the pages: a store's transaction, or [Memory].
type Source interface {
	// Pages returns the pages with these ids, in that order, less those that are gone.
	Pages(ids ...int64) []*stored.Page
	Document(id int64) (*document.Document, error)
}

// How many of the nominated pages are compared in full.
const (
	arrivalCandidates = 3
	settleCandidates  = 6
	neighbourCount    = 6
)

// Engine holds the sketches of all pages with text. It is not safe for concurrent use.
type Engine struct {
	rules        *Rules
	kept, copies *lsh.Table // by the verdict when they were added
	cache        *cache
}

// NewEngine returns an engine that knows no page.
func NewEngine(rules *Rules) *Engine {
	return &Engine{
		rules:  rules,
		kept:   lsh.NewTable(rules.banding()),
		copies: lsh.NewTable(rules.banding()),
		cache:  newCache(),
	}
}

// Add makes a page known. Only its id, sketch and verdict are read.
func (e *Engine) Add(page *stored.Page) {
	if page.Duplicate {
		e.copies.Add(page.ID, &page.Sketch)
	} else {
		e.kept.Add(page.ID, &page.Sketch)
	}
}

// Clear forgets all pages.
func (e *Engine) Clear() {
	e.kept.Clear()
	e.copies.Clear()
}

// Judge gives the verdict on a page that has just arrived. The sketches nominate a few kept pages,
// and it is compared with each.
func (e *Engine) Judge(source Source, page *stored.Page, profile *verdict.Profile) (verdict.Evidence, error) {
	e.cache.addProfile(page.ID, profile)
	nominated := e.kept.Nearest(&page.Sketch, e.rules.floor(), arrivalCandidates)
	return e.decide(source, page, source.Pages(nominated...), e.neighboursIn(source))
}

// Compare gives the full verdict on two known pages.
func (e *Engine) Compare(source Source, page, other *stored.Page) (verdict.Evidence, error) {
	return e.compare(source, page, other, e.neighboursIn(source))
}

// neighbours finds pages that resemble one, whatever their verdict.
type neighbours func(*stored.Page) []*stored.Page

func (e *Engine) neighboursIn(source Source) neighbours {
	return func(page *stored.Page) []*stored.Page {
		ids := e.kept.Nearest(&page.Sketch, e.rules.floor(), neighbourCount)
		ids = append(ids, e.copies.Nearest(&page.Sketch, e.rules.floor(), neighbourCount)...)
		return source.Pages(ids...)
	}
}

// decide returns the verdict against the first kept candidate that page copies, or else the closest.
func (e *Engine) decide(source Source, page *stored.Page, candidates []*stored.Page, near neighbours) (verdict.Evidence, error) {
	var closest verdict.Evidence
	for _, other := range candidates {
		if other.Duplicate {
			continue
		}
		evidence, err := e.match(source, page, other, near)
		if err != nil {
			return verdict.Evidence{}, err
		}
		if evidence.Duplicate {
			if e.rules.protects(page) {
				evidence.Duplicate = false
				evidence.Reason = reason.Protected
			}
			return evidence, nil
		}
		if evidence.Similarity > closest.Similarity {
			closest = evidence
		}
	}
	return closest, nil
}

// match is compare without the work that the digests or an earlier verdict can save.
func (e *Engine) match(source Source, page, other *stored.Page, near neighbours) (evidence verdict.Evidence, err error) {
	earlier, known := e.cache.verdict(page.ID, other.ID)
	switch {
	case page.Digest == other.Digest:
		evidence = verdict.Equal()
	case known:
		evidence.Verdict = earlier
	default:
		evidence, err = e.compare(source, page, other, near)
		// The verdict on a copy is stored with it, so only the others need to be held.
		if err == nil && !evidence.Contested && !evidence.Duplicate {
			e.cache.addVerdict(page.ID, other.ID, evidence.Verdict)
		}
	}
	evidence.Other = other.ID
	evidence.OtherURL = other.URL
	return evidence, err
}

// compare asks for neighbours only when the verdict is contested and the pages are on one host: a
// text that recurs across hosts is a story.
func (e *Engine) compare(source Source, page, other *stored.Page, near neighbours) (verdict.Evidence, error) {
	pair, err := e.profiles(source, page, other)
	if err != nil {
		return verdict.Evidence{}, err
	}
	evidence := e.rules.Checker.Compare(pair[0], pair[1])
	host := weburl.Host(page.URL)
	if !evidence.Contested || host != weburl.Host(other.URL) {
		return evidence, nil
	}
	var thirds []*stored.Page
	for _, third := range near(page) {
		if third.Digest != page.Digest && third.Digest != other.Digest && weburl.Host(third.URL) == host {
			thirds = append(thirds, third)
		}
	}
	witnesses, err := e.profiles(source, thirds...)
	return e.rules.Checker.Compare(pair[0], pair[1], witnesses...), err
}

func (e *Engine) profiles(source Source, pages ...*stored.Page) ([]*verdict.Profile, error) {
	var profiles []*verdict.Profile
	for _, page := range pages {
		profile, ok := e.cache.profiles.Get(page.ID)
		if !ok {
			doc, err := source.Document(page.ID)
			if err != nil {
				return nil, err
			}
			profile = e.rules.Checker.Profile(doc)
			e.cache.addProfile(page.ID, profile)
		}
		profiles = append(profiles, profile)
	}
	return profiles, nil
}

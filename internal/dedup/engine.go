// Package dedup applies the verdict on pairs of pages to a whole collection. It picks the pairs
// worth comparing as pages arrive, and settles which pages are kept whatever the order of arrival.
package dedup

import (
	"encoding/binary"
	"slices"

	"github.com/zeebo/xxh3"

	"github.com/thresh/thresh/internal/dedup/lsh"
	"github.com/thresh/thresh/internal/dedup/verdict"
	"github.com/thresh/thresh/internal/model"
	"github.com/thresh/thresh/internal/model/document"
	"github.com/thresh/thresh/internal/model/reason"
)

// Source holds the pages: a store's transaction, or [Memory].
type Source interface {
	// Get returns the pages with these ids, in that order, less those that are gone.
	Get(ids ...int64) []*model.Page
	Document(id int64) (*document.Document, error)
}

// How many of the nominated pages are compared in full.
const (
	arrivalCandidates = 3
	settleCandidates  = 6
)

// Engine holds the sketches of all pages with text. It is not safe for concurrent use.
type Engine struct {
	rules        *Rules
	kept, copies *lsh.Table // by the verdict when they were added
	known        bitset
	unmatched    bitset    // were linked to no page when they arrived
	indexed      int64     // the last id on its sketch index
	families     *families // of the pages that [Engine.Keep] has added
	cache        *cache
}

// NewEngine returns an engine that knows no page.
func NewEngine(rules *Rules) *Engine {
	return &Engine{
		rules:    rules,
		kept:     lsh.NewTable(rules.banding()),
		copies:   lsh.NewTable(rules.banding()),
		families: newFamilies(),
		cache:    newCache(),
	}
}

// Add makes a page known. Only its id, sketch and verdict are read.
func (e *Engine) Add(page *model.Page) {
	e.known.add(page.ID)
	if page.Duplicate {
		e.copies.Add(page.ID, &page.Sketch)
	} else {
		e.kept.Add(page.ID, &page.Sketch)
	}
}

// Keep is [Engine.Add] for a page that is kept for good, since no settling will follow. It lets the
// page's copies be found among its look-alikes.
func (e *Engine) Keep(source Source, page *model.Page) error {
	e.Add(page)
	return e.fileLookAlike(e.families, source, page)
}

// Knows reports whether a page was added or is indexed.
func (e *Engine) Knows(id int64) bool { return id <= e.indexed || e.known.has(id) }

// Clear forgets the pages that were added.
func (e *Engine) Clear() {
	e.known = e.known[:0]
	e.kept.Clear()
	e.copies.Clear()
}

// Judge gives the verdict on a page that has just arrived. The sketches nominate a few kept pages,
// and it is compared with each.
func (e *Engine) Judge(source Source, page *model.Page, profile *verdict.Profile) (verdict.Evidence, error) {
	e.cache.addProfile(page.ID, profile)
	nominated, err := e.withRelatives(e.families, source, page, e.kept.Nearest(&page.Sketch, e.rules.floor(), arrivalCandidates))
	if err != nil {
		return verdict.Evidence{}, err
	}
	return e.decide(source, page, source.Get(nominated...))
}

// JudgeNewest is [Engine.Judge] for an engine that knows every page with a lower id. It notes a page that
// is linked to none of them, which settling can then pass by.
func (e *Engine) JudgeNewest(source Source, page *model.Page, profile *verdict.Profile) (verdict.Evidence, error) {
	floor := e.rules.floor()
	isUnmatched := e.kept.IsApart(&page.Sketch, floor) && e.copies.IsApart(&page.Sketch, floor)
	if !isUnmatched {
		return e.Judge(source, page, profile)
	}
	e.cache.addProfile(page.ID, profile)
	e.unmatched.add(page.ID)
	return verdict.Evidence{}, nil
}

// decide returns the verdict against the first kept candidate that page copies, or else the closest.
func (e *Engine) decide(source Source, page *model.Page, candidates []*model.Page) (verdict.Evidence, error) {
	kept := slices.DeleteFunc(candidates, func(p *model.Page) bool { return p.Duplicate })
	evidence, err := e.bestMatch(source, page, kept)
	evidence.Candidates = hashOf(kept)
	return evidence, err
}

// hashOf stands for a list of pages. A page gets a new id with a new text, so under the same settings
// the same list gives the same verdict.
func hashOf(pages []*model.Page) int64 {
	if len(pages) == 0 {
		return 0
	}
	var ids []byte
	for _, p := range pages {
		ids = binary.AppendVarint(ids, p.ID)
	}
	return int64(xxh3.Hash(ids)) | 1
}

func (e *Engine) bestMatch(source Source, page *model.Page, kept []*model.Page) (verdict.Evidence, error) {
	var closest verdict.Evidence
	for _, other := range kept {
		evidence, err := e.match(source, page, other)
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
		if isCloser(evidence, closest) {
			closest = evidence
		}
	}
	return closest, nil
}

func isCloser(a, b verdict.Evidence) bool {
	if a.LookAlike != b.LookAlike {
		return a.LookAlike
	}
	return a.Similarity > b.Similarity
}

// match compares two pages, unless their digests or an earlier verdict save the work.
func (e *Engine) match(source Source, page, other *model.Page) (evidence verdict.Evidence, err error) {
	earlier, known := e.cache.verdict(page.ID, other.ID)
	switch {
	case page.Digest == other.Digest:
		evidence = verdict.Equal()
	case known:
		evidence.Verdict = earlier
	default:
		evidence, err = e.compare(source, page, other)
	}
	evidence.Other = other.ID
	evidence.OtherURL = other.URL
	evidence.OtherURLID = other.URLID
	return evidence, err
}

func (e *Engine) compare(source Source, page, other *model.Page) (verdict.Evidence, error) {
	a, err := e.profile(source, page)
	if err != nil {
		return verdict.Evidence{}, err
	}
	b, err := e.profile(source, other)
	if err != nil {
		return verdict.Evidence{}, err
	}
	evidence := e.rules.Checker.Compare(a, b)
	if !evidence.Duplicate { // the verdict on a copy is stored with it, so only the others need to be held
		e.cache.addVerdict(page.ID, other.ID, evidence.Verdict)
	}
	return evidence, nil
}

func (e *Engine) profile(source Source, page *model.Page) (*verdict.Profile, error) {
	if profile, ok := e.cache.profiles.get(page.ID); ok {
		return profile, nil
	}
	doc, err := source.Document(page.ID)
	if err != nil {
		return nil, err
	}
	profile := e.rules.Checker.Profile(page.URL, doc)
	e.cache.addProfile(page.ID, profile)
	return profile, nil
}

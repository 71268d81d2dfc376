package judge

import (
	"math"

	"github.com/hashicorp/golang-lru/v2/simplelru"

	"github.com/thresh/thresh/dupcheck"
	"github.com/thresh/thresh/internal/document"
	"github.com/thresh/thresh/internal/lsh"
	"github.com/thresh/thresh/internal/weburl"
)

// Corpus is the store as the judge sees it.
type Corpus interface {
	// Pages returns the pages with these ids, in any order, less those that are gone.
	Pages(ids []int64) ([]*Page, error)
	Document(id int64) (*document.Document, error)
}

// How many of the nominated pages are compared in full, and how much is held for that.
const (
	arrivalCandidates = 3
	settleCandidates  = 6
	neighbourCount    = 6
	cachedWords       = 200_000
	cachedVerdicts    = 20_000
)

// Index holds the sketches of all pages with text. It is not safe for concurrent use.
type Index struct {
	judge        *Judge
	kept, copies *lsh.Table // by the verdict when they were added

	profiles *simplelru.LRU[int64, *dupcheck.Profile]
	words    int
	verdicts *simplelru.LRU[[2]int64, Decision] // of pairs, so that settling repeats no work
}

// NewIndex returns an empty index.
func (j *Judge) NewIndex() *Index {
	x := &Index{judge: j, kept: lsh.NewTable(j.banding), copies: lsh.NewTable(j.banding)}
	// Only a size below 1 is an error.
	x.profiles, _ = simplelru.NewLRU(math.MaxInt, func(_ int64, p *dupcheck.Profile) { x.words -= weight(p) })
	x.verdicts, _ = simplelru.NewLRU[[2]int64, Decision](cachedVerdicts, nil)
	return x
}

func weight(p *dupcheck.Profile) int { return len(p.Terms()) + 300 }

// Clear forgets all sketches.
func (x *Index) Clear() {
	x.kept.Clear()
	x.copies.Clear()
}

// Add adds a stored page.
func (x *Index) Add(id int64, sketch *lsh.Sketch, duplicate bool) {
	if duplicate {
		x.copies.Add(id, sketch)
	} else {
		x.kept.Add(id, sketch)
	}
}

// Admit decides on a page that has just arrived, and adds it.
func (x *Index) Admit(c Corpus, page *Page, profile *dupcheck.Profile) error {
	x.hold(page.ID, profile)
	candidates, err := inOrder(c, x.kept.Nearest(&page.Sketch, x.judge.floor, arrivalCandidates))
	if err != nil {
		return err
	}
	page.Decision, err = x.decide(c, page, candidates, func() ([]*Page, error) { return x.Neighbours(c, page) })
	x.Add(page.ID, &page.Sketch, page.Duplicate)
	return err
}

// Neighbours returns pages that resemble page, whatever their verdict.
func (x *Index) Neighbours(c Corpus, page *Page) ([]*Page, error) {
	return inOrder(c, append(x.kept.Nearest(&page.Sketch, x.judge.floor, neighbourCount),
		x.copies.Nearest(&page.Sketch, x.judge.floor, neighbourCount)...))
}

func inOrder(c Corpus, ids []int64) (ordered []*Page, err error) {
	if len(ids) == 0 {
		return nil, nil
	}
	pages, err := c.Pages(ids)
	for _, id := range ids {
		for _, p := range pages {
			if p.ID == id {
				ordered = append(ordered, p)
			}
		}
	}
	return ordered, err
}

// decide returns the first kept candidate that page copies, or else the closest.
func (x *Index) decide(c Corpus, page *Page, candidates []*Page, neighbours func() ([]*Page, error)) (Decision, error) {
	var closest Decision
	for _, other := range candidates {
		if other.Duplicate {
			continue
		}
		d, err := x.match(c, page, other, neighbours)
		if d.Duplicate && x.judge.Protects(page) {
			d.Duplicate, d.Reason = false, "it is protected by dedup.keep or --no-dedup"
			return d, err
		}
		if d.Duplicate || err != nil {
			return d, err
		}
		if d.Similarity > closest.Similarity {
			closest = d
		}
	}
	return closest, nil
}

func pairOf(a, b int64) [2]int64 { return [2]int64{min(a, b), max(a, b)} }

func (x *Index) match(c Corpus, page, other *Page, neighbours func() ([]*Page, error)) (Decision, error) {
	if page.Digest == other.Digest {
		return decision(dupcheck.Verdict{Duplicate: true, Method: "exact", Similarity: 1, Jaccard: 1}, other), nil
	}
	if d, ok := x.verdicts.Get(pairOf(page.ID, other.ID)); ok {
		d.Other, d.OtherURL = other.ID, other.URL
		return d, nil
	}
	v, err := x.Compare(c, page, other, neighbours)
	if err == nil && !v.Contested && !v.Duplicate { // a match is in the store
		x.verdicts.Add(pairOf(page.ID, other.ID), decision(v, other))
	}
	return decision(v, other), err
}

// Compare gives the full verdict on two stored pages. It asks for neighbours only when the verdict
// is contested and the pages are on one host: a text that recurs across hosts is a story.
func (x *Index) Compare(c Corpus, page, other *Page, neighbours func() ([]*Page, error)) (dupcheck.Verdict, error) {
	pair, err := x.profilesOf(c, page, other)
	if err != nil {
		return dupcheck.Verdict{}, err
	}
	v, host := x.judge.Compare(pair[0], pair[1]), weburl.Host(page.URL)
	if !v.Contested || host != weburl.Host(other.URL) {
		return v, nil
	}
	near, err := neighbours()
	if err != nil {
		return v, err
	}
	var thirds []*Page
	for _, n := range near {
		if n.Digest != page.Digest && n.Digest != other.Digest && weburl.Host(n.URL) == host {
			thirds = append(thirds, n)
		}
	}
	witnesses, err := x.profilesOf(c, thirds...)
	return x.judge.Compare(pair[0], pair[1], witnesses...), err
}

func (x *Index) profilesOf(c Corpus, pages ...*Page) (profiles []*dupcheck.Profile, err error) {
	for _, page := range pages {
		p, ok := x.profiles.Get(page.ID)
		if !ok {
			doc, err := c.Document(page.ID)
			if err != nil {
				return nil, err
			}
			p = x.judge.ProfileOf(doc)
			x.hold(page.ID, p)
		}
		profiles = append(profiles, p)
	}
	return profiles, nil
}

func (x *Index) hold(id int64, p *dupcheck.Profile) {
	x.profiles.Add(id, p)
	for x.words += weight(p); x.words > cachedWords && x.profiles.Len() > 2; {
		x.profiles.RemoveOldest()
	}
}

package query

import (
	"cmp"
	"time"

	"github.com/thresh/thresh/internal/model"
	"github.com/thresh/thresh/internal/model/document"
	"github.com/thresh/thresh/internal/store"
)

// Explanation says what happened to a URL, and why.
type Explanation struct {
	URL
	Title       string    `json:"title,omitempty"`
	FetchedAt   time.Time `json:"fetched_at,omitzero"`
	Rendered    bool      `json:"rendered,omitempty"` // in a browser
	DuplicateOf string    `json:"duplicate_of,omitempty"`
	KeptBecause string    `json:"kept_because,omitempty"` // why that page and not this
	Closest     string    `json:"closest,omitempty"`      // to a kept page
	ApartBy     string    `json:"apart_because,omitempty"`
	Method      string    `json:"method,omitempty"`
	Gates       []Gate    `json:"gates,omitempty"`
	CopyCount   int       `json:"copy_count"`
	Copies      []string  `json:"copies,omitempty"` // the first of them
	Ignored     []string  `json:"ignored,omitempty"`
	LookAlike   bool      `json:"look_alike,omitempty"` // of the closest page
	Pair        *Pair     `json:"-"`
}

// Gate is a score beside its limit.
type Gate struct {
	Name    string  `json:"name"`
	Score   float64 `json:"score"`
	Limit   float64 `json:"limit"`
	AtMost  bool    `json:"at_most"` // the limit is an upper one
	Applies bool    `json:"applies"` // under dedup.method

	Exact      float64 `json:"-"` // the score before it was rounded
	exactLimit float64
}

// Passes reports whether the score is within the limit.
func (g Gate) Passes() bool {
	if g.AtMost {
		return g.Exact <= g.exactLimit
	}
	return g.Exact >= g.exactLimit
}

// gates sets three scores beside the limits in force.
func (v View) gates(similarity, jaccard, fuzzy float64) []Gate {
	limits := v.rules.Checker.Limits
	method := v.Config.Dedup.Method
	gates := []Gate{
		{Name: "jaccard", Exact: jaccard, exactLimit: limits.MinJaccard, Applies: method != "fuzzy-hamming"},
		{Name: "fuzzy_hamming", Exact: fuzzy, exactLimit: limits.MaxFuzzyHamming, AtMost: true, Applies: method != "minhash"},
		{Name: "similarity", Exact: similarity, exactLimit: limits.Threshold, Applies: method == "verified"},
	}
	for i, g := range gates {
		gates[i].Score, gates[i].Limit = score(g.Exact), score(g.exactLimit)
	}
	return gates
}

// Explain returns all that is known of a URL.
func (v View) Explain(u *store.URL) (*Explanation, error) {
	const mostCopies = 1000
	e := &Explanation{URL: urlOf(v.Reports.Listed(u.ID)), FetchedAt: model.TimeOf(u.FetchedAt)}
	p, doc, err := v.Page(u)
	if p == nil || err != nil {
		return e, err
	}
	e.Title = p.Title
	e.Rendered = p.Rendered
	e.CopyCount = v.Verdicts.CountCopies(p)
	for _, duplicate := range v.Verdicts.Copies(p.ID, 0, mostCopies) {
		e.Copies = append(e.Copies, duplicate.URL)
	}
	v.mirrorLookAlike(p)
	var leftOut []string
	if p.Other != 0 {
		leftOut, err = v.explainVerdict(e, p, doc)
		if err != nil {
			return nil, err
		}
	}
	template := newTemplate(leftOut)
	for _, b := range doc.Blocks {
		if template.has(b) {
			e.Ignored = append(e.Ignored, b.Text)
		}
	}
	return e, nil
}

// explainVerdict returns the blocks of main text that the comparison left out.
func (v View) explainVerdict(e *Explanation, p *model.Page, doc *document.Document) (leftOut []string, err error) {
	e.Method = p.Method
	e.Gates = v.gates(p.Similarity, p.Jaccard, p.FuzzyHamming)
	e.LookAlike = p.LookAlike
	if p.Duplicate {
		e.DuplicateOf = p.OtherURL
		e.KeptBecause = cmp.Or(p.Reason.String(), "it came first, and the pages are not settled yet")
	} else {
		e.Closest = p.OtherURL
		e.ApartBy = p.Reason.String()
	}
	found := v.tx.Pages.Get(p.Other)
	if len(found) == 0 {
		return nil, nil
	}
	other := found[0]
	theirs, err := v.tx.Pages.Document(other.ID)
	if err != nil {
		return nil, err
	}
	a, b := textOf(other, theirs), textOf(p, doc)
	leftOut = v.rules.Checker.Compare(v.profile(a), v.profile(b)).LeftOut
	e.Pair = v.NewPair(a, b, leftOut)
	return leftOut, err
}

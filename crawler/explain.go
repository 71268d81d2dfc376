package crawler

import (
	"context"

	"github.com/thresh/thresh/internal/query"
)

// Explanation says what happened to a URL, and why, as `thresh why` does. Its reasons are for
// people, and their wording may change.
type Explanation struct {
	URL    string
	State  string // as in [URL]
	Reason string

	DuplicateOf string // the kept page, if this one was dropped
	KeptBecause string // why that page and not this

	Closest      string // the most similar other page, if this one is kept and has one
	ApartBecause string // why it is no copy of that
	LookAlike    bool   // it passes all gates with that page, and is about something else

	// The comparison with the kept or closest page.
	Similarity, Jaccard, FuzzyHamming float64
	Differences                       []Difference
}

// Difference is a place where two compared texts differ. Either side may be empty.
type Difference struct{ Theirs, Ours string }

// Explain explains a URL, given as a user would type it, or the path of an imported file.
func (c *Crawler) Explain(ctx context.Context, url string) (Explanation, error) {
	var found *query.Explanation
	err := c.reader.Look(ctx, func(v query.View) error {
		u, err := v.Find(url)
		if err == nil {
			found, err = v.Explain(u)
		}
		return err
	})
	if err != nil {
		return Explanation{}, err
	}
	return explanationOf(found), nil
}

func explanationOf(found *query.Explanation) Explanation {
	e := Explanation{
		URL: found.URL.URL, State: found.State, Reason: found.Reason,
		DuplicateOf: found.DuplicateOf, KeptBecause: found.KeptBecause,
		Closest: found.Closest, ApartBecause: found.ApartBy, LookAlike: found.LookAlike,
	}
	scores := map[string]float64{}
	for _, gate := range found.Gates {
		scores[gate.Name] = gate.Score
	}
	e.Similarity = scores["similarity"]
	e.Jaccard = scores["jaccard"]
	e.FuzzyHamming = scores["fuzzy_hamming"]
	if found.Pair != nil {
		for _, change := range found.Pair.Changes {
			e.Differences = append(e.Differences, Difference{Theirs: change.First, Ours: change.Second})
		}
	}
	return e
}

package query

import (
	"context"
	"fmt"
	"os"

	"github.com/thresh/thresh/internal/dedup/verdict"
	"github.com/thresh/thresh/internal/read"
	"github.com/thresh/thresh/internal/source/archive"
)

// Source returns a text that the user named: a file, or else a stored page.
func (v View) Source(ctx context.Context, name string) (*Text, error) {
	if info, err := os.Stat(name); err == nil && !info.IsDir() {
		if found, err := v.readFile(ctx, name); found != nil || err != nil {
			return found, err
		}
	}
	if v.tx == nil {
		return nil, fmt.Errorf("%s is not a file with a document, and there is no store to look it up in", name)
	}
	return v.Stored(name)
}

// readFile returns the only document of a file, or nil if it has none.
func (v View) readFile(ctx context.Context, name string) (*Text, error) {
	file := archive.Source{Paths: []string{name}, Limit: int64(v.Config.Fetch.MaxBody), Detect: read.Detect}
	var found *Text
	for record := range file.Records() {
		if found != nil {
			return nil, fmt.Errorf("%s holds several documents: import it, and name one by its URL", name)
		}
		if record.Err != nil {
			return nil, fmt.Errorf("%s: %w", name, record.Err)
		}
		doc, err := v.files.Read(ctx, &record)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		found = &Text{URL: record.URL, Document: doc}
	}
	return found, nil
}

// Stored finds a stored page.
func (v View) Stored(name string) (*Text, error) {
	u, err := v.Find(name)
	if err != nil {
		return nil, err
	}
	p := v.tx.Pages.OfURL(u.ID)
	if p == nil {
		return nil, fmt.Errorf("%s has no text: it is %s", u.URL, u.State)
	}
	doc, err := v.tx.Pages.Document(p.ID)
	return textOf(p, doc), err
}

// Comparison is every measure for two texts.
type Comparison struct {
	A            string  `json:"a"`
	B            string  `json:"b"`
	Duplicate    bool    `json:"duplicate"`
	Method       string  `json:"method"`
	Reason       string  `json:"reason"`
	Similarity   float64 `json:"similarity"`
	Jaccard      float64 `json:"jaccard"` // exact
	MinHash      float64 `json:"minhash"` // its estimate, which verdicts use
	FuzzyHamming float64 `json:"fuzzy_hamming"`
	AInB         float64 `json:"containment_a_in_b"`
	BInA         float64 `json:"containment_b_in_a"`
	WordsA       int     `json:"words_a"`
	WordsB       int     `json:"words_b"`
	LookAlike    bool    `json:"look_alike"`
	Pair         *Pair   `json:"-"`
	Gates        []Gate  `json:"-"`
}

// Compare judges two texts, as a crawl does.
func (v View) Compare(a, b *Text) *Comparison {
	x, y := v.profile(a), v.profile(b)
	evidence := v.rules.Checker.Compare(x, y)
	return &Comparison{
		A:            a.URL,
		B:            b.URL,
		Duplicate:    evidence.Duplicate,
		LookAlike:    evidence.LookAlike,
		Method:       evidence.Method,
		Reason:       evidence.Reason.String(),
		Similarity:   score(evidence.Similarity),
		Jaccard:      fineScore(v.rules.Checker.Jaccard(x, y)),
		MinHash:      score(evidence.Jaccard),
		FuzzyHamming: score(evidence.FuzzyHamming),
		AInB:         score(evidence.Containment[0]),
		BInA:         score(evidence.Containment[1]),
		WordsA:       len(x.Terms()),
		WordsB:       len(y.Terms()),
		Pair:         v.NewPair(a, b, evidence.LeftOut),
		Gates:        v.gates(evidence.Similarity, evidence.Jaccard, evidence.FuzzyHamming),
	}
}

func (v View) profile(t *Text) *verdict.Profile { return v.rules.Checker.Profile(t.URL, t.Document) }

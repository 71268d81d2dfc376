package query

import (
	"context"
	"fmt"
	"os"

	"github.com/thresh/thresh/internal/archive"
	"github.com/thresh/thresh/internal/dedup"
	"github.com/thresh/thresh/internal/stored"
)

// Source is a text that the user named: a file, or a stored page.
type Source struct {
	Text
	page *stored.Page
}

// Source reads a file, or else finds a stored page.
func (v View) Source(ctx context.Context, name string) (*Source, error) {
	if info, err := os.Stat(name); err == nil && !info.IsDir() {
		found, err := v.readFile(ctx, name)
		if err != nil {
			return nil, err
		}
		if found != nil {
			return found, nil
		}
	}
	if v.Tx == nil {
		return nil, fmt.Errorf("%s is not a file with a document, and there is no store to look it up in", name)
	}
	return v.Stored(name)
}

// readFile returns the only document of a file, or nil if it has none.
func (v View) readFile(ctx context.Context, name string) (*Source, error) {
	file := archive.Source{Paths: []string{name}, Limit: int64(v.Config.Fetch.MaxBody)}
	var found *Source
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
		found = &Source{Text: Text{URL: record.URL, Document: doc}}
	}
	return found, nil
}

// Stored finds a stored page.
func (v View) Stored(name string) (*Source, error) {
	u, err := v.Find(name)
	if err != nil {
		return nil, err
	}
	p := v.Tx.PageOf(u.ID)
	if p == nil {
		return nil, fmt.Errorf("%s has no text: it is %s", u.URL, u.State)
	}
	doc, err := v.Tx.Document(p.ID)
	return &Source{Text: textOf(p, doc), page: p}, err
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
	Pair         *Pair   `json:"-"`
}

// Compare judges two texts. For stored pages it asks their neighbours about templates, as a crawl does.
func (v View) Compare(a, b *Source) (*Comparison, error) {
	x, y := v.rules.Checker.Profile(a.Document), v.rules.Checker.Profile(b.Document)
	verdict := v.rules.Checker.Compare(x, y)
	if verdict.Contested && a.page != nil && b.page != nil {
		engine := dedup.NewEngine(v.rules)
		for page := range v.Tx.SketchesAfter(0) {
			engine.Add(page)
		}
		var err error
		if verdict, err = engine.Compare(v.Tx, a.page, b.page); err != nil {
			return nil, err
		}
	}
	var template []string
	if !verdict.Duplicate {
		template = verdict.Shared
	}
	return &Comparison{
		A:            a.URL,
		B:            b.URL,
		Duplicate:    verdict.Duplicate,
		Method:       verdict.Method,
		Reason:       verdict.Reason.String(),
		Similarity:   score(verdict.Similarity),
		Jaccard:      fineScore(v.rules.Checker.Jaccard(x, y)),
		MinHash:      score(verdict.Jaccard),
		FuzzyHamming: score(verdict.FuzzyHamming),
		AInB:         score(verdict.Containment[0]),
		BInA:         score(verdict.Containment[1]),
		WordsA:       len(x.Terms()),
		WordsB:       len(y.Terms()),
		Pair:         v.NewPair(a.Text, b.Text, template),
	}, nil
}

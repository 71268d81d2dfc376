package main

import (
	"math/rand/v2"

	"github.com/thresh/thresh/internal/read/html"
	"github.com/thresh/thresh/internal/read/html/boost"
)

// These were chosen by cross-validation on WCXB's development split.
var (
	firstOptions  = boost.Options{Rate: 0.26, Damping: 20, Features: 0.5}
	secondOptions = boost.Options{Rate: 0.125, Damping: 20, Features: 0.3}
)

// weights returns what an error on each block costs: about its share of the main text, as in a
// page's F1.
func (p *page) weights() []float32 {
	const (
		lossFactor   = 2  // Losing text is this many times as bad as keeping template.
		perBlock     = 20 // bytes added, so that headings and labels count too
		mostTemplate = 3  // times the main text; F1 has little more to lose beyond that
	)
	weights := make([]float32, len(p.labels))
	var text, template float32
	for i, b := range p.layout.Document().Blocks {
		weights[i] = float32(len(b.Text) + perBlock)
		text += weights[i] * p.labels[i]
		template += weights[i] * (1 - p.labels[i])
	}
	if text < perBlock {
		return nil // The gold text is not in the page.
	}
	for i := range weights {
		weights[i] *= p.weight / max(text, template/mostTemplate)
		weights[i] *= 1 + (lossFactor-1)*p.labels[i]
	}
	return weights
}

// examples returns a sample of the pages' blocks. With a model, it has those of the second pass.
func examples(pages []*page, m *html.Model) []boost.Example {
	const leastWeight = 0.008 // A lighter block is taken by chance, and then given this weight.
	random := rand.New(rand.NewPCG(1, 1))
	var all []boost.Example
	for _, p := range pages {
		weights := p.weights()
		if weights == nil {
			continue
		}
		rows := p.layout.Describe()
		scores := make([]boost.Score, len(rows))
		if m != nil {
			scores = m.FirstPass(p.layout, rows)
		}
		for i, weight := range weights {
			if html.IsUnsure(scores[i]) && random.Float32()*leastWeight < weight {
				all = append(all, boost.Example{Row: rows[i], Label: min(p.labels[i], 1), Weight: max(weight, leastWeight), Score: scores[i]})
			}
		}
	}
	return all
}

func learn(pages []*page) *html.Model {
	var lessons []*page
	for _, p := range pages {
		lessons = append(append(lessons, p), p.variants...)
	}
	m := new(html.Model)
	boost.Grow(m.First[:], examples(lessons, nil), firstOptions)
	boost.Grow(m.Second[:], examples(lessons, m), secondOptions)
	return m
}

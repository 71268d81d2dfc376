package dedup

import (
	"slices"

	"github.com/thresh/thresh/internal/dedup/verdict"
	"github.com/thresh/thresh/internal/model"
)

// A verdict depends on all that was kept before, so pages must be judged in turn. But a few more
// kept pages seldom change which ones a page is compared with. So helpers foresee the verdicts on a
// batch side by side, and the engine then confirms each in turn, or makes it again.

// Helper returns an engine for another goroutine, which knows the same pages. Any number may
// foresee at once, while no page is added.
func (e *Engine) Helper() *Engine {
	return &Engine{rules: e.rules, kept: e.kept, copies: e.copies, families: e.families, cache: newCache()}
}

// Foresight is a verdict that holds as long as the same pages are nominated.
type Foresight struct {
	nominated []int64
	evidence  verdict.Evidence
}

// nominate looks as far as settling does, since no settling follows. Twin is a kept page with the
// same digest, or 0.
func (e *Engine) nominate(source Source, page *model.Page, twin int64) ([]int64, error) {
	if twin != 0 {
		return []int64{twin}, nil
	}
	return e.withRelatives(e.families, source, page, e.kept.Nearest(&page.Sketch, e.rules.floor(), settleCandidates))
}

// Foresee judges a page against those that are kept so far.
func (e *Engine) Foresee(source Source, page *model.Page, profile *verdict.Profile, twin int64) (f Foresight, err error) {
	if twin == 0 && len(e.kept.Nearest(&page.Sketch, e.rules.floor(), 1)) == 0 {
		return f, nil
	}
	e.cache.addProfile(page.ID, profile)
	if f.nominated, err = e.nominate(source, page, twin); err == nil {
		f.evidence, err = e.decide(source, page, source.Get(f.nominated...))
	}
	return f, err
}

// Confirm returns the final verdict on a page whose turn has come. Since knows the pages that were
// kept after the foresight.
func (e *Engine) Confirm(source Source, page *model.Page, f Foresight, twin int64, since *Engine) (verdict.Evidence, error) {
	if twin == 0 && len(since.kept.Nearest(&page.Sketch, e.rules.floor(), 1)) == 0 {
		return f.evidence, nil
	}
	nominated, err := e.nominate(source, page, twin)
	if err != nil || slices.Equal(nominated, f.nominated) {
		return f.evidence, err
	}
	return e.decide(source, page, source.Get(nominated...))
}

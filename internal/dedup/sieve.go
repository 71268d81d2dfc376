package dedup

import (
	"cmp"

	"github.com/thresh/thresh/internal/dedup/lsh"
	"github.com/thresh/thresh/internal/dedup/verdict"
	"github.com/thresh/thresh/internal/model"
	"github.com/thresh/thresh/internal/model/document"
)

// Sieve judges records in their order, each against those that were kept before it. No settling follows, and
// nothing is said of a record that resembles none, so it can skip most comparisons by their [verdict.Outline].
//
// A verdict depends on all that was kept before, so records are decided in turn. But a few more kept
// records seldom change which ones a record is compared with. So the comparisons of a batch are
// foreseen side by side, and deciding makes only those that are missing.
type Sieve struct {
	rules    *Rules
	kept     *lsh.Table
	twins    map[[16]byte]int64 // the first kept record with each digest
	families *families
	texts    *texts
}

// ReadFunc returns an earlier record again. Several goroutines call it at once.
type ReadFunc func(id int64) (url string, doc *document.Document, err error)

// NewSieve returns a sieve that has kept nothing.
func NewSieve(rules *Rules, read ReadFunc) *Sieve {
	return &Sieve{rules: rules, kept: lsh.NewTable(rules.banding()), twins: map[[16]byte]int64{}, families: newFamilies(), texts: newTexts(rules.Checker, read)}
}

// Candidate is a record on its way to a verdict.
type Candidate struct {
	Page model.Page

	profile  *verdict.Profile
	outline  *verdict.Outline // once a record is nominated for it
	compared []model.Verdict
}

// Fingerprint makes a record a candidate, or returns nil if it has no words. It may be called beside any method.
func (s *Sieve) Fingerprint(id int64, url string, doc *document.Document) *Candidate {
	c := &Candidate{Page: model.Page{ID: id, URL: url}}
	if c.profile = s.rules.Fingerprint(&c.Page, doc); c.Page.Words == 0 {
		return nil
	}
	return c
}

// HasTwin reports whether a kept record is equal to a candidate.
func (s *Sieve) HasTwin(c *Candidate) bool { return s.twins[c.Page.Digest] != 0 }

// Resembles reports whether another candidate, which may be nil, is close enough to be nominated for one.
func (s *Sieve) Resembles(c, other *Candidate) bool {
	return other != nil && c.Page.Sketch.Agreement(&other.Page.Sketch) >= s.rules.floor()
}

// Decide returns the verdict on a candidate, among the records that are kept so far. It names the first that the
// candidate copies, or else its closest look-alike, or none.
//
// Several candidates may be decided at once while nothing is kept. Each remembers its comparisons for the next time.
func (s *Sieve) Decide(c *Candidate) (model.Verdict, error) {
	nominated, err := s.nominate(c)
	var closest model.Verdict
	for i := 0; i < len(nominated) && err == nil; i++ {
		var v model.Verdict
		v, err = s.compare(c, nominated[i])
		switch {
		case v.Duplicate && s.rules.protects(&c.Page):
			return model.Verdict{}, nil
		case v.Duplicate:
			return v, nil
		case v.LookAlike && v.Similarity > closest.Similarity:
			closest = v
		}
	}
	return closest, err
}

// nominate looks as far as settling does.
func (s *Sieve) nominate(c *Candidate) ([]int64, error) {
	if twin := s.twins[c.Page.Digest]; twin != 0 {
		return []int64{twin}, nil
	}
	nearest := s.kept.Nearest(&c.Page.Sketch, s.rules.floor(), settleCandidates)
	return s.families.withRelatives(c.Page.ID, nearest, func(int64) (*verdict.Profile, error) { return c.profile, nil })
}

func (s *Sieve) compare(c *Candidate, other int64) (v model.Verdict, err error) {
	for _, earlier := range c.compared {
		if earlier.Other == other {
			return earlier, nil
		}
	}
	if s.twins[c.Page.Digest] == other {
		v = verdict.Equal().Verdict
	} else if v, err = s.compareTexts(c, other); err != nil {
		return v, err
	}
	v.Other = other
	c.compared = append(c.compared, v)
	return v, nil
}

func (s *Sieve) compareTexts(c *Candidate, other int64) (model.Verdict, error) {
	if c.outline == nil {
		c.outline = c.profile.Outline()
		s.texts.outlines.add(c.Page.ID, c.outline)
	}
	outline, profile, err := s.texts.outline(other)
	if err != nil || s.rules.Checker.RulesOut(c.outline, outline) {
		return model.Verdict{}, err
	}
	if profile == nil {
		if profile, err = s.texts.profile(other); err != nil {
			return model.Verdict{}, err
		}
	}
	s.texts.profiles.add(other, profile)
	s.texts.profiles.add(c.Page.ID, c.profile)
	return s.rules.Checker.Compare(c.profile, profile).Verdict, nil
}

// Keep lets later records be compared with one. Only its id, sketch, digest and verdict are read.
func (s *Sieve) Keep(page *model.Page) error {
	s.kept.Add(page.ID, &page.Sketch)
	s.twins[page.Digest] = cmp.Or(s.twins[page.Digest], page.ID)
	return s.families.fileLookAlike(page.ID, page.Verdict, s.texts.profile)
}

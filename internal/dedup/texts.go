package dedup

import "github.com/thresh/thresh/internal/dedup/verdict"

// How many words of records a sieve holds. A profile takes about 50 bytes a word, and an outline 2.
const (
	profiledWords   = 500_000
	outlinedWords   = 8_000_000
	outlineOverhead = 100 // what an outline takes beside its runs, in words
)

// texts gives a sieve its earlier records. It holds those that were compared lately, and reads the
// others again. It is safe for concurrent use.
type texts struct {
	checker  *verdict.Checker
	read     ReadFunc
	profiles *recent[*verdict.Profile]
	outlines *recent[*verdict.Outline]
}

func newTexts(checker *verdict.Checker, read ReadFunc) *texts {
	return &texts{
		checker:  checker,
		read:     read,
		profiles: newRecent(profiledWords, weightOfProfile),
		outlines: newRecent(outlinedWords, func(o *verdict.Outline) int { return o.Words() + outlineOverhead }),
	}
}

func (t *texts) profile(id int64) (*verdict.Profile, error) {
	if profile, ok := t.profiles.get(id); ok {
		return profile, nil
	}
	url, doc, err := t.read(id)
	if err != nil {
		return nil, err
	}
	return t.checker.Profile(url, doc), nil
}

// outline also returns the profile, if it needed that.
func (t *texts) outline(id int64) (*verdict.Outline, *verdict.Profile, error) {
	if outline, ok := t.outlines.get(id); ok {
		return outline, nil, nil
	}
	profile, err := t.profile(id)
	if err != nil {
		return nil, nil, err
	}
	outline := profile.Outline()
	t.outlines.add(id, outline)
	return outline, profile, nil
}

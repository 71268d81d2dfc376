package dupcheck

import (
	"strings"

	"github.com/thresh/thresh/internal/dedup"
	"github.com/thresh/thresh/internal/model"
)

// Index holds the texts that were not duplicates, in memory. It is not safe for concurrent use.
//
// It runs the engine of a crawl, and keeps the first copy to arrive. It answers at once, so it cannot
// learn a site's template from later pages as a crawl does.
type Index struct {
	rules  *dedup.Rules
	engine *dedup.Engine
	kept   dedup.Memory
	ids    map[int64]string // the caller's id of each kept page
	added  int64
}

// Match says that a text is a near-duplicate, and of what.
type Match struct {
	ID string // of the earlier text
	Verdict
}

// NewIndex returns an empty index.
func NewIndex(o Options) (*Index, error) {
	c, err := New(o)
	if err != nil {
		return nil, err
	}
	rules := &dedup.Rules{Checker: c.checker}
	return &Index{rules: rules, engine: dedup.NewEngine(rules), kept: dedup.Memory{}, ids: map[int64]string{}}, nil
}

// Add reports whether text is a near-duplicate of one that the index holds. If not, the index
// holds it from now on. So copies never chain. A text without words is never a duplicate.
func (x *Index) Add(id, text string) (Match, bool) {
	return x.AddPage(id, Page{Blocks: strings.Split(text, "\n\n")})
}

// AddPage is [Index.Add] for a text with a title.
func (x *Index) AddPage(id string, text Page) (Match, bool) {
	x.added++
	doc := text.document()
	page := &model.Page{ID: x.added, URL: text.URL}
	profile := x.rules.Fingerprint(page, doc)
	if page.Words == 0 {
		return Match{}, false
	}
	evidence, _ := x.engine.Judge(x.kept, page, profile) // memory cannot fail
	if evidence.Duplicate {
		return Match{ID: x.ids[evidence.Other], Verdict: verdictOf(evidence)}, true
	}
	page.Verdict = evidence.Verdict
	x.kept.Add(page, doc)
	_ = x.engine.Keep(x.kept, page)
	x.ids[page.ID] = id
	return Match{}, false
}

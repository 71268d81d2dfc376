package dupcheck

import (
	"strings"

	"github.com/thresh/thresh/internal/lsh"
)

// Index holds the texts that were not duplicates, in memory. It is not safe for concurrent use.
type Index struct {
	checker *Checker
	table   *lsh.Table
	ids     []string
	kept    []*Profile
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
	return &Index{checker: c, table: lsh.NewTable(lsh.BandingFor(c.limits.MinJaccard))}, nil
}

// Add reports whether text is a near-duplicate of one that the index holds. If not, the index
// holds it from now on. So copies never chain. A text without words is never a duplicate.
func (x *Index) Add(id, text string) (Match, bool) {
	return x.AddPage(id, Page{Blocks: strings.Split(text, "\n\n")})
}

// AddPage is [Index.Add] for a text with a title.
func (x *Index) AddPage(id string, page Page) (Match, bool) {
	const candidates = 8
	p := x.checker.Profile(page)
	if len(p.terms) == 0 {
		return Match{}, false
	}
	var sketch lsh.Sketch
	x.checker.Sketch(sketch[:], p)
	for _, i := range x.table.Nearest(&sketch, 0, candidates) {
		if v := x.checker.Compare(p, x.kept[i]); v.Duplicate {
			return Match{x.ids[i], v}, true
		}
	}
	x.table.Add(int64(len(x.kept)), &sketch)
	x.ids, x.kept = append(x.ids, id), append(x.kept, p)
	return Match{}, false
}

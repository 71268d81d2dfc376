package query

import (
	"cmp"
	"slices"

	"github.com/thresh/thresh/internal/model"
	"github.com/thresh/thresh/internal/model/reason"
)

// nearlyAll is the share of all URLs from which one reason is said to have stopped a crawl. It is a
// convention, and was not tuned.
const nearlyAll = 0.9

// Skips counts the URLs that were skipped for one kind of reason.
type Skips struct {
	Code    string `json:"code"`
	Reason  string `json:"reason"`
	Count   int    `json:"count"`
	Setting string `json:"setting"`       // that lets them in, or ""
	Stopped bool   `json:"stopped_crawl"` // true for one kind at most
}

// SkippedByReason breaks the skipped URLs down by reason, the commonest first.
func (v View) SkippedByReason() []Skips {
	return groupSkips(v.Reports.SkippedByCode(), v.Count(model.Kept, model.Duplicate, model.Empty))
}

func groupSkips(counts map[reason.Reason]int, pages int) []Skips {
	rows := []Skips{}
	found := pages
	for code, count := range counts {
		group := code.Group()
		rows = append(rows, Skips{Code: string(code), Reason: group.Words, Count: count, Setting: group.Setting})
		found += count
	}
	slices.SortFunc(rows, func(a, b Skips) int { return cmp.Or(b.Count-a.Count, cmp.Compare(a.Code, b.Code)) })

	// A limit always ends a crawl early. Other reasons are also met by one that is complete.
	stopper := slices.IndexFunc(rows, Skips.isLimit)
	if stopper < 0 {
		stopper = slices.IndexFunc(rows, func(s Skips) bool {
			return s.Setting != "" && (pages <= 1 || float64(s.Count) >= nearlyAll*float64(found))
		})
	}
	if stopper >= 0 {
		rows[stopper].Stopped = true
	}
	return rows
}

func (s Skips) isLimit() bool {
	code := reason.Reason(s.Code)
	return code == reason.TooDeep || code == reason.OverBudget
}

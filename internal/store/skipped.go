package store

import (
	"github.com/thresh/thresh/internal/model"
	"github.com/thresh/thresh/internal/model/reason"
)

// SkippedByCode counts the skipped URLs by the code of their reason.
func (t *Tx) SkippedByCode() map[reason.Reason]int {
	counts := map[reason.Reason]int{}
	if t.Count(model.Skipped) == 0 {
		return counts // It takes a scan of all URLs.
	}
	isFormat1 := t.format() == 1
	var why reason.Reason
	var n int
	t.each([]any{&why, &n}, func() bool {
		if isFormat1 {
			why = reason.FromFormat1(string(why))
		}
		counts[why.Code()] += n
		return true
	}, `SELECT reason, count(*) FROM urls WHERE state = 'skipped' GROUP BY reason`)
	return counts
}

// HostOf returns the host of the URL with the given id.
func (t *Tx) HostOf(url int64) int64 { return one[int64](t, `SELECT host FROM urls WHERE id = ?`, url) }

package export

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"maps"
	"slices"

	"github.com/thresh/thresh/internal/model"
	"github.com/thresh/thresh/internal/store"
)

// ErrFutureSeq means that changes were asked for from a point that is not in the store's history.
var ErrFutureSeq = errors.New("the store has no such change")

// The operations of an [Update].
const (
	Upsert = "upsert"
	Delete = "delete"
)

// Update is a URL whose row in the export has come, changed or gone.
type Update struct {
	Op    string `json:"op"`
	Seq   int64  `json:"seq"`
	URL   string `json:"url"`
	*Page        // nil for a deletion
	ID    string `json:"id"`
}

// Updates yields each URL whose row is not what it was after the change since, once, oldest first.
// The last has the number of the store's newest change, from which the next call goes on.
func (v View) Updates(since int64, withMarkdown bool) (iter.Seq[Update], error) {
	if err := v.checkSeq(since); err != nil {
		return nil, err
	}
	seqs := v.changedRows(since)
	ids := slices.SortedFunc(maps.Keys(seqs), func(a, b int64) int { return cmp.Or(cmp.Compare(seqs[a], seqs[b]), cmp.Compare(a, b)) })
	if len(ids) > 0 {
		seqs[ids[len(ids)-1]] = v.LastChange()
	}
	return func(yield func(Update) bool) {
		for _, id := range ids {
			change, err := v.updateOf(id, withMarkdown)
			change.Seq, change.ID = seqs[id], idOf(change.URL)
			if err != nil || !yield(change) { // The snapshot has the error.
				return
			}
		}
	}, v.tx.Err()
}

func (v View) checkSeq(seq int64) error {
	if !v.tx.Changes.Has(seq) {
		return fmt.Errorf("%w: %d. If this is another store, or it was made anew or restored from a backup, start again from 0", ErrFutureSeq, seq)
	}
	return nil
}

// changedRows returns the number of the last change to each row, by the id of its URL.
func (v View) changedRows(since int64) map[int64]int64 {
	seqs := map[int64]int64{}
	differences := v.tx.Changes.Since(since)
	for _, d := range differences {
		if d.Before.Content != d.Now.Content {
			seqs[d.URLID] = d.Seq
		}
	}
	for _, d := range differences {
		for _, original := range []int64{d.Before.Original, d.Now.Original} {
			if original != 0 && (seqs[original] != 0 || store.StandingOf(v.tx.Pages.OfURL(original)).Content != 0) {
				seqs[original] = max(seqs[original], d.Seq) // It has gained or lost an alias.
			}
		}
	}
	return seqs
}

func (v View) updateOf(urlID int64, withMarkdown bool) (Update, error) {
	p := v.tx.Pages.OfURL(urlID)
	if p == nil || store.StateOf(p) != model.Kept {
		return Update{Op: Delete, URL: v.tx.Reports.Listed(urlID).URL.URL}, v.tx.Err()
	}
	page, err := v.page(p, withMarkdown)
	return Update{Op: Upsert, URL: p.URL, Page: &page}, err
}

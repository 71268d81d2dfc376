package export

import (
	"fmt"
	"iter"
	"maps"
	"reflect"
	"slices"

	"github.com/thresh/thresh/internal/store"
)

// Updates yields each passage that is not what it was after the change since. All have the number of the store's
// newest change, from which the next call goes on.
func (s *Passages) Updates(since int64) (iter.Seq[PassageUpdate], error) {
	if err := s.view.checkSeq(since); err != nil {
		return nil, err
	}
	if since == 0 {
		return func(yield func(PassageUpdate) bool) {
			s.All()(func(p Passage) bool { return yield(s.upsert(p)) })
		}, nil
	}
	changed, err := s.noteFormer(since)
	if err != nil {
		return nil, err
	}
	return func(yield func(PassageUpdate) bool) {
		if len(changed) > 0 {
			s.noteKept(changed)
		}
		for _, urlID := range s.affectedBy(changed) {
			for _, update := range s.difference(s.editions(urlID, changed)) {
				if s.view.Err() != nil || !yield(update) {
					return
				}
			}
		}
	}, nil
}

func (s *Passages) upsert(p Passage) PassageUpdate {
	return PassageUpdate{Op: Upsert, Seq: s.view.LastChange(), ID: p.ID, URL: p.URL, Passage: &p}
}

// noteFormer notes the passages that the changed pages had. It returns the content that each had, by the id of its URL.
func (s *Passages) noteFormer(since int64) (map[int64]int64, error) {
	changed := map[int64]int64{}
	for _, d := range s.view.tx.Changes.Since(since) {
		if d.Before.Content == d.Now.Content {
			continue
		}
		if changed[d.URLID] = d.Before.Content; d.Before.Content == 0 {
			continue
		}
		former := s.cut(s.view.tx.Changes.Former(d.URLID, d.Before.Content))
		if former.page == nil {
			return nil, fmt.Errorf("%w: %d is too old. The passages of a page are known for %.0f days after it changed, so empty your index and start again from 0",
				ErrFutureSeq, since, store.FormerTime.Hours()/24)
		}
		s.repeats.add(former.page, former.passages, before)
	}
	return changed, nil
}

func (s *Passages) editions(urlID int64, changed map[int64]int64) (old, current edition) {
	current = s.current(s.view.tx.Pages.OfURL(urlID))
	if content, isChanged := changed[urlID]; isChanged {
		return s.cut(s.view.tx.Changes.Former(urlID, content)), current
	}
	return current, current
}

// affectedBy returns the changed pages, and those on which one of their passages is or was given.
func (s *Passages) affectedBy(changed map[int64]int64) []int64 {
	affected := map[int64]bool{}
	for urlID := range changed {
		affected[urlID] = true
		old, current := s.editions(urlID, changed)
		for _, p := range slices.Concat(old.passages, current.passages) {
			for _, when := range []era{before, now} {
				home, _ := s.repeats.home(p, when)
				affected[home] = true
			}
		}
	}
	delete(affected, 0)
	return slices.Sorted(maps.Keys(affected))
}

func (s *Passages) difference(old, current edition) (updates []PassageUpdate) {
	had := s.rows(old, before)
	gone := map[string]*Passage{}
	for i, p := range had {
		gone[p.ID] = &had[i]
	}
	for _, p := range s.rows(current, now) {
		if !reflect.DeepEqual(&p, gone[p.ID]) {
			updates = append(updates, s.upsert(p))
		}
		delete(gone, p.ID)
	}
	for _, p := range had {
		if gone[p.ID] != nil {
			updates = append(updates, PassageUpdate{Op: Delete, Seq: s.view.LastChange(), ID: p.ID, URL: p.URL})
		}
	}
	return updates
}

package render

import (
	_ "embed"
	"fmt"
	"time"
)

//go:embed lists.js
var listsScript string

// scrollThrough shows what a page holds back until it is scrolled, and reports whether there was any.
func (v *visit) scrollThrough(ready sight) (hasMore bool, err error) {
	began := time.Now()
	if began.After(v.deadline) {
		return false, nil
	}
	if _, err := evaluate[bool](v, "watchBoxes()"); err != nil {
		return false, err
	}
	grew, err := v.scrollForMore(ready)
	if err == nil {
		_, err = v.scrollBy("jumpPanes()")
	}
	if err != nil {
		return false, err
	}
	lists, err := v.scrollBy("findLists()")
	for i := 0; i < lists && err == nil; i++ {
		err = v.readList(i, began)
	}
	return grew || lists > 0, err
}

// scrollBy calls a function that returns how many boxes it has scrolled, and gives the page time to follow.
func (v *visit) scrollBy(call string) (boxes int, err error) {
	boxes, err = evaluate[int](v, call)
	if err == nil && boxes > 0 {
		_, err = v.awaitScrolled()
	}
	return boxes, err
}

// readList goes through a virtual list, to its end or until the time is up. One that has made requests since
// scrolling began may show placeholders first, so each of its screens gets a moment.
func (v *visit) readList(index int, began time.Time) error {
	for {
		hasMore, err := evaluate[bool](v, fmt.Sprintf("readScreen(%d)", index))
		if err != nil || !hasMore {
			return err
		}
		if v.networkQuiet() < time.Since(began) {
			if _, err := v.await(func(_ sight, quiet time.Duration) bool { return quiet >= lookGap }); err != nil {
				return err
			}
		}
		if time.Now().After(v.deadline) {
			v.warning = "its list was not read to the end in time (render.timeout)"
			return nil
		}
	}
}

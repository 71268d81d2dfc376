package render

import (
	"encoding/json"
	"fmt"
	"time"
)

const (
	lookGap     = 100 * time.Millisecond
	quietTime   = 500 * time.Millisecond // as in the "network idle" of Puppeteer and Playwright
	scrollQuiet = 300 * time.Millisecond // longer than scroll handlers are usually put off

	// A page with less text than this may be waiting on a timer, and must stay quiet for longer.
	someText  = 200
	blankTime = 3 * time.Second

	// The time that a page spends behind others is given back, up to this many timeouts.
	maxTimeoutsHeldUp = 4

	// Lazy content gets this many scrolls to the end, each in up to this many steps.
	scrolls, screens = 5, 20
)

// sight is what page.js sees in one look.
type sight struct {
	Nodes, Text     int
	Loaded, Matches bool
	URL             string
}

func (v *visit) awaitReady() (sight, error) {
	return v.await(func(s sight, quiet time.Duration) bool {
		switch {
		case v.config.Render.WaitFor != "":
			return s.Matches
		case s.Text < someText:
			return s.Loaded && quiet >= blankTime
		}
		return s.Loaded && quiet >= quietTime
	})
}

// scrollForMore reports whether scrolling has brought more text. It may also take text away, from
// a list that holds only the rows in view.
func (v *visit) scrollForMore(ready sight) (grew bool, err error) {
	last := ready
	for range scrolls {
		if time.Now().After(v.deadline) {
			break
		}
		moved, err := evaluate[bool](v, fmt.Sprintf("scroll(%d)", screens))
		if err != nil || !moved {
			return last.Text > ready.Text, err
		}
		last, err = v.awaitScrolled()
		if err != nil {
			return false, err
		}
	}
	return last.Text > ready.Text, nil
}

func (v *visit) awaitScrolled() (sight, error) {
	return v.await(func(_ sight, quiet time.Duration) bool { return quiet >= scrollQuiet })
}

// await looks at the page until isReady says so or the time is up. It tells isReady for how long
// the page has neither changed nor had a request in flight.
func (v *visit) await(isReady func(s sight, quiet time.Duration) bool) (sight, error) {
	selector, _ := json.Marshal(v.config.Render.WaitFor) // Any string can be written.
	var last sight
	changed := time.Now()
	for {
		s, err := evaluate[sight](v, fmt.Sprintf("look(%s)", selector))
		if err != nil {
			return s, err
		}
		if s != last {
			last = s
			changed = time.Now()
		}
		if isReady(s, min(time.Since(changed), v.networkQuiet())) || time.Now().After(v.deadline) {
			return s, nil
		}
		time.Sleep(lookGap)
		if v.network.IsHeldUp() {
			v.extend(lookGap)
		}
	}
}

func (v *visit) extend(by time.Duration) {
	if v.heldUp < maxTimeoutsHeldUp*v.config.Render.Timeout {
		v.heldUp += by
		v.deadline = v.deadline.Add(by)
		v.hangs.Reset(time.Until(v.deadline) + readingTime)
	}
}
